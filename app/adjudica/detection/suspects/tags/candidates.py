"""The occurrences to be scored, with their signals and options."""

from collections.abc import Iterator

import polars as pl

from adjudica.corpus.progress import Progress
from adjudica.detection.suspects.candidates import Candidates, examine_labels
from adjudica.detection.suspects.targets import plain_targets
from adjudica.detection.suspects.word_attributes import WordAttributes


def tag_candidates(
    attributes: WordAttributes, rows: pl.DataFrame, progress: Progress
) -> Iterator[Candidates]:
    for examined in examine_labels(attributes, rows, progress, plain_targets):
        yield examined.candidates

"""The spans and NILs to be scored, with their signals and options."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from adjudica.corpus.layers import NIL
from adjudica.corpus.progress import Progress
from adjudica.detection.suspects.candidates import Candidates, examine_labels
from adjudica.detection.suspects.factors import NOWHERE, Codes
from adjudica.detection.suspects.features import Features
from adjudica.detection.suspects.predictions import Predictions
from adjudica.detection.suspects.signals import Signals, as_table, log_odds
from adjudica.detection.suspects.spans.missed_spans import (
    CONTINUES,
    OUTSIDE,
    SpanTagging,
    missed_spans,
    tag_words,
    words_of,
)
from adjudica.detection.suspects.targets import Target, plain_targets
from adjudica.detection.suspects.word_attributes import WordAttributes, token_array


def span_candidates(
    attributes: WordAttributes, rows: pl.DataFrame, progress: Progress
) -> Iterator[Candidates]:
    tagging = tag_words(attributes)
    rows = pl.concat([rows, missed_spans(attributes, tagging, rows)])
    rows = rows.sort("token", "positions", "slot")
    suggest = partial(_labels_to_suggest, tagging)
    for examined in examine_labels(attributes, rows, progress, plain_targets, suggest):
        found = examined.candidates
        own = as_table(_of_each_word(examined.features, tagging))
        yield replace(found, signals=found.signals.hstack(own))


def _labels_to_suggest(
    tagging: SpanTagging, target: Target, predictions: Predictions
) -> list[Codes]:
    """The likeliest, but the runner-up before NIL for words that look like a span.

    NIL can outnumber every label, and so be the likeliest even for what is plainly a span.
    """
    best, (second, third) = predictions.suggestion, predictions.runners_up
    looks_like_a_span = tagging.roles[token_array(target.rows["token"]), OUTSIDE] < 0.5
    removal = (target.named(best) == NIL).to_numpy()
    swapped = removal & looks_like_a_span & (second != target.labels.codes)
    return [np.where(swapped, second, best), np.where(swapped, best, second), third]


def _of_each_word(features: Features, tagging: SpanTagging) -> Signals:
    """What the word-by-word tagger says of a span's label and boundaries."""
    spans, words = words_of(features.rows)
    sizes = np.bincount(spans)
    after = features.attributes.beside(features.last, 1)
    goes_on = np.where(after == NOWHERE, 0, tagging.roles[after, CONTINUES])
    return {
        "fit": log_odds(np.bincount(spans, tagging.fit[words]) / sizes),
        "outside": np.bincount(spans, tagging.roles[words, OUTSIDE]) / sizes,
        "goes on": np.maximum(goes_on, tagging.roles[features.first, CONTINUES]),
    }

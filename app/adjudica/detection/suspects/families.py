"""The four families of layers. Each has its own evidence, repairs and ranker, in its own folder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.progress import Progress
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.candidates import Candidates
from adjudica.detection.suspects.forms.candidates import form_candidates
from adjudica.detection.suspects.forms.repairs import form_corrections
from adjudica.detection.suspects.spans.candidates import span_candidates
from adjudica.detection.suspects.spans.repairs import span_corrections
from adjudica.detection.suspects.tags.candidates import tag_candidates
from adjudica.detection.suspects.tags.repairs import tag_corrections
from adjudica.detection.suspects.trees.candidates import tree_candidates
from adjudica.detection.suspects.trees.repairs import tree_corrections
from adjudica.detection.suspects.word_attributes import WordAttributes


@dataclass(frozen=True)
class Family:
    name: str
    candidates: Callable[[WordAttributes, pl.DataFrame, Progress], Iterator[Candidates]]
    """From the layer's counted occurrences."""
    corrections: Callable[[Tables, Layer, pl.DataFrame], list[pl.DataFrame]]
    """The further `CORRECTIONS` that some options bring.

    It is given a row for each option: `suspect`, `option`, the layer's columns and `OPTION`'s.
    """

    @property
    def weights(self) -> Path:
        return Path(__file__).with_name(self.name) / "ranker.json"


TAGS = Family("tags", tag_candidates, tag_corrections)
TREES = Family("trees", tree_candidates, tree_corrections)
FORMS = Family("forms", form_candidates, form_corrections)
SPANS = Family("spans", span_candidates, span_corrections)


def family_of(layer: Layer) -> Family:
    if layer.is_dependency_tree:
        return TREES
    if layer.is_flat_span:
        return SPANS
    return FORMS if layer.derived_from_word or layer.bundle else TAGS

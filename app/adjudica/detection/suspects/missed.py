"""Spans word by word: how well each word fits its label, and where a span may have been missed."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.cues import Cues
from adjudica.detection.suspects.softmax import held_out_chances
from adjudica.detection.suspects.text import Text, tokens_in
from adjudica.detection.suspects.values import NOWHERE, Codes, Floats, Mask, Values
from adjudica.detection.suspects.views import EVERYTHING, own_chances

OUTSIDE, BEGINS, CONTINUES = range(3)
LEAST_CHANCE = 0.03
"""Words less likely than this to belong to a span are not proposed."""
LIKELY = 0.25
"""Where a word alone can be a span, it takes this much to add the next one."""


@dataclass(frozen=True)
class Tagging:
    """For each token, as predicted from all the others."""

    fit: Floats
    """The chance of its span's label, or of having none."""
    roles: Floats
    """The chances that it is `OUTSIDE`, `BEGINS` or `CONTINUES` a span."""


def tag_words(text: Text) -> Tagging:
    spans = text.tables.occurrences[text.layer.name]
    count = text.tables.tokens.height
    # Inner spans come last, so that a word takes the label of the smallest span around it.
    spans = spans.sort(pl.col("positions").list.len(), descending=True, maintain_order=True)
    owners, words = words_of(spans)
    owner = np.full(count, NOWHERE, np.int32)
    owner[words] = owners
    labels = Values.of(spans["label"]).at(owner)
    roles = np.where(owner == NOWHERE, OUTSIDE, CONTINUES).astype(np.int32)
    roles[tokens_in(spans["token"])] = BEGINS
    fits, chances = [], []
    for stretch in text.stretches():
        cues = Cues(text, stretch, labels, word_by_word=True)
        fits.append(own_chances(cues))
        chances.append(held_out_chances(cues.codes(EVERYTHING), roles[cues.first], 3))
    return Tagging(np.concatenate(fits), np.concatenate(chances))


def missed_spans(text: Text, tagging: Tagging, known: pl.DataFrame) -> pl.DataFrame:
    """NILs on words that look like a span, and that no `known` or annotated span touches."""
    layer = text.layer
    spans = text.tables.occurrences[layer.name]
    free = ~_covered(text, known) & ~_covered(text, spans)
    if layer.outer in text.tables.layers:
        free &= ~_covered(text, text.tables.occurrences[layer.outer])
    _, begins, continues = tagging.roles.T
    previous = text.beside(np.arange(len(free), dtype=np.int32), -1)
    joins = free & (previous != NOWHERE) & free[previous]
    has_single_words = (spans["positions"].list.len() == 1).sum() > spans.height / 20
    joins &= continues > np.maximum(begins, LIKELY if has_single_words else LEAST_CHANCE)
    chosen = joins | np.roll(joins, -1)
    if has_single_words:
        chosen |= free & (begins + continues > LEAST_CHANCE)
    words = pl.DataFrame({"word": np.flatnonzero(chosen), "span": np.cumsum(~joins)[chosen]})
    return (
        words.group_by("span", maintain_order=True)
        .agg("word")
        .select(
            token=pl.col("word").list.first().cast(pl.UInt32),
            label=pl.lit(NIL, pl.Categorical),
            positions=pl.col("word").cast(schemas.POSITIONS),
            slot=pl.lit(0, pl.UInt16),
        )
    )


def words_of(spans: pl.DataFrame) -> tuple[Codes, Codes]:
    """Every word of every span: its span's row, and its token."""
    words = spans.select("positions").with_row_index("row").explode("positions").drop_nulls()
    return tokens_in(words["row"]), tokens_in(words["positions"])


def _covered(text: Text, spans: pl.DataFrame) -> Mask:
    covered = np.zeros(text.tables.tokens.height, bool)
    covered[words_of(spans)[1]] = True
    return covered

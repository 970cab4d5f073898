"""Tags a span layer word by word, to find spans whose words are not annotated anywhere."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.classifier import held_out_probabilities
from adjudica.detection.suspects.factors import NOWHERE, Codes, Factor, Floats, Mask
from adjudica.detection.suspects.features import Features
from adjudica.detection.suspects.predictions import ALL_FEATURES, own_probabilities
from adjudica.detection.suspects.word_attributes import WordAttributes, token_array

OUTSIDE, BEGINS, CONTINUES = range(3)
LEAST_PROBABILITY = 0.03
"""Words less likely than this to belong to a span are not proposed."""
LEAST_PROBABILITY_TO_EXTEND = 0.25
"""On a layer with one-word spans, a proposed span takes in the next word from this probability."""


@dataclass(frozen=True)
class SpanTagging:
    """Held-out predictions for each token."""

    fit: Floats
    """The probability of the label of the span that it is in, or of being in none."""
    roles: Floats
    """The probabilities that it is `OUTSIDE`, `BEGINS` or `CONTINUES` a span."""


def tag_words(attributes: WordAttributes) -> SpanTagging:
    """Predict each word's span label and its place in a span from all the other words."""
    spans = attributes.tables.occurrences[attributes.layer.name]
    count = attributes.tables.tokens.height
    # Inner spans come last, so that a word takes the label of the smallest span around it.
    spans = spans.sort(pl.col("positions").list.len(), descending=True, maintain_order=True)
    owners, words = words_of(spans)
    owner = np.full(count, NOWHERE, np.int32)
    owner[words] = owners
    labels = Factor.of(spans["label"]).at(owner)
    roles = np.where(owner == NOWHERE, OUTSIDE, CONTINUES).astype(np.int32)
    roles[token_array(spans["token"])] = BEGINS
    fits, probabilities = [], []
    for part in attributes.parts_of_corpus():
        features = Features(attributes, part, labels, word_by_word=True)
        fits.append(own_probabilities(features))
        probabilities.append(
            held_out_probabilities(features.codes(ALL_FEATURES), roles[features.first], 3)
        )
    return SpanTagging(np.concatenate(fits), np.concatenate(probabilities))


def missed_spans(
    attributes: WordAttributes, tagging: SpanTagging, known: pl.DataFrame
) -> pl.DataFrame:
    """NILs on words that look like a span, and that no `known` or annotated span touches."""
    layer = attributes.layer
    spans = attributes.tables.occurrences[layer.name]
    free = ~_covered(attributes, known) & ~_covered(attributes, spans)
    if layer.outer in attributes.tables.layers:
        free &= ~_covered(attributes, attributes.tables.occurrences[layer.outer])
    _, begins, continues = tagging.roles.T
    previous = attributes.beside(np.arange(len(free), dtype=np.int32), -1)
    joins = free & (previous != NOWHERE) & free[previous]
    has_single_words = (spans["positions"].list.len() == 1).sum() > spans.height / 20
    joins &= continues > np.maximum(
        begins, LEAST_PROBABILITY_TO_EXTEND if has_single_words else LEAST_PROBABILITY
    )
    chosen = joins | np.roll(joins, -1)
    if has_single_words:
        chosen |= free & (begins + continues > LEAST_PROBABILITY)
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
    return token_array(words["row"]), token_array(words["positions"])


def _covered(attributes: WordAttributes, spans: pl.DataFrame) -> Mask:
    covered = np.zeros(attributes.tables.tokens.height, bool)
    covered[words_of(spans)[1]] = True
    return covered

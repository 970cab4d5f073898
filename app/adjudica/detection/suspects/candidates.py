"""Gathers a layer's occurrences, and gives each its signals, a suggested label and a reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.corpus.layers import NIL, Layer
from adjudica.corpus.progress import Progress, part_of, silent
from adjudica.corpus.tables import Tables
from adjudica.detection.census import take_census
from adjudica.detection.counting import Compare, Counting
from adjudica.detection.suspects import signals
from adjudica.detection.suspects.factors import Codes, Floats
from adjudica.detection.suspects.features import Features
from adjudica.detection.suspects.label_counts import count_labels
from adjudica.detection.suspects.missed_spans import OUTSIDE, SpanTagging, missed_spans, tag_words
from adjudica.detection.suspects.predictions import Predictions, label_probabilities, predict_labels
from adjudica.detection.suspects.reasons import Reasons
from adjudica.detection.suspects.similarity import similarity_keys
from adjudica.detection.suspects.targets import Target, targets_of
from adjudica.detection.suspects.word_attributes import WordAttributes, token_array

USUAL_PROBABILITY = 0.95
"""Used for a word's label on another layer, where the corpus has no such layer."""


@dataclass(frozen=True)
class Candidates:
    """The occurrences to be scored, for one prediction target in one part of the corpus."""

    layer: Layer
    rows: pl.DataFrame
    """The layer's columns, `suggestion` and `reason`."""
    signals: pl.DataFrame
    """For each row, the ranker's inputs."""
    similarity: pl.DataFrame
    """For each row, its `similarity_keys`."""
    labels: Codes
    """For each row, the code of the label that is predicted."""
    example: Codes
    """For each row, another row that has the suggested label and that its reason counts."""


def find_candidates(
    tables: Tables, layer_name: str, set_aside: Sequence[str] = (), progress: Progress = silent
) -> Iterator[Candidates]:
    """All that the ranker needs to know of a layer, one target and part of the corpus at a time."""
    attributes = WordAttributes(tables, tables.layer(layer_name))
    rows, tagging = _occurrences(tables, layer_name, set_aside), None
    if rows.is_empty():
        return
    if attributes.layer.is_flat_span:
        tagging = tag_words(attributes)
        rows = pl.concat([rows, missed_spans(attributes, tagging, rows)])
        rows = rows.sort("token", "positions", "slot")
    progress(0.05)
    other_probabilities = _probabilities_on_other_layer(attributes)
    targets = [
        target
        for part in attributes.parts_of_corpus(rows)
        for target in targets_of(attributes, part)
    ]
    done = np.cumsum([0, *(target.rows.height for target in targets)])
    shares = 0.2 + 0.8 * done / done[-1]
    for target, start, end in zip(targets, shares, shares[1:], strict=False):
        yield _candidates_of_target(
            attributes, target, tagging, other_probabilities, part_of(progress, start, end)
        )


def _occurrences(tables: Tables, layer_name: str, set_aside: Sequence[str]) -> pl.DataFrame:
    """The layer's counted occurrences, with its NILs."""
    compare = Compare.LABELS if tables.layers[layer_name].tree else Compare.BOTH
    census = take_census(tables, layer_name, Counting(compare=compare, set_aside=(*set_aside,)))
    counted = pl.col("compared").is_not_null()
    if census.layer.tree:
        counted |= pl.col("slot") > 0  # the census counts a unary chain once
    return census.rows.filter(counted).select(tables.occurrences[layer_name].columns)


def _probabilities_on_other_layer(attributes: WordAttributes) -> Floats:
    """For each token, the probability of its part of speech, or else of its dependency label.

    A word that is odd on one layer is often mislabelled on another.
    """
    for name in (attributes.class_layer, attributes.dependency_layer):
        if name and name != attributes.layer.name:
            return label_probabilities(
                WordAttributes(attributes.tables, attributes.tables.layers[name])
            )
    return np.full(attributes.tables.tokens.height, USUAL_PROBABILITY, np.float32)


def _candidates_of_target(
    attributes: WordAttributes,
    target: Target,
    tagging: SpanTagging | None,
    other_probabilities: Floats,
    progress: Progress,
) -> Candidates:
    features, labels = Features(attributes, target.rows, target.own), target.labels.codes
    predictions = predict_labels(features, target, part_of(progress, 0, 0.7))
    reasons, overall = Reasons(len(labels)), signals.FeatureSummary(labels, predictions.doubt)
    suggestion = _suggestion_to_show(target, predictions, tagging)
    for number, feature in enumerate(features.all):
        counted = count_labels(feature.codes, labels, predictions.suggestion)
        overall.consider(feature.codes, counted)
        reasons.consider(
            feature, count_labels(feature.codes, labels, suggestion) if tagging else counted
        )
        progress(0.7 + 0.25 * number / len(features.all))
    found = {
        **signals.of_predictions(predictions),
        **overall.signals(),
        **signals.of_counts(features, labels, predictions.suggestion),
        **signals.of_groups(features, labels, predictions),
        **signals.of_nearby(features, predictions.doubt),
        **signals.of_form(features),
        **signals.of_each_word(features, predictions, tagging),
        "fit on another layer": signals.log_odds(other_probabilities[features.last]),
    }
    scope = " (in this part of the corpus)" if attributes.part_count > 1 else ""
    rows = target.rows.with_columns(
        suggestion=target.written(suggestion).cast(pl.Categorical),
        reason=reasons.worded(target, suggestion) + scope,
    )
    similarity = similarity_keys(features, target, predictions.suggestion)
    return Candidates(
        attributes.layer, rows, signals.as_table(found), similarity, labels, reasons.example
    )


def _suggestion_to_show(
    target: Target, predictions: Predictions, tagging: SpanTagging | None
) -> Codes:
    """The predicted suggestion, but the runner-up in place of NIL for words that look like a span.

    NIL can outnumber every label, and so be the likeliest even for what is plainly a span.
    """
    if tagging is None:
        return predictions.suggestion
    looks_like_a_span = tagging.roles[token_array(target.rows["token"]), OUTSIDE] < 0.5
    removal = (target.named(predictions.suggestion) == NIL).to_numpy()
    has_another = predictions.runner_up != target.labels.codes
    return np.where(
        removal & looks_like_a_span & has_another, predictions.runner_up, predictions.suggestion
    )

"""The ranker's inputs for each occurrence: numbers that name no word, label or language.

None says what kind of layer it is or how common a label is. Those let the ranker recognise the
tasks that it is fitted on, and did not help on others.
"""

import numpy as np
import polars as pl
from scipy.special import logit

from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.factors import (
    Codes,
    Floats,
    count_others,
    group_mean,
    pair_codes,
)
from adjudica.detection.suspects.features import Features
from adjudica.detection.suspects.label_counts import SMOOTHING, LabelCounts, count_labels
from adjudica.detection.suspects.predictions import Predictions

Signals = dict[str, np.ndarray]
EPSILON = 1e-4
"""Keeps probabilities away from 0 and 1, so that their logarithms are finite."""
PRIOR_COUNT = 0.3
MANY_PLACES = 200
"""Counts are capped here, so that a large corpus looks like those that the ranker was fitted on."""


class FeatureSummary:
    """Extremes and means of the label counts of all features, added one by one to spare memory."""

    def __init__(self, labels: Codes, doubt: Floats) -> None:
        self._share = ((count_others(labels) + 0.5) / len(labels)).astype(np.float32)
        self._doubt = doubt
        self._features = 0
        self._highest: Signals = {}
        self._sums: Signals = {}

    def consider(self, feature: Codes, counts: LabelCounts) -> None:
        own, places, doubt = counts.own + PRIOR_COUNT, counts.places, self._doubt
        lift = np.log(own / (places * self._share + PRIOR_COUNT))
        of_others = np.bincount(feature, doubt).astype(np.float32)[feature] - doubt
        shared_doubt = np.log(
            (of_others + SMOOTHING * doubt.mean()) / (places + SMOOTHING) + EPSILON
        )
        highest = {
            "strongest feature against": counts.margin,
            "strongest feature for": log_odds(counts.own / (places + SMOOTHING)),
            "highest lift": lift,
            "lowest lift": -lift,
            "lowest share": np.log((places + 1) / own),
            "most doubted feature": shared_doubt,
        }
        summed = {
            "mean lift": lift,
            "mean doubt of features": shared_doubt,
            "new features": places == 0,
            "features new to the label": (counts.own == 0) & (places >= 5),
        }
        for name, amount in highest.items():
            self._highest[name] = np.maximum(self._highest.get(name, amount), amount)
        for name, amount in summed.items():
            self._sums[name] = self._sums.get(name, np.float32(0)) + amount
        self._features += 1

    def signals(self) -> Signals:
        return self._highest | {name: total / self._features for name, total in self._sums.items()}


def of_predictions(predictions: Predictions) -> Signals:
    """What the classifiers say of the label and of its rivals."""
    return {
        **{f"own, {name}": log_odds(probability) for name, probability in predictions.own.items()},
        **{
            f"rival, {name}": log_odds(probability)
            for name, probability in predictions.rival.items()
        },
        "doubt": log_odds(predictions.doubt),
        "suggested": log_odds(predictions.suggested),
        "label taken for suggestion": np.log(predictions.label_taken_for_suggestion + EPSILON),
        "suggestion taken for label": np.log(predictions.suggestion_taken_for_label + EPSILON),
    }


def of_counts(features: Features, labels: Codes, suggestion: Codes) -> Signals:
    """How often the same word has the same label, in narrower and wider contexts."""
    groups = {
        "word": features.word.codes,
        "word and class": pair_codes(features.word.codes, features.word_class.codes),
        "left": features.word_and_left.codes,
        "right": features.word_and_right.codes,
        "both sides": pair_codes(features.word_and_left.codes, features.word_and_right.codes),
        "document": features.word_in_document,
    }
    signals = {}
    for name, codes in groups.items():
        signals[f"agreement, {name}"] = _agreement(codes, labels)
        signals[f"places, {name}"] = np.log1p(np.minimum(count_others(codes), MANY_PLACES))
    signals["agreement, class"] = _agreement(features.word_class.codes, labels)
    word = count_labels(features.word.codes, labels, suggestion)
    signals["word with label"] = np.log1p(np.minimum(word.own, MANY_PLACES))
    signals["word with suggestion"] = np.log1p(np.minimum(word.suggested, MANY_PLACES))
    signals["word's labels"] = np.log(
        np.bincount(features.word.codes, 1 / (word.own + 1))[features.word.codes]
    )
    signals["confusion's share"] = (count_others(pair_codes(labels, suggestion)) + 1) / (
        count_others(labels) + 1
    )
    return signals


def of_groups(features: Features, labels: Codes, predictions: Predictions) -> Signals:
    """The mean doubt in each group that an occurrence is in. A repeated mistake shows there."""
    attributes, first = features.attributes, features.first
    groups = {
        "label": labels,
        "word": features.word.codes,
        "word and label": pair_codes(features.word.codes, labels),
        "class and label": pair_codes(features.word_class.codes, labels),
        "confusion": pair_codes(labels, predictions.suggestion),
        "shape": pair_codes(attributes.script.codes[first], attributes.shape.codes[first]),
        "document and label": pair_codes(attributes.document[first], labels),
    }
    return {
        f"doubt, {name}": log_odds(group_mean(one, predictions.doubt))
        for name, one in groups.items()
    }


def of_nearby(features: Features, doubt: Floats) -> Signals:
    """The doubt about its neighbours, head, dependents and sentence: mistakes come in clusters."""
    attributes = features.attributes
    at_token = np.zeros(len(attributes.sentence) + 1, np.float32)
    np.maximum.at(at_token, features.first, doubt)
    np.maximum.at(at_token, features.last, doubt)
    below = np.zeros_like(at_token)
    np.maximum.at(below, features.anchor, doubt)
    left, right = (
        at_token[attributes.beside(features.first, -1)],
        at_token[attributes.beside(features.last, 1)],
    )
    sentence = attributes.sentence[features.first]
    around = np.bincount(sentence, doubt)[sentence] - doubt + doubt.mean()
    return {
        "doubt, one neighbour": np.maximum(left, right),
        "doubt, both neighbours": np.minimum(left, right),
        "doubt, head": at_token[features.anchor],
        "doubt, dependents": below[features.last],
        "doubt, sentence": log_odds(around / (count_others(sentence) + 1)),
    }


def of_form(features: Features) -> Signals:
    """Whether it is a NIL, and whether it is in a script that the corpus seldom uses."""
    attributes, first = features.attributes, features.first
    has_letters = attributes.word.names.str.contains(r"^\p{L}").to_numpy()[attributes.word.codes]
    script = attributes.script.codes * has_letters
    return {
        "nil": (features.rows["label"] == NIL).to_numpy(),
        "unusual script": (has_letters & (count_others(script) < has_letters.sum() / 5))[first],
    }


def _agreement(groups: Codes, labels: Codes) -> np.ndarray:
    """The smoothed log odds that another row of the same group has the same label."""
    return log_odds((count_others(pair_codes(groups, labels)) + 0.5) / (count_others(groups) + 1))


def as_table(signals: Signals) -> pl.DataFrame:
    return pl.DataFrame({name: amounts.astype(np.float32) for name, amounts in signals.items()})


def log_odds(probability: np.ndarray) -> np.ndarray:
    odds: np.ndarray = logit(np.clip(probability, EPSILON, 1 - EPSILON))
    return odds

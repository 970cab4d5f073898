"""Predicts each label with several classifiers, which see different groups of features.

The word, or a tag on another layer, can support a mistake that is repeated. So some of the
classifiers go without them.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from adjudica.corpus.progress import Progress
from adjudica.detection.suspects.classifier import held_out_probabilities
from adjudica.detection.suspects.factors import Codes, Floats, Vectors, count_others, pair_codes
from adjudica.detection.suspects.features import FeatureGroup, Features
from adjudica.detection.suspects.targets import Target
from adjudica.detection.suspects.word_attributes import WordAttributes

MOST_LABELS = 64
ALL_FEATURES = ~FeatureGroup(0)
CLASSIFIERS = {
    "all": ALL_FEATURES,
    "without tags": ~FeatureGroup.TAGS,
    "without the word": ~FeatureGroup.WORD,
    "surroundings": FeatureGroup.NEIGHBOURS | FeatureGroup.STRUCTURE,
    "itself": FeatureGroup.FORM | FeatureGroup.TAGS,
}
WEIGHT_IN_SUGGESTIONS = {"all": 0.6, "without tags": 0.25}


@dataclass(frozen=True)
class Predictions:
    """Held-out predictions, with one entry for each occurrence."""

    own: dict[str, Floats]
    """For each classifier, the probability of the label that the occurrence has."""
    rival: dict[str, Floats]
    """For each classifier, the probability of the likeliest other label."""
    suggestion: Codes
    """The likeliest other label over all classifiers; its own where there is none."""
    suggested: Floats
    """The probability of the suggestion."""
    label_taken_for_suggestion: Floats
    """The mean probability of the suggestion, over all occurrences with this label."""
    suggestion_taken_for_label: Floats
    """The reverse. Labels that are often taken for each other are just hard to tell apart."""
    kept: dict[str, Vectors]
    """For the classifiers that were asked for, each row's probabilities of `label_classes`."""

    @cached_property
    def doubt(self) -> Floats:
        """The probability of any other label than its own, averaged over the classifiers."""
        doubt: Floats = 1 - np.mean(list(self.own.values()), axis=0)
        return doubt


def predict_labels(
    features: Features, target: Target, progress: Progress, keep: Collection[str] = ()
) -> Predictions:
    labels = target.labels.codes
    classes, common = label_classes(labels)
    rows = np.arange(len(labels))
    rare = classes == len(common)
    share = np.where(rare, _share_among_rare(features.word.codes, classes, labels), 1)
    own, rival, kept = {}, {}, {}
    total = np.zeros((len(labels), len(common)), np.float32)
    for done, (name, groups) in enumerate(CLASSIFIERS.items(), 1):
        probabilities = held_out_probabilities(features.codes(groups), classes, len(common) + 1)
        own[name] = (probabilities[rows, classes] * share).astype(np.float32)
        if name in keep:
            kept[name] = probabilities.astype(np.float16)
        probabilities[rows, classes] = 0
        probabilities = probabilities[:, :-1]
        rival[name] = probabilities.max(axis=1)
        total += probabilities * WEIGHT_IN_SUGGESTIONS.get(name, 0.05)
        progress(done / len(CLASSIFIERS))
    best, suggested = total.argmax(axis=1), total.max(axis=1)
    suggestion = np.where(suggested > 0, common[best], labels)
    usual = _usual_label(features.word.codes, labels)
    overrules = (usual != labels) & ~np.isin(usual, common)
    confusions = _mean_by_class(total, classes, len(common) + 1)
    return Predictions(
        own,
        rival,
        np.where(overrules, usual, suggestion),
        suggested,
        confusions[classes, best],
        confusions[best, classes],
        kept,
    )


def label_probabilities(attributes: WordAttributes) -> Floats:
    """For each token, the probability of its label, on a layer that labels single words."""
    labels = attributes.labels(attributes.layer.name)
    return np.concatenate(
        [
            own_probabilities(Features(attributes, words, labels, word_by_word=True))
            for words in attributes.parts_of_corpus()
        ]
    )


def own_probabilities(features: Features) -> Floats:
    """For features taken word by word, the probability of each word's label."""
    classes, common = label_classes(features.own.codes[features.first])
    probabilities = held_out_probabilities(features.codes(ALL_FEATURES), classes, len(common) + 1)
    return probabilities[np.arange(len(classes)), classes]


def label_classes(labels: Codes) -> tuple[Codes, Codes]:
    """The class of each row, and the label of each class. All rare labels share one last class."""
    counts = np.bincount(labels)
    common = np.argsort(-counts, kind="stable")[: min(MOST_LABELS, np.count_nonzero(counts))]
    classes = np.full(len(counts), len(common), np.int32)
    classes[common] = np.arange(len(common))
    return classes[labels], common.astype(np.int32)


def _mean_by_class(probabilities: Floats, classes: Codes, count: int) -> Floats:
    sums = np.zeros((count, count), np.float32)
    for column in range(probabilities.shape[1]):
        sums[:, column] = np.bincount(classes, probabilities[:, column], count)
    return (sums / (np.bincount(classes, minlength=count)[:, None] + 1)).astype(np.float32)


def _share_among_rare(words: Codes, classes: Codes, labels: Codes) -> np.ndarray:
    """The smoothed share of each row's label within its class, among the rows with its word."""
    overall = (count_others(labels) + 1) / (count_others(classes) + 1)
    share: np.ndarray = (count_others(pair_codes(words, labels)) + overall) / (
        count_others(pair_codes(words, classes)) + 1
    )
    return share


def _usual_label(words: Codes, labels: Codes) -> Codes:
    """The commonest label of each occurrence's word."""
    order = np.argsort(count_others(pair_codes(words, labels)), kind="stable")
    usual = np.zeros(words.max() + 1, np.int32)
    usual[words[order]] = labels[order]
    return usual[words]

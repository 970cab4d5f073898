"""Several predictions of each label, each blind to something that could vouch for a mistake."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from adjudica.corpus.progress import Progress
from adjudica.detection.suspects.cues import Cues, Source
from adjudica.detection.suspects.facets import Facet
from adjudica.detection.suspects.softmax import held_out_chances
from adjudica.detection.suspects.text import Text
from adjudica.detection.suspects.values import Codes, Floats, others, pair

MOST_LABELS = 64
EVERYTHING = ~Source(0)
VIEWS = {
    "all": EVERYTHING,
    "without tags": ~Source.TAGS,
    "without the word": ~Source.WORD,
    "surroundings": Source.NEIGHBOURS | Source.STRUCTURE,
    "itself": Source.FORM | Source.TAGS,
}
SAY_IN_SUGGESTIONS = {"all": 0.6, "without tags": 0.25}


@dataclass(frozen=True)
class Views:
    own: dict[str, Floats]
    """For each view, the chance of the label that an occurrence has."""
    rival: dict[str, Floats]
    """Likewise, of the likeliest other label."""
    suggestion: Codes
    """The likeliest other label over all views; its own where there is none."""
    suggested: Floats
    runner_up: Codes
    """The next likeliest, likewise."""
    taken_for: Floats
    """The mean chance of the suggestion, over all occurrences with this label."""
    mistaken_for: Floats
    """The reverse. Labels that are often taken for each other are just hard to tell apart."""

    @cached_property
    def doubt(self) -> Floats:
        doubt: Floats = 1 - np.mean(list(self.own.values()), axis=0)
        return doubt


def take_views(cues: Cues, facet: Facet, progress: Progress) -> Views:
    labels = facet.labels.codes
    classes, common = in_classes(labels)
    rows = np.arange(len(labels))
    rare = classes == len(common)
    share = np.where(rare, _share_among_rare(cues.word.codes, classes, labels), 1)
    possible = facet.possible(common)
    own, rival = {}, {}
    total = np.zeros((len(labels), len(common)), np.float32)
    for done, (name, sources) in enumerate(VIEWS.items(), 1):
        chances = held_out_chances(cues.codes(sources), classes, len(common) + 1)
        own[name] = (chances[rows, classes] * share).astype(np.float32)
        chances[rows, classes] = 0
        chances = chances[:, :-1] * possible
        rival[name] = chances.max(axis=1)
        total += chances * SAY_IN_SUGGESTIONS.get(name, 0.05)
        progress(done / len(VIEWS))
    best, suggested = total.argmax(axis=1), total.max(axis=1)
    suggestion = np.where(suggested > 0, common[best], labels)
    usual = _usual_label(cues.word.codes, labels)
    overrules = (usual != labels) & ~np.isin(usual, common)
    confusions = _mean_by_class(total, classes, len(common) + 1)
    total[rows, best] = 0
    return Views(
        own,
        rival,
        np.where(overrules, usual, suggestion),
        suggested,
        np.where(total.any(axis=1), common[total.argmax(axis=1)], labels),
        confusions[classes, best],
        confusions[best, classes],
    )


def fit_of_layer(text: Text) -> Floats:
    """For each token, the chance of its label, on a layer that labels single words."""
    labels = text.labels(text.layer.name)
    return np.concatenate(
        [own_chances(Cues(text, words, labels, word_by_word=True)) for words in text.stretches()]
    )


def own_chances(cues: Cues) -> Floats:
    """For single words, the chance of what their layer says there."""
    classes, common = in_classes(cues.own.codes[cues.first])
    chances = held_out_chances(cues.codes(EVERYTHING), classes, len(common) + 1)
    return chances[np.arange(len(classes)), classes]


def in_classes(labels: Codes) -> tuple[Codes, Codes]:
    """Each label's class, and the commonest labels. All rarer ones share the last class."""
    counts = np.bincount(labels)
    common = np.argsort(-counts, kind="stable")[: min(MOST_LABELS, np.count_nonzero(counts))]
    classes = np.full(len(counts), len(common), np.int32)
    classes[common] = np.arange(len(common))
    return classes[labels], common.astype(np.int32)


def _mean_by_class(chances: Floats, classes: Codes, count: int) -> Floats:
    sums = np.zeros((count, count), np.float32)
    for column in range(chances.shape[1]):
        sums[:, column] = np.bincount(classes, chances[:, column], count)
    return (sums / (np.bincount(classes, minlength=count)[:, None] + 1)).astype(np.float32)


def _share_among_rare(words: Codes, classes: Codes, labels: Codes) -> np.ndarray:
    overall = (others(labels) + 1) / (others(classes) + 1)
    share: np.ndarray = (others(pair(words, labels)) + overall) / (others(pair(words, classes)) + 1)
    return share


def _usual_label(words: Codes, labels: Codes) -> Codes:
    """The commonest label of each occurrence's word."""
    order = np.argsort(others(pair(words, labels)), kind="stable")
    usual = np.zeros(words.max() + 1, np.int32)
    usual[words[order]] = labels[order]
    return usual[words]

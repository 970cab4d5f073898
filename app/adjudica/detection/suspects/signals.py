"""What the ranker knows of an occurrence: numbers that name no word, label or language.

None says what kind of layer it is or how common a label is. Those let the ranker recognise the
tasks that it is fitted on, and did not help on others.
"""

import numpy as np
import polars as pl
from scipy.special import logit

from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.cues import Cues
from adjudica.detection.suspects.missed import CONTINUES, OUTSIDE, Tagging, words_of
from adjudica.detection.suspects.tallies import CAUTION, Tally, tally
from adjudica.detection.suspects.values import NOWHERE, Codes, Floats, group_mean, others, pair
from adjudica.detection.suspects.views import Views

Signals = dict[str, np.ndarray]
SUREST = 1e-4
PRIOR_COUNT = 0.3
MANY_PLACES = 200
"""More places than this say no more, so that a large corpus looks like those that were fitted."""


class OverAllCues:
    """Extremes and averages of the tallies, gathered one cue at a time to spare memory."""

    def __init__(self, labels: Codes, doubt: Floats) -> None:
        self._share = ((others(labels) + 0.5) / len(labels)).astype(np.float32)
        self._doubt = doubt
        self._cues = 0
        self._highest: Signals = {}
        self._sums: Signals = {}

    def consider(self, cue: Codes, tally: Tally) -> None:
        own, places, doubt = tally.own + PRIOR_COUNT, tally.places, self._doubt
        lift = np.log(own / (places * self._share + PRIOR_COUNT))
        of_others = np.bincount(cue, doubt).astype(np.float32)[cue] - doubt
        shared_doubt = np.log((of_others + CAUTION * doubt.mean()) / (places + CAUTION) + SUREST)
        highest = {
            "strongest cue against": tally.margin,
            "strongest cue for": log_odds(tally.own / (places + CAUTION)),
            "highest lift": lift,
            "lowest lift": -lift,
            "lowest share": np.log((places + 1) / own),
            "most doubted cue": shared_doubt,
        }
        summed = {
            "mean lift": lift,
            "mean doubt of cues": shared_doubt,
            "new cues": places == 0,
            "cues new to the label": (tally.own == 0) & (places >= 5),
        }
        for name, amount in highest.items():
            self._highest[name] = np.maximum(self._highest.get(name, amount), amount)
        for name, amount in summed.items():
            self._sums[name] = self._sums.get(name, np.float32(0)) + amount
        self._cues += 1

    def signals(self) -> Signals:
        return self._highest | {name: total / self._cues for name, total in self._sums.items()}


def of_views(views: Views) -> Signals:
    return {
        **{f"own, {name}": log_odds(chance) for name, chance in views.own.items()},
        **{f"rival, {name}": log_odds(chance) for name, chance in views.rival.items()},
        "doubt": log_odds(views.doubt),
        "suggested": log_odds(views.suggested),
        "label taken for suggestion": np.log(views.taken_for + SUREST),
        "suggestion taken for label": np.log(views.mistaken_for + SUREST),
    }


def of_counts(cues: Cues, labels: Codes, suggestion: Codes) -> Signals:
    groups = {
        "word": cues.word.codes,
        "word and class": pair(cues.word.codes, cues.word_class.codes),
        "left": cues.word_and_left.codes,
        "right": cues.word_and_right.codes,
        "both sides": pair(cues.word_and_left.codes, cues.word_and_right.codes),
        "document": cues.word_in_document,
    }
    signals = {}
    for name, codes in groups.items():
        signals[f"agreement, {name}"] = _agreement(codes, labels)
        signals[f"places, {name}"] = np.log1p(np.minimum(others(codes), MANY_PLACES))
    signals["agreement, class"] = _agreement(cues.word_class.codes, labels)
    word = tally(cues.word.codes, labels, suggestion)
    signals["word with label"] = np.log1p(np.minimum(word.own, MANY_PLACES))
    signals["word with suggestion"] = np.log1p(np.minimum(word.suggested, MANY_PLACES))
    signals["word's labels"] = np.log(
        np.bincount(cues.word.codes, 1 / (word.own + 1))[cues.word.codes]
    )
    signals["confusion's share"] = (others(pair(labels, suggestion)) + 1) / (others(labels) + 1)
    return signals


def of_its_like(cues: Cues, labels: Codes, views: Views) -> Signals:
    """A mistake that is made throughout shows in the average of all that share it."""
    text, first = cues.text, cues.first
    groups = {
        "label": labels,
        "word": cues.word.codes,
        "word and label": pair(cues.word.codes, labels),
        "class and label": pair(cues.word_class.codes, labels),
        "confusion": pair(labels, views.suggestion),
        "shape": pair(text.script.codes[first], text.shape.codes[first]),
        "document and label": pair(text.document[first], labels),
    }
    return {
        f"doubt, {name}": log_odds(group_mean(one, views.doubt)) for name, one in groups.items()
    }


def of_nearby(cues: Cues, doubt: Floats) -> Signals:
    """Mistakes come in clusters."""
    text = cues.text
    at_token = np.zeros(len(text.sentence) + 1, np.float32)
    np.maximum.at(at_token, cues.first, doubt)
    np.maximum.at(at_token, cues.last, doubt)
    below = np.zeros_like(at_token)
    np.maximum.at(below, cues.anchor, doubt)
    left, right = at_token[text.beside(cues.first, -1)], at_token[text.beside(cues.last, 1)]
    sentence = text.sentence[cues.first]
    around = np.bincount(sentence, doubt)[sentence] - doubt + doubt.mean()
    return {
        "doubt, one neighbour": np.maximum(left, right),
        "doubt, both neighbours": np.minimum(left, right),
        "doubt, head": at_token[cues.anchor],
        "doubt, dependents": below[cues.last],
        "doubt, sentence": log_odds(around / (others(sentence) + 1)),
    }


def of_form(cues: Cues) -> Signals:
    text, first = cues.text, cues.first
    has_letters = text.word.names.str.contains(r"^\p{L}").to_numpy()[text.word.codes]
    script = text.script.codes * has_letters
    return {
        "nil": (cues.rows["label"] == NIL).to_numpy(),
        "unusual script": (has_letters & (others(script) < has_letters.sum() / 5))[first],
    }


def of_each_word(cues: Cues, views: Views, tagging: Tagging | None) -> Signals:
    if tagging is None:
        nothing = np.zeros(len(cues.first))
        fit = log_odds(views.own["all"])
        return {"fit": fit, "outside": nothing, "goes on": nothing}
    spans, words = words_of(cues.rows)
    sizes = np.bincount(spans)
    after = cues.text.beside(cues.last, 1)
    goes_on = np.where(after == NOWHERE, 0, tagging.roles[after, CONTINUES])
    return {
        "fit": log_odds(np.bincount(spans, tagging.fit[words]) / sizes),
        "outside": np.bincount(spans, tagging.roles[words, OUTSIDE]) / sizes,
        "goes on": np.maximum(goes_on, tagging.roles[cues.first, CONTINUES]),
    }


def _agreement(groups: Codes, labels: Codes) -> np.ndarray:
    return log_odds((others(pair(groups, labels)) + 0.5) / (others(groups) + 1))


def as_table(signals: Signals) -> pl.DataFrame:
    return pl.DataFrame({name: amounts.astype(np.float32) for name, amounts in signals.items()})


def log_odds(chance: np.ndarray) -> np.ndarray:
    odds: np.ndarray = logit(np.clip(chance, SUREST, 1 - SUREST))
    return odds

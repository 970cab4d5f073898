"""A log-linear model that chooses an arc, and a label for it, among a word's candidate arcs."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from adjudica.detection.suspects.classifier import FEWEST_STEPS, LARGEST_BATCH
from adjudica.detection.suspects.factors import NOWHERE, Codes, Floats


@dataclass(frozen=True)
class Choices:
    """Candidate arcs. Those of one word are next to each other, and compete."""

    features: Codes
    """For each arc, hashes of its features, which are rows in the table of weights."""
    bits: int
    """The length of a hash."""
    starts: Codes
    """The first arc of each word, and at last the number of arcs."""

    def of_words(self, words: np.ndarray) -> tuple["Choices", Codes]:
        """The choices of just these words, and which arcs those are."""
        sizes = self.starts[words + 1] - self.starts[words]
        starts = np.append(0, np.cumsum(sizes))
        arcs = np.repeat(self.starts[words] - starts[:-1], sizes) + np.arange(starts[-1])
        return Choices(self.features[arcs], self.bits, starts), arcs

    def probabilities(self, scores: Floats) -> Floats:
        """The softmax over all of a word's arcs and labels."""
        firsts, sizes = self.starts[:-1], np.diff(self.starts)
        highest = np.maximum.reduceat(scores.max(axis=1), firsts)
        odds = np.exp(scores - np.repeat(highest, sizes)[:, None])
        odds /= np.repeat(np.add.reduceat(odds.sum(axis=1), firsts), sizes)[:, None]
        return np.asarray(odds, np.float32)


def train(
    choices: Choices, chosen: Codes, prior: Floats, learning_rate: float, labels: Codes | int = 0
) -> tuple[Floats, Floats]:
    """One pass of AdaGrad over the words, apart from those whose `chosen` arc is `NOWHERE`.

    `prior` is added to the scores: it has a row for each arc, and a column for each label.
    Returns the weights, and each arc's scores less what its own word added to them, which is nearly
    as if the word had been held out.
    """
    words, right_labels = np.flatnonzero(chosen != NOWHERE), np.broadcast_to(labels, chosen.shape)
    width = 1 << choices.bits
    weights = np.zeros((width, prior.shape[1]), np.float32)
    squares, slots = np.ones(width, np.float32), np.zeros(width, np.int32)
    rate = np.float32(learning_rate / np.sqrt(choices.features.shape[1]))
    held_out = prior.copy()
    order = np.random.default_rng(0).permutation(words)
    for some in filter(len, np.array_split(order, max(FEWEST_STEPS, len(words) // LARGEST_BATCH))):
        batch, arcs = choices.of_words(some)
        used, local = _renumbered(batch.features, slots)
        design, before = _design(local, len(used)), weights[used]
        errors = -batch.probabilities(design @ before + prior[arcs])
        errors[batch.starts[:-1] + chosen[some] - choices.starts[some], right_labels[some]] += 1
        gradient = design.T @ errors
        squares[used] += np.einsum("ij,ij->i", gradient, gradient)
        steps = (rate / np.sqrt(squares[used]))[:, None]
        weights[used] = before + steps * gradient
        held_out[arcs] -= errors * (design @ steps)
    return weights, held_out + scores_of(choices.features, weights)


def scores_of(features: Codes, weights: Floats) -> Floats:
    scores: Floats = _design(features, len(weights)) @ weights
    return scores


def _renumbered(features: Codes, slots: Codes) -> tuple[Codes, Codes]:
    """As `np.unique` with the inverse, but several times as fast, since nothing is sorted."""
    flat = features.ravel()
    places = np.arange(len(flat), dtype=np.int32)
    slots[flat] = places
    used = flat[slots[flat] == places]
    slots[used] = places[: len(used)]
    return used, slots[features]


def _design(features: Codes, width: int) -> csr_array:
    starts = np.arange(0, features.size + 1, features.shape[1], dtype=np.int32)
    ones = np.ones(features.size, np.float32)
    return csr_array((ones, features.ravel(), starts), (len(features), width))

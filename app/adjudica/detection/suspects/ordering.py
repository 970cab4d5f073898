"""The order in which to show suspects: the likeliest errors, and now and then one to learn from."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.special import expit

from adjudica.detection.suspects.copies import copies_after
from adjudica.detection.suspects.factors import Codes, Floats
from adjudica.detection.suspects.feedback import FeedbackModel, Prior, learn

AMBIGUITY_PENALTY = 3.0
"""Subtracted from the log odds of a type that has the verdict *ambiguity*."""
CONTRADICTION_ODDS = 1.5
"""The least log odds of a suspect that contradicts a decision in a copy of its sentence."""
EXPLORE_EVERY = 10
EXPLORE_AFTER = 20
"""Exploring starts after this many decisions. Until then the best suspects are varied enough."""
EXPLORE_AMONG = 20_000
WEIGHT_OF_GROUP_SIZE = 0.7


@dataclass(frozen=True)
class SuspectOrder:
    """The suspects that may be shown next, with their log odds after the decisions so far."""

    model: FeedbackModel
    rows: Codes
    """Row numbers of the suspects, ascending."""
    odds: Floats
    contradicting: pl.DataFrame
    """The `row` of each that contradicts a decision in a copy, and the `label_after` there."""

    @classmethod
    def after(cls, prior: Prior, decisions: pl.DataFrame, ambiguous: Codes) -> "SuspectOrder":
        """The suspects that these decisions leave open.

        The decisions, oldest first, have the `row` of their suspect, whether it was `wrong`, its
        `label_after` (null for a flag), and `telling`: whether to learn from it.
        """
        telling = decisions.filter("telling")
        annotations = prior.in_copies(telling["row"].to_numpy(), "annotation")
        telling = telling.filter(annotations.is_null() | annotations.is_last_distinct())
        model = learn(prior, telling["row"].to_numpy(), telling["wrong"].to_numpy())
        copies = copies_after(prior.copies, decisions)
        contradicting = copies.filter(~pl.col("settled")).select("row", "label_after")
        rows, odds = model.contenders(contradicting["row"].to_numpy())
        odds[np.isin(rows, ambiguous, kind="table")] -= AMBIGUITY_PENALTY
        raised = np.searchsorted(rows, contradicting["row"].to_numpy().astype(rows.dtype))
        odds[raised] = odds[raised].clip(min=CONTRADICTION_ODDS)
        closed = np.concatenate([decisions["row"], copies.filter("settled")["row"]])
        return cls(model, rows, odds, contradicting).without(closed)

    def without(self, closed: Codes) -> "SuspectOrder":
        kept = ~np.isin(self.rows, closed, kind="table")
        return replace(self, rows=self.rows[kept], odds=self.odds[kept])

    def next(self, count: int) -> pl.DataFrame:
        """`row`, `score`, `exploring` and `place`, in the order in which to decide them.

        Of those that have the same `place` in copies of a sentence, it gives only the best.
        """
        best = self._best_of_each_place(count)
        turns = len(self.model.rows) + np.arange(1, len(best) + 1)
        exploring = (turns % EXPLORE_EVERY == 0) & (len(self.model.rows) >= EXPLORE_AFTER)
        to_explore = self._to_explore(best, int(exploring.sum()))
        exploring[np.flatnonzero(exploring)[len(to_explore) :]] = False
        places = np.empty(len(turns), np.int64)
        places[exploring], places[~exploring] = to_explore, best[: len(turns) - len(to_explore)]
        scores = expit(self.odds[places].astype(np.float64)).round(6)
        place = self.model.prior.in_copies(self.rows[places], "place")
        return pl.DataFrame(
            {"row": self.rows[places], "score": scores, "exploring": exploring, "place": place}
        )

    def _best_of_each_place(self, count: int) -> np.ndarray:
        """As indices into `rows`."""
        among = 2 * count
        while True:
            best = _best(self.odds, among)
            place = self.model.prior.in_copies(self.rows[best], "place")
            best = np.compress(place.is_null() | place.is_first_distinct(), best)
            if len(best) >= count or among >= len(self.rows):
                return best[:count]
            among *= 8

    def _to_explore(self, taken: np.ndarray, count: int) -> np.ndarray:
        """The best suspect of each large word-and-label group in which nothing is decided yet."""
        if not count:
            return taken[:0]
        prior = self.model.prior
        places = _best(self.odds, EXPLORE_AMONG)
        groups = prior.similarity["word"][self.rows[places]]
        known = prior.similarity["word"][np.concatenate([self.model.rows, self.rows[taken]])]
        groups, first = np.unique(groups, return_index=True)
        new = ~np.isin(groups, known)
        places, sizes = places[first[new]], prior.word_counts[groups[new]]
        worth = self.odds[places] + WEIGHT_OF_GROUP_SIZE * np.log(sizes)
        return np.take(places, _best(worth, count))


def _best(amounts: np.ndarray, count: int) -> np.ndarray:
    """The indices of the `count` largest amounts, largest first. Ties go to the earlier index."""
    least = np.partition(amounts, -count)[-count] if 0 < count < len(amounts) else -np.inf
    places = np.flatnonzero(amounts >= least)
    return places[np.argsort(-amounts[places], kind="stable")[:count]]

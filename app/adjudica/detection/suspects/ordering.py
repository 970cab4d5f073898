"""The order in which to show suspects: the likeliest errors, and now and then one to learn from."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit

from adjudica.detection.suspects.factors import Codes, Floats
from adjudica.detection.suspects.feedback import FeedbackModel

AMBIGUITY_PENALTY = 3.0
"""Subtracted from the log odds of a type that has the verdict *ambiguity*."""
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

    @classmethod
    def of(cls, model: FeedbackModel, ambiguous: Codes) -> "SuspectOrder":
        rows, odds = model.contenders()
        odds[np.isin(rows, ambiguous, kind="table")] -= AMBIGUITY_PENALTY
        return cls(model, rows, odds)

    def without(self, closed: Codes) -> "SuspectOrder":
        kept = ~np.isin(self.rows, closed, kind="table")
        return SuspectOrder(self.model, self.rows[kept], self.odds[kept])

    def next(self, count: int) -> pl.DataFrame:
        """`row`, `score` and `exploring`, in the order in which to decide them."""
        turns = len(self.model.rows) + np.arange(1, min(count, len(self.rows)) + 1)
        exploring = (turns % EXPLORE_EVERY == 0) & (len(self.model.rows) >= EXPLORE_AFTER)
        best = _best(self.odds, len(turns))
        to_explore = self._to_explore(best, int(exploring.sum()))
        exploring[np.flatnonzero(exploring)[len(to_explore) :]] = False
        places = np.empty(len(turns), np.int64)
        places[exploring], places[~exploring] = to_explore, best[: len(turns) - len(to_explore)]
        scores = expit(self.odds[places].astype(np.float64)).round(6)
        return pl.DataFrame({"row": self.rows[places], "score": scores, "exploring": exploring})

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

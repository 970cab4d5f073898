"""Which suspects to show next: the likeliest errors, and now and then one to learn from."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit

from adjudica.detection.suspects.learning import Lesson
from adjudica.detection.suspects.values import Codes, Floats

AMBIGUITY_SINKS = 3.0
"""What the verdict *ambiguity* takes off the log odds of its type."""
EXPLORE_EVERY = 10
EXPLORE_AFTER = 20
"""Decisions. Until then the best suspects are varied enough."""
EXPLORE_AMONG = 20_000
WORTH_OF_SIZE = 0.7


@dataclass(frozen=True)
class Standings:
    lesson: Lesson
    rows: Codes
    """Ascending."""
    odds: Floats

    @classmethod
    def of(cls, lesson: Lesson, ambiguous: Codes) -> "Standings":
        rows, odds = lesson.contenders()
        odds[np.isin(rows, ambiguous, kind="table")] -= AMBIGUITY_SINKS
        return cls(lesson, rows, odds)

    def without(self, closed: Codes) -> "Standings":
        kept = ~np.isin(self.rows, closed, kind="table")
        return Standings(self.lesson, self.rows[kept], self.odds[kept])

    def next(self, count: int) -> pl.DataFrame:
        """`row`, `score` and `exploring`, in the order in which to decide them."""
        turns = len(self.lesson.rows) + np.arange(1, min(count, len(self.rows)) + 1)
        exploring = (turns % EXPLORE_EVERY == 0) & (len(self.lesson.rows) >= EXPLORE_AFTER)
        best = _best(self.odds, len(turns))
        explorers = self._explorers(best, int(exploring.sum()))
        exploring[np.flatnonzero(exploring)[len(explorers) :]] = False
        places = np.empty(len(turns), np.int64)
        places[exploring], places[~exploring] = explorers, best[: len(turns) - len(explorers)]
        scores = expit(self.odds[places].astype(np.float64)).round(6)
        return pl.DataFrame({"row": self.rows[places], "score": scores, "exploring": exploring})

    def _explorers(self, taken: np.ndarray, count: int) -> np.ndarray:
        """One each from large groups of a word and label in which nothing has been decided."""
        if not count:
            return taken[:0]
        prior = self.lesson.prior
        places = _best(self.odds, EXPLORE_AMONG)
        groups = prior.likeness["word"][self.rows[places]]
        known = prior.likeness["word"][np.concatenate([self.lesson.rows, self.rows[taken]])]
        groups, first = np.unique(groups, return_index=True)
        new = ~np.isin(groups, known)
        places, sizes = places[first[new]], prior.word_counts[groups[new]]
        worth = self.odds[places] + WORTH_OF_SIZE * np.log(sizes)
        return np.take(places, _best(worth, count))


def _best(amounts: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest, in order. Ties go to the earlier place."""
    least = np.partition(amounts, -count)[-count] if 0 < count < len(amounts) else -np.inf
    places = np.flatnonzero(amounts >= least)
    return places[np.argsort(-amounts[places], kind="stable")[:count]]

"""All the measures of an alignment: overall, by label, by pair and by annotator."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import polars as pl

from adjudica.agreement import coefficients
from adjudica.agreement.alignment import Alignment, unaligned
from adjudica.agreement.bootstrap import (
    Floats,
    PatternCounts,
    count_patterns,
    draw_sentences,
    mean_of_defined,
)
from adjudica.agreement.distances import Distances, DistanceTable, distances_of
from adjudica.agreement.matching import (
    MAJORITY,
    Column,
    Matches,
    count_items,
    match,
    own_and_majority,
)
from adjudica.agreement.measures import Estimate, estimate
from adjudica.agreement.pairing import NONE
from adjudica.agreement.ratings import Ratings, ratings_from, ratings_of
from adjudica.corpus.errors import unknown
from adjudica.corpus.layers import Kind


@dataclass(frozen=True)
class Group:
    """The measures of one label, one pair, or one annotator and what it is held against."""

    names: tuple[str, ...]
    estimates: list[Estimate]


@dataclass(frozen=True, eq=False)
class Report:
    """Each part is computed when it is first asked for."""

    alignment: Alignment
    expert: str | None = None
    distances: DistanceTable | None = None
    boundaries: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if self.expert is not None and self.expert not in self.alignment.names:
            raise unknown("annotator", self.expert, self.alignment.names)

    @cached_property
    def ratings(self) -> Ratings:
        return ratings_of(self.alignment, self.boundaries)

    @cached_property
    def unaligned(self) -> pl.DataFrame:
        return unaligned(self.alignment)

    @cached_property
    def overall(self) -> list[Estimate]:
        found = label_estimates(self._counts, self.ratings.labels, self._weights)
        return found + self._structure_estimates(list(self._matches.values()))

    @cached_property
    def by_pair(self) -> list[Group]:
        return [self._pair(self._counts, pair, self._matches.get(pair)) for pair in self._pairs]

    @cached_property
    def by_annotator(self) -> list[Group]:
        """Each annotator against the expert, or else against the majority of two or more others."""
        names = self.alignment.names
        if self.expert is not None:
            return [
                Group((min(set(pair.names) - {self.expert}), self.expert), pair.estimates)
                for pair in self.by_pair
                if self.expert in pair.names
            ]
        return [self._against_majority(one) for one in range(len(names))] if names[2:] else []

    def by_label(self, most: int | None = None) -> list[Group]:
        """The measures of each label against all others, the commonest label first."""
        labels = self.ratings.labels
        found = coefficients.by_label(self._counts, len(labels))
        groups = []
        used = np.argsort(-found.items, kind="stable")[: np.count_nonzero(found.items)]
        for number in used[:most]:
            label, items = labels[number], int(found.items[number])
            why = f"every label given is {label}"
            estimates = [
                estimate("specific", found.specific[number], items, why),
                estimate("krippendorff_alpha", found.alpha[number], items, why),
            ]
            matches = [pair.of_label(number) for pair in self._matches.values()]
            if any(pair.counts.items for pair in matches):
                estimates += self._structure_estimates(matches)[:1]
            groups.append(Group((label,), estimates))
        return groups

    @cached_property
    def confusion(self) -> pl.DataFrame:
        """The `count` of items that one annotator gave `label` and a later one `other`.

        With an expert, `label` is the expert's, and `other` any other annotator's.
        """
        pairs, labels = self._pairs, pl.Series(self.ratings.labels, dtype=pl.String)
        if self.expert is not None:
            expert = self.alignment.names.index(self.expert)
            pairs = [(expert, sum(pair) - expert) for pair in pairs if expert in pair]
        counts = self._counts.weights[:, 0].astype(np.int64)
        cells = np.vstack([np.column_stack([self._counts.patterns[:, p], counts]) for p in pairs])
        left, right, count = cells[(cells != NONE).all(axis=1)].T
        named = pl.DataFrame({"label": labels[left], "other": labels[right], "count": count})
        summed = named.group_by("label", "other").sum()
        return summed.sort("count", "label", "other", descending=[True, False, False])

    @cached_property
    def _pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.alignment.annotators)), 2))

    @cached_property
    def _draws(self) -> Floats:
        draws = draw_sentences(self.alignment.sentences, self.seed)
        shared = self.alignment.sentences[self.alignment.seen.sum(axis=1) > 1]
        # One sentence is the same in every resample, which would pass for certainty.
        return draws if len(shared) and shared.min() < shared.max() else draws[:, :1]

    @cached_property
    def _counts(self) -> PatternCounts:
        return coefficients.shared(
            count_patterns(self.ratings.table, self.ratings.sentences, self._draws)
        )

    @cached_property
    def _weights(self) -> Distances | None:
        return distances_of(self.ratings.labels, self.distances) if self.distances else None

    @cached_property
    def _matches(self) -> dict[tuple[int, int], Matches]:
        if self.alignment.layer.kind == Kind.TOKEN:
            return {}
        annotations, labels = self.alignment.annotations, self.ratings.labels
        return {
            pair: match(self.alignment, [annotations[one] for one in pair], labels, self._draws)
            for pair in self._pairs
        }

    def _against_majority(self, annotator: int) -> Group:
        ratings, matches = coefficients.with_majority(self._counts, without=annotator), None
        if self._matches:
            pair = own_and_majority(self.alignment, annotator)
            matches = match(self.alignment, pair, [], self._draws)
        return self._pair(ratings, (annotator, len(self.alignment.names)), matches)

    def _pair(
        self, ratings: PatternCounts, pair: tuple[int, int], matches: Matches | None
    ) -> Group:
        names = [*self.alignment.names, MAJORITY]
        both = coefficients.shared(ratings.of_columns(pair))
        found = label_estimates(both, self.ratings.labels, self._weights)
        found = [one for one in found if one.measure != "fleiss_kappa"]
        found += self._structure_estimates([matches] if matches else [])
        return Group(tuple(names[one] for one in pair), found)

    def _structure_estimates(self, pairs: Sequence[Matches]) -> list[Estimate]:
        if not pairs:
            return []
        layer = self.alignment.layer
        if layer.is_dependency_tree:
            # Both annotators give each word one head, so F1 is the share of words.
            columns = {
                "labelled_attachment": Column.EXACT,
                "unlabelled_attachment": Column.UNLABELLED,
            }
        else:
            columns = {"span_f1": Column.EXACT}
            columns |= {} if layer.tree else {"span_f1_overlap": Column.OVERLAP}
            columns |= {"span_f1_unlabelled": Column.UNLABELLED}
        items, words = count_items(pairs), [pair.words for pair in pairs]
        why = "nothing is annotated on the words that two annotators share"
        return [
            estimate(
                measure, mean_of_defined([pair.f1(column) for pair in pairs], words), items, why
            )
            for measure, column in columns.items()
        ]


def agreement_on(columns: Sequence[Sequence[str | None]]) -> list[Estimate]:
    """The coefficients of independent items, from each rater's labels, with None where missing."""
    items = np.arange(len(columns[0]))
    series = [pl.Series(column, dtype=pl.String) for column in columns]
    ratings = ratings_from(series, items, "items")
    draws = draw_sentences(items, seed=0) if len(items) > 1 else np.ones((1, 1))
    return label_estimates(
        coefficients.shared(count_patterns(ratings.table, items, draws)), ratings.labels
    )


def label_estimates(
    ratings: PatternCounts, labels: Sequence[str], weights: Distances | None = None
) -> list[Estimate]:
    nominal, complete = distances_of(labels), coefficients.complete(ratings)
    formulas = [
        ("observed", coefficients.observed, ratings, nominal),
        ("chance", coefficients.chance, ratings, nominal),
        ("cohen_kappa", coefficients.cohen_kappa, ratings, nominal),
        ("scott_pi", coefficients.scott_pi, ratings, nominal),
        ("fleiss_kappa", coefficients.scott_pi, complete, nominal),
        ("krippendorff_alpha", coefficients.krippendorff_alpha, ratings, nominal),
    ]
    if weights:
        formulas += [
            ("weighted_kappa", coefficients.cohen_kappa, ratings, weights),
            ("weighted_alpha", coefficients.krippendorff_alpha, ratings, weights),
        ]
    return [
        estimate(
            name, formula(items, distances), items.items, _why_undefined(items, ratings, labels)
        )
        for name, formula, items, distances in formulas
    ]


def _why_undefined(items: PatternCounts, shared: PatternCounts, labels: Sequence[str]) -> str:
    """Why a coefficient on these items would be undefined."""
    if not shared.items:
        return "no item has labels from two annotators"
    if not items.items:
        return "no item has a label from every annotator"
    used = np.setdiff1d(items.patterns, [NONE])
    if len(used) == 1:
        return f"every label given is {labels[used[0]]}, so chance alone gives full agreement"
    return "the labels that are compared never differ, so chance alone gives full agreement"

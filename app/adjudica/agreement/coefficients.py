"""Agreement coefficients, from counts of patterns that have each annotator's label or NONE."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from adjudica.agreement.bootstrap import Floats, PatternCounts, mean_of_defined, ratio
from adjudica.agreement.distances import Distances
from adjudica.agreement.pairing import NONE, Numbers


@dataclass(frozen=True, eq=False)
class ByLabel:
    """Each label set against all the others together. A row for each label."""

    items: Numbers
    """How many items somebody gave the label."""
    specific: Floats
    """When one annotator gives the label, how often another does."""
    alpha: Floats


def shared(ratings: PatternCounts) -> PatternCounts:
    """The items that can be compared: those with two labels or more."""
    return ratings.where(_raters(ratings) > 1)


def complete(ratings: PatternCounts) -> PatternCounts:
    """The items that every annotator labelled."""
    return ratings.where(_raters(ratings) == ratings.patterns.shape[1])


def observed(ratings: PatternCounts, nominal: Distances) -> Floats:
    """The share of pairs of annotators who agree on an item, averaged over the items."""
    raters = _raters(ratings)
    disagreement = _distance_within(ratings, nominal) / (raters * (raters - 1))
    return 1 - ratio(ratings.total(disagreement), ratings.total())


def chance(ratings: PatternCounts, nominal: Distances) -> Floats:
    """The expected agreement of annotators who all draw at random from the pooled labels."""
    labels = _label_totals(ratings, nominal, 1 / _raters(ratings))
    return 1 - ratio(nominal.over_all_pairs(labels, labels), ratings.total() ** 2)


def scott_pi(ratings: PatternCounts, nominal: Distances) -> Floats:
    """On items that every annotator labelled, this is Fleiss' κ."""
    expected = chance(ratings, nominal)
    return ratio(observed(ratings, nominal) - expected, 1 - expected)


def cohen_kappa(ratings: PatternCounts, distances: Distances) -> Floats:
    """Chance comes from each annotator's own label distribution.

    It is the mean over all pairs, each weighted by the number of items that both labelled.
    """
    columns = combinations(range(ratings.patterns.shape[1]), 2)
    pairs = (shared(ratings.of_columns(pair)) for pair in columns)
    kappas, items = zip(*((_kappa(pair, distances), pair.items) for pair in pairs), strict=True)
    return mean_of_defined(kappas, items)


def krippendorff_alpha(ratings: PatternCounts, distances: Distances) -> Floats:
    raters = _raters(ratings)
    labels = _label_totals(ratings, distances, np.ones(len(raters)))
    disagreement = ratings.total(_distance_within(ratings, distances) / (raters - 1))
    expected = distances.over_all_pairs(labels, labels)
    return 1 - ratio(disagreement * (labels.sum(0) - 1), expected)


def by_label(ratings: PatternCounts, label_count: int) -> ByLabel:
    patterns, raters = ratings.patterns, _raters(ratings)
    uses, agreeing, items = np.zeros((3, label_count, ratings.weights.shape[1]))
    for labels in patterns.T:
        alike = (patterns == labels[:, None]).sum(axis=1)
        uses += ratings.total_by(labels, label_count, np.ones(len(labels)))
        agreeing += ratings.total_by(labels, label_count, (alike - 1) / (raters - 1))
        items += ratings.total_by(labels, label_count, 1 / alike)
    total = uses.sum(0)
    alpha = 1 - ratio((total - 1) * (uses - agreeing), uses * (total - uses))
    return ByLabel(items[:, 0].round().astype(np.int64), ratio(agreeing, uses), alpha)


def with_majority(ratings: PatternCounts, without: int) -> PatternCounts:
    """Add a column: the label given by more than half of the others who labelled the item."""
    patterns = np.delete(ratings.patterns, without, axis=1)
    raters = (patterns != NONE).sum(axis=1)
    majority = np.full(len(patterns), NONE)
    for labels in patterns.T:
        wins = (labels != NONE) & (2 * (patterns == labels[:, None]).sum(axis=1) > raters)
        majority[wins] = labels[wins]
    return PatternCounts(np.column_stack([ratings.patterns, majority]), ratings.weights)


def _kappa(pair: PatternCounts, distances: Distances) -> Floats:
    count, each = distances.closeness.shape[0], np.ones(len(pair.patterns))
    first, second = (pair.total_by(labels, count, each) for labels in pair.patterns.T)
    disagreement = pair.total(distances.between(*pair.patterns.T))
    return 1 - ratio(disagreement * pair.total(), distances.over_all_pairs(first, second))


def _raters(ratings: PatternCounts) -> Numbers:
    return np.asarray((ratings.patterns != NONE).sum(axis=1))


def _distance_within(ratings: PatternCounts, distances: Distances) -> Floats:
    """For each pattern, the sum of distances over its ordered pairs of labels."""
    total = np.zeros(len(ratings.patterns))
    for left, right in combinations(ratings.patterns.T, 2):
        both = (left != NONE) & (right != NONE)
        total[both] += 2 * distances.between(left[both], right[both])
    return total


def _label_totals(ratings: PatternCounts, distances: Distances, of_pattern: Floats) -> Floats:
    count = distances.closeness.shape[0]
    totals = np.zeros((count, ratings.weights.shape[1]))
    for labels in ratings.patterns.T:
        totals += ratings.total_by(labels, count, of_pattern)
    return totals

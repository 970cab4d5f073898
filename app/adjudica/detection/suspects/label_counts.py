"""Counts the labels of the other occurrences that have the same value of a feature."""

from dataclasses import dataclass

import numpy as np

from adjudica.detection.suspects.factors import NOWHERE, Codes, Floats, count_others, pair_codes

SMOOTHING = 2
"""Added to each denominator, so that 41 of 42 counts for more than 1 of 1."""


@dataclass(frozen=True)
class LabelCounts:
    """Each field has one number for each occurrence, which is itself never counted."""

    places: Floats
    """How many other occurrences have its value of the feature."""
    own: Floats
    """How many of those have its label."""
    suggested: Floats
    """How many of those have the suggested label."""
    example: Codes
    """One of the rows that have the suggested label, or `NOWHERE`."""

    @property
    def margin(self) -> Floats:
        """Near 1 if all have the suggested label, and near -1 if all have its own."""
        return (self.suggested - self.own) / (self.places + SMOOTHING)


def count_labels(feature: Codes, labels: Codes, suggestion: Codes) -> LabelCounts:
    with_label, with_suggestion = np.split(
        pair_codes(np.tile(feature, 2), np.concatenate([labels, suggestion])), 2
    )
    counts = np.bincount(with_label, minlength=with_suggestion.max() + 1).astype(np.float32)
    example = np.full(len(counts), NOWHERE, np.int32)
    example[with_label] = np.arange(len(feature), dtype=np.int32)
    suggested = counts[with_suggestion] * (with_label != with_suggestion)
    return LabelCounts(
        count_others(feature).astype(np.float32),
        counts[with_label] - 1,
        suggested,
        example[with_suggestion],
    )

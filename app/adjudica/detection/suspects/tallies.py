"""How the other occurrences that share a cue are labelled."""

from dataclasses import dataclass

import numpy as np

from adjudica.detection.suspects.values import NOWHERE, Codes, Floats, others, pair

CAUTION = 2
"""Imagined places on neither side, so that 41 of 42 counts for more than 1 of 1."""


@dataclass(frozen=True)
class Tally:
    """For each occurrence."""

    places: Floats
    own: Floats
    """How many of those places have its label."""
    suggested: Floats
    example: Codes
    """One of the rows that have the suggested label, or `NOWHERE`."""

    @property
    def margin(self) -> Floats:
        """From 1, where all speak for the suggestion, to -1, where all speak for the label."""
        return (self.suggested - self.own) / (self.places + CAUTION)


def tally(cue: Codes, labels: Codes, suggestion: Codes) -> Tally:
    actual, wished = np.split(pair(np.tile(cue, 2), np.concatenate([labels, suggestion])), 2)
    counts = np.bincount(actual, minlength=wished.max() + 1).astype(np.float32)
    example = np.full(len(counts), NOWHERE, np.int32)
    example[actual] = np.arange(len(cue), dtype=np.int32)
    suggested = counts[wished] * (actual != wished)
    return Tally(others(cue).astype(np.float32), counts[actual] - 1, suggested, example[wished])

"""Occurrences with the labels that the classifiers are to predict for them."""

from dataclasses import dataclass

import polars as pl

from adjudica.detection.suspects.factors import Codes, Factor


@dataclass(frozen=True)
class Target:
    rows: pl.DataFrame
    labels: Factor
    """The label to predict for each row."""
    own: Factor
    """The same for each token of the corpus."""

    def named(self, labels: Codes) -> pl.Series:
        return self.labels.names.gather(labels)

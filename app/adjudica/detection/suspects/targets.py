"""What the classifiers predict for each occurrence: as a rule, its label as it stands."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.detection.suspects.factors import Codes, Factor, Mask
from adjudica.detection.suspects.word_attributes import WordAttributes


@dataclass(frozen=True)
class Target:
    """Occurrences with the labels to predict for them. In this class, they are the layer's own."""

    rows: pl.DataFrame
    labels: Factor
    """The label to predict for each row."""
    own: Factor
    """The same for each token of the corpus."""

    def possible(self, labels: Codes) -> Mask:
        """Whether each row could take each of these labels."""
        return np.ones((1, len(labels)), bool)

    def named(self, labels: Codes) -> pl.Series:
        """These labels as a reason words them."""
        return self.labels.names.gather(labels)

    def written(self, labels: Codes) -> pl.Series:
        """The label that the layer would hold if each row took the given one."""
        return self.named(labels)


def plain_targets(attributes: WordAttributes, rows: pl.DataFrame) -> Iterator[Target]:
    yield Target(rows, Factor.of(rows["label"]), attributes.labels(attributes.layer.name))

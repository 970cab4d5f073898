"""Narrowing a list of suspects. This never narrows the evidence for them."""

from dataclasses import dataclass
from enum import StrEnum

import polars as pl

from adjudica.corpus.layers import NIL, Layer
from adjudica.corpus.tables import Tables
from adjudica.detection.census import in_scope
from adjudica.detection.counting import Counting, group_of, labels_of


class RepairKind(StrEnum):
    LABEL = "label"
    HEAD = "head"
    BOUNDARY = "boundary"
    ADDITION = "addition"
    REMOVAL = "removal"


@dataclass(frozen=True)
class SuspectFilter:
    files: tuple[str, ...] = ()
    """Files or folders."""
    group: str | None = None
    label: str | None = None
    """The one that stands, or the one that is suggested."""
    kind: RepairKind | None = None

    def __bool__(self) -> bool:
        return bool(self.files or self.group or self.label or self.kind)

    def passes(self, tables: Tables, layer: Layer, suspects: pl.DataFrame) -> pl.Series:
        """For each suspect."""
        conditions = [pl.col("label").is_not_null()]
        conditions.append(in_scope(tables, Counting(files=self.files), suspects))
        if self.group:
            grouped = [
                one for one in labels_of(tables, layer) if group_of(layer, one) == self.group
            ]
            label = pl.when(pl.col("label") == NIL).then("suggestion").otherwise("label")
            conditions.append(label.is_in(grouped))
        if self.label:
            conditions.append(pl.any_horizontal(pl.col("label", "suggestion") == self.label))
        if self.kind:
            conditions.append(repair_kind() == self.kind)
        return suspects.select(pl.all_horizontal(conditions)).to_series()


def repair_kind() -> pl.Expr:
    """Of each suspect's first option."""
    best = pl.col("options").list.first().struct
    return (
        pl.when(best["new_head"].is_not_null())
        .then(pl.lit(str(RepairKind.HEAD)))
        .when(best["new_positions"].is_not_null())
        .then(pl.lit(str(RepairKind.BOUNDARY)))
        .when(pl.col("label") == NIL)
        .then(pl.lit(str(RepairKind.ADDITION)))
        .when(pl.col("suggestion") == NIL)
        .then(pl.lit(str(RepairKind.REMOVAL)))
        .otherwise(pl.lit(str(RepairKind.LABEL)))
    )

"""The parts of a report as plain tables."""

from collections.abc import Sequence
from dataclasses import asdict

import polars as pl

from adjudica.agreement.report import Group, Report

_ESTIMATE = {
    "measure": pl.String,
    "value": pl.Float64,
    "items": pl.Int64,
    "low": pl.Float64,
    "high": pl.Float64,
    "reading": pl.String,
}


def table_of(report: Report, part: str) -> pl.DataFrame:
    match part:
        case "label":
            return _of_groups(report.by_label(), "label")
        case "pair":
            return _of_groups(report.by_pair, "annotator", "against")
        case "annotator":
            return _of_groups(report.by_annotator, "annotator", "against")
        case "confusion":
            return report.confusion
        case "unaligned":
            return report.unaligned
    return _of_groups([Group((), report.overall)])


def _of_groups(groups: Sequence[Group], *names: str) -> pl.DataFrame:
    rows = [
        asdict(estimate) | dict(zip(names, group.names, strict=True))
        for group in groups
        for estimate in group.estimates
    ]
    return pl.DataFrame(rows, _ESTIMATE | dict.fromkeys(names, pl.String))

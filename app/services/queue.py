"""The ranked types that a reviewer works down."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import polars as pl

from app.corpus.words import fold
from app.detection.ranking import Ranking
from app.services.members import members_of
from app.services.ranking import Review, ranking_now
from app.services.verdicts import GivenVerdict, current_verdicts

OPEN = "open"
"""As a filter: the types without a verdict."""


@dataclass(frozen=True)
class Filter:
    text: str = ""
    label: str = ""
    verdict: str = ""
    least: int = 0
    """The fewest occurrences that a type may have."""


@dataclass(frozen=True)
class QueuedType:
    rank: int
    type: str
    score: float | None
    total: int
    labels: dict[str, int]
    why: str | None
    verdict: GivenVerdict | None


@dataclass(frozen=True)
class Queue:
    items: list[QueuedType]
    matching: int
    ranked: int
    judged: int
    next_open: str | None


@dataclass(frozen=True)
class Neighbours:
    """Where a type stands in the queue."""

    position: int
    """From 1."""
    matching: int
    previous: str | None
    next: str | None
    why: str | None


def queue_page(review: Review, chosen: Filter, offset: int, limit: int) -> Queue:
    ranking, verdicts = ranking_now(review), current_verdicts(review.corpus, review.layer.name)
    types = _filtered(ranking, verdicts, chosen)
    page = types.slice(offset, limit)
    if not review.is_live:
        _, rows = members_of(review, page["type"].to_list())
        counts = rows.drop_nulls("compared").group_by("type", label="compared").len("count")
        ranking = replace(ranking, counts=counts)
    items = [
        QueuedType(
            row["rank"],
            row["type"],
            row["score"],
            sum(labels.values()),
            labels,
            row.get("note"),
            verdicts.get(row["type"]),
        )
        for row, labels in zip(
            page.iter_rows(named=True), ranking.labels(page["type"]), strict=True
        )
    ]
    judged = ranking.types.filter(_has_verdict(verdicts)).height
    next_open = _first(types.filter(~_has_verdict(verdicts)))
    return Queue(items, types.height, ranking.types.height, judged, next_open)


def neighbours(
    review: Review, chosen: Filter, text: str, position: int | None = None
) -> Neighbours:
    """Corrections move a type, so an open screen passes the `position` at which it was opened.

    The next type is the next without a verdict, unless the queue is filtered by verdict.
    """
    verdicts = current_verdicts(review.corpus, review.layer.name)
    types = _filtered(ranking_now(review), verdicts, chosen)
    index = types["type"].index_of(text)
    why = None if index is None else types.row(index, named=True).get("note")
    at = max(position - 1, 0) if position else index or 0
    others = types.filter(pl.col("type") != text)
    later = others.slice(at) if chosen.verdict else others.slice(at).filter(~_has_verdict(verdicts))
    previous = _first(others.head(at).tail(1))
    return Neighbours(at + 1, others.height + 1, previous, _first(later), why)


def _filtered(
    ranking: Ranking, verdicts: Mapping[str, GivenVerdict], chosen: Filter
) -> pl.DataFrame:
    types = ranking.types.with_row_index("rank", 1)
    if chosen.text:
        text = pl.col("type").str.to_lowercase()
        types = types.filter(text.str.contains(fold(chosen.text), literal=True))
    if chosen.label:
        having = ranking.counts.filter(pl.col("label") == chosen.label)["type"].cast(pl.String)
        types = types.filter(pl.col("type").is_in(having.implode()))
    if chosen.least:
        types = types.filter(pl.col("total") >= chosen.least)
    if chosen.verdict == OPEN:
        return types.filter(~_has_verdict(verdicts))
    if chosen.verdict:
        given = {text: one for text, one in verdicts.items() if one.value == chosen.verdict}
        return types.filter(_has_verdict(given))
    return types


def _has_verdict(verdicts: Mapping[str, GivenVerdict]) -> pl.Expr:
    judged = [text for text, verdict in verdicts.items() if verdict.value]
    return pl.col("type").is_in(pl.Series(judged, dtype=pl.String).implode())


def _first(types: pl.DataFrame) -> str | None:
    return types["type"][0] if types.height else None

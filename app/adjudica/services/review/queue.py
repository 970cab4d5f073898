"""The ranked types that a reviewer works down."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import polars as pl

from adjudica.corpus.words import fold
from adjudica.detection.ranking import Ranking
from adjudica.services.corpora import OpenCorpus, Role
from adjudica.services.judgments.verdicts import Standing
from adjudica.services.review.members import members_of
from adjudica.services.review.ranking import Review, ranking_now, verdicts_in
from adjudica.services.team.roles import sharers, whose_share

OPEN, DISPUTED, MINE = "open", "disputed", "mine"
"""As filters: the types without a verdict, those whose reviewers differ, and one's own share."""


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
    title: str
    """The same as `type`. Clients of the API read it."""
    score: float | None
    total: int
    labels: dict[str, int]
    why: str | None
    verdict: Standing | None
    share_of: str | None
    """Who is still to review it, where the types are shared out."""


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
    ranking, verdicts = ranking_now(review), verdicts_in(review)
    types = _filtered(review.corpus, ranking, verdicts, chosen)
    names = sharers(review.corpus)
    page = types.slice(offset, limit)
    if not review.is_live:
        _, rows = members_of(review, page["type"].to_list(), as_it_was=bool(review.pool))
        counts = rows.drop_nulls("compared").group_by("type", label="compared").len("count")
        ranking = replace(ranking, counts=counts)
    items = [
        QueuedType(
            row["rank"],
            row["type"],
            row["type"],
            row["score"],
            sum(labels.values()),
            labels,
            row.get("note"),
            verdicts.get(row["type"]),
            None if _is_judged(verdicts.get(row["type"])) else whose_share(row["type"], names),
        )
        for row, labels in zip(
            page.iter_rows(named=True), ranking.labels(page["type"]), strict=True
        )
    ]
    judged = ranking.types.filter(_standing(verdicts, lambda one: one.value)).height
    next_open = _first(_to_do(review.corpus, types, verdicts, chosen))
    return Queue(items, types.height, ranking.types.height, judged, next_open)


def neighbours(
    review: Review, chosen: Filter, text: str, position: int | None = None
) -> Neighbours:
    """Corrections move a type, so an open screen passes the `position` at which it was opened.

    The next type is the next still to do, unless the queue is filtered by a verdict.
    """
    verdicts = verdicts_in(review)
    types = _filtered(review.corpus, ranking_now(review), verdicts, chosen)
    index = types["type"].index_of(text)
    why = None if index is None else types.row(index, named=True).get("note")
    at = max(position - 1, 0) if position else index or 0
    others = types.filter(pl.col("type") != text)
    later = others.slice(at)
    if chosen.verdict in ("", OPEN, MINE):
        later = _to_do(review.corpus, later, verdicts, chosen)
    previous = _first(others.head(at).tail(1))
    return Neighbours(at + 1, others.height + 1, previous, _first(later), why)


def _filtered(
    corpus: OpenCorpus, ranking: Ranking, verdicts: Mapping[str, Standing], chosen: Filter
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
    if chosen.verdict == MINE:
        return _own_share(corpus, types)
    if chosen.verdict == OPEN:
        return types.filter(~_standing(verdicts, lambda one: one.value))
    if chosen.verdict == DISPUTED:
        return types.filter(_standing(verdicts, lambda one: one.disputed))
    if chosen.verdict:
        return types.filter(_standing(verdicts, lambda one: one.value == chosen.verdict))
    return types


def _to_do(
    corpus: OpenCorpus, types: pl.DataFrame, verdicts: Mapping[str, Standing], chosen: Filter
) -> pl.DataFrame:
    """Those of one's share that have no verdict; for an adjudicator, the disputed ones too."""
    if chosen.verdict == DISPUTED:
        return types
    settles = corpus.role >= Role.ADJUDICATOR
    done = _standing(verdicts, (lambda one: one.value) if settles else _is_judged)
    return _own_share(corpus, types.filter(~done))


def _is_judged(standing: Standing | None) -> bool:
    return standing is not None and bool(standing.value or standing.disputed)


def _own_share(corpus: OpenCorpus, types: pl.DataFrame) -> pl.DataFrame:
    """Someone who has no share has them all."""
    names = sharers(corpus)
    if corpus.person.name not in names:
        return types
    own = [whose_share(text, names) == corpus.person.name for text in types["type"].to_list()]
    return types.filter(pl.Series(own, dtype=pl.Boolean))


def _standing(verdicts: Mapping[str, Standing], holds: Callable[[Standing], object]) -> pl.Expr:
    """Selects the types of whose verdicts this holds."""
    texts = [text for text, standing in verdicts.items() if holds(standing)]
    return pl.col("type").is_in(pl.Series(texts, dtype=pl.String).implode())


def _first(types: pl.DataFrame) -> str | None:
    return types["type"][0] if types.height else None

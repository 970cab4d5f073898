"""One type with all its occurrences, as the type screen shows it."""

from dataclasses import dataclass, replace

import polars as pl

from adjudica.corpus.errors import NotFound
from adjudica.corpus.tables import Tables
from adjudica.detection.counting import labels_of
from adjudica.detection.suspects.closest_context import closest_in_context
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, Side, concordance, sort_by_context
from adjudica.services.judgments.selections import Selection
from adjudica.services.review.members import members_of
from adjudica.services.review.ranking import Review
from adjudica.services.suspects.models import suspicion

ROWS_IN_A_PAGE = 25
TWINS_IN_A_GROUP = 3
LINES_ON_A_SCREEN = 150
"""A type with many labels shows fewer rows of each at first."""


@dataclass(frozen=True)
class Paging:
    sort: Side | None = None
    """By default, the most suspicious first."""
    label: str | None = None
    """The group that `page` turns; the empty label is that of the rows that are not counted."""
    page: int = 1
    size: int | None = None


@dataclass(frozen=True)
class Group:
    label: str | None
    """None for the occurrences that are not counted."""
    count: int
    lines: list[Line]
    page: int
    size: int
    twins: dict[str, Line]
    """By id, the closest occurrence that has the type's commonest label."""


@dataclass(frozen=True)
class TypeDetail:
    type: str
    title: str
    """The same as `type`. Clients of the API read it."""
    labels: dict[str, int]
    """Commonest first."""
    groups: list[Group]
    """Rarest first, and what is not counted last."""
    suggestions: list[str]
    """The labels that the method proposes for some of them."""


def type_detail(
    review: Review, text: str, paging: Paging, *, as_it_was: bool = False
) -> TypeDetail:
    tables, rows = members_of(review, [text], as_it_was=as_it_was)
    if rows.is_empty() and members_of(review, [text], as_it_was=True)[1].is_empty():
        raise NotFound(f"No type '{text}' in layer '{review.layer.name}', as it is counted here.")
    groups = _sorted(review, tables, rows, paging.sort).partition_by("shown", as_dict=True)
    by_label: dict[str | None, pl.DataFrame] = {key[0]: own for key, own in groups.items()}
    counted = sorted(filter(None, by_label), key=lambda label: (-by_label[label].height, label))
    order = [*reversed(counted), *[None] * (None in by_label)]
    size = paging.size or max(min(ROWS_IN_A_PAGE, LINES_ON_A_SCREEN // max(len(order), 1)), 3)

    pages = {label: paging.page if (label or "") == paging.label else 1 for label in order}
    pages = {label: min(page, -(-by_label[label].height // size)) for label, page in pages.items()}
    shown = [by_label[label].slice((pages[label] - 1) * size, size) for label in order]
    outliers = pl.concat(
        [rows.clear(), *(own.head(TWINS_IN_A_GROUP) for own in shown[: len(counted) - 1])]
    )
    if counted and not outliers.is_empty():
        shown.append(closest_in_context(tables, outliers, by_label[counted[0]]))

    # All lines are made at once, because each call asks the database for decisions.
    lines = iter(
        concordance(review.corpus, tables, review.layer, pl.concat([rows.clear(), *shown]))
    )
    if review.pool and as_it_was:  # what was decided since would sway the verdict
        lines = (replace(line, choice=None) for line in lines)
    own_lines = [[next(lines) for _ in range(own.height)] for own in shown[: len(order)]]
    return TypeDetail(
        text,
        text,
        {label: by_label[label].height for label in counted},
        [
            Group(
                label,
                by_label[label].height,
                own,
                pages[label],
                size,
                {line.id: twin for line, twin in zip(own[:TWINS_IN_A_GROUP], lines, strict=False)},
            )
            for label, own in zip(order, own_lines, strict=True)
        ],
        _suggestions(review, tables, rows),
    )


def of_type(review: Review, text: str, label: str, sort: Side | None = None) -> Selection:
    """All counted occurrences of a type that have some label."""

    def select(corpus: OpenCorpus) -> tuple[Tables, pl.DataFrame]:
        now = replace(review, corpus=corpus)
        tables, rows = members_of(now, [text])
        return tables, _sorted(now, tables, rows.filter(pl.col("shown") == label), sort)

    return select


def _suggestions(review: Review, tables: Tables, rows: pl.DataFrame) -> list[str]:
    if "suggestion" not in rows.columns:
        return []
    proposed = set(rows["suggestion"].unique())
    return [label for label in labels_of(tables, review.layer) if label in proposed]


def _sorted(review: Review, tables: Tables, rows: pl.DataFrame, side: Side | None) -> pl.DataFrame:
    if side:
        return sort_by_context(tables, rows, side)
    scores = suspicion(review.corpus, review.layer.name, tables, rows)
    if scores is None:
        return rows
    return rows.sort(scores, descending=True, nulls_last=True, maintain_order=True)

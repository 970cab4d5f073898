"""Numbered spans, as in cupt files: `1:VID` begins an expression, and `1` goes on with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.coded import Coded, with_slots
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems, only
from adjudica.formats.tabular.sheet import Sheet

_NONE, _NOT_ANNOTATED = "*", "_"
_PART = r"[0-9]{1,9}(:[^;]+)?"
_NO_CATEGORY = "?"


@dataclass
class _Expression:
    places: tuple[int, ...]
    category: str


def outside_of_numbered(cells: Coded) -> str | None:
    """What stands on a word outside every span, if this column has numbered spans."""
    opening = cells.where(re.compile(r"[0-9]+:[^\W\d]").match)
    if not opening.any():
        return None
    outside = max((_NONE, _NOT_ANNOTATED), key=lambda one: cells.where(one.__eq__).sum())
    others = ~cells.where(lambda cell: cell in (_NONE, _NOT_ANNOTATED) or _is_well_formed(cell))
    # Edges such as `3:nsubj` look alike, but no bare number goes on with them
    are_spans = _NONE in cells.strings or any(map(str.isdecimal, cells.strings))
    return outside if are_spans and others.sum() <= opening.sum() / 4 else None


def _expressions(grid: Grid, column: int) -> pl.DataFrame:
    """One row for each, with its `number` and how many `categories` it was given."""
    cells = grid.cells(column)
    tokens = np.flatnonzero(cells.where(_is_well_formed))
    parts = pl.DataFrame(
        {
            "token": tokens.astype(np.uint32),
            "sentence": grid.sentence[tokens],
            "part": cells.values.str.split(";").gather(cells.codes[tokens]),
        }
    ).explode("part")
    halves = pl.col("part").str.splitn(":", 2).struct
    return (
        parts.with_columns(number=halves[0].cast(pl.UInt32), category=halves[1])
        .group_by("sentence", "number", maintain_order=True)
        .agg(
            token=pl.col("token").first(),
            label=pl.col("category").drop_nulls().first().fill_null(_NO_CATEGORY),
            positions=pl.col("token").unique(maintain_order=True),
            categories=pl.col("category").count(),
        )
    )


def _is_well_formed(cell: str) -> bool:
    return bool(re.fullmatch(f"{_PART}(;{_PART})*", cell))


def _read(grid: Grid, field: Field) -> Found:
    rows = _expressions(grid, field["column"])
    table = rows.select("token", pl.col("label").cast(pl.Categorical), "positions")

    def problems() -> Problems:
        malformed = grid.cells(field["column"]).where(
            lambda cell: cell not in (_NONE, _NOT_ANNOTATED) and not _is_well_formed(cell)
        )
        unnamed = rows.filter(pl.col("categories") != 1)["token"].to_numpy()
        return [
            (np.flatnonzero(malformed), "This cell is none of *, _, 1:VID and 1;2."),
            (unnamed, "An expression must have its category on exactly one word."),
        ]

    return Found({Layer(field["layers"][0], Kind.SPAN): with_slots(table, "positions")}, problems)


def _write(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    column = field["column"]
    rows = _expressions(sheet.grid, column).select("number", "positions", "label").iter_rows()
    numbered = {number: _Expression(tuple(places), label) for number, places, label in rows}
    old = _spell(numbered, sheet.grid.size)
    outside = field.get("outside", _NONE)
    targets = [_target(edit, list(numbered.values())) for edit in edits]
    expressions = [numbered[number] for number in sorted(numbered)]
    for edit, target in zip(edits, targets, strict=True):
        target.category = edit.label or ""
        if edit.operation == Operation.ADD:
            at = sum(other.places[0] <= target.places[0] for other in expressions)
            expressions.insert(at, target)
    if any(edit.operation != Operation.RELABEL for edit in edits):
        numbered = dict(enumerate((one for one in expressions if one.category), 1))
    for place, cell in enumerate(_spell(numbered, sheet.grid.size)):
        if cell != old[place]:
            sheet.put(place, column, cell or outside)


def _target(edit: Edit, expressions: list[_Expression]) -> _Expression:
    only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
    if re.search(r"[;\s]", edit.label or ""):
        raise Refused("A category cannot hold a space or a semicolon.")
    stacked = [one for one in expressions if one.places == tuple(edit.places)]
    if edit.operation == Operation.ADD:
        if edit.slot < len(stacked):
            raise Refused("These words are already an expression.")
        return _Expression(tuple(edit.places), "")
    if edit.slot >= len(stacked):
        raise Refused("These words are no expression.")
    return stacked[edit.slot]


def _spell(numbered: dict[int, _Expression], size: int) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(size)]
    for number, expression in sorted(numbered.items()):
        first, *rest = expression.places
        parts[first].append(f"{number}:{expression.category}")
        for place in rest:
            parts[place].append(str(number))
    return [";".join(own) for own in parts]


PARSEME = Notation("parseme", _read, _write)

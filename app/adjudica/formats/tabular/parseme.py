"""Numbered spans, as in cupt files: `1:VID` begins an expression, and `1` goes on with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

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


@dataclass(frozen=True)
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
    before = {number: _Expression(tuple(places), label) for number, places, label in rows}
    old, new = (_spell(own, sheet.grid.size) for own in (before, _edited(before, edits)))
    for place, cell in enumerate(new):
        if cell != old[place]:
            sheet.put(place, column, cell or field.get("outside", _NONE))


def _edited(before: dict[int, _Expression], edits: Sequence[Edit]) -> dict[int, _Expression]:
    """The expressions of a sentence after the edits, by their numbers."""
    kept = dict(sorted(before.items()))
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE, Operation.RESIZE)
        if re.search(r"[:;\s]", edit.label or ""):
            raise Refused("A category cannot hold a space, a colon or a semicolon.")
        if edit.operation == Operation.ADD:
            continue
        stacked = [number for number, one in before.items() if one.places == edit.places]
        if edit.slot >= len(stacked) or (number := stacked[edit.slot]) not in kept:
            raise Refused("These words are no expression.")
        if edit.operation == Operation.REMOVE:
            del kept[number]
        else:
            places = tuple(sorted(set(edit.new_places))) or edit.places
            kept[number] = _Expression(places, edit.label or _NO_CATEGORY)
    expressions = _in_order(before, kept)
    for edit in edits:
        if edit.operation == Operation.ADD:
            if edit.slot < sum(one.places == edit.places for one in expressions):
                raise Refused("These words are already an expression.")
            at = sum(one.places[0] <= edit.places[0] for one in expressions)
            expressions.insert(at, _Expression(edit.places, edit.label or _NO_CATEGORY))
    same_count = len(expressions) == len(kept) == len(before)
    return dict(zip(sorted(before) if same_count else count(1), expressions, strict=False))


def _in_order(before: dict[int, _Expression], kept: dict[int, _Expression]) -> list[_Expression]:
    """In the order of their first words, if they were numbered so, and else of their numbers."""
    numbers = list(kept)
    starts = [before[number].places[0] for number in numbers]
    if starts == sorted(starts):
        numbers.sort(key=lambda number: kept[number].places[0])
    # One that is resized to another's words comes after it, so that the other keeps its slot
    for number in [number for number in numbers if kept[number].places != before[number].places]:
        same = [at for at, other in enumerate(numbers) if kept[other].places == kept[number].places]
        numbers.remove(number)
        numbers.insert(same[-1], number)
    return [kept[number] for number in numbers]


def _spell(numbered: dict[int, _Expression], size: int) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(size)]
    for number, expression in sorted(numbered.items()):
        first, *rest = expression.places
        parts[first].append(f"{number}:{expression.category}")
        for place in rest:
            parts[place].append(str(number))
    return [";".join(own) for own in parts]


PARSEME = Notation("parseme", _read, _write)

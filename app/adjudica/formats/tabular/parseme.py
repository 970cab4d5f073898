"""Numbered spans, as in cupt files: `1:VID` begins an expression, and `1` goes on with it.

In PARSEME's own files, `*` is a word in no expression, `_` is one that no one has annotated, and
the category `NotMWE` marks words that only look like an expression. A field says with
`parseme_marks` that it is read so. An older stored one lacks that, and takes `_` for `*`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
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

PARSEME_COLUMN = "PARSEME:MWE"

_NONE, _NOT_ANNOTATED, _NO_MWE = "*", "_", "NotMWE"
_PART = r"[0-9]{1,9}(:[^;]+)?"
_NO_CATEGORY = "?"


@dataclass(frozen=True)
class _Expression:
    places: tuple[int, ...]
    category: str


def numbered_field(layer: str, column: int, outside: str = _NONE) -> Field:
    """`outside` is what stands on a word outside every span."""
    marks = {"parseme_marks": True} if outside == _NONE else {}
    return PARSEME.field(layer, column=column, outside=outside, **marks)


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


def _not_annotated(grid: Grid, column: int) -> pl.DataFrame:
    """The `_` words of each sentence as one span. No NIL is counted inside a larger span."""
    tokens = np.flatnonzero(grid.cells(column).where(_NOT_ANNOTATED.__eq__))
    words = pl.DataFrame({"positions": tokens.astype(np.uint32), "sentence": grid.sentence[tokens]})
    return (
        words.group_by("sentence", maintain_order=True)
        .agg("positions", token=pl.first("positions"))
        .select("token", label=pl.lit(_NOT_ANNOTATED), positions="positions")
    )


def _is_well_formed(cell: str) -> bool:
    return bool(re.fullmatch(f"{_PART}(;{_PART})*", cell))


def _read(grid: Grid, field: Field) -> Found:
    rows = _expressions(grid, field["column"])
    table, layer = rows.select("token", "label", "positions"), Layer(field["layers"][0], Kind.SPAN)
    if field.get("parseme_marks"):
        layer = replace(layer, bookkeeping=f"^{_NOT_ANNOTATED}$")
        spans = [table.filter(pl.col("label") != _NO_MWE), _not_annotated(grid, field["column"])]
        table = pl.concat(spans).sort("token", maintain_order=True)
    table = table.with_columns(pl.col("label").cast(pl.Categorical))

    def problems() -> Problems:
        malformed = grid.cells(field["column"]).where(
            lambda cell: cell not in (_NONE, _NOT_ANNOTATED) and not _is_well_formed(cell)
        )
        unnamed = rows.filter(pl.col("categories") != 1)["token"].to_numpy()
        return [
            (np.flatnonzero(malformed), "This cell is none of *, _, 1:VID and 1;2."),
            (unnamed, "An expression must have its category on exactly one word."),
        ]

    return Found({layer: with_slots(table, "positions")}, problems)


def _write(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    column, has_marks = field["column"], field.get("parseme_marks", False)
    rows = _expressions(sheet.grid, column).select("number", "positions", "label").iter_rows()
    before = {number: _Expression(tuple(places), label) for number, places, label in rows}
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE, Operation.RESIZE)
        if edit.label and all(edit.label != one.category for one in before.values()):
            _check_category(edit.label, sheet.grid.layout.columns[column], has_marks)
    if has_marks:
        edits = _after_annotating(sheet, column, edits)
    after = _edited(before, edits, hidden=_NO_MWE if has_marks else None)
    old, new = _spell(before, sheet.grid.size), _spell(after, sheet.grid.size)
    for place, cell in enumerate(new):
        if cell != old[place]:
            sheet.put(place, column, cell or field.get("outside", _NONE))


def _check_category(category: str, heading: str, has_marks: bool) -> None:
    if re.search(r"[;\s]", category):
        raise Refused("A category cannot hold a space or a semicolon.")
    if ":" in category and heading == PARSEME_COLUMN:
        raise Refused("A category in a cupt file cannot hold a colon.")
    if category == _NOT_ANNOTATED and has_marks:
        raise Refused("'_' is no category: it stands on words that no one has annotated.")


def _after_annotating(sheet: Sheet, column: int, edits: Sequence[Edit]) -> list[Edit]:
    """Make `*` of the `_` words if an edit names their span. Returns what is left to do."""
    cells = enumerate(sheet.as_it_was(column))
    words = tuple(place for place, cell in cells if cell == _NOT_ANNOTATED)
    left = []
    for edit in edits:
        if edit.places != words or edit.operation == Operation.ADD:
            left.append(edit)
            continue
        for place in words:
            sheet.put(place, column, _NONE)
        if edit.operation != Operation.REMOVE:
            left.append(Edit(Operation.ADD, edit.layer, edit.new_places or words, edit.label))
    return left


def _edited(
    before: dict[int, _Expression], edits: Sequence[Edit], hidden: str | None
) -> dict[int, _Expression]:
    """The expressions of a sentence after the edits, by their numbers.

    One of the `hidden` category is no occurrence, and gives way to an expression on its words.
    """
    shown = {number: one for number, one in before.items() if one.category != hidden}
    taken = {edit.new_places or edit.places for edit in edits if edit.label}
    kept = {n: one for n, one in sorted(before.items()) if n in shown or one.places not in taken}
    for edit in edits:
        if edit.operation == Operation.ADD:
            continue
        stacked = [number for number, one in shown.items() if one.places == edit.places]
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

"""Spans as in CoNLL-2012: `(LOC*` opens one, `*)` closes it, and `(LOC)` is one of one word."""

import re
from collections.abc import Sequence

import numpy as np

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.runs import counting_up
from adjudica.formats.coded import Coded, Integers, Mask, span_table
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems
from adjudica.formats.tabular.sheet import Sheet
from adjudica.formats.tag_schemes import Span, edited_spans

_LABEL = r"[^()*\s]+"
STARRED_CELL = rf"\*\)?|\({_LABEL}(\*|\*?\))"
_is_well_formed = re.compile(STARRED_CELL).fullmatch


def are_starred(cells: Coded) -> bool:
    """Allowing for slips. The nested brackets of a tree are too many to pass for slips."""
    if "*" not in cells.strings:
        return False
    opening = _opening(cells).sum()
    return bool(opening and (~cells.where(_is_well_formed)).sum() <= opening / 10)


def _opening(cells: Coded) -> Mask:
    return cells.where(lambda cell: cell.startswith("(") and _is_well_formed(cell))


def _closing(cells: Coded) -> Mask:
    return cells.where(lambda cell: cell.endswith(")"))


def _ends(cells: Coded, opens: Mask) -> tuple[Integers, Integers]:
    """Each span's first and last word. One left open lasts until the next span or sentence."""
    opening = _opening(cells)
    stops = np.flatnonzero(_closing(cells) | np.roll(opening | opens, -1))
    first = np.flatnonzero(opening)
    return first, stops[np.searchsorted(stops, first)]


def _label(cell: str) -> str:
    return cell.strip("(*)")


def _read(grid: Grid, field: Field) -> Found:
    cells = grid.cells(field["column"])
    first, last = _ends(cells, grid.opens)
    sizes = last - first + 1
    members = np.repeat(first, sizes) + counting_up(sizes)
    table = span_table(members, sizes, cells.map(_label).labels(first))

    def problems() -> Problems:
        closing = np.flatnonzero(_closing(cells))
        return [
            (np.flatnonzero(~cells.where(_is_well_formed)), "This is none of *, (X), (X* and *)."),
            (np.setxor1d(closing, last), "A span here lacks its opening or its closing bracket."),
        ]

    return Found({Layer(field["layers"][0], Kind.SPAN): table}, problems)


def _write(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    if not all(re.fullmatch(_LABEL, edit.label) for edit in edits if edit.label):
        raise Refused("A label here cannot hold a space, a bracket or a star.")
    column, opens = field["column"], sheet.grid.opens
    cells = sheet.grid.cells(column)
    firsts, lasts = (ends.tolist() for ends in _ends(cells, opens))
    old = cells.listed()
    before = {(first, last, _label(old[first])) for first, last in zip(firsts, lasts, strict=True)}
    after = edited_spans(before, opens, edits)
    new = {place: "*" for first, last, _ in before - after for place in (first, last)}
    # CoNLL-2012 writes an entity of one word as (LOC), but an argument as (ARG0*)
    starred = any(cell.endswith("*)") and cell != "*)" for cell in old)
    # A span with no closing bracket ends at the next one, and must not grow when that one goes
    unclosed = {span for span in before & after if not old[span[1]].endswith(")")}
    for span in (after - before) | {span for span in unclosed if span[1] + 1 in new}:
        new |= _spell(span, starred)
    for place, cell in new.items():
        sheet.put(place, column, cell)


def _spell(span: Span, starred: bool) -> dict[int, str]:
    first, last, label = span
    if first == last:
        return {first: f"({label}*)" if starred else f"({label})"}
    return dict.fromkeys(range(first, last), "*") | {first: f"({label}*", last: "*)"}


STARRED = Notation("starred", _read, _write)

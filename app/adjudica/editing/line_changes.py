"""The lines that differ between two texts of a block, with the cells that differ marked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adjudica.corpus.tables import Tables

CELLS_AROUND_A_CHANGE = 24

Opcode = tuple[str, int, int, int, int]
"""As in `difflib`: a tag, a range of the old items and a range of the new ones."""
Pieces = list[tuple[str, bool]]
"""Stretches of text, each with whether it differs from the other side."""


@dataclass(frozen=True)
class LineChange:
    file: str
    line: int
    before: Pieces
    after: Pieces


def lines_of(text: str) -> list[str]:
    """With their ends, which are LF alone."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def cells_of(text: str) -> list[str]:
    """Cells and the separators between them, in any format; joined, they are the text."""
    return re.split(r'([\t\r\n (),;"])', text)


def opcodes(old: Sequence[str], new: Sequence[str]) -> list[Opcode]:
    """Items are paired by position where they can be: in a column of `O`s, a search would slip."""
    if len(old) == len(new):
        differing = [
            at for at, (one, other) in enumerate(zip(old, new, strict=True)) if one != other
        ]
        return [("replace", at, at + 1, at, at + 1) for at in differing]
    from rapidfuzz.distance import Levenshtein

    found = Levenshtein.opcodes(old, new, score_hint=abs(len(old) - len(new)))
    return [code for code in found.as_list() if code[0] != "equal"]


def line_changes(tables: Tables, rewrites: Mapping[int, tuple[str, str]]) -> list[LineChange]:
    """`rewrites` has the text of some blocks before and after, by their rows."""
    changes = []
    for block, texts in rewrites.items():
        path = tables.files["path"][tables.blocks["file"][block]]
        old, new = map(lines_of, texts)
        for _, start, end, new_start, new_end in opcodes(old, new):
            sides = _pieces("".join(old[start:end]), "".join(new[new_start:new_end]))
            changes.append(LineChange(path, tables.first_lines[block] + start, *sides))
    return changes


def _pieces(before: str, after: str) -> tuple[Pieces, Pieces]:
    old, new = cells_of(before.rstrip("\r\n")), cells_of(after.rstrip("\r\n"))
    codes = opcodes(old, new)
    return _marked(old, [code[1:3] for code in codes]), _marked(new, [code[3:] for code in codes])


def _marked(cells: list[str], ranges: list[tuple[int, int]]) -> Pieces:
    def shortened(same: list[str]) -> str:
        near = CELLS_AROUND_A_CHANGE
        return "".join(same if len(same) <= 2 * near else [*same[:near], " … ", *same[-near:]])

    pieces, at = [], 0
    for start, end in ranges:
        pieces += [(shortened(cells[at:start]), False), ("".join(cells[start:end]), True)]
        at = end
    return [piece for piece in [*pieces, (shortened(cells[at:]), False)] if piece[0]]

"""Showing what changed in the text: for people, and as a patch."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from adjudica.corpus.tables import Tables
from adjudica.services.actions import Rewrite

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


def line_changes(tables: Tables, rewrites: Sequence[Rewrite]) -> list[LineChange]:
    changes = []
    for rewrite in rewrites:
        path = tables.files["path"][rewrite.block.file]
        old, new = lines_of(rewrite.block.text), lines_of(rewrite.text)
        for _, start, end, new_start, new_end in opcodes(old, new):
            sides = _pieces("".join(old[start:end]), "".join(new[new_start:new_end]))
            changes.append(
                LineChange(path, tables.first_lines[rewrite.block.position] + start, *sides)
            )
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


def file_patch(path: str, old_blocks: Sequence[str], new_blocks: Sequence[str]) -> Iterator[str]:
    """A unified diff, found block by block so that its cost is that of the changes."""
    changes = _KnownChanges(old_blocks, new_blocks)
    old, new = changes.old, changes.new
    name = re.sub(r'(["\\])', r"\\\1", path)
    quote = '"' * (name != path)
    yield f"--- {quote}a/{name}{quote}\t\n+++ {quote}b/{name}{quote}\t\n"
    for hunk in changes.get_grouped_opcodes():
        (_, start, _, new_start, _), (_, _, end, _, new_end) = hunk[0], hunk[-1]
        yield f"@@ -{_range(start, end)} +{_range(new_start, new_end)} @@\n"
        for tag, start, end, new_start, new_end in hunk:
            signed = [(" " if tag == "equal" else "-") + line for line in old[start:end]]
            signed += ["+" + line for line in new[new_start:new_end] if tag != "equal"]
            for line in signed:
                yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


class _KnownChanges(SequenceMatcher[str]):
    """Lends difflib's grouping into hunks to changes that were not found by difflib."""

    def __init__(self, old_blocks: Sequence[str], new_blocks: Sequence[str]) -> None:
        super().__init__()
        self.old: list[str] = []
        self.new: list[str] = []
        self.codes: list[Opcode] = []
        same = new_same = 0
        for before, after in _whole_lines(old_blocks, new_blocks):
            at, new_at = len(self.old), len(self.new)
            old = new = lines_of(before)
            if after != before:
                new = lines_of(after)
                for tag, start, end, new_start, new_end in opcodes(old, new):
                    if at + start > same:
                        self.codes.append(("equal", same, at + start, new_same, new_at + new_start))
                    same, new_same = at + end, new_at + new_end
                    self.codes.append((tag, at + start, same, new_at + new_start, new_same))
            self.old += old
            self.new += new
        self.codes.append(("equal", same, len(self.old), new_same, len(self.new)))

    def get_opcodes(self) -> list[Any]:
        return self.codes


def _whole_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The blocks side by side, joined where one ends in mid-line."""
    start = 0
    for end, texts in enumerate(zip(old, new, strict=True), 1):
        if end == len(old) or all(text.endswith("\n") for text in texts):
            yield "".join(old[start:end]), "".join(new[start:end])
            start = end

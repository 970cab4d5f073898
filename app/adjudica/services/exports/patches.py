"""The changes to a file as a unified diff, for `git apply`."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from adjudica.editing.line_changes import Opcode, lines_of, opcodes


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

"""Changing some stretches of a text, and no other character."""

from collections.abc import Iterable
from itertools import pairwise

Splice = tuple[int, int, str]
"""Where a stretch starts and ends, and what takes its place."""


def splice(text: str, splices: Iterable[Splice]) -> str:
    """The stretches must not overlap. Insertions at one offset keep their order."""
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda one: one[:2]):
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def cut_at(text: str, offsets: Iterable[int]) -> list[str]:
    """The pieces between these ascending offsets, without the empty ones."""
    return [text[start:end] for start, end in pairwise([0, *offsets, len(text)]) if start < end]


def line_end_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"

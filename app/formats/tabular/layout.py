"""How a file with one word on each line is laid out, and a first look at its lines."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from app.formats.base import Dialect, UnreadableBlocks
from app.formats.limits import MOST_COLUMNS

T = TypeVar("T", bound=Hashable)

DOCUMENT_START = "-DOCSTART-"
IGNORED = "_"
"""The name of a column that is kept but not read."""

_SAMPLE_LINES = 400
_SAMPLE_CHARACTERS = 200_000


@dataclass(frozen=True)
class Layout:
    separator: str
    """A space stands for any run of spaces."""
    columns: list[str]
    """Their names. `id`, `word`, `sentence` and `document` say where a word stands."""
    least: int
    """How many cells a word's line must have."""
    ragged: bool = False
    """Whether a line may have more cells than there are names."""
    quoted: bool = False
    skipped: list[str] = field(default_factory=list)
    """Title and header lines. Joined files repeat them, so they are skipped anywhere."""

    def __post_init__(self) -> None:
        if len(self.columns) > MOST_COLUMNS:
            raise UnreadableBlocks((0, 0, f"A file can have at most {MOST_COLUMNS:,} columns."))

    @classmethod
    def of(cls, dialect: Dialect) -> "Layout":
        return cls(**dialect["layout"])

    def dialect(self, **more: Any) -> Dialect:
        return {"layout": asdict(self), **more}

    def column(self, name: str) -> int | None:
        return self.columns.index(name) if name in self.columns else None


def first_lines(text: str) -> list[str]:
    """Without their line ends and byte order marks."""
    lines = text[:_SAMPLE_CHARACTERS].split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    return [line.removeprefix("\ufeff").removesuffix("\r") for line in lines]


@dataclass(frozen=True)
class Sample:
    """The first lines that are surely words or a header."""

    separator: str
    lines: list[str]
    rows: list[list[str]]

    @classmethod
    def of(cls, text: str) -> "Sample":
        lines = [
            line
            for line in first_lines(text)
            if line.strip(" \t") and not line.startswith(DOCUMENT_START)
        ]
        lines = [line for line in lines if not line.startswith("#")] or [
            line for line in lines if "\t" in line
        ]
        if 2 * sum("\t" in line.rstrip(" \t") for line in lines) >= len(lines) or all(
            "\t" in line and " " not in line.strip(" \t") for line in lines
        ):
            rows = [[cell.strip(" ") for cell in line.split("\t")] for line in lines]
            return cls("\t", lines, rows)
        return cls(" ", lines, [re.split(" +", line.strip(" \t")) for line in lines])

    @property
    def width(self) -> int:
        """How many cells most rows have, without empty ones at the end."""
        return commonest(map(filled_width, self.rows), 0)

    def mostly(self, column: int, pattern: str, share: float = 0.75) -> bool:
        matches = re.compile(pattern).fullmatch
        fitting = sum(column < len(row) and bool(matches(row[column])) for row in self.rows)
        return fitting > 0 and fitting >= share * len(self.rows)


def filled_width(row: list[str]) -> int:
    return max((number for number, cell in enumerate(row, 1) if cell), default=0)


def commonest(values: Iterable[T], default: T) -> T:
    """Of equally common ones, the first."""
    return next((value for value, _ in Counter(values).most_common(1)), default)

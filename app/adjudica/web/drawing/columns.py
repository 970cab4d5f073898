"""A column for each word, wide enough for all that stands in it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from adjudica.corpus.layers import Kind
from adjudica.services.review.sentences import Annotation, Tier, Word

WORD_SIZE = 16
LABEL_SIZE = 12
"""In pixels, as in the style sheet."""
WORD_PADDING = 14
LABEL_PADDING = 10
GUTTER = 10
LONGEST_TEXT = 30
MOST_LINES = 20

_EMS = {" !'(),.:;I[]`fijlrt|-/": 0.38, "%@MWmw": 0.95}


@dataclass(frozen=True)
class Columns:
    """Where the words' columns lie. Distances count from the sentence's start, left or right."""

    index: dict[int, int]
    """The column of each word, by its place."""
    edges: list[float]
    mirrored: bool

    @property
    def width(self) -> float:
        return self.edges[-1]

    def x(self, distance: float) -> float:
        return round(self.width - distance if self.mirrored else distance, 1)

    def centre(self, column: int) -> float:
        return self.x((self.edges[column] + self.edges[column + 1]) / 2)

    def stretch(self, first: int, last: int) -> tuple[float, float]:
        """The centre and width of some adjacent columns, less the gutter."""
        start, end = self.edges[first], self.edges[last + 1]
        return self.x((start + end) / 2), round(end - start - GUTTER / 2, 1)

    def of(self, annotation: Annotation) -> list[int]:
        return [self.index[place] for place in annotation.places if place in self.index]


def columns_for(words: Sequence[Word], direction: str, tiers: Sequence[Tier]) -> Columns:
    index = {word.place: column for column, word in enumerate(words)}
    widths = [text_width(shortened(word.text), WORD_SIZE) + WORD_PADDING for word in words]
    for tier in tiers:
        for one in tier.annotations:
            own = runs([index[place] for place in one.places if place in index])[0]
            need = label_width(one.label, tier.layer.kind) + GUTTER / 2
            if tier.layer.kind == Kind.RELATION:
                other = index.get(-1 if one.anchor is None else one.anchor, own[0])
                own = range(min(own[0], other), max(own[0], other) + 1)
                # An arc runs between the middles of its outer columns.
                need += (need + 3 * GUTTER) * (len(own) > 1) * (2 / len(own)) ** 2
            lack = max(need - sum(widths[column] for column in own), 0)
            for column in own:
                widths[column] += lack / len(own)
    return Columns(index, list(accumulate(widths, initial=0.0)), direction == "rtl")


def runs(columns: Sequence[int]) -> list[range]:
    """Ascending columns, cut at their gaps."""
    present = set(columns)
    starts = [column for column in columns if column - 1 not in present]
    ends = [column + 1 for column in columns if column + 1 not in present]
    return list(map(range, starts, ends))


def label_lines(label: str, kind: Kind) -> list[str]:
    """The lines of a label: a bundle's keys stand one below the other."""
    parts = (
        label.split("|")[:MOST_LINES] if kind == Kind.TOKEN and all(label.split("|")) else [label]
    )
    return [shortened(part) for part in parts]


def label_width(label: str, kind: Kind) -> float:
    return max(text_width(line, LABEL_SIZE) for line in label_lines(label, kind)) + LABEL_PADDING


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


def text_width(text: str, size: int) -> float:
    """A generous estimate in pixels, since the server does not know the reader's fonts."""
    return round(sum(map(_ems, text)) * size, 1)


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    usual = 0.7 if character.isupper() else 0.6
    return next((ems for group, ems in _EMS.items() if character in group), usual)

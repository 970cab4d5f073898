"""The text as its offsets count it.

Tools count characters in different ways, and saving a text again can move them all: a byte order
mark, other line ends, decomposed accents. The spans themselves show which way was meant.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, islice

from adjudica.formats.standoff.raw_text import SECOND_HALF, Placed, is_inside, quote

_composed = partial(unicodedata.normalize, "NFC")

_STEPS: dict[str, Callable[[str], str]] = {
    "no byte order mark": lambda text: text.removeprefix("\ufeff"),
    "no trailing blanks": lambda text: re.sub(r"(?<![ \t])[ \t]++(?=\r?\n)", "", text),
    "LF": lambda text: text.replace("\r\n", "\n"),
    "CRLF": lambda text: text if "\r" in text else text.replace("\n", "\r\n"),
    "composed": _composed,
    "UTF-16": lambda text: re.sub("[\U00010000-\U0010ffff]", rf"\g<0>{SECOND_HALF}", text),
}
_MOST_TEXTS = 200


def as_counted(text: str, counting: Iterable[str]) -> str:
    for step in counting:
        text = _STEPS[step](text)
    return text


def find_counting(texts: Iterable[tuple[str, Sequence[Placed]]]) -> list[str]:
    """The fewest steps that put most of the misplaced spans right; as a rule, none."""
    movable = (
        (text, spans)
        for text, spans in texts
        if spans and any(step(text) != text for step in _STEPS.values())
    )
    sample = list(islice(movable, _MOST_TEXTS))

    def misplaced(counting: Sequence[str]) -> int:
        counted = ((as_counted(text, counting), spans) for text, spans in sample)
        return sum(not _fits(text, placed) for text, spans in counted for placed in spans)

    if not (as_saved := misplaced(())):
        return []
    steps = [step for step in _STEPS if any(as_counted(text, [step]) != text for text, _ in sample)]
    ways = (way for size in range(len(steps) + 1) for way in combinations(steps, size))
    best = min(ways, key=misplaced)
    return list(best) if 2 * misplaced(best) < as_saved else []


def _fits(text: str, placed: Placed) -> bool:
    if not is_inside(text, placed):
        return False
    if placed.quoted is not None:
        return quote(text, placed.stretches) in (placed.quoted, _composed(placed.quoted))
    return all(
        _is_edge(text, start, start) and _is_edge(text, end, end - 1)
        for start, end in placed.stretches
    )


def _is_edge(text: str, offset: int, own: int) -> bool:
    """Whether a word can start or end here, with its character at `own`."""
    around = text[max(offset - 1, 0) : offset + 1]
    in_word = len(around) == 2 and all(unicodedata.category(one)[0] in "LMN" for one in around)
    return not in_word and not text[own : own + 1].isspace()

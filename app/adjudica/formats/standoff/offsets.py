"""The text as its offsets count it.

Tools count characters in different ways, and saving a text again can move them all: a byte order
mark, other line ends, decomposed accents. The spans themselves show which way was meant.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from adjudica.formats.base import Dialect, OffsetUnit
from adjudica.formats.standoff.raw_text import ASTRAL, SECOND_HALF, Placed, is_inside, quote

_Annotated = tuple[str, Sequence[Placed]]
"""A text and its spans."""

_UTF_16 = "UTF-16"
_composed = partial(unicodedata.normalize, "NFC")

_STEPS: dict[str, Callable[[str], str]] = {
    "no byte order mark": lambda text: text.removeprefix("\ufeff"),
    "no trailing blanks": lambda text: re.sub(r"(?<![ \t])[ \t]++(?=\r?\n)", "", text),
    "LF": lambda text: text.replace("\r\n", "\n"),
    "CRLF": lambda text: text if "\r" in text else text.replace("\n", "\r\n"),
    "composed": _composed,
    _UTF_16: lambda text: ASTRAL.sub(rf"\g<0>{SECOND_HALF}", text),
}
"""A counting is a list of these changes to the text, after which the offsets index it."""

_TEXTS_FOR_EACH_STEP = 200


def as_counted(text: str, counting: Iterable[str]) -> str:
    for step in counting:
        text = _STEPS[step](text)
    return text


def find_counting(texts: Iterable[_Annotated], unit: OffsetUnit | None) -> dict[str, Any]:
    """A file's `counting`: the fewest steps that put most misplaced spans right; as a rule, none.

    A file with an emoji, or another character that UTF-16 counts twice, also gets a `unit`:
    the one that is given, or else the one that its spans show, or else None.
    """
    sample, steps, has_astral = _evidence(texts)
    given: tuple[str, ...] = (_UTF_16,) if unit == "utf-16" and has_astral else ()
    steps = [step for step in steps if not (unit and step == _UTF_16)]
    best, most_mended = given, 0
    for way in (way for size in range(len(steps)) for way in combinations(steps, size + 1)):
        before, after = _misplaced(sample, given, way + given)
        if 2 * after < before and before - after > most_mended:
            best, most_mended = way + given, before - after
    if not has_astral:
        return {"counting": list(best)}
    if _UTF_16 in best:
        unit = "utf-16"
    elif unit is None:
        in_characters, in_utf_16 = _misplaced(sample, best, (*best, _UTF_16))
        unit = "characters" if 2 * in_characters < in_utf_16 else None
    return {"counting": list(best), "unit": unit}


def is_unit_unknown(dialect: Dialect) -> bool:
    return "unit" in dialect and dialect["unit"] is None


def share_unit(
    dialects: Sequence[Dialect], recount: Callable[[Dialect, list[str]], dict[str, Any]]
) -> list[Dialect]:
    """Give the files that do not show their unit the one that the others show, if those agree.

    `recount` returns the keys of a dialect that change when steps are added to its counting.
    """
    units = {dialect.get("unit") for dialect in dialects} - {None}
    if len(units) != 1:
        return list(dialects)
    unit = units.pop()
    steps = [_UTF_16] if unit == "utf-16" else []
    return [
        {**dialect, **recount(dialect, steps), "unit": unit}
        if is_unit_unknown(dialect)
        else dialect
        for dialect in dialects
    ]


def _evidence(texts: Iterable[_Annotated]) -> tuple[list[_Annotated], list[str], bool]:
    """Texts that speak for or against a step, from anywhere in the file, and those steps.

    The last value says whether any text has a character that UTF-16 counts twice.
    """
    sample, has_astral = [], False
    found: Counter[str] = Counter()
    for text, spans in texts:
        has_astral = has_astral or (not text.isascii() and ASTRAL.search(text) is not None)
        steps = [
            name
            for name, step in (_STEPS.items() if spans else ())
            if found[name] < _TEXTS_FOR_EACH_STEP
            and step(text) != text
            and any(_misplaced([(text, spans)], (), (name,)))
        ]
        if steps:
            found.update(steps)
            sample.append((text, spans))
    return sample, [step for step in _STEPS if found[step]], has_astral


def _misplaced(
    texts: Iterable[_Annotated], one: Sequence[str], other: Sequence[str]
) -> tuple[int, int]:
    """Of the spans that two countings put on different characters, how many each misplaces."""
    by_one = by_other = 0
    for text, spans in texts:
        first, second = as_counted(text, one), as_counted(text, other)
        for placed in spans if first != second else ():
            if any(first[start:end] != second[start:end] for start, end in placed.stretches):
                by_one += not _fits(first, placed)
                by_other += not _fits(second, placed)
    return by_one, by_other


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
    in_character = text.startswith(SECOND_HALF, offset)
    return not in_word and not in_character and not text[own : own + 1].isspace()

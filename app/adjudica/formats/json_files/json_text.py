"""Files of JSON objects: cutting them into blocks, and loading those.

A file is JSON Lines, or objects one after another, or one array of them. A block has one object.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from adjudica.corpus.errors import MOST_FAULTS
from adjudica.formats.base import Dialect, UnreadableBlocks
from adjudica.formats.limits import DEEPEST_NESTING
from adjudica.formats.rows import fault, too_deep
from adjudica.formats.splicing import cut_at

Record = dict[str, Any]

decode = json.JSONDecoder().raw_decode
_BLANK = re.compile(r"[ \t\r\n\ufeff]*")
_BEFORE_RECORD = re.compile(r"[ \t\r\n\ufeff\[]*")
_HALF_CHARACTER = re.compile(r"\\ud[89a-f]", re.IGNORECASE)
_ESCAPE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f]..))", re.IGNORECASE)
_INDENT = re.compile(r"[\ufeff\[]*+([ \t]*+)\{[ \t]*+\r?\n\1([ \t]*)")
_SAMPLE = 2_000_000


def start_of(text: str) -> str:
    """Enough of a file of JSON objects to recognise its format by; nothing of any other file."""
    return text[:_SAMPLE] if text.startswith("{", record_start(text)) else ""


def find_style(text: str) -> dict[str, Any]:
    """How the file writes values, and what a pointer into it starts with."""
    sample = text[:_SAMPLE]
    colon = re.search(r'"( ?: ?)', sample)
    comma = re.search(r'["\]}](, ?)["\[{]', sample)
    first_line = sample.rfind("\n", 0, record_start(sample)) + 1
    indent = _INDENT.match(sample, first_line)
    colon_text = colon[1] if colon else ": "
    return {
        "separators": [comma[1] if comma else colon_text.replace(":", ","), colon_text],
        "indent": indent[2] if indent else None,
        "escapes": text.removeprefix("\ufeff").isascii() and "\\u" in text,
        "where": "/{block}" if _is_array(text) else "",
    }


def records(text: str) -> Iterator[tuple[Record, int]]:
    """Each object, and its offset."""
    text = decodable(text)
    if _is_array(text):
        yield from _array_records(text)
        return
    faults: list[tuple[int, int, str]] = []
    end = 0
    while (start := past(_BLANK, text, end)) < len(text) and len(faults) < MOST_FAULTS:
        try:
            record, end = _record_at(text, start)
            yield record, start
        except UnreadableBlocks as unreadable:
            end = text.find("\n{", start) + 1 or len(text)
            # A line that is cut short is noticed only on the next
            _, line, cause = unreadable.places[0]
            faults.append((0, min(line, text.count("\n", 0, end - 1)), cause))
    if faults:
        raise UnreadableBlocks(*faults)


def cut(text: str, dialect: Dialect) -> list[str]:
    return cut_at(text, [start for _, start in records(text)][1:])


def load(block: str) -> tuple[Record, int]:
    """A block's object, and the line on which it starts."""
    start = record_start(block)
    return _record_at(decodable(block), start)[0], block.count("\n", 0, start)


def record_start(text: str) -> int:
    return past(_BEFORE_RECORD, text, 0)


def past(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _is_array(text: str) -> bool:
    return text.startswith("[", past(_BLANK, text, 0))


def decodable(text: str) -> str:
    """Tools that count in UTF-16 leave halves of characters, which no table can hold."""
    if not _HALF_CHARACTER.search(text):
        return text
    return _ESCAPE.sub(lambda escape: r"\ufffd" if escape[1] else escape[0], text)


def _array_records(text: str) -> Iterator[tuple[Record, int]]:
    end = past(_BLANK, text, 0)
    while True:
        start = past(_BLANK, text, end + 1)
        record, end = _record_at(text, start)
        yield record, start
        end = past(_BLANK, text, end)
        if not text.startswith(",", end):
            break
    if text[end:].rstrip(" \t\r\n") != "]":
        cause = "This is not valid JSON: a comma, or the bracket that ends the file, is missing."
        raise fault(text.count("\n", 0, end), cause)


def _record_at(text: str, start: int) -> tuple[Record, int]:
    try:
        record, end = decode(text, start)
    except json.JSONDecodeError as error:
        cause = f"This is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        raise fault(error.lineno - 1, cause) from None
    except ValueError:
        raise fault(text.count("\n", 0, start), "A number here has too many digits.") from None
    except RecursionError:
        raise too_deep(text.count("\n", 0, start)) from None
    if not isinstance(record, dict):
        raise fault(text.count("\n", 0, start), "This is not a JSON object.")
    if text.count("[", start, end) + text.count("{", start, end) > DEEPEST_NESTING and _is_too_deep(
        record
    ):
        raise too_deep(text.count("\n", 0, start))
    return record, end


def _is_too_deep(record: Record) -> bool:
    level: list[Any] = [record]
    for _ in range(DEEPEST_NESTING):
        contents = (one.values() if isinstance(one, dict) else one for one in level)
        level = [item for items in contents for item in items if isinstance(item, dict | list)]
        if not level:
            return False
    return True

"""Walking XML with its offsets, and changing it in place. No entity is ever expanded."""

import re
from collections.abc import Callable
from html import escape
from xml.parsers import expat

from adjudica.corpus.errors import Refused
from adjudica.formats.limits import DEEPEST_NESTING
from adjudica.formats.rows import fault, too_deep
from adjudica.formats.splicing import Splice

_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_QUOTES = {'"': "&quot;", "'": "&apos;"}

OnElement = Callable[[str, dict[str, str], int, int], None]
"""Takes an element's name and attributes, and the offset and line of its start tag."""


class _RootClosed(Exception):
    pass


def walk(text: str, on_element: OnElement, *, whole: bool) -> None:
    """Visit a whole document, or only the element with which the text starts."""
    data = text.encode()
    parser = expat.ParserCreate("utf-8")
    depth = byte = offset = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, byte, offset
        depth += 1
        if depth > DEEPEST_NESTING:
            raise too_deep(parser.CurrentLineNumber - 1)
        before, byte = byte, parser.CurrentByteIndex
        offset += len(data[before:byte].decode())
        on_element(name, attributes, offset, parser.CurrentLineNumber - 1)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        if not depth and not whole:
            raise _RootClosed

    def refuse_entity(name: str, *details: object) -> None:
        cause = f"The XML entity '{name}' is never expanded. Write out what it stands for."
        raise fault(parser.CurrentLineNumber - 1, cause)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = f"This is not well-formed XML: {expat.ErrorString(error.code)}."
        raise fault(error.lineno - 1, cause) from None
    except _RootClosed:
        pass


def tag_end(text: str, start: int) -> int:
    tag = _TAG.match(text, start)
    assert tag is not None
    return tag.end()


def element_end(text: str, start: int, name: str) -> int:
    """For an element that holds no other of its name."""
    end = tag_end(text, start)
    if text[end - 2] == "/":
        return end
    closings = re.compile(rf"<!--.*?-->|<!\[CDATA\[.*?]]>|(</{name}\s*>)", re.DOTALL)
    return next(found.end() for found in closings.finditer(text, end) if found[1])


def blank_before(text: str, start: int) -> str:
    return text[len(text[:start].rstrip(" \t\r\n")) : start]


def without_element(text: str, start: int, name: str) -> Splice:
    return start - len(blank_before(text, start)), element_end(text, start, name), ""


def set_attribute(text: str, start: int, name: str, value: str) -> Splice:
    for attribute in _ATTRIBUTE.finditer(text, start, tag_end(text, start)):
        if attribute[1] == name:
            return (*attribute.span(2), quoted(value, attribute[2][0]))
    raise Refused(f"This element has no attribute '{name}'.")


def quoted(value: str, quote: str = '"') -> str:
    if not value or re.search("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", value):
        raise Refused("A label in XML cannot be empty, or hold a tab or a control character.")
    return quote + escape(value, quote=False).replace(quote, _QUOTES[quote]) + quote

"""From a query's text to its elements. `docs/workbench.md` describes the language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from adjudica.corpus.layers import Kind, Layer
from adjudica.search.query import (
    BadQuery,
    Comparison,
    Condition,
    Element,
    Junction,
    Not,
    PlainText,
    Query,
    Related,
    Span,
    Words,
    is_optional,
)

LONGEST_QUERY = 500
MOST_ELEMENTS = 20
LONGEST_RUN = 20
DEEPEST_NESTING = 10

WORD_ATTRIBUTES = ("word", "form")

_SYNTAX = re.compile(r'\[|<\S+=|(?<!\w)["“]\S')
"""A query with none of this is plain words throughout, whatever else is in it."""
_STRING = r"""(?s)"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|“(.*?)”"""
_RUNS = {"?": (0, 1), "*": (0, LONGEST_RUN), "+": (1, LONGEST_RUN)}


def parse(text: str, layers: Mapping[str, Layer]) -> Query:
    if len(text) > LONGEST_QUERY:
        raise BadQuery(f"A query has at most {LONGEST_QUERY} characters.", LONGEST_QUERY)
    if not text.strip():
        raise BadQuery("Type some words to search for.", 0)
    if len(text.strip()) == 1 or not _SYNTAX.search(text):
        return Query((PlainText(text),))
    return _Parser(text, layers).query()


def quoted(value: str) -> str:
    """A value as it is written after `==`."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


def asking_for(attribute: str, value: str) -> str:
    """The condition that an attribute has just this value."""
    name = attribute if re.fullmatch(r"[\w.:-]+", attribute) else quoted(attribute)
    return name + ("=" if re.fullmatch(r"[\w:-]+", value) else "==") + quoted(value)


@dataclass
class _Parser:
    text: str
    layers: Mapping[str, Layer]
    position: int = 0
    depth: int = 0

    def query(self) -> Query:
        elements: list[Element] = []
        keyword = None
        while not self.take(r"\Z"):
            if len(elements) == MOST_ELEMENTS:
                raise self.fault(f"A query has at most {MOST_ELEMENTS} parts.")
            if mark := self.take("@"):
                if keyword is not None:
                    raise BadQuery("Only one part can be marked with @.", mark.start())
                keyword = len(elements)
            elements.append(self.element())
        if all(map(is_optional, elements)):
            raise BadQuery("Every part of this query is optional. One must be there.", 0)
        return Query(tuple(elements), keyword)

    def element(self) -> Element:
        if self.take(r"\["):
            if self.take(r"\]"):
                return Words(None, *self.run())
            condition = self.disjunction()
            self.need(r"\]", "Expected ] here, or & or | and another condition.")
            return Words(condition, *self.run())
        if self.take("<"):
            return self.span()
        if self.take('(?=["“])'):
            return Words(self.value("word", literal=False), *self.run())
        plain = self.need(r'[^\s\[\]"“”{}()|&]+', 'Expected a word, "a pattern" or [a condition].')
        return PlainText(plain[0])

    def span(self) -> Span:
        start = self.position
        name = self.name()
        spans = [layer.name for layer in self.layers.values() if layer.kind == Kind.SPAN]
        if name not in spans:
            choices = ", ".join(spans) or "this corpus has none"
            raise BadQuery(f"Between < and > goes a span layer: {choices}.", start)
        operator = self.need("==?", 'Expected = and a label here, as in ="NP".')
        label = self.value(name, literal=operator[0] == "==")
        self.need("/?>", "Expected > here.")
        return Span(label)

    def run(self) -> tuple[int, int]:
        """The least and most repeats. They come with no space: in `[] ?` the `?` is a word."""
        if sign := _RUNS.get(self.text[self.position : self.position + 1]):
            self.position += 1
            return sign
        if not self.take(r"\{"):
            return 1, 1
        counts = self.need(r"(\d+)\s*(,\s*(\d*))?\s*\}", "Write a count as {2}, {0,3} or {1,}.")
        least = int(counts[1])
        most = int(counts[3] or LONGEST_RUN) if counts[2] else least
        if not max(least, 1) <= most <= LONGEST_RUN:
            raise BadQuery(f"A count goes upward, to at most {LONGEST_RUN}.", counts.start())
        return least, most

    def disjunction(self) -> Condition:
        return self.junction(r"\|", False, lambda: self.junction("&", True, self.condition))

    def junction(self, sign: str, needs_all: bool, part: Callable[[], Condition]) -> Condition:
        parts = [part()]
        while self.take(sign):
            parts.append(part())
        return Junction(needs_all, tuple(parts)) if len(parts) > 1 else parts[0]

    def condition(self) -> Condition:
        if self.depth == DEEPEST_NESTING:
            raise self.fault(f"Conditions nest at most {DEEPEST_NESTING} deep.")
        self.depth += 1
        condition: Condition
        if self.take("!"):
            condition = Not(self.condition())
        elif relative := self.take(r"(head|child)\."):
            if not any(one.is_dependency_tree for one in self.layers.values()):
                raise BadQuery("This corpus has no dependencies.", relative.start())
            condition = Related(relative[1], self.condition())
        elif self.take(r"\("):
            condition = self.disjunction()
            self.need(r"\)", "Expected ) here.")
        else:
            condition = self.comparison()
        self.depth -= 1
        return condition

    def comparison(self) -> Condition:
        self.take("")
        start, name = self.position, self.name()
        if name not in (known := [*WORD_ATTRIBUTES, *self.layers]):
            raise BadQuery(f"No layer '{name}'. The choices are: {', '.join(known)}.", start)
        operator = self.need("!?==?", f'Expected = or != here, as in {name}="…".')[0]
        comparison = self.value(name, literal=operator.endswith("=="))
        return Not(comparison) if operator.startswith("!") else comparison

    def name(self) -> str:
        if self.take('(?=")'):
            return _unescaped(self.string())
        return self.need(r"[\w.:-]+", "Expected word or a layer's name here.")[0]

    def value(self, attribute: str, *, literal: bool) -> Comparison:
        self.take("")
        start, value = self.position, self.string()
        value = _unescaped(value) if literal else value
        return Comparison(attribute, value, literal, bool(self.take("%c")), start + 1)

    def string(self) -> str:
        opened = self.take("(?=[\"'“])")
        cause = "This quote is never closed." if opened else 'Expected a value in "quotes" here.'
        return "".join(self.need(_STRING, cause).groups(""))

    def take(self, pattern: str) -> re.Match[str] | None:
        """Step over any space, and then over the pattern if it is next."""
        self.position = len(self.text) - len(self.text[self.position :].lstrip())
        match = re.compile(pattern).match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def need(self, pattern: str, cause: str) -> re.Match[str]:
        match = self.take(pattern)
        if match is None:
            raise self.fault(cause)
        return match

    def fault(self, cause: str) -> BadQuery:
        return BadQuery(cause, self.position)


def _unescaped(text: str) -> str:
    return re.sub(r"""\\(["'\\])""", r"\1", text)

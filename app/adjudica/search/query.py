"""What a query is made of."""

from dataclasses import dataclass

from adjudica.corpus.errors import Refused


class BadQuery(Refused):
    def __init__(self, cause: str, position: int) -> None:
        super().__init__(f"At character {position + 1} of the query: {cause}")
        self.cause = cause
        self.position = position
        """In the query's text, from 0."""


@dataclass(frozen=True)
class Comparison:
    attribute: str
    """`word`, `form` or a layer's name."""
    value: str
    literal: bool = False
    """Otherwise the value is a regular expression."""
    ignore_case: bool = False
    position: int = 0


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class Junction:
    needs_all: bool
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class Related:
    """Holds of a word's `head`, or of some `child`."""

    relative: str
    condition: "Condition"


Condition = Comparison | Not | Junction | Related


@dataclass(frozen=True)
class Words:
    """A run of words that each meet the condition. Without one, it is a gap."""

    condition: Condition | None
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class PlainText:
    """Plain text, however the corpus has cut it into words."""

    text: str


@dataclass(frozen=True)
class Span:
    """A whole span that has such a label."""

    label: Comparison


Element = Words | PlainText | Span


@dataclass(frozen=True)
class Query:
    elements: tuple[Element, ...]
    keyword: int | None = None
    """The element that is marked with @."""


def is_gap(element: Element) -> bool:
    return isinstance(element, Words) and element.condition is None


def is_optional(element: Element) -> bool:
    return isinstance(element, Words) and not element.least


def attributes_of(part: Element | Condition | None) -> list[str]:
    """What an element asks of its own words, as opposed to their heads and children."""
    match part:
        case Comparison(attribute):
            return [attribute]
        case Words(inner) | Not(inner) | Span(inner):
            return attributes_of(inner)
        case Junction(_, conditions):
            return [name for one in conditions for name in attributes_of(one)]
    return []

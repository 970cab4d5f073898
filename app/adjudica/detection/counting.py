"""The choices that define a layer's types and what is counted under them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from adjudica.corpus.errors import Refused, unknown
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.tables import Tables


class Unit(StrEnum):
    WORDS = "words"
    LEMMAS = "lemmas"


class Compare(StrEnum):
    PRESENCE = "presence"
    LABELS = "labels"
    BOTH = "both"


@dataclass(frozen=True)
class Counting:
    """How to form types and what to count. Where None, the layer's default applies."""

    type: Unit = Unit.WORDS
    pos: bool | None = None
    compare: Compare | None = None
    group: str | None = None
    files: tuple[str, ...] = ()
    """Paths of files or folders; none means all."""
    set_aside: tuple[str, ...] = ()
    """Labels that are not counted, beside the format's own bookkeeping."""
    seed: int = 0


def counting_of(
    unit: str,
    pos: bool | None,
    compare: str | None,
    group: str | None,
    files: Sequence[str] | None,
    set_aside: Sequence[str] | None,
    seed: int,
) -> Counting:
    """A `Counting` from plain values, as a command line, a URL or JSON has them."""
    comparison = Compare(compare) if compare else None
    lists = tuple(files or ()), tuple(set_aside or ())
    return Counting(Unit(unit), pos, comparison, group or None, *lists, seed)


_PREFIX_OF_GROUP = {
    "nouns": r"(n|noun)[._]",
    "verbs": r"(v|verb)[._]",
    "prepositions": r"p[._]",
    "mwes": r"mwe[._]",
    "entities": r"ne[._]",
}


def group_of(layer: Layer, label: str) -> str | None:
    """The group of a label, such as nouns: by its prefix, or by its case in older supersenses."""
    if layer.bookkeeping and re.search(layer.bookkeeping, label):
        return None
    for group, prefix in _PREFIX_OF_GROUP.items():
        if re.match(prefix, label, re.IGNORECASE):
            return group
    if layer.word_senses:
        return "nouns" if label.isupper() else "verbs" if label.islower() else "prepositions"
    return None


def labels_of(tables: Tables, layer: Layer) -> list[str]:
    return sorted(tables.vocabulary("label", layer.name)["label"].to_list())


def groups_of(tables: Tables, layer: Layer) -> list[str]:
    if layer.kind != Kind.SPAN:
        return []
    found = {group_of(layer, label) for label in labels_of(tables, layer)}
    return [group for group in _PREFIX_OF_GROUP if group in found]


def with_defaults(counting: Counting, tables: Tables, layer: Layer) -> Counting:
    """Fill in the layer's defaults, and refuse what this corpus cannot give."""
    pos = counting.pos
    if pos is None:
        pos = layer.word_senses and tables.pos_layer is not None
    if pos and tables.pos_layer is None:
        raise Refused("This corpus has no POS layer. Name that column 'pos' with --columns.")
    if counting.type == Unit.LEMMAS and tables.lemma_layer is None:
        raise Refused("This corpus has no lemmas. Name that column 'lemma' with --columns.")
    if counting.group and counting.group not in (groups := groups_of(tables, layer)):
        raise unknown(f"group of {layer.name} labels called", counting.group, groups)
    compare = counting.compare or _default_comparison(layer)
    if layer.kind != Kind.SPAN:
        if compare == Compare.PRESENCE:
            raise Refused(f"Presence is compared on span layers, and '{layer.name}' is not one.")
        compare = Compare.LABELS
    return replace(counting, pos=pos, compare=compare)


def _default_comparison(layer: Layer) -> Compare:
    if layer.multiword_expressions:
        return Compare.PRESENCE
    # In a tree every match lies inside a larger constituent, so no NIL would ever count.
    return Compare.LABELS if layer.word_senses or layer.tree else Compare.BOTH

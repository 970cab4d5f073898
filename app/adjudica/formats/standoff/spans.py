"""Spans that stand apart from their words, and the links between them.

A format parses a block into a `Document`. From that come its rows, and what an edit changes.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.limits import DEEPEST_NESTING
from adjudica.formats.rows import Rows, fault, is_same_label

_Key = TypeVar("_Key", bound=Hashable)

ENTITY = Layer("entity", Kind.SPAN)
RELATION = Layer("relation", Kind.RELATION)

DANGLING = "A relation refers to a span that does not exist."
UNLABELLED = "unlabelled"
"""The label of a span or relation that was drawn and given none."""


@dataclass(eq=False, slots=True)
class Span:
    layer: Layer
    label: str | None
    """Without one it is no occurrence, but can still be the end of a link."""
    source: Any = None
    """What its format needs to change it."""
    words: Sequence[int] = ()
    """Numbers in the document, ascending."""


@dataclass(eq=False, slots=True)
class Link:
    layer: Layer
    label: str
    head: Span
    dependent: Span
    source: Any = None


@dataclass
class Document:
    words: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    sentences: dict[int, str | None] = field(default_factory=dict)
    """Each one's first word, ascending, and its id."""
    spans: list[Span] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    labels: dict[Layer, str] = field(default_factory=dict)
    """The one label that each of these token layers has on every word."""
    problems: list[tuple[int, str | None, str]] = field(default_factory=list)
    """The line, the layer and the cause."""


@dataclass
class Changes:
    """What still refers to a removed span is for the format to deal with."""

    relabelled: list[tuple[Span | Link, str]] = field(default_factory=list)
    removed: list[Span | Link] = field(default_factory=list)
    resized: list[Span] = field(default_factory=list)
    """These have their new words already."""
    new_spans: list[Span] = field(default_factory=list)
    new_links: list[Link] = field(default_factory=list)

    def resized_by(self, annotation_of: Callable[[Span], _Key]) -> dict[_Key, Span]:
        """One resized span for each annotation, where an annotation has spans in several layers."""
        found: dict[_Key, Span] = {}
        for span in self.resized:
            if found.setdefault(annotation_of(span), span).words != span.words:
                raise Refused(
                    "These labels belong to one span, so they cannot get different words."
                )
        return found


def check_overlap(covered: int, word_count: int) -> None:
    """Each occurrence lists its words, so spans on top of each other could fill the memory."""
    if covered > DEEPEST_NESTING * max(word_count, 1_000):
        raise fault(0, f"This text has more than {DEEPEST_NESTING} annotations on each word.")


def add_document(rows: Rows, document: Document) -> None:
    layers = defaultdict(list)
    for item, words, anchor in _occurrences(document):
        layers[item.layer].append((item.label, words, anchor))
    check_overlap(len(document.labels) * len(document.words), len(document.words))
    first = rows.next_token
    for start, end in pairwise([*document.sentences, len(document.words)]):
        own = slice(start, end)
        name = document.sentences[start]
        rows.add_sentence(document.words[own], document.places[own], document.lines[own], name)
    for layer, occurrences in layers.items():
        labels, spans, anchors = zip(*occurrences, strict=True)
        check_overlap(sum(map(len, spans)), len(document.words))
        rows.add_occurrences(layer, first, labels, spans, anchors)
    for layer, label in document.labels.items():
        rows.add_labels(layer, first, [label] * len(document.words))
    for problem in document.problems:
        rows.add_problem(*problem)


def find_changes(
    document: Document,
    edits: Sequence[Edit],
    layers: Sequence[Layer],
    can_join: Callable[[Layer, Span], bool] = lambda layer, span: True,
) -> Changes:
    """`layers` are those that the block can hold, and `can_join` the spans that a link can have."""
    named = {layer.name: layer for layer in layers}
    stacks: defaultdict[tuple[object, ...], list[Span | Link]] = defaultdict(list)
    for item, words, anchor in _occurrences(document):
        stacks[item.layer.name, None if item.layer.tree else anchor, *words].append(item)
    changes = Changes()
    new_words: dict[Span, list[int]] = {}
    for edit in sorted(dict.fromkeys(edits), key=_turn):
        if edit.layer not in named:
            raise Refused(f"This part of the file has no place for layer '{edit.layer}'.")
        if edit.operation != Operation.REMOVE and not (edit.label or "").strip():
            raise Refused("A label cannot be empty.")
        layer, label = named[edit.layer], edit.label or ""
        words = [_word_at(document, place) for place in edit.places]
        anchor = None if edit.anchor is None else _word_at(document, edit.anchor)
        if edit.operation != Operation.ADD:
            stack = stacks[layer.name, None if layer.tree else anchor, *words]
            if edit.slot >= len(stack):
                raise Refused(f"These words have no such occurrence of layer '{edit.layer}'.")
            item = stack[edit.slot]
            _change(changes, edit, item)
            if edit.operation == Operation.RESIZE:
                _resize(new_words, item, [_word_at(document, place) for place in edit.new_places])
        if edit.operation == Operation.ADD and layer.kind != Kind.RELATION:
            changes.new_spans.append(Span(layer, label, words=words))
        elif edit.operation in (Operation.ADD, Operation.REATTACH):
            gone = set(changes.removed)
            spans = (*document.spans, *changes.new_spans)
            ends = [span for span in spans if span not in gone and can_join(layer, span)]
            changes.new_links.append(_new_link(layer, label, words, anchor, ends))
    if not new_words.keys().isdisjoint(changes.removed):
        raise Refused("A span cannot be both resized and removed.")
    for span, words in new_words.items():
        span.words = words
        changes.resized.append(span)
    for link in document.links:
        is_moved = link.head in new_words or link.dependent in new_words
        is_on_itself = list(link.head.words) == list(link.dependent.words)
        if is_moved and is_on_itself and link.head is not link.dependent:
            raise Refused(f"The relation {link.label} would then join these words to themselves.")
    return changes


def _occurrences(document: Document) -> Iterator[tuple[Span | Link, Sequence[int], int | None]]:
    """Each with its words and its anchor."""
    for span in document.spans:
        if span.label is not None and span.words:
            yield span, span.words, None
    for link in document.links:
        if link.dependent.words and link.head.words:
            is_root = link.layer.tree and link.head is link.dependent
            yield link, link.dependent.words, None if is_root else link.head.words[-1]


def _turn(edit: Edit) -> tuple[bool, bool]:
    """Links come last, to join the spans that the other edits leave."""
    return edit.operation in (Operation.ADD, Operation.REATTACH), edit.anchor is not None


def _word_at(document: Document, place: int) -> int:
    word = bisect_left(document.places, place)
    if document.places[word : word + 1] != [place]:
        raise Refused("These words are not in the text.")
    return word


def _resize(new_words: dict[Span, list[int]], item: Span | Link, words: list[int]) -> None:
    if isinstance(item, Link) or item.layer.kind != Kind.SPAN:
        raise Refused(f"Only a span can be resized, and '{item.layer.name}' has none.")
    if not words:
        raise Refused("A span needs at least one word.")
    if new_words.setdefault(item, words) != words:
        raise Refused("A span cannot be resized in two ways at once.")


def _change(changes: Changes, edit: Edit, item: Span | Link) -> None:
    if edit.operation == Operation.RESIZE and is_same_label(item.label, edit.label):
        return
    if edit.operation in (Operation.RELABEL, Operation.RESIZE):
        changes.relabelled.append((item, edit.label or ""))
    elif edit.operation == Operation.REMOVE or item.layer.tree:
        changes.removed.append(item)
    else:
        raise Refused("Only a dependency can be reattached. Remove this one and add another.")


def _new_link(
    layer: Layer, label: str, words: list[int], anchor: int | None, ends: list[Span]
) -> Link:
    """Of the spans that end at the anchor, the shortest is the head."""
    dependents = [span for span in ends if list(span.words) == words]
    heads = [span for span in ends if span.words and span.words[-1] == anchor]
    if layer.tree and anchor is None:
        heads = dependents
    if not dependents or not heads:
        raise Refused("A relation joins two annotated spans. Annotate both of them first.")
    return Link(layer, label, min(heads, key=lambda span: len(span.words)), dependents[0])

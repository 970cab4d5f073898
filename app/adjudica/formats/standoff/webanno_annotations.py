"""Gathering the items in the cells of a WebAnno table into spans and links."""

import re
from bisect import bisect
from dataclasses import dataclass, field
from functools import lru_cache

from adjudica.corpus.layers import Kind
from adjudica.formats.standoff.spans import DANGLING, ENTITY, UNLABELLED, Document, Link, Span
from adjudica.formats.standoff.webanno_table import (
    NO_VALUE,
    AnnotationType,
    Row,
    Table,
    items,
    unescaped,
)
from adjudica.formats.trees.linked_trees import cycle_breaks

# A value ends in a span's [id], or in ->chain-link
_VALUE = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d{1,9})\]|->(\d{1,9}-\d{1,9}))?", re.ASCII)
_POINTER = re.compile(r"([^\[]*)(?:\[(\d{1,9})_(\d{1,9})\])?", re.ASCII)

Item = tuple[Row, int, int]
"""A row, a column, and a place in the stack of that cell."""


@dataclass(eq=False)
class Annotation:
    """A span or relation with all its features. Each is the `source` of a span or link here,
    together with the feature's column."""

    type: AnnotationType
    rows: list[Row]
    id: str = ""
    items: list[Item] = field(default_factory=list)
    values: dict[int, str] = field(default_factory=dict)
    """By column, as they are spelled."""
    ends: tuple["Annotation", ...] = ()
    """A relation's head and dependent."""
    span: Span = field(default_factory=lambda: Span(ENTITY, None))
    """Its words, as the end of links."""

    @property
    def address(self) -> str:
        """That of its first row, by which relations and slots point at it."""
        return self.rows[0].cells[0]


@lru_cache(maxsize=4096)
def split_value(item: str) -> tuple[str, str]:
    """The value, and the id or the link of a chain."""
    if not item.endswith("]") and "->" not in item:
        return item, ""
    parts = _VALUE.fullmatch(item)
    return (parts[1], parts[2] or parts[3] or "") if parts else (item, "")


def read_annotations(table: Table) -> list[Annotation]:
    """Also fills the table's document with spans, links and problems."""
    annotations = [
        span for kind in table.types if kind.sort != "RL" for span in _gather_spans(table, kind)
    ]
    for span in annotations:
        _add_spans(table, span)
    for kind in table.types:
        if kind.sort == "CH":
            _add_chains(table, kind, [span for span in annotations if span.type is kind])
        elif kind.sort == "RL":
            annotations += _gather_relations(table, kind, annotations)
    _check_dependencies(table.document)
    return annotations


def _gather_spans(table: Table, kind: AnnotationType) -> list[Annotation]:
    found: dict[object, Annotation] = {}
    columns = list(kind.layers)
    for row in table.rows:
        for column in columns:
            for at, item in enumerate(items(row.cells[column])):
                value, name = split_value(item)
                if kind.sort == "CH":
                    name = _chain_link(row, columns[-1], at)
                span = found.get(name or (row, at))
                if span is None:
                    span = found[name or (row, at)] = Annotation(kind, [row], name)
                elif span.rows[-1] is not row:
                    span.rows.append(row)
                span.items.append((row, column, at))
                if span.values.setdefault(column, value) != value:
                    cause = "The words of one span have different labels."
                    table.document.problems.append((row.line, kind.layers[column].name, cause))
    return list(found.values())


def _chain_link(row: Row, column: int, at: int) -> str:
    """A chain's [id] is on all its spans, so they are told apart by their links."""
    return "".join(split_value(item)[1] for item in items(row.cells[column])[at : at + 1])


def _label(annotation: Annotation, column: int) -> str | None:
    value = annotation.values.get(column, NO_VALUE)
    if value not in (NO_VALUE, "_", ""):
        return unescaped(value)
    kind = annotation.type
    return UNLABELLED if column == kind.main and kind.layers[column].kind != Kind.TOKEN else None


def _add_spans(table: Table, span: Annotation) -> None:
    words = sorted({word for row in span.rows for word in row.words})
    span.span.words, span.span.source = words, (span, None)
    for column, layer in span.type.layers.items():
        if layer.kind != Kind.RELATION and (label := _label(span, column)) is not None:
            # A token layer has one label on a word, so only the first of a stack counts
            if layer.kind == Kind.SPAN:
                table.document.spans.append(Span(layer, label, (span, column), words))
            elif span.items[0][2] == 0:
                table.document.spans.append(Span(layer, label, (span, column), words[:1]))
    table.document.spans.append(span.span)


def _add_chains(table: Table, kind: AnnotationType, spans: list[Annotation]) -> None:
    """Each span's label for its relation is that of the link to the next."""
    named = {span.id: span for span in spans}
    for span in spans:
        chain, _, link = span.id.partition("-")
        following = named.get(f"{chain}-{int(link or 0) + 1}")
        for column, layer in kind.layers.items():
            if following and layer.kind == Kind.RELATION:
                label = _label(span, column) or UNLABELLED
                table.document.links.append(
                    Link(layer, label, span.span, following.span, (span, column))
                )


def _ends(table: Table, kind: AnnotationType, spans: list[Annotation]) -> dict[str, Annotation]:
    """What a pointer can name: by its id, or else as the first at its address."""
    if kind.is_dependency:
        spans = [Annotation(kind, [row]) for row in table.rows]
        for token in spans:
            token.span.words, token.span.source = token.rows[0].words[:1], (token, None)
            table.document.spans.append(token.span)
    else:
        spans = [span for span in spans if kind.can_join(span.type)]
    by_address = {span.address: span for span in reversed(spans)}
    by_address |= {span.address: span for span in reversed(spans) if not span.id}
    return by_address | {span.id: span for span in spans if span.id}


def _gather_relations(
    table: Table, kind: AnnotationType, spans: list[Annotation]
) -> list[Annotation]:
    ends = _ends(table, kind, spans)
    relations = []
    for row in table.rows:
        has_head = False
        for at, pointer in enumerate(items(row.cells[kind.pointer])):
            parts = _POINTER.fullmatch(pointer)
            address, head_id, own_id = parts.groups("0") if parts else ("", "0", "0")
            if kind.is_dependency:
                head_id = own_id = "0"
            head = ends.get(address if head_id == "0" else head_id)
            dependent = ends.get(row.cells[0] if own_id == "0" else own_id)
            if head is None or dependent is None:
                layer = kind.layers[kind.main or kind.pointer]
                table.document.problems.append((row.line, layer.name, DANGLING))
                continue
            relation = _relation(kind, row, at, (head, dependent))
            relations.append(relation)
            if kind.is_dependency and (has_head or "enhanced" in relation.values.values()):
                continue
            has_head = True
            table.document.links += [
                Link(layer, label, head.span, dependent.span, (relation, column))
                for column, layer in kind.layers.items()
                if (label := _label(relation, column)) is not None
            ]
    return relations


def _relation(
    kind: AnnotationType, row: Row, at: int, ends: tuple[Annotation, Annotation]
) -> Annotation:
    relation = Annotation(kind, [row], ends=ends)
    for column in kind.columns:
        for item in items(row.cells[column])[at : at + 1]:
            relation.items.append((row, column, at))
            if column != kind.pointer:
                relation.values[column] = split_value(item)[0]
    return relation


def _check_dependencies(document: Document) -> None:
    links = {link.dependent: link for link in document.links if link.layer.tree}
    heads = {word: link.head for word, link in links.items() if link.head is not word}
    wrong = [(word, "The dependencies form a cycle.") for word in cycle_breaks(heads)]
    starts = list(document.sentences)
    roots: dict[int, Span] = {}
    for root in (word for word in links if word not in heads and word.words):
        if roots.setdefault(bisect(starts, root.words[0]), root) is not root:
            wrong.append((root, "The sentence has more than one root."))
    for word, cause in wrong:
        document.problems.append((word.source[0].rows[0].line, links[word].layer.name, cause))

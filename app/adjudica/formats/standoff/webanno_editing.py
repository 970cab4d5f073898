"""Changing the cells of a WebAnno table."""

import re
from collections.abc import Sequence

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.standoff.spans import UNLABELLED, Link, Span
from adjudica.formats.standoff.webanno_annotations import (
    Annotation,
    base_of,
    read_annotations,
    split_value,
)
from adjudica.formats.standoff.webanno_table import (
    NO_VALUE,
    AnnotationType,
    Row,
    Table,
    escaped,
    items,
    unescaped,
)


class Editor:
    """Holds the cells that change. An item that is removed stays in its stack as an empty one."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.annotations = read_annotations(table)
        self.features = {
            layer: (kind, column) for kind in table.types for column, layer in kind.layers.items()
        }
        self.stacks: dict[tuple[Row, int], list[str]] = {}

    def can_join(self, layer: Layer, span: Span) -> bool:
        kind = self.features[layer][0]
        own = span.source[0].type if span.source else self.features[span.layer][0]
        return own is (kind if kind.is_dependency else base_of(self.table, kind))

    def written(self, text: str) -> str:
        lines = text.split("\n")
        for (row, column), stack in self.stacks.items():
            content = lines[row.line].rstrip(" \t\r")
            cells = content.split("\t")
            cells[column] = "|".join(filter(None, stack)) or "_"
            lines[row.line] = "\t".join(cells) + lines[row.line][len(content) :]
        return "\n".join(lines)

    def set_value(self, annotation: Annotation, column: int, label: str | None) -> None:
        value = self._spelled(annotation.type, column, label)
        if column not in annotation.values:
            if annotation.ends or not annotation.id:
                raise Refused("This annotation has no place for such a label.")
            self._push(annotation, column, value)
            return
        annotation.values[column] = value
        for row, own, at in annotation.items:
            stack = self._stack(row, own) if own == column else None
            if stack and stack[at]:
                stack[at] = value + stack[at][len(split_value(stack[at])[0]) :]

    def remove(self, annotation: Annotation, column: int) -> None:
        """The whole annotation goes with its main label, and a span takes its relations along."""
        if column != annotation.type.main:
            self.set_value(annotation, column, None)
            return
        _check_changeable(annotation.type)
        if self._fills_a_slot(annotation):
            raise Refused("This span fills a slot of another. Remove it in the annotation tool.")
        gone = [one for one in self.annotations if one is annotation or annotation in one.ends]
        for one in gone:
            self.annotations.remove(one)
            for row, own, at in one.items:
                self._stack(row, own)[at] = ""

    def reattach(self, relation: Annotation, link: Link) -> None:
        relation.ends = (link.head.source[0], link.dependent.source[0])
        self._point(relation)
        self.set_value(relation, self.features[link.layer][1], link.label)

    def add_span(self, span: Span) -> None:
        kind, column = self.features[span.layer]
        rows = self._rows_of(span.words, span.layer)
        overlapping = [
            one for one in self.annotations if one.type is kind and set(one.rows) & set(rows)
        ]
        is_token = span.layer.kind == Kind.TOKEN
        for one in overlapping:
            is_free = one.values.get(column, NO_VALUE) == NO_VALUE
            if one.rows == rows and is_free and (column != kind.main or is_token):
                span.source = one, column
                self.set_value(one, column, span.label)
                return
        if is_token and (overlapping or rows[1:]):
            raise Refused("Each word has one label of its own in this layer.")
        for one in overlapping:
            self._give_id(one)
        new = Annotation(kind, rows, self._free_id() if overlapping or rows[1:] else "")
        span.source = new, column
        self._add(new, column, span.label)

    def add_link(self, link: Link) -> None:
        kind, column = self.features[link.layer]
        ends = (link.head.source[0], link.dependent.source[0])
        if not kind.is_dependency and not all(end in self.annotations for end in ends):
            raise Refused("A relation cannot join a span that is being removed.")
        for one in self.annotations:
            if one.type is kind and kind.is_dependency and one.ends[1] is ends[1]:
                raise Refused("This word has a head already. Reattach it instead.")
            is_free = column != kind.main and one.values.get(column) == NO_VALUE
            if one.type is kind and one.ends == ends and is_free:
                self.set_value(one, column, link.label)
                return
        new = Annotation(kind, ends[1].rows[:1], ends=ends)
        self._add(new, column, link.label)
        self._point(new)

    def _add(self, new: Annotation, column: int, label: str | None) -> None:
        _check_changeable(new.type)
        value = self._spelled(new.type, column, label)
        for own, feature in new.type.columns.items():
            blank = "basic" if new.type.is_dependency and feature == "flavor" else NO_VALUE
            self._push(new, own, value if own == column else blank)
        self.annotations.append(new)

    def _push(self, annotation: Annotation, column: int, value: str) -> None:
        annotation.values[column] = value
        for row in annotation.rows:
            stack = self._stack(row, column)
            annotation.items.append((row, column, len(stack)))
            stack.append(f"{value}[{annotation.id}]" if annotation.id else value)

    def _give_id(self, span: Annotation) -> None:
        """A span needs one once another is stacked on it, and then its relations must name it."""
        if span.id:
            return
        span.id = self._free_id()
        for row, column, at in span.items:
            self._stack(row, column)[at] += f"[{span.id}]"
        for relation in self.annotations:
            if span in relation.ends:
                self._point(relation)

    def _point(self, relation: Annotation) -> None:
        head, dependent = relation.ends
        ids = f"[{head.id or 0}_{dependent.id or 0}]" if head.id or dependent.id else ""
        row, column, at = relation.items[-1]
        self._stack(row, column)[at] = head.rows[0].cells[0] + ids

    def _stack(self, row: Row, column: int) -> list[str]:
        return self.stacks.setdefault((row, column), items(row.cells[column]))

    def _free_id(self) -> str:
        taken = (int(one.id) for one in self.annotations if one.id.isdecimal())
        return str(max(taken, default=0) + 1)

    def _spelled(self, kind: AnnotationType, column: int, label: str | None) -> str:
        """As the file has it already, since not every writer escapes all that it should."""
        if label in (None, UNLABELLED):
            return NO_VALUE
        if not kind.columns[column] or (kind.sort == "RL" and column == kind.pointer):
            raise Refused(f"{kind.short_name} has no feature, so its only label is '{UNLABELLED}'.")
        values = (one.values.get(column, NO_VALUE) for one in self.annotations)
        known = (
            value for value in values if value not in (NO_VALUE, "_") and unescaped(value) == label
        )
        return next(known, escaped(label or ""))

    def _rows_of(self, words: Sequence[int], layer: Layer) -> list[Row]:
        """Tokens' rows, and sub-tokens' where the words start or end inside a token."""
        if words[-1] - words[0] >= len(words):
            raise Refused("A span in WebAnno TSV cannot have a gap.")
        rows, reached = [], words[0]
        starting = [
            row for row in self.table.rows if row.words and words[0] <= row.words[0] <= words[-1]
        ]
        for row in sorted(starting, key=lambda row: (row.words[0], -len(row.words))):
            if row.words[0] == reached and (row.words[-1] <= words[-1] or layer.kind == Kind.TOKEN):
                rows.append(row)
                reached = row.words.stop
        if reached <= words[-1]:
            raise Refused("These words end inside a token, where the file has no row for a part.")
        return rows

    def _fills_a_slot(self, span: Annotation) -> bool:
        address = span.rows[0].cells[0]
        names = {address, f"{address}[{span.id}]"}
        return any(
            not names.isdisjoint(re.split("[;|]", row.cells[column]))
            for kind in self.table.types
            for column in kind.slot_targets
            if kind.columns.get(column) == span.type.name
            for row in self.table.rows
        )


def _check_changeable(kind: AnnotationType) -> None:
    if kind.sort == "CH" or kind.slot_targets:
        raise Refused(f"{kind.short_name} has chains or slots, and can only be relabelled here.")

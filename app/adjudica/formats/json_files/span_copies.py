"""Lists that repeat the spans of a list of tags, as WikiANN's `"spans": ["PER: Ann Lee"]` does.

The shape of such a list is one of its items, with the name of a fact in place of each value:
`{"type": "label", "start": "first", "id": None}`. None stands for a value that is no such fact.
"""

import re
from collections.abc import Sequence
from typing import Any

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.formats.json_files.json_text import Record
from adjudica.formats.tag_schemes import Span

SPAN_KEY = re.compile("entit|mention|^(ner|spans|labels?)$", re.IGNORECASE)
_OFFSET_KEY = re.compile(r"start|begin|end|offset|span|pos|^\d+$", re.IGNORECASE)

Shape = Any


def find_copies(record: Record, words: list[str], spans: Sequence[Span]) -> dict[str, Shape]:
    """The shape of each list that has an item for each of these spans, in their order."""
    facts = [_facts(span, words) for span in spans]
    return {
        key: shape
        for key, items in record.items()
        if SPAN_KEY.search(key) and isinstance(items, list) and len(items) == len(spans) > 0
        if (shape := _shape(items, facts))
    }


def update_copy(
    record: Record,
    key: str,
    shape: Shape,
    words: list[str],
    spans: Sequence[Span],
    edits: Sequence[Edit],
) -> None:
    """Make the edits in the list under `key`, which repeats `spans`."""
    old = record[key]
    numbers = {span[:2]: number for number, span in enumerate(spans)}
    unknown = [str(field) for field, fact in _fields(shape).items() if fact is None]
    edited = []
    for edit in edits:
        is_new = edit.operation == Operation.ADD
        number = -1 if is_new else numbers.pop((edit.places[0], edit.places[-1]))
        if edit.operation == Operation.REMOVE:
            continue
        if (is_new and unknown) or (edit.new_places and any(map(_OFFSET_KEY.search, unknown))):
            raise Refused(f"'{key}' repeats these spans with values that the tags do not give.")
        places = edit.new_places or edit.places
        facts = _facts((places[0], places[-1], edit.label or ""), words)
        edited.append((places[0], number, _filled(shape, facts, None if is_new else old[number])))
    after = sorted(
        edited + [(first, number, old[number]) for (first, _), number in numbers.items()]
    )
    if record.get("relations") and [number for _, number, _ in after] != list(range(len(old))):
        raise Refused(
            f"'relations' may refer to the spans in '{key}' by their order, which must stay."
        )
    record[key] = [item for _, _, item in after]


def _facts(span: Span, words: list[str]) -> dict[str, Any]:
    first, last, label = span
    text = " ".join(words[first : last + 1])
    return {
        "label": label,
        "text": text,
        "label and text": f"{label}: {text}",
        "words": words[first : last + 1],
        "first": first,
        "last": last,
        "after last": last + 1,
    }


def _fields(item: Any) -> dict[Any, Any]:
    if isinstance(item, dict):
        return item
    return dict(enumerate(item)) if isinstance(item, list) else {None: item}


def _like(model: Any, fields: dict[Any, Any]) -> Any:
    """The reverse of `_fields`."""
    if isinstance(model, dict):
        return fields
    return list(fields.values()) if isinstance(model, list) else fields[None]


def _shape(items: list[Any], facts: list[dict[str, Any]]) -> Shape:
    """None unless the items say where their spans are."""
    rows = [_fields(item) for item in items]
    if any(row.keys() != rows[0].keys() for row in rows):
        return None
    shape: dict[Any, str | None] = {}
    for field in rows[0]:
        values = [row[field] for row in rows]
        fitting = [name for name in facts[0] if values == [own[name] for own in facts]]
        # Where each span is one word, its first word is also its last
        is_end = "end" in field.lower() if isinstance(field, str) else "first" in shape.values()
        shape[field] = "last" if is_end and "last" in fitting else next(iter(fitting), None)
    is_placed = {"text", "label and text", "words", "first"}.intersection(shape.values())
    return _like(items[0], shape) if is_placed else None


def _filled(shape: Shape, facts: dict[str, Any], old: Any) -> Any:
    fields = _fields(shape).items()
    return _like(shape, {key: facts[fact] if fact else _fields(old)[key] for key, fact in fields})

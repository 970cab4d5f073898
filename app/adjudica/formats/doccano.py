"""doccano's JSON Lines: spans as [start, end, label], or as objects that relations can join."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.formats.base import Dialect, Likeness
from adjudica.formats.json_files.json_text import Record
from adjudica.formats.json_files.standoff import (
    Records,
    Task,
    Tool,
    listed,
    quoted_in,
    required,
    set_stretch,
    stretch_of,
)
from adjudica.formats.json_files.writing import REMOVED, append
from adjudica.formats.rows import fault
from adjudica.formats.standoff.raw_text import Placed, Stretch, Tokenised, quote
from adjudica.formats.standoff.spans import DANGLING, ENTITY, RELATION, Link, Span, find_changes

_SPAN_KEYS = ("entities", "label", "labels", "annotations")
_TEXT = re.compile(r'"(?:text|data)"\s*:\s*"')
_SPANS = re.compile(r'"(?:labels?|entities)"\s*:\s*\[\s*\[\s*\d+\s*,\s*\d+\s*,|"start_offset"\s*:')
_MAYBE_SPANS = re.compile(r'"(?:labels?|entities)"\s*:\s*\[\s*\]|"entities"\s*:\s*\[\s*\{')


def recognise(start: str) -> Likeness:
    if not _TEXT.search(start):
        return Likeness.NO
    if _SPANS.search(start):
        return Likeness.CERTAIN
    return Likeness.POSSIBLE if _MAYBE_SPANS.search(start) else Likeness.NO


def find_keys(records: Records) -> dict[str, Any]:
    """The keys have changed from release to release. The file's first span shows them."""
    model: Any = None
    key, text = None, "data"
    for record in records():
        text = "text" if "text" in record else text
        lists = [(own, record[own]) for own in _SPAN_KEYS if type(record.get(own)) is list]
        key = key or next((own for own, items in lists if not items), None)
        filled = [
            (own, items[0]) for own, items in lists if items and type(items[0]) in (list, dict)
        ]
        if filled:
            key, model = filled[0]
            break
    if model is None:
        model = {} if key == "entities" else []
    offsets = ["start", "end"] if "start" in model else ["start_offset", "end_offset"]
    is_object = isinstance(model, dict)
    return {
        "text": [text],
        "spans": key or "label",
        "offsets": offsets if is_object else None,
        "label": "type" if is_object and "type" in model and "label" not in model else "label",
        "numbered": is_object and type(model.get("label")) is int,
    }


def parse(record: Record, dialect: Dialect) -> Task:
    task = Task(required(record, dialect["text"][0], str))
    items = listed(record, dialect["spans"])
    task.spans = [_placed(item, number, dialect) for number, item in enumerate(items)]
    if len({str(item["user"]) for item in items if isinstance(item, dict) and "user" in item}) > 1:
        task.problems.append((ENTITY.name, "Several users' spans are mixed in this text."))
    by_id = {
        str(item["id"]): placed.span
        for item, placed in zip(items, task.spans, strict=True)
        if isinstance(item, dict) and "id" in item
    }
    for number, item in enumerate(listed(record, "relations") if dialect["offsets"] else []):
        label = required(item, "type", str)
        head, dependent = (by_id.get(str(item.get(end))) for end in ("from_id", "to_id"))
        if head and dependent:
            task.links.append(Link(RELATION, label, head, dependent, number))
        else:
            task.problems.append((RELATION.name, DANGLING))
    return task


def _placed(item: Any, number: int, dialect: Dialect) -> Placed:
    if dialect["offsets"]:
        label = str(required(item, dialect["label"], int if dialect["numbered"] else str))
        stretch = stretch_of(item, *dialect["offsets"])
        return Placed(Span(ENTITY, label, number), [stretch], quoted_in(item))
    if not isinstance(item, list) or list(map(type, item[:3])) != [int, int, str]:
        raise fault(0, f"An item of '{dialect['spans']}' is not of the form [start, end, label].")
    return Placed(Span(ENTITY, item[2], number), [(item[0], item[1])])


def change(record: Record, dialect: Dialect, tokenised: Tokenised, edits: Sequence[Edit]) -> None:
    layers = (ENTITY, RELATION) if dialect["offsets"] else (ENTITY,)
    changes = find_changes(tokenised.document, edits, layers)
    spans = list(listed(record, dialect["spans"]))
    relations = list(listed(record, "relations")) if dialect["offsets"] else []
    for item, label in changes.relabelled:
        if isinstance(item, Link):
            relations[item.source]["type"] = label
        else:
            spans[item.source][dialect["label"] if dialect["offsets"] else 2] = _written(
                label, dialect
            )
    for span in changes.resized:
        _resize(spans[span.source], dialect, tokenised.text, tokenised.stretch(span))
    gone = set(changes.removed)
    gone |= {link for link in tokenised.document.links if {link.head, link.dependent} & gone}
    for item in gone:
        record["relations" if isinstance(item, Link) else dialect["spans"]][item.source] = REMOVED
    for span in changes.new_spans:
        span.source = len(spans)
        spans.append(_new_span(span, dialect, tokenised, spans, relations))
        append(record, dialect["spans"], spans[-1])
    for link in changes.new_links:
        ends = [spans[end.source].get("id") for end in (link.head, link.dependent)]
        if None in ends:
            raise Refused("These spans have no id by which a relation could name them.")
        name = _free_id(relation.get("id") for relation in relations)
        relations.append({"id": name, "from_id": ends[0], "to_id": ends[1], "type": link.label})
        append(record, "relations", relations[-1])


def _written(label: str, dialect: Dialect) -> str | int:
    if not dialect["numbered"]:
        return label
    if not re.fullmatch("0|[1-9][0-9]{0,8}", label):
        raise Refused("This file gives its labels as numbers.")
    return int(label)


def _resize(item: Any, dialect: Dialect, text: str, stretch: Stretch) -> None:
    if dialect["offsets"]:
        set_stretch(item, text, stretch, *dialect["offsets"])
        return
    # Some converters put the span's words after its label
    old, new = quote(text, [(item[0], item[1])]), quote(text, [stretch])
    item[:] = [*stretch, item[2], *(new if extra == old else extra for extra in item[3:])]


def _new_span(
    span: Span, dialect: Dialect, tokenised: Tokenised, others: list[Any], relations: list[Record]
) -> Any:
    stretch, label = tokenised.stretch(span), _written(span.label or "", dialect)
    if not dialect["offsets"]:
        return [*stretch, label]
    # A relation that has lost its span must not get this one in its place
    taken = (one.get(key) for one in relations for key in ("from_id", "to_id"))
    new = {"id": _free_id([*taken, *(one.get("id") for one in others)]), dialect["label"]: label}
    new |= dict(zip(dialect["offsets"], stretch, strict=True))
    if others and "text" in others[0]:
        new["text"] = quote(tokenised.text, [stretch])
    return new


def _free_id(taken: Iterable[object]) -> int:
    numbers = re.findall(r"\b\d{1,18}\b", " ".join(map(str, taken)))
    return max(map(int, numbers), default=0) + 1


FORMAT = Tool(find_keys, parse, change, ENTITY).format("doccano", "doccano JSON Lines", recognise)

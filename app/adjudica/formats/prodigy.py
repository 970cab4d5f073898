"""Prodigy's JSON Lines: a text with its tokens, spans and relations."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.formats.base import Dialect, Likeness
from adjudica.formats.json_files.json_text import Record
from adjudica.formats.json_files.standoff import (
    SAMPLE,
    Task,
    Tool,
    listed,
    quoted_in,
    required,
    stretch_of,
)
from adjudica.formats.json_files.writing import REMOVED, New, append
from adjudica.formats.standoff.raw_text import Placed, Stretch, Tokenised, quote
from adjudica.formats.standoff.spans import ENTITY, RELATION, UNLABELLED, Link, Span, find_changes

_TEXT = re.compile(r'"text"\s*:\s*"')
_SPANS = re.compile(r'"spans"\s*:\s*\[\s*[{\]]')
_OWN_KEYS = re.compile(r'"(?:_input_hash|_task_hash|head_span)"\s*:')
_ENDS = ("head_span", "child_span")


def recognise(start: str) -> Likeness:
    if not _TEXT.search(start):
        return Likeness.NO
    if _OWN_KEYS.search(start):
        return Likeness.CERTAIN
    return Likeness.LIKELY if _SPANS.search(start) else Likeness.NO


def find_keys(records: Iterator[Record]) -> dict[str, Any]:
    spans = (
        spans[0]
        for one in islice(records, SAMPLE)
        if (spans := one.get("spans")) and type(spans) is list
    )
    model = next(spans, None)
    return {"text": ["text"], "quotes": isinstance(model, dict) and "text" in model}


def parse(record: Record, dialect: Dialect) -> Task:
    """What the annotator rejected or ignored is not annotation, and is left unread."""
    if _is_declined(record):
        return Task()
    task = Task(required(record, "text", str), words=_tokens(record))
    for number, item in enumerate(listed(record, "spans")):
        stretch = stretch_of(item)
        if not _is_declined(item):
            span = Span(ENTITY, _label(item), number)
            task.spans.append(Placed(span, [stretch], quoted_in(item)))
            if task.words and not _agrees_with_tokens(item, task.words):
                task.problems.append((ENTITY.name, "A span's offsets and tokens disagree."))
    by_stretch = {placed.stretches[0]: placed.span for placed in reversed(task.spans)}
    for number, item in enumerate(listed(record, "relations")):
        ends = []
        for stretch in (stretch_of(required(item, end, dict)) for end in _ENDS):
            if stretch not in by_stretch:
                by_stretch[stretch] = Span(ENTITY, None)
                task.spans.append(Placed(by_stretch[stretch], [stretch]))
            ends.append(by_stretch[stretch])
        task.links.append(Link(RELATION, _label(item), ends[0], ends[1], number))
    return task


def _label(item: Record) -> str:
    return required(item, "label", str) if item.get("label") else UNLABELLED


def _is_declined(record: Record) -> bool:
    return record.get("answer") in ("reject", "ignore")


def _tokens(record: Record) -> list[Stretch] | None:
    try:
        tokens = [(token["start"], token["end"]) for token in record["tokens"]]
    except (KeyError, TypeError):
        return None
    return tokens if {type(edge) for token in tokens for edge in token} == {int} else None


def _token_range(stretch: Stretch, tokens: Sequence[Stretch]) -> dict[str, int]:
    """`token_end` is inclusive."""
    start, end = stretch
    inside = [number for number, token in enumerate(tokens) if token[0] < end and start < token[1]]
    if not inside or (tokens[inside[0]][0], tokens[inside[-1]][1]) != stretch:
        raise Refused("A span in Prodigy starts and ends where one of the task's tokens does.")
    return {"token_start": inside[0], "token_end": inside[-1]}


def _agrees_with_tokens(item: Record, tokens: Sequence[Stretch]) -> bool:
    first, last = item.get("token_start"), item.get("token_end")
    if type(first) is not int or type(last) is not int:
        return True
    in_range = 0 <= first <= last < len(tokens)
    return in_range and (tokens[first][0], tokens[last][1]) == stretch_of(item)


def change(record: Record, dialect: Dialect, tokenised: Tokenised, edits: Sequence[Edit]) -> None:
    document = tokenised.document
    changes = find_changes(document, edits, (ENTITY, RELATION))
    spans, relations = list(listed(record, "spans")), list(listed(record, "relations"))
    labels = dict(changes.relabelled)
    gone = set(changes.removed)
    for link in document.links:
        # A relation repeats the labels of its spans
        for key, end in zip(_ENDS, (link.head, link.dependent), strict=True):
            if end in gone:
                gone.add(link)
            elif end in labels and relations[link.source][key].get("label") == end.label:
                relations[link.source][key]["label"] = labels[end]
    for item, label in labels.items():
        (relations if isinstance(item, Link) else spans)[item.source]["label"] = label
    for item in gone:
        record["relations" if isinstance(item, Link) else "spans"][item.source] = REMOVED
    for span in changes.new_spans:
        new = _written(record, tokenised.stretch(span), span.label)
        if dialect["quotes"]:
            new["text"] = quote(tokenised.text, [stretch_of(new)])
        _insert_in_order(record, new)
    for link in changes.new_links:
        head, child = (
            _written(record, tokenised.stretch(end), labels.get(end, end.label))
            for end in (link.head, link.dependent)
        )
        if "token_end" not in head:
            raise Refused("A relation in Prodigy names tokens, and this task has none.")
        tokens = {"head": head["token_end"], "child": child["token_end"]}
        new = {**tokens, "head_span": head, "child_span": child, "label": link.label}
        append(record, "relations", new)


def _written(record: Record, stretch: Stretch, label: str | None) -> Record:
    tokens = _tokens(record)
    token_range = _token_range(stretch, tokens) if tokens else {}
    return {"start": stretch[0], "end": stretch[1], **token_range, "label": label}


def _insert_in_order(record: Record, new: Record) -> None:
    """Prodigy shows spans in the order of the list."""
    spans = record["spans"] = listed(record, "spans")
    values = (item.value if isinstance(item, New) else item for item in spans)
    later = (
        at
        for at, one in enumerate(values)
        if one is not REMOVED and not _is_declined(one) and one["start"] > new["start"]
    )
    spans.insert(next(later, len(spans)), New(new))


FORMAT = Tool(find_keys, parse, change, ENTITY).format("prodigy", "Prodigy JSON Lines", recognise)

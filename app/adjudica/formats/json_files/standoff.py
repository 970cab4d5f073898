"""What the JSON exports of annotation tools share: an object with a text, and spans as offsets."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from adjudica.corpus.edits import Edit
from adjudica.corpus.layers import Layer
from adjudica.corpus.reading import Reading
from adjudica.formats.base import (
    Attachment,
    Dialect,
    Format,
    Likeness,
    ReadOptions,
    Source,
    UnreadableBlocks,
    Wanted,
)
from adjudica.formats.json_files import json_text
from adjudica.formats.json_files.json_text import Record
from adjudica.formats.json_files.repeats import REPEATS, join_repeats, split_repeats
from adjudica.formats.json_files.writing import rewrite
from adjudica.formats.rows import Rows, fault, read_each
from adjudica.formats.standoff.offsets import as_counted, find_counting, is_unit_unknown, share_unit
from adjudica.formats.standoff.raw_text import Placed, Stretch, Tokenised, quote, tokenise
from adjudica.formats.standoff.spans import Link, add_document

_Value = TypeVar("_Value")
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}

Records = Callable[[], Iterator[Record]]
"""Goes through all the objects of a file, afresh at each call."""


@dataclass
class Task:
    """What one object holds."""

    text: str = ""
    spans: list[Placed] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    words: list[Stretch] | None = None
    """Where the tool has tokenised the text."""
    labels: dict[Layer, str] = field(default_factory=dict)
    """The one label that each of these token layers has on every word."""
    problems: list[tuple[str, str]] = field(default_factory=list)
    """The layer and the cause."""


@dataclass(frozen=True)
class Tool:
    """How one annotation tool's objects are read and changed."""

    find_keys: Callable[[Records], dict[str, Any]]
    """Its part of the dialect. `text` is the path to the text."""
    parse: Callable[[Record, Dialect], Task]
    change: Callable[[Record, Dialect, Tokenised, Sequence[Edit]], None]
    """Changes the object in place, for `rewrite`."""
    main_layer: Layer | None = None
    """One that every file has, even with no span."""
    counts_characters: bool = False
    """Whether its offsets are known to count characters, unless a file's spans show otherwise."""
    task_of: Callable[[Record, Dialect], Hashable] | None = None
    """Equal for the objects of one task, in a file whose dialect says that it `repeats` them.

    In such a file, `parse` and `change` get all of a task's objects as a list under `REPEATS`.
    """
    attachments: Callable[[Record, Dialect], list[Attachment]] = lambda record, dialect: []

    def format(self, name: str, title: str, recognise: Callable[[str], Likeness]) -> Format:
        return Format(
            name,
            title,
            lambda source: recognise(json_text.start_of(source.text)),
            self._find_dialect,
            self._cut,
            self._read,
            self._apply,
            reconcile=_reconcile,
            attachments=lambda block, dialect: self.attachments(_load(block, dialect)[0], dialect),
        )

    def _find_dialect(self, source: Source, options: ReadOptions) -> Dialect:
        def records() -> Iterator[Record]:
            return (record for record, _ in json_text.records(source.text))

        dialect = json_text.find_style(source.text) | self.find_keys(records)
        path = "".join(f"/{key.replace('~', '~0').replace('/', '~1')}" for key in dialect["text"])
        dialect["where"] += path + ":{start}-{end}"
        return dialect | find_counting(self._texts(records, dialect), options.offsets)

    def _cut(self, text: str, dialect: Dialect) -> list[str]:
        blocks = json_text.cut(text, dialect)
        if (task_of := self.task_of) and dialect.get("repeats"):
            return join_repeats(blocks, lambda record: task_of(record, dialect))
        return blocks

    def _texts(self, records: Records, dialect: Dialect) -> Iterator[tuple[str, list[Placed]]]:
        for record in records():
            try:
                task = self.parse(record, dialect)
            except UnreadableBlocks:
                continue  # reading reports it, with its line
            yield task.text, task.spans

    def _tokenised(self, record: Record, dialect: Dialect, line: int) -> Tokenised:
        try:
            task = self.parse(record, dialect)
        except UnreadableBlocks as unreadable:
            raise fault(line, unreadable.places[0][2]) from None
        text = as_counted(task.text, dialect["counting"])
        tokenised = tokenise(text, task.spans, task.words, line)
        document = tokenised.document
        document.links, document.labels = task.links, task.labels
        problems = [*(problem[1:] for problem in document.problems), *task.problems]
        document.problems = [(line, layer, cause) for layer, cause in problems]
        return tokenised

    def _read(self, blocks: Sequence[str], dialect: Dialect, wanted: Wanted) -> Reading:
        def read_block(rows: Rows, block: str) -> None:
            if not block:
                return
            record, line = _load(block, dialect)
            if self.main_layer:
                rows.add_layer(self.main_layer)
            add_document(rows, self._tokenised(record, dialect, line).document)

        return read_each(blocks, wanted, read_block)

    def _apply(self, block: str, dialect: Dialect, edits: Sequence[Edit]) -> str:
        record, line = _load(block, dialect)
        tokenised = self._tokenised(record, dialect, line)
        if is_unit_unknown(dialect) and not self.counts_characters:
            tokenised = replace(tokenised, is_unit_unknown=True)
        self.change(record, dialect, tokenised, edits)
        if not dialect.get("repeats"):
            return rewrite(block, dialect, record)
        repeats = zip(split_repeats(block), record[REPEATS], strict=True)
        return "".join(rewrite(piece, dialect, own) for piece, own in repeats)


def _load(block: str, dialect: Dialect) -> tuple[Record, int]:
    if not dialect.get("repeats"):
        return json_text.load(block)
    records, lines = zip(*map(json_text.load, split_repeats(block)), strict=True)
    return {REPEATS: list(records)}, lines[0]


def _reconcile(files: Sequence[Sequence[str]], dialects: Sequence[Dialect]) -> list[Dialect]:
    return share_unit(dialects, lambda dialect, steps: {"counting": dialect["counting"] + steps})


def required(record: Any, key: str, kind: type[_Value]) -> _Value:
    value = record.get(key) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise fault(0, f"An object here lacks the key '{key}' with {_TYPE_NAMES[kind]}.")
    return value


def listed(record: Any, key: str) -> list[Any]:
    """A list that may be missing or null."""
    is_absent = isinstance(record, dict) and record.get(key) is None
    return [] if is_absent else required(record, key, list)


def stretch_of(record: Any, start: str = "start", end: str = "end") -> Stretch:
    return required(record, start, int), required(record, end, int)


def set_stretch(
    record: Record, text: str, stretch: Stretch, start: str = "start", end: str = "end"
) -> None:
    """Change a span's offsets, and the words that it quotes from the text if it does."""
    record[start], record[end] = stretch
    if quoted_in(record) is not None:
        record["text"] = quote(text, [stretch])


def quoted_in(record: Record) -> str | None:
    quoted = record.get("text")
    return quoted if isinstance(quoted, str) else None

"""Notes on a label or a pair of labels, with pinned examples."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudica.corpus.errors import Conflict, NotFound, Refused
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId, find
from adjudica.corpus.words import running_text
from adjudica.services.changes.correcting import is_new_label
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import direction, passage
from adjudica.services.judgments.verdicts import LONGEST_NOTE
from adjudica.services.tables import current_tables
from adjudica.store.models import Guideline as StoredGuideline
from adjudica.store.models import Pin, now

MOST_PINS = 30


@dataclass(frozen=True)
class Example:
    id: int
    occurrence: str | None
    """None once an update has removed its words."""
    label: str
    """As it was pinned."""
    label_now: str | None
    place: str
    pieces: list[str]
    """The sentence in runs; every second one, from the second, is of the occurrence."""
    direction: str


@dataclass(frozen=True)
class Guideline:
    id: int
    layer: str
    labels: list[str]
    note: str
    author: str
    written_at: datetime
    examples: list[Example]


def guidelines_of(
    corpus: OpenCorpus, layer: str | None = None, labels: Collection[str] | None = None
) -> list[Guideline]:
    """Given `labels`, those that are about no other label."""
    query = select(StoredGuideline).filter_by(corpus_id=corpus.id)
    with corpus.read() as session:
        rows = session.scalars(query.filter_by(layer=layer) if layer else query)
        own = [row for row in rows if labels is None or set(_labels(row)) <= set(labels)]
    present = _present_labels(corpus, [pin for row in own for pin in row.pins])
    found = [_guideline(row, present) for row in own]
    return sorted(found, key=lambda guideline: (guideline.layer, guideline.labels))


def write_note(
    corpus: OpenCorpus, layer: str, labels: Sequence[str], note: str, expected: str | None = None
) -> None:
    """`expected` is the note that the writer saw: another's newer one is never overwritten."""
    if len(note) > LONGEST_NOTE or "\0" in note:
        raise Refused(f"A note is text of at most {LONGEST_NOTE} characters.")
    note = note.replace("\r\n", "\n").strip()
    current_tables(corpus).layer(layer)
    with corpus.write() as (session, corpus):
        row = _found_or_made(session, corpus, layer, labels)
        if expected is not None and row.note not in (expected, note):
            raise Conflict("There is another note on this now. Nothing was overwritten.")
        row.note, row.user_id, row.written_at = note, corpus.person.id, now()
        _drop_if_empty(session, row)


def pin_example(
    corpus: OpenCorpus, layer: str, occurrence: OccurrenceId, labels: Sequence[str] = ()
) -> list[str]:
    """Pin it to these labels' guideline, or else its own label's, and say which they were."""
    line = passage(corpus, layer, occurrence).line
    runs = groupby([*line.left, *line.middle, *line.right], lambda piece: bool(piece.mark))
    pieces = [""] * (not line.left or bool(line.left[0].mark))
    pieces += [running_text(piece.text for piece in run) for _, run in runs]
    with corpus.write() as (session, corpus):
        row = _found_or_made(session, corpus, layer, labels or [line.label])
        others = [
            pin
            for pin in row.pins
            if (pin.edition_id, pin.occurrence) != (corpus.edition.id, line.id)
        ]
        if len(others) >= MOST_PINS:
            raise Refused(f"A guideline has at most {MOST_PINS} examples. Unpin one first.")
        pin = Pin(
            edition_id=corpus.edition.id,
            layer=layer,
            occurrence=line.id,
            label=line.label,
            place=f"{line.file}:{line.lines[0]}",
            pieces=pieces,
        )
        row.pins = [*others, pin]
        return _labels(row)


def unpin(corpus: OpenCorpus, guideline_id: int, pin_id: int) -> None:
    with corpus.write() as (session, corpus):
        row = _stored(session, corpus, guideline_id)
        row.pins = [pin for pin in row.pins if pin.id != pin_id]
        _drop_if_empty(session, row)


def delete_guideline(corpus: OpenCorpus, guideline_id: int) -> None:
    with corpus.write() as (session, corpus):
        session.delete(_stored(session, corpus, guideline_id))


def _labels(row: StoredGuideline) -> list[str]:
    return [row.label, row.other_label] if row.other_label else [row.label]


def _guideline(row: StoredGuideline, present: dict[int, str]) -> Guideline:
    examples = [
        Example(
            pin.id,
            pin.occurrence if pin.id in present else None,
            pin.label,
            present.get(pin.id),
            pin.place,
            pin.pieces,
            direction(" ".join(pin.pieces).split()),
        )
        for pin in row.pins
    ]
    return Guideline(
        row.id, row.layer, _labels(row), row.note, row.user.name, row.written_at, examples
    )


def _present_labels(corpus: OpenCorpus, pins: list[Pin]) -> dict[int, str]:
    """By a pin's id, for those whose words are still in the corpus."""
    tables, present = current_tables(corpus), {}
    for layer in {pin.layer for pin in pins} & set(tables.layers):
        own = [pin for pin in pins if (pin.layer, pin.edition_id) == (layer, corpus.edition.id)]
        ids = [OccurrenceId.parse(pin.occurrence) for pin in own]
        rows = find(tables, tables.layer(layer), ids).select("token", "label")
        for pin, (token, label) in zip(own, rows.iter_rows(), strict=True):
            if token is not None:
                present[pin.id] = label or NIL
    return present


def _stored(session: Session, corpus: OpenCorpus, guideline_id: int) -> StoredGuideline:
    row = session.get(StoredGuideline, guideline_id) if 0 < guideline_id < 2**31 else None
    if row is None or row.corpus_id != corpus.id:
        raise NotFound("This guideline is no longer there.")
    return row


def _found_or_made(
    session: Session, corpus: OpenCorpus, layer: str, labels: Sequence[str]
) -> StoredGuideline:
    ordered = sorted(set(filter(None, labels)))
    if not 1 <= len(ordered) <= 2:
        raise Refused("A guideline is about one label, or about two.")
    key = {"layer": layer, "label": ordered[0], "other_label": "".join(ordered[1:])}
    row = session.scalar(select(StoredGuideline).filter_by(corpus_id=corpus.id, **key))
    if row is None:
        for label in ordered:
            if is_new_label(corpus, layer, label):
                raise Refused(f"Layer '{layer}' has never had the label '{label}'.")
        row = StoredGuideline(corpus_id=corpus.id, user_id=corpus.person.id, **key)
        session.add(row)
        session.flush()
    return row


def _drop_if_empty(session: Session, row: StoredGuideline) -> None:
    if not row.note and not row.pins:
        session.delete(row)

"""Pinning occurrences to a guideline as its examples, and following them as the corpus changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudica.corpus.errors import NotFound, Refused
from adjudica.corpus.occurrences import OccurrenceId, find
from adjudica.corpus.words import running_text
from adjudica.services.corpora import OpenCorpus
from adjudica.services.guidelines.record import (
    guideline_on,
    guideline_with_id,
    record_changes,
    standing_parts,
    subject,
)
from adjudica.services.judgments.concordance import Line, concordance, direction, passage
from adjudica.services.tables import current_tables
from adjudica.store.models import Action, Edition, GuidelineChange, Pin, PinOccurrence

MOST_PINS = 30


@dataclass(frozen=True)
class Example:
    """`occurrence`, `label_now` and `place_now` are None once an update has removed its words."""

    id: int
    occurrence: str | None
    label: str
    """As it was pinned."""
    label_now: str | None
    place: str
    """Its file and line when it was pinned."""
    place_now: str | None
    pieces: list[str]
    """The sentence in runs; every second one, from the second, is of the occurrence or its head."""
    direction: str


def pin_example(
    corpus: OpenCorpus, layer: str, occurrence: OccurrenceId, labels: Sequence[str] = ()
) -> Action | None:
    """Pin it to the guideline on these labels, or else to the one on its own label."""
    line = passage(corpus, layer, occurrence).line
    with corpus.write() as (session, corpus):
        guideline = guideline_on(session, corpus, layer, labels or [line.label])
        pin_id = _pin_id(session, guideline.id, corpus.edition, line.id)
        standing = standing_parts(session, corpus, guideline).values()
        if sum(one.pin_id != pin_id for one in standing if one.example) >= MOST_PINS:
            raise Refused(f"A guideline has at most {MOST_PINS} examples. Unpin one first.")
        description = f"Pinned '{line.text}' to the guideline on {subject(guideline)}"
        change = GuidelineChange(pin_id=pin_id, example=_copy(line))
        return record_changes(session, corpus, guideline, description, [change])


def unpin(corpus: OpenCorpus, guideline_id: int, pin_id: int) -> Action | None:
    with corpus.write() as (session, corpus):
        guideline = guideline_with_id(session, corpus, guideline_id)
        standing = standing_parts(session, corpus, guideline).get(pin_id)
        if standing is None:
            raise NotFound("This example is no longer pinned.")
        words = " … ".join(standing.example["pieces"][1::2]) if standing.example else ""
        description = f"Unpinned '{words}' from the guideline on {subject(guideline)}"
        change = GuidelineChange(pin_id=pin_id)
        return record_changes(session, corpus, guideline, description, [change])


def carry_pins(
    session: Session,
    old: Edition,
    new: Edition,
    move: Callable[[OccurrenceId], OccurrenceId | None],
) -> None:
    """Find each pin's words in a new edition, even if it is unpinned: an undo may bring it back."""
    for known in session.scalars(select(PinOccurrence).filter_by(edition_id=old.id)).all():
        if moved := move(OccurrenceId.parse(known.occurrence)):
            session.add(
                PinOccurrence(pin_id=known.pin_id, edition_id=new.id, occurrence=str(moved))
            )


def examples_of(corpus: OpenCorpus, changes: Sequence[GuidelineChange]) -> dict[int, Example]:
    """The examples that these changes pinned, by the pin's id, as they are in the corpus now."""
    pinned = [change for change in changes if change.example]
    lines = _present_lines(corpus, pinned) if pinned else {}
    return {
        change.pin_id: _example(change.pin_id, change.example, lines.get(change.pin_id))
        for change in changes
        if change.pin_id and change.example
    }


def _example(pin_id: int, pinned: dict[str, Any], line: Line | None) -> Example:
    now = _copy(line) if line else {}
    pieces = now.get("pieces", pinned["pieces"])
    return Example(
        id=pin_id,
        occurrence=line.id if line else None,
        label=pinned["label"],
        label_now=now.get("label"),
        place=pinned["place"],
        place_now=now.get("place"),
        pieces=pieces,
        direction=direction(" ".join(pieces).split()),
    )


def _copy(line: Line) -> dict[str, Any]:
    """What a pin keeps of its occurrence."""
    runs = groupby([*line.left, *line.middle, *line.right], lambda piece: bool(piece.mark))
    pieces = [running_text(piece.text for piece in run) for _, run in runs]
    if not line.left or line.left[0].mark:
        pieces.insert(0, "")
    return {"label": line.label, "place": f"{line.file}:{line.lines[0]}", "pieces": pieces}


def _present_lines(corpus: OpenCorpus, pinned: Sequence[GuidelineChange]) -> dict[int, Line]:
    """By the pin's id, the whole sentences of those whose words are still in the corpus."""
    tables, lines = current_tables(corpus), dict[int, Line]()
    layer_of = {change.pin_id: change.guideline.layer for change in pinned}
    with corpus.read() as session:
        known = session.scalars(select(PinOccurrence).filter_by(edition_id=corpus.edition.id)).all()
    for layer in tables.layers.values():
        if own := [one for one in known if layer_of.get(one.pin_id) == layer.name]:
            rows = find(tables, layer, [OccurrenceId.parse(one.occurrence) for one in own])
            rows = rows.drop_nulls("token")
            found = concordance(corpus, tables, layer, rows, width=tables.tokens.height)
            by_id = {line.id: line for line in found}
            lines |= {one.pin_id: by_id[one.occurrence] for one in own if one.occurrence in by_id}
    return lines


def _pin_id(session: Session, guideline_id: int, edition: Edition, occurrence: str) -> int:
    """An occurrence has one pin in a guideline, however often it is pinned and unpinned."""
    where = {"edition_id": edition.id, "occurrence": occurrence}
    known = select(PinOccurrence.pin_id).filter_by(**where).join(Pin)
    if pin_id := session.scalar(known.where(Pin.guideline_id == guideline_id)):
        return pin_id
    pin = Pin(guideline_id=guideline_id)
    session.add(pin)
    session.flush()
    session.add(PinOccurrence(pin_id=pin.id, **where))
    return pin.id

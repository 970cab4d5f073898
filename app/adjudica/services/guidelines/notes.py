"""Reading guidelines, writing their notes, and deleting them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from adjudica.corpus.errors import Conflict, Refused
from adjudica.services.corpora import OpenCorpus
from adjudica.services.guidelines.pins import Example, examples_of
from adjudica.services.guidelines.record import (
    guideline_on,
    guideline_with_id,
    record_changes,
    standing_changes,
    standing_parts,
    subject,
)
from adjudica.services.judgments.verdicts import LONGEST_NOTE
from adjudica.services.tables import current_tables
from adjudica.store.models import Action, GuidelineChange, Pin
from adjudica.store.models import Guideline as StoredGuideline


@dataclass(frozen=True)
class Guideline:
    id: int
    layer: str
    labels: list[str]
    note: str
    author: str
    """Of the note, or without one, of the first example."""
    written_at: datetime
    examples: list[Example]


def guidelines_of(
    corpus: OpenCorpus, layer: str | None = None, labels: Collection[str] | None = None
) -> list[Guideline]:
    """Those that have a note or an example. Given `labels`, only those about no other label."""
    in_layer = [StoredGuideline.layer == layer] if layer else []
    with corpus.read() as session:
        changes = [
            one for one in standing_changes(session, corpus, *in_layer) if one.note or one.example
        ]
    if labels is not None:
        changes = [one for one in changes if set(one.guideline.labels) <= set(labels)]
    by_guideline = defaultdict(list)
    for change in changes:
        by_guideline[change.guideline_id].append(change)
    examples = examples_of(corpus, changes)
    found = [_guideline(own, examples) for own in by_guideline.values()]
    return sorted(found, key=lambda guideline: (guideline.layer, guideline.labels))


def write_note(
    corpus: OpenCorpus, layer: str, labels: Sequence[str], note: str, expected: str | None = None
) -> Action | None:
    """An empty note clears it. Given `expected`, the note that the writer saw, no other is lost."""
    note = _tidied(note)
    if len(note) > LONGEST_NOTE or "\0" in note:
        raise Refused(f"A note is text of at most {LONGEST_NOTE} characters.")
    current_tables(corpus).layer(layer)
    with corpus.write() as (session, corpus):
        guideline = guideline_on(session, corpus, layer, labels)
        old = standing_parts(session, corpus, guideline).get(None)
        if (
            expected is not None
            and old
            and old.note
            and _tidied(old.note) not in (_tidied(expected), note)
        ):
            raise Conflict(
                f"There is another note on {subject(guideline)} now, by {old.user.name}. "
                "Nothing was overwritten."
            )
        description = f"{'Saved' if note else 'Cleared'} the note on {subject(guideline)}"
        change = GuidelineChange(note=note or None)
        return record_changes(session, corpus, guideline, description, [change])


def delete_guideline(corpus: OpenCorpus, guideline_id: int) -> Action | None:
    """Clear its note and unpin all its examples, in one action."""
    with corpus.write() as (session, corpus):
        guideline = guideline_with_id(session, corpus, guideline_id)
        pins = session.scalars(select(Pin.id).filter_by(guideline_id=guideline.id))
        changes = [GuidelineChange(pin_id=pin_id) for pin_id in (None, *pins)]
        description = f"Deleted the guideline on {subject(guideline)}"
        return record_changes(session, corpus, guideline, description, changes)


def _tidied(note: str) -> str:
    """With the line breaks that a browser's text field would give it."""
    return note.replace("\r\n", "\n").replace("\r", "\n").strip()


def _guideline(changes: Sequence[GuidelineChange], examples: Mapping[int, Example]) -> Guideline:
    """From its standing changes, of which the note's comes first."""
    first = changes[0]
    return Guideline(
        first.guideline_id,
        first.guideline.layer,
        first.guideline.labels,
        first.note or "",
        first.user.name,
        first.written_at,
        [examples[change.pin_id] for change in changes if change.pin_id],
    )

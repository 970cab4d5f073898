"""Reviewers' judgments of types."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ColumnElement, select

from app.corpus.errors import Refused
from app.services.actions import ActionKind, in_force, record_action
from app.services.corpora import OpenCorpus
from app.services.tables import current_tables
from app.store.models import Action, User, Verdict

LONGEST_NOTE = 5000


class Judgment(StrEnum):
    ERROR = "error"
    HARD_CASE = "hard case"
    AMBIGUITY = "ambiguity"


@dataclass(frozen=True)
class GivenVerdict:
    layer: str
    type: str
    value: str | None
    """A `Judgment`, or None for a note alone."""
    note: str
    action_id: int
    user_id: int
    reviewer: str
    given_at: datetime
    revision: int


def verdicts_where(corpus: OpenCorpus, *conditions: ColumnElement[bool]) -> list[GivenVerdict]:
    """Each reviewer's current verdict on each type, oldest first."""
    own = (Verdict.layer, Verdict.type, Verdict.value, Verdict.note)
    of_action = (Verdict.action_id, Action.user_id, Action.revision)
    query = (
        select(*own, *of_action, User.name.label("reviewer"), Action.created_at.label("given_at"))
        .select_from(Verdict)
        .join(Action)
        .join(User)
    )
    with corpus.read() as session:
        rows = session.execute(query.where(in_force(corpus), *conditions).order_by(Verdict.id))
        latest = {(row.layer, row.type, row.user_id): GivenVerdict(**row._asdict()) for row in rows}
    return sorted(latest.values(), key=lambda verdict: verdict.action_id)


def current_verdicts(corpus: OpenCorpus, layer: str) -> dict[str, GivenVerdict]:
    """By type, the verdict that counts."""
    return {verdict.type: verdict for verdict in verdicts_where(corpus, Verdict.layer == layer)}


def record_verdict(
    corpus: OpenCorpus, layer: str, type_text: str, value: Judgment | None, note: str = ""
) -> Action:
    """Saying the same again changes nothing."""
    current_tables(corpus).layer(layer)
    if len(note) > LONGEST_NOTE:
        raise Refused(f"A note has at most {LONGEST_NOTE} characters.")
    with corpus.write() as (session, corpus):
        same_type = (Verdict.layer == layer, Verdict.type == type_text)
        for given in verdicts_where(corpus, *same_type)[-1:]:
            if (given.user_id, given.value, given.note) == (corpus.person.id, value, note):
                return session.get_one(Action, given.action_id)
        description = f"Marked '{type_text}' as {value or 'open'}" + ", with a note" * bool(note)
        action = record_action(session, corpus, ActionKind.VERDICT, description)
        session.add(
            Verdict(action_id=action.id, layer=layer, type=type_text, value=value, note=note)
        )
    return action

"""The record of changes to guidelines: finding those that hold, and adding to it."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from adjudica.corpus.errors import NotFound, Refused
from adjudica.services.actions import ActionKind, in_force, last_own_action, record_action
from adjudica.services.changes.correcting import is_new_label
from adjudica.services.corpora import OpenCorpus
from adjudica.store.models import Action, Guideline, GuidelineChange


def standing_changes(
    session: Session, corpus: OpenCorpus, *conditions: ColumnElement[bool]
) -> Sequence[GuidelineChange]:
    """The latest change in force of each note and of each pin: notes first, then pins by age."""
    latest = (
        select(func.max(GuidelineChange.id))
        .join(Guideline)
        .outerjoin(Action, Action.id == GuidelineChange.action_id)
        .where(Guideline.corpus_id == corpus.id, *conditions)
        .where(in_force(corpus) | GuidelineChange.action_id.is_(None))
        .group_by(GuidelineChange.guideline_id, GuidelineChange.pin_id)
    )
    query = select(GuidelineChange).where(GuidelineChange.id.in_(latest))
    return session.scalars(query.order_by(GuidelineChange.pin_id.nulls_first())).all()


def standing_parts(
    session: Session, corpus: OpenCorpus, guideline: Guideline
) -> dict[int | None, GuidelineChange]:
    """One guideline's standing changes by the pin's id, and that of its note under None."""
    changes = standing_changes(session, corpus, Guideline.id == guideline.id)
    return {change.pin_id: change for change in changes}


def record_changes(
    session: Session,
    corpus: OpenCorpus,
    guideline: Guideline,
    description: str,
    changes: Sequence[GuidelineChange],
) -> Action | None:
    """Store the changes as one action, unless the guideline says all that already.

    In that case the result is None, or, if the person's last action made it so, that action: a
    request that is sent twice gets the same answer twice.
    """
    standing = standing_parts(session, corpus, guideline)
    replaced = [standing.get(change.pin_id, GuidelineChange()) for change in changes]
    pairs = zip(replaced, changes, strict=True)
    if all((old.note, old.example) == (new.note, new.example) for old, new in pairs):
        last = last_own_action(corpus)
        return last if last and all(old.action_id == last.id for old in replaced) else None
    action = record_action(session, corpus, ActionKind.GUIDELINE, description)
    for change in changes:
        change.guideline, change.action_id, change.user_id = guideline, action.id, action.user_id
    session.add_all(changes)
    return action


def guideline_with_id(session: Session, corpus: OpenCorpus, guideline_id: int) -> Guideline:
    guideline = session.get(Guideline, guideline_id) if 0 < guideline_id < 2**31 else None
    if guideline is None or guideline.corpus_id != corpus.id:
        raise NotFound(f"There is no guideline {guideline_id} in this corpus.")
    return guideline


def guideline_on(
    session: Session, corpus: OpenCorpus, layer: str, labels: Sequence[str]
) -> Guideline:
    """The guideline on these labels, in either order. If there is none, an empty one is added."""
    ordered = sorted(set(filter(None, labels)))
    if not 1 <= len(ordered) <= 2:
        raise Refused("A guideline is about one label, or about two.")
    key = {"layer": layer, "label": ordered[0], "other_label": "".join(ordered[1:])}
    guideline = session.scalar(select(Guideline).filter_by(corpus_id=corpus.id, **key))
    if guideline is None:
        for label in ordered:
            if is_new_label(corpus, layer, label):
                raise Refused(f"Layer '{layer}' has never had the label '{label}'.")
        guideline = Guideline(corpus_id=corpus.id, **key)
        session.add(guideline)
        session.flush()
    return guideline


def subject(guideline: Guideline) -> str:
    return " or ".join(guideline.labels)

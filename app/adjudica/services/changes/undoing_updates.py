"""Taking back the last update, and making it again.

An update leaves the edition before it as it was, so this only marks which of the two counts.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from adjudica.corpus.errors import Conflict, Refused
from adjudica.services.actions import ActionKind, Dependent, in_force
from adjudica.services.corpora import OpenCorpus
from adjudica.services.tables import file_outlines
from adjudica.store.blocks import in_batches
from adjudica.store.models import Action, Corpus, Edition, GuidelineChange, Round, UpdateReport


def check_update_toggles(session: Session, corpus: OpenCorpus, updating: Action) -> None:
    """Raise if the update is one that cannot be undone or, if it is undone, cannot be redone."""
    if session.scalar(select(UpdateReport.parts).filter_by(action_id=updating.id)) is None:
        raise Refused(
            "Adjudica 0.1.0 made this update, and did not keep the review as it was before. "
            "It cannot be undone. Update again from the files that you want."
        )
    if updating.undone_by:
        undoing = session.get_one(Action, updating.undone_by)
        actions = select(Action.id).where(Action.corpus_id == corpus.id, Action.id > undoing.id)
        rounds = select(Round.id).filter_by(edition_id=corpus.edition.id, revision=undoing.revision)
        if session.scalar(select(actions.exists() | rounds.exists())):
            raise Conflict("The review has gone on since this update was undone. Update again.")
    elif updating.edition_id != corpus.edition.id:
        raise Dependent.on_later(session, _work_since(session, corpus, updating))


def toggle_update(session: Session, corpus: OpenCorpus, updating: Action, made: Action) -> None:
    """Undo the update, or redo it if it is undone. `made` is that undo or redo.

    `made` stays an action of the edition that is left, so that no key takes it back unasked.
    """
    record = session.get_one(UpdateReport, updating.id)
    parts, reopened = record.parts or [], record.reopened_verdicts or []
    if updating.undone_by:
        _mark(session, parts, undone_by=None, were_undone_by=updating.undone_by)
        _mark(session, reopened, undone_by=updating.id, were_undone_by=None)
    elif work := _work_since(session, corpus, updating):
        raise Dependent.on_later(session, work)
    else:
        _mark(session, parts, undone_by=made.id, were_undone_by=None)
        _mark(session, reopened, undone_by=None, were_undone_by=updating.id)
    session.get_one(Edition, updating.edition_id).undone = not updating.undone_by

    row = session.get_one(Corpus, corpus.id)
    made.revision = row.revision = corpus.revision + 1
    # A file that both editions have stays as it is: someone may have locked it in the meantime.
    leaving = {file.path for file in file_outlines(corpus)}
    entering = _paths_in_present_edition(session, corpus)
    locked = {*(record.other_locks or ())} - leaving | {*corpus.settings.locked} & entering
    row.settings = asdict(replace(corpus.settings, locked=sorted(locked)))
    record.other_locks = corpus.settings.locked


def _work_since(session: Session, corpus: OpenCorpus, updating: Action) -> Sequence[int]:
    """The later actions that name words of the update's files. Verdicts and notes name none."""
    pins = select(GuidelineChange.action_id).where(GuidelineChange.example.is_not(None))
    kinds = (ActionKind.EDIT, ActionKind.DECISION, ActionKind.UPDATE)
    later = select(Action.id).where(in_force(corpus), Action.id > updating.id)
    return session.scalars(later.where(Action.kind.in_(kinds) | Action.id.in_(pins))).all()


def _mark(
    session: Session, actions: Sequence[int], undone_by: int | None, were_undone_by: int | None
) -> None:
    for batch in in_batches(actions):
        chosen = Action.id.in_(batch) & (Action.undone_by == were_undone_by)
        session.execute(update(Action).where(chosen).values(undone_by=undone_by))


def _paths_in_present_edition(session: Session, corpus: OpenCorpus) -> set[str]:
    editions = select(Edition).filter_by(corpus_id=corpus.id, undone=False)
    present = session.scalars(editions.order_by(Edition.first_revision.desc()).limit(1)).one()
    return {file.path for file in file_outlines(replace(corpus, edition=present))}

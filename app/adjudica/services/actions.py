"""The record of who did what, and the committing of change sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, bindparam, insert, select, update
from sqlalchemy.orm import Session

from adjudica.corpus.errors import NotFound
from adjudica.services.corpora import OpenCorpus
from adjudica.store.blocks import StoredBlock
from adjudica.store.models import Action, Block, BlockChange, Corpus


class ActionKind(StrEnum):
    VERDICT = "verdict"
    DECISION = "decision"
    EDIT = "edit"
    GUIDELINE = "guideline"
    UNDO = "undo"
    UPDATE = "update"
    CARRY_OVER = "carry-over"
    """All the corrections that an update made again: too many for `u` to take back."""


UNDOABLE = (ActionKind.VERDICT, ActionKind.DECISION, ActionKind.EDIT, ActionKind.GUIDELINE)


@dataclass(frozen=True)
class Rewrite:
    block: StoredBlock
    text: str
    """The block's new text."""

    def stored(self, revision: int) -> StoredBlock:
        return self.block._replace(text=self.text, revision=revision)


def record_action(
    session: Session,
    corpus: OpenCorpus,
    kind: ActionKind,
    description: str,
    rewrites: Sequence[Rewrite] = (),
) -> Action:
    """Within `corpus.write()`. With rewrites it is a change set, and makes the next revision."""
    action = Action(
        corpus_id=corpus.id,
        edition_id=corpus.edition.id,
        revision=corpus.revision + bool(rewrites),
        user_id=corpus.person.id,
        kind=kind,
        description=description,
    )
    session.add(action)
    session.flush()
    if rewrites:
        changes = [
            {"block": one.block.position, "before": one.block.text, "after": one.text}
            for one in rewrites
        ]
        connection = session.connection()
        connection.execute(insert(BlockChange).values(action_id=action.id), changes)
        connection.execute(
            update(Block)
            .where(Block.edition_id == corpus.edition.id, Block.position == bindparam("block"))
            .values(text=bindparam("after"), revision=action.revision),
            [{"block": change["block"], "after": change["after"]} for change in changes],
        )
        session.get_one(Corpus, corpus.id).revision = action.revision
    return action


def in_force(corpus: OpenCorpus) -> ColumnElement[bool]:
    """Selects this corpus's actions that have not been undone."""
    return (Action.corpus_id == corpus.id) & Action.undone_by.is_(None)


def find_action(session: Session, corpus: OpenCorpus, action_id: int) -> Action:
    action = session.get(Action, action_id) if 0 < action_id < 2**31 else None
    if action is None or action.corpus_id != corpus.id:
        raise NotFound(f"There is no action {action_id} in this corpus.")
    return action


def last_own_action(corpus: OpenCorpus) -> Action | None:
    """What an undo would take back."""
    own = select(Action).where(
        in_force(corpus),
        Action.user_id == corpus.person.id,
        Action.edition_id == corpus.edition.id,
        Action.kind.in_(UNDOABLE),
    )
    with corpus.read() as session:
        return session.scalar(own.order_by(Action.id.desc()).limit(1))

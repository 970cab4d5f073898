"""Taking back any action: a change set, a verdict or a decision."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudica.corpus.errors import Conflict, Forbidden, Refused
from adjudica.services.actions import (
    UNDOABLE,
    ActionKind,
    Rewrite,
    find_action,
    in_force,
    record_action,
)
from adjudica.services.changes.merging import Clash, check_merges, merge
from adjudica.services.changes.planning import check_unlocked
from adjudica.services.corpora import OpenCorpus, Role
from adjudica.services.tables import file_outlines
from adjudica.store.blocks import MOST_VARIABLES, blocks_at
from adjudica.store.models import Action, BlockChange

CHANGE_SETS = (ActionKind.EDIT, ActionKind.CARRY_OVER)


def undo(corpus: OpenCorpus, action_id: int) -> Action:
    """All of it, or, where later work depends on it, nothing."""
    with corpus.write() as (session, corpus):
        action = find_action(session, corpus, action_id)
        check_undoable(corpus, action)
        rewrites = _reversal(session, corpus, action)
        description = f"Undid: {action.description}"
        undoing = record_action(session, corpus, ActionKind.UNDO, description, rewrites)
        action.undone_by = undoing.id
    return undoing


def check_undoable(corpus: OpenCorpus, action: Action) -> None:
    own_judgment = action.user_id == corpus.person.id and action.kind not in CHANGE_SETS
    if corpus.role < Role.ADJUDICATOR and not own_judgment:
        raise Forbidden("Only an adjudicator can undo edits, or what others did.")
    if action.kind not in (*UNDOABLE, *CHANGE_SETS):
        raise Refused(f"An {action.kind} cannot be undone.")
    if action.undone_by:
        raise Conflict("This has been undone already.")
    if action.kind in CHANGE_SETS and action.edition_id != corpus.edition.id:
        raise Conflict("The corpus has been updated since. Undo the carried-over change instead.")


def _reversal(session: Session, corpus: OpenCorpus, action: Action) -> list[Rewrite]:
    query = select(BlockChange.block, BlockChange.before, BlockChange.after)
    changes = session.execute(
        query.filter_by(action_id=action.id).order_by(BlockChange.block)
    ).all()
    blocks = blocks_at(session, corpus.edition.id, [change.block for change in changes])
    files = file_outlines(corpus)
    for file in {block.file for block in blocks}:
        check_unlocked(corpus, files[file].path)
    pairs = list(zip(blocks, changes, strict=True))
    changed_since = [(block, change) for block, change in pairs if block.text != change.after]
    try:
        merged = {
            block: (change.before, change.after, merge(change.after, change.before, block.text))
            for block, change in changed_since
        }
        if merged:
            check_merges(corpus, list(merged), list(merged.values()))
    except Clash:
        positions = [block.position for block, _ in changed_since]
        raise _conflict(session, corpus, action, positions) from None
    return [
        Rewrite(block, change.before if block.text == change.after else merged[block][2])
        for block, change in pairs
    ]


def _conflict(
    session: Session, corpus: OpenCorpus, action: Action, blocks: Sequence[int]
) -> Conflict:
    touching = select(BlockChange.action_id).where(BlockChange.block.in_(blocks[:MOST_VARIABLES]))
    later = select(Action).where(
        in_force(corpus),
        Action.id > action.id,
        Action.kind == ActionKind.EDIT,
        Action.id.in_(touching),
    )
    named = "; ".join(
        f"#{one.id} by {one.user.name} ({one.description})"
        for one in session.scalars(later.order_by(Action.id.desc()).limit(3))
    )
    return Conflict(f"Later work depends on this, so nothing was undone. Undo that first: {named}.")

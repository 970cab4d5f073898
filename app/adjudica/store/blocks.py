"""Queries on the text of an edition."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from adjudica.store.models import Action, Block, BlockChange

MOST_VARIABLES = 10_000
"""In one statement; well under what SQLite and PostgreSQL take."""

Item = TypeVar("Item")


class StoredBlock(NamedTuple):
    position: int
    id: int
    file: int
    revision: int
    text: str


def in_batches(items: Sequence[Item], size: int = MOST_VARIABLES) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def blocks_where(
    session: Session, edition_id: int, *conditions: ColumnElement[bool]
) -> list[StoredBlock]:
    query = select(Block.position, Block.id, Block.file, Block.revision, Block.text)
    rows = session.connection().execute(query.where(Block.edition_id == edition_id, *conditions))
    # Sorting here leaves the database free to choose the index on revisions.
    return sorted(map(StoredBlock._make, rows))


def blocks_at(session: Session, edition_id: int, positions: Sequence[int]) -> list[StoredBlock]:
    return [
        block
        for batch in in_batches(sorted(set(positions)))
        for block in blocks_where(session, edition_id, Block.position.in_(batch))
    ]


def texts_at_revision(session: Session, edition_id: int, revision: int) -> dict[int, str]:
    """By position, the text that each block changed since then had at that revision."""
    first_changes = (
        select(BlockChange.block, func.min(BlockChange.action_id).label("action_id"))
        .join(Action)
        .where(Action.edition_id == edition_id, Action.revision > revision)
        .group_by(BlockChange.block)
        .subquery()
    )
    query = select(BlockChange.block, BlockChange.before).join(
        first_changes,
        (BlockChange.action_id == first_changes.c.action_id)
        & (BlockChange.block == first_changes.c.block),
    )
    return {row.block: row.before for row in session.execute(query)}

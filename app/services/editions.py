"""Writing an edition out of sight, publishing it, and sweeping away the unwanted ones."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from app.corpus.progress import Progress
from app.formats.files import CorpusFile
from app.services.workspace import Workspace
from app.store.blocks import in_batches
from app.store.models import Block, Corpus, Edition, File, Round, now

BLOCKS_IN_A_BATCH = 2000
PAUSE_SECONDS = 0.005
"""Between batches, so that other writers get their turn."""
ABANDONED_AFTER = timedelta(minutes=30)


@contextmanager
def hidden_edition(workspace: Workspace) -> Iterator[Edition]:
    """An empty edition, which is discarded if the block fails."""
    edition = Edition()
    with workspace.database.write() as session:
        session.add(edition)
    try:
        yield edition
    except BaseException:
        with suppress(DBAPIError):  # with the disk full, it is left for the next sweep
            discard(workspace, edition)
        raise


def write_files(
    workspace: Workspace,
    edition: Edition,
    files: Sequence[CorpusFile],
    progress: Progress,
    ids: Sequence[int] | None = None,
) -> None:
    """`ids` are the blocks' permanent ids, where they are not their positions."""
    columns = ("path", "format", "dialect", "encoding", "packed")
    outlines = [
        {"position": position} | {column: getattr(file, column) for column in columns}
        for position, file in enumerate(files)
    ]
    with workspace.database.write() as session:
        session.connection().execute(insert(File).values(edition_id=edition.id), outlines)
    texts = [(number, text) for number, file in enumerate(files) for text in file.blocks]
    ids = range(len(texts)) if ids is None else ids
    for batch in in_batches(range(len(texts)), BLOCKS_IN_A_BATCH):
        rows = [
            {"position": at, "id": ids[at], "file": texts[at][0], "text": texts[at][1]}
            for at in batch
        ]
        with workspace.database.write() as session:
            statement = insert(Block).values(edition_id=edition.id, revision=0)
            session.connection().execute(statement, rows)
            session.execute(update(Edition).filter_by(id=edition.id).values(touched_at=now()))
        progress(batch[-1] / len(texts))
        time.sleep(PAUSE_SECONDS)


def publish(session: Session, edition: Edition, corpus: Corpus, words: int) -> None:
    """Make it the corpus's latest edition, from the corpus's present revision on."""
    row = session.get_one(Edition, edition.id)
    row.corpus_id, row.first_revision, row.words = corpus.id, corpus.revision, words
    session.add(Round(edition_id=edition.id, revision=corpus.revision))


def discard(workspace: Workspace, edition: Edition) -> None:
    """Delete a hidden edition, in short transactions."""
    own = Block.edition_id == edition.id
    with workspace.database.read() as session:
        if session.scalar(select(Edition.corpus_id).filter_by(id=edition.id)) is not None:
            return  # its publishing did commit, though the answer was lost
        last = session.scalar(select(func.max(Block.position)).where(own)) or 0
    for start in reversed(range(0, last + 1, BLOCKS_IN_A_BATCH)):
        with workspace.database.write() as session:
            session.connection().execute(delete(Block).where(own, Block.position >= start))
        time.sleep(PAUSE_SECONDS)
    with workspace.database.write() as session:
        session.execute(delete(Edition).filter_by(id=edition.id))
    shutil.rmtree(workspace.edition_folder(edition.uuid), ignore_errors=True)


def sweep(workspace: Workspace) -> None:
    """Delete what an interrupted import or deletion left behind."""
    abandoned = Edition.corpus_id.is_(None) & (Edition.touched_at < now() - ABANDONED_AFTER)
    with workspace.database.read() as session:
        editions = session.scalars(select(Edition).where(abandoned)).all()
    for edition in editions:
        discard(workspace, edition)

"""What a training leaves on disk for a corpus that was deleted while it ran."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from adjudica.corpus.tables import Tables
from adjudica.services.corpora import OpenCorpus
from adjudica.services.suspects.encoder import delete_vectors
from adjudica.store.models import Edition


@contextmanager
def leaving_nothing_if_deleted(corpus: OpenCorpus, tables: Tables) -> Iterator[None]:
    """Checks afterwards, since any process may delete the corpus just before a file is written."""
    try:
        yield
    finally:
        with corpus.read() as session:
            owner = session.scalar(select(Edition.corpus_id).filter_by(uuid=corpus.edition.uuid))
        if owner is None:
            shutil.rmtree(corpus.workspace.edition_folder(corpus.edition.uuid), ignore_errors=True)
            delete_vectors(tables)

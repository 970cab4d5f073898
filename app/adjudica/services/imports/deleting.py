"""Deleting a corpus for good."""

from sqlalchemy import delete, select

from adjudica.services.corpora import OpenCorpus
from adjudica.services.imports.editions import discard
from adjudica.store.models import Corpus, Edition


def delete_corpus(corpus: OpenCorpus) -> None:
    with corpus.write() as (session, _):
        editions = session.scalars(select(Edition).filter_by(corpus_id=corpus.id)).all()
        session.execute(delete(Corpus).filter_by(id=corpus.id))
    for edition in editions:
        discard(corpus.workspace, edition)

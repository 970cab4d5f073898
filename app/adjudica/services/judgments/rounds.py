"""Rounds: fixed revisions and countings, on which rankings can be measured."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import select

from adjudica.corpus.tables import Tables
from adjudica.detection.counting import Counting, counting_of
from adjudica.services.corpora import OpenCorpus
from adjudica.services.tables import tables_at
from adjudica.store import models


@dataclass(frozen=True)
class Round:
    number: int
    """From 1, among the rounds of its layer."""
    edition: models.Edition
    revision: int
    counting: Counting | None
    """None in the round that an import starts, which serves for any counting."""
    started_at: datetime

    def corpus(self, corpus: OpenCorpus) -> OpenCorpus:
        """The corpus in this round's edition."""
        return replace(corpus, edition=self.edition)

    def tables(self, corpus: OpenCorpus) -> Tables:
        return tables_at(self.corpus(corpus), self.revision)


def rounds_of(corpus: OpenCorpus, layer: str) -> list[Round]:
    query = select(models.Round, models.Edition).join(models.Edition)
    query = query.filter_by(corpus_id=corpus.id, undone=False)
    query = query.where(models.Round.layer.is_(None) | (models.Round.layer == layer))
    with corpus.read() as session:
        rows = session.execute(query.order_by(models.Round.id))
        return [
            Round(number, edition, row.revision, _counting(row.counting), row.created_at)
            for number, (row, edition) in enumerate(rows, 1)
        ]


def start_round(corpus: OpenCorpus, layer: str, counting: Counting) -> Round:
    """At the present revision. If there is just such a round already, it is that one."""
    with corpus.write() as (session, corpus):
        for known in rounds_of(corpus, layer):
            if (known.revision, known.counting) == (corpus.revision, counting):
                return known
        session.add(
            models.Round(
                edition_id=corpus.edition.id,
                revision=corpus.revision,
                layer=layer,
                counting=asdict(counting),
            )
        )
    return rounds_of(corpus, layer)[-1]


def _counting(stored: dict[str, Any] | None) -> Counting | None:
    if stored is None:
        return None
    others = {name: value for name, value in stored.items() if name != "type"}
    return counting_of(stored["type"], **others)

"""More like this: the suspects that probably need the same correction as one just made."""

from dataclasses import dataclass

import polars as pl

from adjudica.corpus.occurrences import identify
from adjudica.detection.suspects.options import moves, option
from adjudica.editing.proposals import Proposal
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import last_single_relabel
from adjudica.services.suspects.lessons import Learnt, learnt
from adjudica.services.suspects.proposing import proposals_for
from adjudica.services.suspects.standing import still_standing
from adjudica.services.tables import current_tables
from adjudica.store.models import Decision

MOST_ALIKE = 500
LEAST_ODDS, MOST_ODDS_APART = -2.0, 1.0
"""To be alike, a suspect must be likely now, and nearly as doubtful as the corrected one was."""


@dataclass(frozen=True)
class Alike:
    layer: str
    id: str
    """The occurrence that was corrected."""
    words: str
    label: str
    new_label: str
    ids: list[str]


def alike(corpus: OpenCorpus, layers: dict[str, Learnt]) -> Alike | None:
    """After this person's latest action, if that was a relabel on one of these layers."""
    last = last_single_relabel(corpus)
    if last is None or last.layer not in layers:
        return None
    tables, known = current_tables(corpus), layers[last.layer]
    rows = still_standing(tables, known, _rows_like(known, last))
    if rows.is_empty():
        return None
    ids = [str(one) for one in identify(tables, tables.layer(last.layer), rows)]
    return Alike(last.layer, last.occurrence, last.words, last.label, str(last.new_label), ids)


def proposals_alike(corpus: OpenCorpus) -> list[Proposal]:
    """The whole repair that gives each of them that label."""
    last = last_single_relabel(corpus)
    known = last and learnt(corpus, last.layer)
    if not last or not known:
        return []
    same = pl.concat_list(option(new_label=pl.lit(last.new_label)))
    rows, tables = _rows_like(known, last).with_columns(options=same), known.model.tables
    return [own[0] for own in proposals_for(tables, tables.layer(last.layer), rows) if own]


def _rows_like(known: Learnt, last: Decision) -> pl.DataFrame:
    """The undecided ones with the same words, label, tags and role, doubted for the same reason."""
    suspects, standings = known.model.suspects, known.standings
    for corrected in standings.judgments.filter("wrong", id=last.id)["row"]:
        prior = standings.model.prior
        words, roles = prior.similarity["word"], prior.similarity["tags and role"]
        is_likely = standings.odds > LEAST_ODDS
        same = standings.rows[(words[standings.rows] == words[corrected]) & is_likely]
        as_doubtful = prior.odds[same] > prior.odds[corrected] - MOST_ODDS_APART
        rows: pl.DataFrame = suspects[
            same[as_doubtful & (roles[same] == roles[corrected])][:MOST_ALIKE]
        ]
        suggestions = [last.new_label, suspects["suggestion"][corrected]]
        return rows.filter(
            pl.col("label") == last.label,
            pl.col("suggestion").is_in(suggestions),
            ~moves(pl.col("options").list.first()),
        )
    return suspects.clear()

"""The queue of suspects, on one layer or several, in the light of all decisions so far."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.detection.suspects.filtering import SuspectFilter
from adjudica.detection.suspects.ordering import SuspectOrder
from adjudica.editing.offers import Offer
from adjudica.editing.proposals import Proposal
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.judgments.decisions import Choice, latest_in_queue
from adjudica.services.judgments.offers import offers_for
from adjudica.services.runtime.jobs import Pending
from adjudica.services.suspects.alike import Alike, alike
from adjudica.services.suspects.lessons import Learnt, learnt, with_learnt_options
from adjudica.services.suspects.models import is_trained
from adjudica.services.suspects.proposing import remembered_proposals
from adjudica.services.suspects.standing import still_standing
from adjudica.services.suspects.twins import twins_of
from adjudica.services.tables import current_tables

RECENT_DECISIONS = 50
MOST_LOOKS = 10
"""Where suspects drop out, the queue looks twice as far down, so many times at the most."""
LOOK_AHEAD = 15
FEW_OF_A_SENTENCE = 3
"""Repairs of one sentence are tried one after another, so a page lists only its first few."""
SECOND_BEST = "What the corpus suggests first cannot be written here."
UNFILTERED = SuspectFilter()


@dataclass(frozen=True)
class Suspect:
    layer: str
    line: Line
    score: float
    reason: str
    exploring: bool
    """Chosen for what its decision would teach, not for its score."""
    twin: Line | None
    """The closest occurrence that is labelled as suggested."""
    repairs: list[Offer]
    """One to three that can be made, the best first."""


@dataclass(frozen=True)
class HitRate:
    """Of the latest decisions that were made in the queue."""

    decisions: int
    errors: int


@dataclass(frozen=True)
class SuspectQueue:
    suspects: list[Suspect]
    """In the order in which to decide them."""
    recent: HitRate
    alike: Alike | None
    edits_since_training: int
    waiting: list[str]
    """The layers whose suspects are still being found."""


def suspect_queue(
    corpus: OpenCorpus, layers: Sequence[str], limit: int, chosen: SuspectFilter = UNFILTERED
) -> SuspectQueue:
    """It lists a word once. Raises `Pending` only while none of the layers is ready."""
    ready, waiting = _ready(corpus, layers)
    choices = latest_in_queue(corpus, layers, RECENT_DECISIONS)
    revision = current_tables(corpus).revision
    return SuspectQueue(
        _best(corpus, ready, chosen, limit),
        HitRate(len(choices), sum(choice != Choice.KEEP for choice in choices)),
        alike(corpus, ready),
        max((revision - known.model.tables.revision for known in ready.values()), default=0),
        waiting,
    )


def served(corpus: OpenCorpus, layer: str) -> list[str]:
    """The ids that the API last listed for this person. A decision on one is the queue's."""
    return corpus.workspace.cache.get(corpus.key("served", layer, corpus.person.id), list)


def _ready(corpus: OpenCorpus, layers: Sequence[str]) -> tuple[dict[str, Learnt], list[str]]:
    """Layers are trained one after another, and only while someone asks for them."""
    found = {name: learnt(corpus, name) for name in layers if is_trained(corpus, name)}
    untrained = [name for name in layers if name not in found]
    while untrained:
        hurried = any(found.values()) and corpus.timeout is not None
        try:
            found[untrained[0]] = learnt(
                replace(corpus, timeout=0) if hurried else corpus, untrained[0]
            )
        except Pending:
            if not hurried:
                raise
            break
        del untrained[0]
    return {name: known for name, known in found.items() if known}, untrained


def _best(
    corpus: OpenCorpus, layers: Mapping[str, Learnt], chosen: SuspectFilter, limit: int
) -> list[Suspect]:
    orders = {name: _filtered(known, chosen) for name, known in layers.items()}
    suspects: list[Suspect] = []
    listed: set[Hashable] = set()
    most, of_sentence = max(FEW_OF_A_SENTENCE, limit // 10), Counter[int]()
    for look in range(MOST_LOOKS if orders else 0):
        picks = _merged(orders, (limit - len(suspects) + 1) * 2**look)
        for (name,), own in picks.partition_by("layer", as_dict=True).items():
            orders[name] = orders[name].without(own["row"].to_numpy())
        sentences = [_sentence_of(layers[name], row) for name, row in picks["layer", "row"].rows()]
        tried = picks.filter(pl.Series(_has_room(sentences, of_sentence, most), dtype=pl.Boolean))
        if not chosen and any(
            _is_new(layers[name], row) for name, row in tried["layer", "row"].rows()
        ):
            # Trying many repairs costs little more than one, and spares the next clicks.
            ahead = _merged(orders, LOOK_AHEAD).with_columns(pl.col("turn") + picks.height)
            tried = pl.concat([tried, ahead])
        for turn, suspect in sorted(dict(_suspects(corpus, layers, tried, picks.height)).items()):
            word, *repaired = _words_of(suspect)
            place = suspect.layer, picks["place"][turn] or word
            if word not in listed and place not in listed:
                suspects.append(suspect)
                listed.update([word, place, *repaired])
                of_sentence[sentences[turn]] += 1
        if len(suspects) >= limit or picks.is_empty():
            break
    return suspects[:limit]


def _is_new(known: Learnt, row: int) -> bool:
    return row not in known.model.proposals


def _sentence_of(known: Learnt, row: int) -> int:
    return int(known.model.tables.tokens["sentence"][known.model.suspects["token"][row]])


def _has_room(sentences: Sequence[int], listed: Counter[int], most: int) -> list[bool]:
    """For each, whether fewer than `most` of its sentence are listed or come before it."""
    counts, found = listed.copy(), []
    for sentence in sentences:
        found.append(counts[sentence] < most)
        counts[sentence] += 1
    return found


def _filtered(known: Learnt, chosen: SuspectFilter) -> SuspectOrder:
    if not chosen:
        return known.standings
    tables = known.model.tables
    passes = chosen.passes(tables, tables.layer(known.layer), known.model.suspects)
    return known.standings.without(np.flatnonzero(~passes.to_numpy()).astype(np.int32))


def _merged(orders: Mapping[str, SuspectOrder], count: int) -> pl.DataFrame:
    """The next rows of all layers, by score. One that explores keeps its place in its layer."""
    score = pl.when(~pl.col("exploring")).then("score")
    picks = pl.concat(
        order.next(count).with_columns(layer=pl.lit(name), by=score.forward_fill().backward_fill())
        for name, order in orders.items()
    )
    picks = picks.sort("by", descending=True, nulls_last=True, maintain_order=True)
    return picks.head(count).drop("by").with_row_index("turn")


def _suspects(
    corpus: OpenCorpus, layers: Mapping[str, Learnt], picks: pl.DataFrame, turns: int
) -> Iterator[tuple[int, Suspect]]:
    """Each with its `turn`. Those that are overtaken, or have no repair left, are left out.

    The repairs of picks beyond so many `turns` are only tried, to be remembered.
    """
    tables, rows = current_tables(corpus), {}
    proposals: dict[int, list[Proposal]] = {}
    for (name,), own in picks.partition_by("layer", as_dict=True).items():
        known = layers[name]
        picked = with_learnt_options(known, known.model.suspects[own["row"]].with_columns(own))
        standing = still_standing(tables, known, picked)
        made = dict(
            zip(picked["turn"], remembered_proposals(known.model, name, picked), strict=True)
        )
        proposals |= {turn: made[turn] for turn in standing["turn"]}
        if not (shown := picked.filter(pl.col("turn") < turns)).is_empty():
            rows[name] = shown, standing.filter(pl.col("turn") < turns)
    offers = iter(offers_for(corpus, [one for own in proposals.values() for one in own]))
    repairs = {turn: [next(offers) for _ in own] for turn, own in proposals.items()}
    for name, (picked, standing) in rows.items():
        known, columns = layers[name], tables.occurrences[name].columns
        twins = still_standing(tables, known, twins_of(known.model, name, picked))
        both = pl.concat([standing[columns], twins[columns]])
        lines = concordance(corpus, tables, tables.layer(name), both)
        twin_of = dict(zip(twins["twin_of"], lines[standing.height :], strict=True))
        told = standing["turn", "row", "score", "reason", "exploring"].iter_rows()
        for line, (turn, row, score, reason, exploring) in zip(lines, told, strict=False):
            if possible := list(filter(None, repairs[turn])):
                reason, twin = (
                    (reason, twin_of.get(row)) if repairs[turn][0] else (SECOND_BEST, None)
                )
                yield turn, Suspect(name, line, score, reason, exploring, twin, possible)


def _words_of(suspect: Suspect) -> list[tuple[int, int]]:
    """As blocks and places: the word that a suspect is listed under, and those that it repairs."""
    ids = [suspect.line.id]
    ids += [one.new_id or one.id for part in suspect.repairs[0].parts for one in part.changes]
    return [(one.block, one.places[0]) for one in map(OccurrenceId.parse, ids)]

"""Trying proposed repairs, each alone, so that only those that can be made are offered."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.tables import Tables
from adjudica.editing.describing import side_effects
from adjudica.editing.differences import Difference
from adjudica.editing.draft import Draft
from adjudica.editing.proposals import Proposal, checksums


@dataclass(frozen=True)
class Part:
    id: str
    """Its name in a request's `leave`: its layer, with its occurrence where that is needed."""
    optional: bool
    changes: list[Difference]


@dataclass(frozen=True)
class Offer:
    """A repair with all that it would change."""

    id: str
    """Another whenever the repair or its effects are."""
    parts: list[Part]
    """The main one first."""
    side_effects: list[Difference]

    @property
    def main(self) -> Difference:
        return self.parts[0].changes[0]


def try_each(draft: Draft, proposals: Sequence[Proposal]) -> dict[Proposal, Offer]:
    """The offers of those that could be made now. The draft stays as it is.

    Repairs of different sentences are tried together, which costs little more than trying one.
    """
    sentence_of = _sentence_finder(draft.tables)
    offers = {}
    for turn in _turns(proposals, sentence_of):
        trial = draft.branch()
        refused = trial.apply_what_fits([one.repair() for one in dict.fromkeys(turn.values())])
        found = defaultdict(list)
        for difference in trial.report():
            occurrence = OccurrenceId.parse(difference.id)
            owners = [turn[at]] if (at := sentence_of(occurrence)) in turn else []
            # A relation can reach into another sentence of the block.
            for owner in owners or {one for at, one in turn.items() if at[0] == occurrence.block}:
                found[owner].append(difference)
        for proposal, differences in found.items():
            if proposal.repair() not in refused and (offer := _offer(trial, proposal, differences)):
                offers[proposal] = offer
    return offers


_Sentence = tuple[int, Hashable]
"""A block's id, and which of its sentences."""


def _sentence_finder(tables: Tables) -> Callable[[OccurrenceId], _Sentence]:
    firsts = tables.tokens.unique("sentence", keep="first", maintain_order=True)
    starts = defaultdict(list)
    for block, place in zip(
        tables.blocks["id"].gather(firsts["block"]), firsts["place"], strict=True
    ):
        starts[block].append(place)
    return lambda one: (one.block, bisect_right(starts[one.block], one.places[0]))


def _turns(
    proposals: Sequence[Proposal], sentence_of: Callable[[OccurrenceId], _Sentence]
) -> Iterator[dict[_Sentence, Proposal]]:
    """Groups in which no two proposals share a sentence."""
    turns: list[dict[_Sentence, Proposal]] = []
    for proposal in proposals:
        own = dict.fromkeys((sentence_of(one.occurrence) for one in proposal.repair()), proposal)
        turn = next((one for one in turns if one.keys().isdisjoint(own)), None)
        if turn is None:
            turns.append(own)
        else:
            turn |= own
    return iter(turns)


def _offer(trial: Draft, proposal: Proposal, differences: Sequence[Difference]) -> Offer | None:
    """None if the main correction comes to nothing."""
    asked = defaultdict(list)
    for one in differences:
        if not one.side_effect:
            asked[one.layer, one.id].append(one)
    parts: dict[str, Part] = {}
    for correction, (name, *_), optional in proposal.corrections:
        if changes := asked.pop((correction.layer, str(correction.occurrence)), None):
            parts.setdefault(name, Part(name, optional, [])).changes.extend(changes)
        elif not parts:
            return None
    # An addition may be reported as another span's move onto these words.
    next(iter(parts.values())).changes.extend(one for own in asked.values() for one in own)
    effects = side_effects(trial.tables, differences)
    return Offer(
        replace(proposal, side_effects=checksums(effects)).id, list(parts.values()), effects
    )

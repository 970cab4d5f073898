"""The decisions that an update must carry over, with those on one occurrence chained together."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import ColumnElement, select

from adjudica.corpus.annotations import Key, look_up
from adjudica.corpus.layers import NIL
from adjudica.corpus.repairs import Correction
from adjudica.corpus.tables import Tables
from adjudica.editing.differences import Difference
from adjudica.services.actions import ActionKind, in_force
from adjudica.services.changes.stored import correction_of, stored_differences
from adjudica.services.changes.undo import CHANGE_SETS
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import (
    IS_ORIGIN,
    Choice,
    Origin,
    decisions_in_force,
    still_stands,
)
from adjudica.services.updates.report import Fate
from adjudica.store.models import Action, BlockChange, Decision, User

Result = tuple[Fate, str]
"""With the reason, where it is not plain."""


@dataclass(eq=False)
class Link:
    """One decision of a chain."""

    decision: Decision
    correction: Correction
    """With the label as it was written, and in a tree the heads before and afterwards."""
    reviewer: str
    origin: int
    """The action in which they made it."""
    repair: Hashable
    """The same for corrections that are made whole or not at all."""
    batch: Hashable
    """The same for repairs that were made at once, and so name occurrences of the same text."""
    stands: bool
    """Whether no later decision on its occurrence has replaced it."""


@dataclass(eq=False)
class Chain:
    """A keep, a flag, or successive corrections of one occurrence, which count as one."""

    is_correction: bool
    """False too for a correction that an earlier update found in the files."""
    links: list[Link] = field(default_factory=list)
    result: Result = (Fate.APPLIES, "")

    @property
    def first(self) -> Correction:
        return self.links[0].correction

    @property
    def last(self) -> Correction:
        return self.links[-1].correction

    @property
    def decision(self) -> Decision:
        return self.links[-1].decision

    @property
    def key(self) -> Key:
        """The occurrence as it is now."""
        return key_after(self.last)

    @property
    def keys(self) -> set[Key]:
        """It has several if it was resized."""
        return {self.key, *(link.correction.key for link in self.links)}

    @property
    def is_reattached(self) -> bool:
        return self.last.head not in (None, self.first.expected_head)

    @property
    def is_resized(self) -> bool:
        return self.key[1].places != self.first.occurrence.places and self.last.label != NIL

    @property
    def cancels_out(self) -> bool:
        is_relabelled = self.last.label != self.first.expected_label
        return not (is_relabelled or self.is_reattached or self.is_resized)


def key_after(correction: Correction) -> Key:
    if correction.places is None:
        return correction.key
    return correction.layer, replace(correction.occurrence, places=correction.places, slot=0)


def differences_in_force(
    corpus: OpenCorpus, condition: ColumnElement[bool]
) -> dict[tuple[int, int], list[Difference]]:
    """By change set and block, what the review has done to the present files."""
    return stored_differences(corpus, in_force(corpus), Action.kind.in_(CHANGE_SETS), condition)


def chains_of(corpus: OpenCorpus, imported: Tables) -> list[Chain]:
    """In the order of their last decisions."""
    links, corrections = _links(corpus)
    _group_old_rows(link for link in links if link in corrections)
    heads = {
        key: annotation.head
        for key, annotation in look_up(imported, {link.correction.key for link in links}).items()
    }
    chains: list[Chain] = []
    open_chains: dict[Key, Chain] = {}
    for link in links:
        one = link.correction
        if link not in corrections:
            chains.append(Chain(False, [link]))
            continue
        chain = open_chains.pop(one.key, None)
        if chain is None or chain.last.label != one.expected_label:
            chains.append(chain := Chain(True))
        elif one.head is None and one.label != NIL:
            one = replace(one, head=chain.last.head)
        link.correction = replace(one, expected_head=heads.get(one.key))
        if one.head is not None:
            heads[one.key] = one.head
        chain.links.append(link)
        open_chains[chain.key] = chain
    return sorted(chains, key=lambda chain: chain.decision.id)


def _links(corpus: OpenCorpus) -> tuple[list[Link], set[Link]]:
    """All of them, oldest first, and those that changed the present files."""
    # Release 0.1.0 stored no differences, and wrote labels as they were typed.
    stored = differences_in_force(corpus, BlockChange.differences.is_not(None))
    written = {
        (action, one.layer, one.id, one.new_id, one.label): one.new_label
        for (action, _), differences in stored.items()
        for one in differences
        if one.new_label != NIL
    }
    edits_these_files = Action.kind.in_(CHANGE_SETS) & (Action.edition_id == corpus.edition.id)
    query = select(
        Decision, edits_these_files, Origin.id, Origin.kind, User.name, still_stands(corpus)
    )
    query = query.join_from(Decision, Action).join(Origin, IS_ORIGIN).join(Origin.user)
    with corpus.read() as session:
        rows = session.execute(query.where(decisions_in_force(corpus)).order_by(Decision.id)).all()
    links, corrections = [], set()
    for decision, is_edit, origin, kind, reviewer, stands in rows:
        one = correction_of(decision)
        if decision.copied_to is None:  # a copy has the written label already
            ids = decision.occurrence, decision.new_occurrence
            asked = decision.action_id, decision.layer, *ids, decision.label
            one = replace(one, label=written.get(asked, one.label))
        repair = decision if decision.repair is None else (origin, decision.repair)
        # Release 0.1.0 did not note which of the corrections that it carried over were made at once
        batch = repair if kind == ActionKind.CARRY_OVER else origin
        links.append(link := Link(decision, one, reviewer, origin, repair, batch, stands))
        if is_edit and decision.choice == Choice.RELABEL:
            corrections.add(link)
    return links, corrections


def _group_old_rows(links: Iterable[Link]) -> None:
    """Release 0.1.0 stored no repairs. Two kinds can be told from the rows that follow each other.

    Several words were reattached together, and a resize was a removal and what replaced it.
    """
    repair: list[Link] = []
    for link in links:
        if link.decision.repair is None and repair and _continues(repair, link):
            link.repair, link.batch = repair[0].repair, repair[0].batch
            repair.append(link)
        else:
            repair = [link]


def _continues(repair: Sequence[Link], link: Link) -> bool:
    first, one = repair[0].correction, link.correction
    if (link.origin, one.occurrence.block) != (repair[0].origin, first.occurrence.block):
        return False
    reattaches = first.head is not None and one.head is not None
    replaces = first.label == NIL and (one.label != NIL or one.layer != first.layer)
    return (reattaches or replaces) and all(one.key != own.correction.key for own in repair)

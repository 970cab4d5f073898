"""Working out what becomes of each correction, keep and flag in a new edition."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select

from adjudica.corpus.annotations import Key, files_and_lines, look_up
from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.corpus.tables import Tables
from adjudica.editing.draft import Draft
from adjudica.services.actions import in_force
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import Choice
from adjudica.services.tables import current_tables
from adjudica.services.updates.moves import Moves
from adjudica.services.updates.replaying import Replay, Result, replay
from adjudica.services.updates.report import Fate, Outcome, Place
from adjudica.store.models import Action, Decision, User


@dataclass(eq=False)
class Chain:
    """A keep, a flag, or successive corrections of one occurrence, which count as one."""

    decisions: list[Decision]
    reviewer: str
    is_correction: bool
    """False for one that an earlier update found fixed: the files have had it since."""
    result: Result = (Fate.APPLIES, "")
    moved: OccurrenceId | None = None

    @cached_property
    def key(self) -> Key:
        return self.last.layer, OccurrenceId.parse(self.last.occurrence)

    @property
    def last(self) -> Decision:
        return self.decisions[-1]

    @property
    def new_head(self) -> int | None:
        """None unless the word ends up under another head than it had."""
        moves = [one for one in self.decisions if one.new_head is not None]
        return moves[-1].new_head if moves and moves[-1].new_head != moves[0].head else None

    @property
    def wanted(self) -> str | None:
        """The label that its reviewer takes to be right."""
        return self.last.label if self.last.choice == Choice.KEEP else self.last.new_label


@dataclass(frozen=True)
class Carried:
    corrections: list[Chain]
    marks: list[Chain]
    """Of the other chains, those that are the latest on their occurrence."""
    superseded: set[Chain]


def carry(corpus: OpenCorpus, moves: Moves, draft: Draft, fixed: Collection[int]) -> Carried:
    """The draft gets the corrections that still apply, in the blocks that are not intact.

    `fixed` are the ids of the intact blocks that came with their corrections.
    """
    chains, lost = _chains(corpus), lost_layers(corpus, draft.tables)
    for chain in chains:
        layer, occurrence = chain.key
        if layer in lost:
            chain.result = Fate.ORPHANED, f"The new files have no layer '{layer}'."
        elif moved := moves.occurrence(occurrence):
            chain.moved = moved
        else:
            chain.result = Fate.ORPHANED, "Its words were changed or removed."
    latest = {chain.key: chain for chain in chains}
    overtaken = _overtaken(current_tables(corpus), chains)
    corrections = [one for one in chains if one.is_correction and one not in overtaken]
    marks = [one for one in latest.values() if not one.is_correction and one not in overtaken]
    superseded = set(chains) - {*corrections, *marks}
    for chain in corrections:
        if chain.moved and chain.key[1].block in fixed:
            chain.result = Fate.FIXED, ""

    def unsettled(chains: list[Chain]) -> list[Chain]:
        return [one for one in chains if one.moved and one.key[1].block not in moves.intact]

    _correct_again(unsettled(corrections), moves, draft)
    _check_marks(unsettled(marks), draft.tables)
    return Carried(corrections, marks, superseded)


def lost_layers(corpus: OpenCorpus, new: Tables) -> set[str]:
    occurrences = current_tables(corpus).occurrences
    return {name for name, rows in occurrences.items() if rows.height and name not in new.layers}


def outcomes(corpus: OpenCorpus, chains: Sequence[Chain], tables: Tables) -> list[Outcome]:
    """`tables` are those of the new edition."""
    before = _places(current_tables(corpus), [chain.key for chain in chains])
    after = _places(tables, [(one.key[0], one.moved) for one in chains if one.moved])
    return [
        Outcome(
            *chain.result,
            chain.last.choice,
            chain.last.layer,
            chain.last.words,
            chain.decisions[0].label,
            chain.last.new_label,
            chain.new_head is not None,
            chain.reviewer,
            before.get(chain.key),
            after.get((chain.key[0], chain.moved)) if chain.moved else None,
        )
        for chain in chains
    ]


def _chains(corpus: OpenCorpus) -> list[Chain]:
    """In the order of their last decisions."""
    query = select(Decision, Action.edition_id, User.name).select_from(Decision).join(Action)
    with corpus.read() as session:
        rows = session.execute(query.join(User).where(in_force(corpus)).order_by(Decision.id)).all()
    chains: list[Chain] = []
    corrected: dict[tuple[str, str], Chain] = {}
    for decision, edition, reviewer in rows:
        chain = Chain([decision], reviewer, False)
        if decision.choice == Choice.RELABEL and edition == corpus.edition.id:
            earlier = corrected.get((decision.layer, decision.occurrence))
            if earlier and earlier.last.new_label == decision.label:
                chain = earlier
                chain.decisions.append(decision)
            chain.reviewer = reviewer
            chain.is_correction = chain.decisions[0].label != chain.wanted or (
                chain.new_head is not None
            )
            corrected[decision.layer, decision.occurrence] = chain
        if len(chain.decisions) == 1:
            chains.append(chain)
    return sorted(chains, key=lambda chain: chain.last.id)


def _overtaken(tables: Tables, chains: Sequence[Chain]) -> set[Chain]:
    """Corrections that a later one has replaced in passing, as a new MWE does a supersense.

    Where spans are stacked, a label may only have changed its slot, so those are left alone.
    """
    single = [
        chain
        for chain in chains
        if chain.last.choice == Choice.RELABEL and chain.wanted != NIL and not chain.key[1].slot
        if (layer := tables.layers.get(chain.key[0]))
        and not (layer.tree and layer.kind == Kind.SPAN)
    ]
    states = look_up(tables, [chain.key for chain in single])
    return {one for one in single if one.key in states and states[one.key].label != one.wanted}


def _correct_again(chains: Sequence[Chain], moves: Moves, draft: Draft) -> None:
    imported = look_up(moves.old, [chain.key for chain in chains])
    replays = {}
    for chain in sorted(chains, key=lambda chain: chain.decisions[0].id):
        (layer, old), moved, first = chain.key, chain.moved, chain.decisions[0]
        assert moved and chain.wanted
        old_head, head = (
            None if place is None else moves.place(old.block, place, moved.block)
            for place in (
                imported[chain.key].head if chain.key in imported else None,
                chain.new_head,
            )
        )
        if chain.new_head is not None and head is None:
            chain.result = Fate.ORPHANED, "The word that it was attached to was changed or removed."
            continue
        correction = Correction(layer, moved, chain.wanted, first.label, head, old_head)
        repair = chain if first.repair is None else (first.action_id, first.repair)
        replays[Replay(correction, repair)] = chain
    for one, result in replay(draft, list(replays)).items():
        replays[one].result = result


def _check_marks(chains: Sequence[Chain], tables: Tables) -> None:
    """A keep or a flag is about a label, and holds for as long as that stands."""
    keys = [(chain.key[0], chain.moved) for chain in chains if chain.moved]
    states = look_up(tables, keys)
    for chain, key in zip(chains, keys, strict=True):
        is_flag = chain.last.choice == Choice.FLAG
        if key not in states:
            chain.result = Fate.ORPHANED, "Its words were changed or removed."
        elif (label := states[key].label) == (chain.last.label if is_flag else chain.wanted):
            chain.result = Fate.APPLIES, ""
        elif is_flag and chain.wanted in (None, label):
            chain.result = Fate.FIXED, f"It is now {label}."
        else:
            chain.result = Fate.CONFLICT, f"It is now {label}."


def _places(tables: Tables, keys: Iterable[Key]) -> dict[Key, Place]:
    found = files_and_lines(tables, keys)
    return {key: Place(file, lines[0], str(key[1])) for key, (file, lines) in found.items()}

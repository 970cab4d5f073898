"""Working out what becomes of each correction, keep and flag in a new edition."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from adjudica.corpus.annotations import Annotation, Key, files_and_lines, look_up
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.corpus.tables import BLANK_LABELS, Tables, is_blank
from adjudica.editing.differences import Difference
from adjudica.editing.draft import Draft
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import Choice
from adjudica.services.tables import current_tables
from adjudica.services.updates.chains import Chain, Result, chains_of, differences_in_force
from adjudica.services.updates.moves import Moves
from adjudica.services.updates.replaying import groups_of, hold_back_with, replay
from adjudica.services.updates.report import Fate, Outcome, Place
from adjudica.services.updates.side_effects import KnownLabels
from adjudica.store.blocks import in_batches
from adjudica.store.models import BlockChange

WORDS_GONE = Fate.ORPHANED, "Its words were changed or removed."
HEAD_GONE = Fate.ORPHANED, "The word that it was attached to was changed or removed."


@dataclass(frozen=True)
class Carried:
    corrections: list[Chain]
    marks: list[Chain]
    """Of the other chains, those that no later decision has replaced."""
    superseded: list[Chain]


def carry(corpus: OpenCorpus, moves: Moves, draft: Draft, corrected: Mapping[int, str]) -> Carried:
    """Give each decision its result, and the draft the corrections that still apply.

    `corrected` has, by id, the corrected text of each intact block that lacks its corrections.
    """
    chains = chains_of(corpus, moves.old)
    corrections = [chain for chain in chains if chain.is_correction]
    changed = _changed_blocks(corrections, moves, set(corrected))
    draft.rewrite({moves.new_rows[at]: text for at, text in corrected.items() if at not in changed})
    for chain in corrections:
        chain.result = Fate.APPLIES if chain.key[1].block in corrected else Fate.FIXED, ""
    differences = [
        one
        for rows in in_batches([moves.old_rows[block] for block in changed])
        for own in differences_in_force(corpus, BlockChange.block.in_(rows)).values()
        for one in own
    ]
    unsettled = [chain for chain in corrections if chain.key[1].block in changed]
    _correct_again(current_tables(corpus), unsettled, differences, moves, draft)

    for chain in corrections:
        # What was changed and changed back says as much as a keep, unless it was made again.
        chain.is_correction = not chain.cancels_out or chain.result[0] == Fate.APPLIES
    marks, superseded = _standing_and_superseded(chains)
    _check_marks(current_tables(corpus), marks, moves, draft.tables)
    lost = lost_layers(corpus, draft.tables)
    for chain in chains:
        if chain.key[0] in lost:
            chain.result = Fate.ORPHANED, f"The new files have no layer '{chain.key[0]}'."
    return Carried([chain for chain in chains if chain.is_correction], marks, superseded)


def lost_layers(corpus: OpenCorpus, new: Tables) -> set[str]:
    old = current_tables(corpus)
    missing = {name: old.occurrences[name] for name in old.layers if name not in new.layers}
    return {
        name
        for name, rows in missing.items()
        if rows.height and not is_blank(old.layers[name], rows)
    }


def outcomes(
    corpus: OpenCorpus, chains: Sequence[Chain], moves: Moves, new: Tables
) -> list[Outcome]:
    old, standing = current_tables(corpus), [new_key(chain, moves) for chain in chains]
    before = _places(old, [chain.key for chain in chains])
    after = _places(new, filter(None, standing))
    resized = look_up(old, [chain.key for chain in chains if chain.is_resized])
    return [
        Outcome(
            *chain.result,
            choice=chain.decision.choice,
            layer=chain.decision.layer,
            words=chain.links[0].decision.words,
            label=chain.links[0].decision.label,
            new_label=chain.last.label if chain.decision.new_label else None,
            reattached=chain.is_reattached,
            reviewer=chain.links[-1].reviewer,
            before=before.get(chain.key),
            after=after.get(key) if key else None,
            new_words=resized[chain.key].words if chain.key in resized else None,
        )
        for chain, key in zip(chains, standing, strict=True)
    ]


def new_key(chain: Chain, moves: Moves) -> Key | None:
    """Its occurrence in the new edition. A span whose resize is not carried over has not moved."""
    is_held_back = chain.is_correction and chain.result[0] in (Fate.CONFLICT, Fate.ORPHANED)
    return moves.key(chain.first.key if is_held_back else chain.key)


def _standing_and_superseded(chains: Sequence[Chain]) -> tuple[list[Chain], list[Chain]]:
    """Of those that are no corrections. A resize also replaces what was said of its new words."""
    edits = (chain for chain in chains if chain.decision.choice == Choice.RELABEL)
    last_edit = {key: chain.decision.id for chain in edits for key in chain.keys}
    standing, superseded = list[Chain](), list[Chain]()
    for chain in (one for one in chains if not one.is_correction):
        stands = chain.links[-1].stands and last_edit.get(chain.key, 0) <= chain.decision.id
        (standing if stands else superseded).append(chain)
    return standing, superseded


def _changed_blocks(corrections: Sequence[Chain], moves: Moves, lacking: set[int]) -> set[int]:
    """The ids of the old blocks whose corrections must be made again.

    Upstream has changed them, or they lack a part of a repair that reaches into such a block.
    """
    groups = [{chain.key[1].block for chain in group} for group in groups_of(corrections)]
    changed = {block for blocks in groups for block in blocks if block not in moves.intact}
    while more := {at for own in groups if own & changed for at in own & lacking} - changed:
        changed |= more
    return changed


def _correct_again(
    current: Tables,
    chains: Sequence[Chain],
    differences: Sequence[Difference],
    moves: Moves,
    draft: Draft,
) -> None:
    """`differences` are all that the change sets did in the blocks of these chains."""
    fixed = _fixed_upstream(current, chains, differences, moves)
    fitting: dict[Chain, list[Correction]] = {}
    for chain in fixed:
        chain.result = Fate.FIXED, ""
    for group in groups_of([chain for chain in chains if chain not in fixed]):
        moved = {
            chain: [moves.correction(one.correction) for one in chain.links] for chain in group
        }
        if orphans := {one: _orphaned(one, moves) for one in group if None in moved[one]}:
            hold_back_with(group, orphans)
        else:
            fitting |= {chain: list(filter(None, own)) for chain, own in moved.items()}
    rows = {moves.new_rows[one.occurrence.block] for own in fitting.values() for one in own}
    if fitting:
        replay(draft, draft.texts_of(rows), fitting, KnownLabels(moves, chains, differences))


def _orphaned(chain: Chain, moves: Moves) -> Result:
    return HEAD_GONE if all(map(moves.key, chain.keys)) else WORDS_GONE


def _fixed_upstream(
    current: Tables, chains: Sequence[Chain], differences: Sequence[Difference], moves: Moves
) -> set[Chain]:
    """The chains whose outcome upstream has: on their own words, or else in all of their block."""

    def with_next_slots(keys: Iterable[Key]) -> set[Key]:
        """Removing one of two equal spans on the same words shows only in the second's slot."""
        return {(name, replace(one, slot=one.slot + more)) for name, one in keys for more in (0, 1)}

    ids = ((one.layer, text) for one in differences for text in {one.id, one.new_id or one.id})
    touched = with_next_slots((layer, OccurrenceId.parse(text)) for layer, text in ids)
    touched |= with_next_slots(key for chain in chains for key in chain.keys)
    imported, ours = look_up(moves.old, touched), look_up(current, touched)
    changed = {
        key
        for key in imported.keys() & ours.keys()
        if (imported[key].label, imported[key].head) != (ours[key].label, ours[key].head)
    }
    agreeing, in_block = _agreeing(ours, moves, moves.new), defaultdict(set)
    for key in ours:
        in_block[key[1].block].add(key)
    return {
        chain
        for chain in chains
        for keys in (with_next_slots(chain.keys) & ours.keys(), in_block[chain.key[1].block])
        if keys <= agreeing and keys & changed
    }


def _agreeing(ours: Mapping[Key, Annotation], moves: Moves, new: Tables) -> set[Key]:
    """The occurrences that have the same label and head in the new tables."""
    moved = {key: there for key in ours if (there := moves.key(key))}
    theirs, agreeing = look_up(new, moved.values()), set()
    for key, there in moved.items():
        wanted = ours[key].label, moves.head(key[1], ours[key].head)
        if there not in theirs:  # a layer on which nothing is left is not read
            if ours[key].label in (NIL, *BLANK_LABELS):
                agreeing.add(key)
        elif (theirs[there].label, theirs[there].head) == wanted:
            agreeing.add(key)
    return agreeing


def _check_marks(current: Tables, chains: Sequence[Chain], moves: Moves, new: Tables) -> None:
    """A keep or a flag is about a label, and holds for as long as that stands."""
    moved = {chain: moves.key(chain.key) for chain in chains}
    ours = look_up(current, [chain.key for chain in chains])
    theirs = look_up(new, filter(None, moved.values()))
    for chain, key in moved.items():
        is_flag, now = chain.decision.choice == Choice.FLAG, theirs.get(key) if key else None
        judged = chain.decision.label if is_flag else chain.last.label
        if now is None:
            chain.result = WORDS_GONE
        elif now.label != judged and (chain.key not in ours or now.label != ours[chain.key].label):
            is_fixed = is_flag and chain.decision.new_label in (None, now.label)
            chain.result = Fate.FIXED if is_fixed else Fate.CONFLICT, f"It is now {now.label}."
        elif chain.is_reattached and now.head != moves.head(chain.key[1], chain.last.head):
            chain.result = Fate.CONFLICT, "It now has another head."
        else:
            chain.result = Fate.APPLIES, ""


def _places(tables: Tables, keys: Iterable[Key]) -> dict[Key, Place]:
    found = files_and_lines(tables, keys)
    return {key: Place(file, lines[0], str(key[1])) for key, (file, lines) in found.items()}

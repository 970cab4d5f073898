"""The rows that the decisions of one edition have in the next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from adjudica.corpus.annotations import Annotation, Key, look_up
from adjudica.corpus.repairs import Correction
from adjudica.editing.proposals import Proposal, Proposed
from adjudica.services.judgments.decisions import Choice
from adjudica.services.updates.carrying import new_key
from adjudica.services.updates.chains import Chain, Link, key_after
from adjudica.services.updates.comparing import Comparison
from adjudica.services.updates.moves import Moves
from adjudica.services.updates.replaying import groups_of
from adjudica.services.updates.report import Fate
from adjudica.store.models import Action, Decision

Row = dict[str, object]

_NO_VALUES = dict.fromkeys(set(Decision.__table__.columns.keys()) - {"id", "copied_to"})
"""Rows that are inserted together need the same columns."""


def copied_decisions(compared: Comparison, updating: Action, change_set: Action) -> list[Row]:
    """The decisions that hold, in their order, and a flag for each conflict."""
    rows = [*_copies(compared, updating, change_set), *_conflict_flags(compared)]
    return [_NO_VALUES | row for row in rows]


def _copies(compared: Comparison, updating: Action, change_set: Action) -> Iterator[Row]:
    """A keep or a flag stays with its own action, and is undone with that.

    A correction goes to the change set that made it again, or to the update if the files have it.
    """
    carried = compared.carried
    holding = [one for one in carried.corrections if one.result[0] in (Fate.APPLIES, Fate.FIXED)]
    holding += [one for one in carried.marks if one.result[0] == Fate.APPLIES]
    standing = {key for chain in holding for key in chain.keys}
    holding += [one for one in carried.superseded if one.key in standing]
    links = [(link, chain) for chain in holding for link in chain.links]
    for link, chain in sorted(links, key=lambda pair: pair[0].decision.id):
        if row := _copy(link, compared.moves):
            if link.decision.choice == Choice.RELABEL:
                is_made_again = chain.is_correction and chain.result[0] == Fate.APPLIES
                owner = change_set if is_made_again else updating
                row |= {"action_id": owner.id, "copied_from": link.origin}
            yield row


def _copy(link: Link, moves: Moves) -> Row | None:
    """None for an earlier step of a chain whose words are gone."""
    old, moved = link.decision, moves.correction(link.correction)
    if moved is None:
        return None
    is_reattached = old.new_head is not None
    row = {column: getattr(old, column) for column in _NO_VALUES} | {
        "occurrence": str(moved.occurrence),
        "new_label": old.new_label and moved.label,
        "head": moved.expected_head if is_reattached else None,
        "new_head": moved.head if is_reattached else None,
        "new_occurrence": moved.places and str(key_after(moved)[1]),
    }
    if old.suggested_repair:
        parts = Proposal.parse(old.suggested_repair).corrections
        moved_parts = [
            part._replace(correction=one)
            for part in parts
            if (one := moves.correction(part.correction))
        ]
        if len(moved_parts) < len(parts):  # the flag stays, but half a repair is no suggestion
            return row | {"new_label": None, "suggested_repair": None}
        row["suggested_repair"] = Proposal(tuple(moved_parts)).id
    return row


def _conflict_flags(compared: Comparison) -> Iterator[Row]:
    """Upstream's annotation stands. The reviewer's waits in the list of flags, in their name."""
    carried, moves = compared.carried, compared.moves
    failed = [one for one in carried.corrections if one.result[0] in (Fate.CONFLICT, Fate.ORPHANED)]
    groups = [*groups_of(failed), *([mark] for mark in carried.marks)]
    keys = {
        chain: key
        for group in groups
        for chain in group
        if chain.result[0] == Fate.CONFLICT and (key := new_key(chain, moves))
    }
    found, flags = look_up(compared.draft.tables, keys.values()), dict[tuple[Key, str], Row]()
    wanted = {
        chain: _wanted(chain, key, found[key], moves) for chain, key in keys.items() if key in found
    }
    for group in groups:
        for chain in (one for one in group if one in wanted):
            key = keys[chain]
            flags[key, chain.links[-1].reviewer] = {
                "action_id": chain.links[-1].origin,
                "layer": key[0],
                "occurrence": str(key[1]),
                "words": found[key].words,
                "choice": Choice.FLAG,
                "label": found[key].label,
                **_suggestion(chain, group, wanted),
            }
    yield from flags.values()


def _wanted(chain: Chain, key: Key, now: Annotation, moves: Moves) -> Correction:
    """The one correction that would make upstream's annotation what the chain ended in."""
    head = moves.head(chain.key[1], chain.last.head)
    words = moves.occurrence(chain.key[1]) if chain.is_correction and chain.is_resized else None
    correction = Correction(
        *key, chain.last.label, now.label, places=words.places if words else None
    )
    return (
        replace(correction, head=head, expected_head=now.head) if head is not None else correction
    )


def _suggestion(chain: Chain, group: Sequence[Chain], wanted: Mapping[Chain, Correction]) -> Row:
    """The chain's correction with the rest of its repair in that block, if all of that is left."""
    others = [one for one in group if one is not chain and one.key[1].block == chain.key[1].block]
    main = wanted[chain]
    if not all(one in wanted for one in others):
        return {}
    if not others and main.head is None and main.places is None:
        return {"new_label": None if main.label == main.expected_label else main.label}
    parts = tuple(Proposed(wanted[one], (wanted[one].layer,)) for one in (chain, *others))
    return {"new_label": main.label, "suggested_repair": Proposal(parts).id}

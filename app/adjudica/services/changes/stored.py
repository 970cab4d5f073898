"""What stored change sets did: their corrections, and the differences that they made."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from operator import attrgetter

from sqlalchemy import ColumnElement, select

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.editing.differences import Difference
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import Choice
from adjudica.services.tables import draft_of
from adjudica.store.models import Action, BlockChange, Decision

_values = attrgetter(*(field.name for field in fields(Difference)[1:]))
"""A difference is stored as the list of its fields after `block`, so their order is fixed."""


def packed(differences: Iterable[Difference]) -> dict[int, list[tuple[object, ...]]]:
    """By block, as `BlockChange.differences` holds them."""
    blocks = defaultdict(list)
    for one in differences:
        blocks[one.block].append(_values(one))
    return blocks


def stored_differences(
    corpus: OpenCorpus, *conditions: ColumnElement[bool]
) -> dict[tuple[int, int], list[Difference]]:
    """By action and block, in that order, for some block changes of the corpus's edition."""
    own = Action.edition_id == corpus.edition.id
    query = select(BlockChange.action_id, BlockChange.block, BlockChange.differences).join(Action)
    query = query.where(own, *conditions).order_by(BlockChange.action_id, BlockChange.block)
    with corpus.read() as session:
        rows = session.connection().execute(query).all()
    found = {
        (action, block): [Difference(block, *values) for values in stored or ()]
        for action, block, stored in rows
    }
    for action in {action for action, _, stored in rows if stored is None}:
        for difference in _from_texts(corpus, action, conditions):
            found[action, difference.block].append(difference)
    return found


def stored_corrections(corpus: OpenCorpus, action: int) -> list[Correction]:
    """A change set's, in their order, each with the label and head that it replaced."""
    query = select(Decision).filter_by(action_id=action, choice=Choice.RELABEL)
    with corpus.read() as session:
        return list(map(correction_of, session.scalars(query.order_by(Decision.id))))


def correction_of(decision: Decision) -> Correction:
    resized = decision.new_occurrence
    return Correction(
        decision.layer,
        OccurrenceId.parse(decision.occurrence),
        decision.new_label or decision.label,
        decision.label,
        decision.new_head,
        decision.head,
        OccurrenceId.parse(resized).places if resized else None,
    )


def _from_texts(
    corpus: OpenCorpus, action: int, conditions: Sequence[ColumnElement[bool]]
) -> Iterator[Difference]:
    """A change set that was stored without its differences has its texts read instead."""
    query = select(BlockChange.block, BlockChange.before, BlockChange.after).join(Action)
    with corpus.read() as session:
        rows = session.execute(query.where(Action.id == action, *conditions)).all()
        original = session.get_one(Action, action).undoes or action
    draft = draft_of(corpus).excerpt({row.block: row.before for row in rows})
    draft.rewrite({row.block: row.after for row in rows})
    corrections = stored_corrections(corpus, original)
    yield from draft.report({(one.layer, str(one.occurrence)) for one in corrections})

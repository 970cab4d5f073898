"""What stored change sets did: their corrections, and the differences that they made."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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


def released_texts(
    corpus: OpenCorpus, *conditions: ColumnElement[bool]
) -> dict[tuple[int, int], tuple[str, str]]:
    """By action and block, the texts before and after a change that release 0.1.0 stored."""
    query = select(BlockChange).join(Action).where(BlockChange.differences.is_(None), *conditions)
    with corpus.read() as session:
        changes = session.scalars(query)
        return {(one.action_id, one.block): (one.before, one.after) for one in changes}


def _from_texts(
    corpus: OpenCorpus, action: int, conditions: Sequence[ColumnElement[bool]]
) -> list[Difference]:
    """A change set that was stored without its differences has its texts read instead."""
    texts = released_texts(corpus, Action.id == action, *conditions)
    with corpus.read() as session:
        original = session.get_one(Action, action).undoes or action
    draft = draft_of(corpus).excerpt({block: before for (_, block), (before, _) in texts.items()})
    draft.rewrite({block: after for (_, block), (_, after) in texts.items()})
    return draft.report(corrections=stored_corrections(corpus, original))

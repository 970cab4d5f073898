"""Moving a review into a new edition, within the transaction that publishes it."""

from dataclasses import asdict

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from adjudica.corpus.annotations import look_up
from adjudica.services.actions import ActionKind, in_force, record_action
from adjudica.services.changes.commit import record_change_set
from adjudica.services.corpora import OpenCorpus
from adjudica.services.guidelines.pins import carry_pins
from adjudica.services.judgments.decisions import Choice
from adjudica.services.updates.carrying import Chain
from adjudica.services.updates.comparing import Comparison
from adjudica.services.updates.report import Fate, Reopened
from adjudica.store.blocks import in_batches
from adjudica.store.models import Action, Decision, Edition, UpdateReport, Verdict


def carry_over(session: Session, corpus: OpenCorpus, compared: Comparison, old: Edition) -> Action:
    """`corpus` has the new edition."""
    report, draft, counts = compared.report, compared.draft, compared.report.sentences
    description = (
        f"Updated from newer files. Sentences added: {counts.added:,}, "
        f"removed: {counts.removed:,}, reworded: {counts.edited:,}"
    )
    action = record_action(session, corpus, ActionKind.UPDATE, description)
    session.add(UpdateReport(action_id=action.id, report=asdict(report)))
    for reopened in report.reopened:
        _reopen(session, corpus, action, reopened)

    change_set = None
    if (applying := report.tally(report.corrections)[Fate.APPLIES]) or draft.rewrites:
        corrected = {(one.last.layer, str(one.moved)) for one in compared.carried.corrections}
        description = f"Carried over the corrections that still apply: {applying:,}"
        change_set = record_change_set(
            session, corpus, ActionKind.CARRY_OVER, description, draft, draft.report(corrected)
        )
    _move_decisions(session, compared, change_set)
    _flag_conflicts(session, compared, action)
    carry_pins(session, old, corpus.edition, compared.moves.occurrence)
    return action


def _reopen(session: Session, corpus: OpenCorpus, action: Action, reopened: Reopened) -> None:
    """The note does not quote the verdict, which may be one that blind reviewers must not see."""
    same_type = {"layer": reopened.layer, "type": reopened.type}
    given = select(Verdict.action_id).filter_by(**same_type)
    verdicts = (Action.kind == ActionKind.VERDICT) & Action.id.in_(given)
    session.execute(update(Action).where(in_force(corpus), verdicts).values(undone_by=action.id))
    note = f"Reopened by an update. New minority occurrences: {reopened.new_occurrences:,}."
    session.add(Verdict(action_id=action.id, value=None, note=note, **same_type))


def _move_decisions(session: Session, compared: Comparison, change_set: Action | None) -> None:
    """Those that hold follow their words, and keep their order. The report has the others."""
    carried = compared.carried
    holding = [one for one in carried.corrections if one.result[0] in (Fate.APPLIES, Fate.FIXED)]
    holding += [one for one in carried.marks if one.result[0] == Fate.APPLIES]
    standing = {chain.key for chain in holding}
    holding += [one for one in carried.superseded if one.key in standing]
    moved = [values for chain in holding for values in _moved(chain, compared, change_set)]
    if moved:
        session.execute(update(Decision), moved)
    ended = {*carried.corrections, *carried.marks, *carried.superseded} - set(holding)
    for batch in in_batches([decision.id for chain in ended for decision in chain.decisions]):
        session.execute(delete(Decision).where(Decision.id.in_(batch)))


def _moved(
    chain: Chain, compared: Comparison, change_set: Action | None
) -> list[dict[str, object]]:
    def place(old: int | None) -> int | None:
        assert chain.moved
        if old is None:
            return None
        return compared.moves.place(chain.key[1].block, old, chain.moved.block)

    owner = change_set if chain.is_correction and chain.result[0] == Fate.APPLIES else None
    return [
        {
            "id": one.id,
            "action_id": owner.id if owner else one.action_id,
            "occurrence": str(chain.moved),
            "head": place(one.head),
            "new_head": place(one.new_head),
        }
        for one in chain.decisions
    ]


def _flag_conflicts(session: Session, compared: Comparison, action: Action) -> None:
    """Upstream's label stands, and the reviewer's waits in the list of flags."""
    conflicts = {
        (chain.last.layer, chain.moved): chain
        for chain in [*compared.carried.corrections, *compared.carried.marks]
        if chain.moved and chain.result[0] == Fate.CONFLICT
    }
    for key, now in look_up(compared.draft.tables, conflicts).items():
        chain, label = conflicts[key], now.label
        session.add(
            Decision(
                action_id=action.id,
                layer=chain.last.layer,
                occurrence=str(chain.moved),
                words=chain.last.words,
                choice=Choice.FLAG,
                label=label,
                new_label=None if chain.wanted == label else chain.wanted,
            )
        )

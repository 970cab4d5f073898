"""Settling disagreements. The edits are ordinary corrections, and are undone like any other."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl
from sqlalchemy import insert

from adjudica.corpus.errors import Conflict, NotFound, Refused, unknown
from adjudica.corpus.layers import NIL
from adjudica.services.actions import ActionKind, record_action
from adjudica.services.adjudication.disagreements import (
    Adjudication,
    Disagreement,
    State,
    Value,
    adjudication_of,
    cases_of,
    standing,
)
from adjudica.services.changes.bulk import BLOCKS_IN_A_PREVIEW
from adjudica.services.changes.commit import check_labels, store_plan
from adjudica.services.changes.diffs import LineChange, line_changes
from adjudica.services.changes.planning import Correction, Plan, plan
from adjudica.services.corpora import OpenCorpus
from adjudica.services.tables import current_tables, remember
from adjudica.store.models import Action, Settlement

AS_IT_STANDS = "as it stands"


@dataclass(frozen=True)
class Ruling:
    case: Disagreement
    version: str
    corrections: list[Correction]


@dataclass(frozen=True)
class Rule:
    """Which version to take in every open disagreement: the majority's, unless one is named."""

    type: str | None = None
    """Only in the disagreements of this type."""
    version: str | None = None
    annotator: str | None = None


@dataclass(frozen=True)
class RulePreview:
    count: int
    edits: int
    """How many of them change the corpus. The rest stand as chosen already."""
    skipped: dict[str, int]
    changes: list[LineChange]
    more: bool


def settle(
    corpus: OpenCorpus,
    layer: str,
    case_id: str,
    *,
    version: str | None = None,
    label: str | None = None,
    new_label: bool = False,
    stamp: str | None = None,
) -> Action:
    """With a version, with a label that no annotator gave, or else as it stands.

    Without the `stamp` of the case as it is now, only an open and unedited one can be settled.
    """
    adjudication = adjudication_of(corpus, layer)
    if label is not None:
        check_labels(corpus, [(adjudication.layer.name, label)], confirmed=new_label)

    def rule(now: OpenCorpus) -> tuple[list[Ruling], Plan]:
        rows = standing(now, adjudication).filter(id=case_id)
        if rows.is_empty():
            raise NotFound(f"There is no disagreement '{case_id}' on {layer}.")
        (case,) = cases_of(now, adjudication, rows)
        if stamp != case.stamp and (stamp or case.settled or case.edited):
            raise Conflict(
                f"'{case.type}' was settled or edited in the meantime. Nothing was overwritten."
            )
        ruling = _ruling(now, adjudication, case, *_chosen(case, version, label))
        return [ruling], plan(now, ruling.corrections)

    return _commit(corpus, adjudication, rule)


def preview_rule(corpus: OpenCorpus, layer: str, rule: Rule) -> RulePreview:
    rulings, planned = _plan_rule(corpus, adjudication_of(corpus, layer), rule)
    return RulePreview(
        len(rulings),
        sum(bool(ruling.corrections) for ruling in rulings),
        dict(planned.skipped),
        line_changes(planned.tables, planned.rewrites[:BLOCKS_IN_A_PREVIEW]),
        len(planned.rewrites) > BLOCKS_IN_A_PREVIEW,
    )


def apply_rule(corpus: OpenCorpus, layer: str, rule: Rule, count: int | None = None) -> Action:
    """`count` is what the preview promised. If that no longer holds, nothing is settled."""
    adjudication = adjudication_of(corpus, layer)

    def checked(now: OpenCorpus) -> tuple[list[Ruling], Plan]:
        rulings, planned = _plan_rule(now, adjudication, rule)
        if count not in (None, len(rulings)):
            raise Conflict(
                f"This would now settle {len(rulings)} disagreements, not {count}. "
                "Nothing was changed; look at the preview again."
            )
        if not rulings:
            raise Refused(" ".join(["There is nothing to settle.", *planned.skipped]))
        return rulings, planned

    return _commit(corpus, adjudication, checked)


def _commit(
    corpus: OpenCorpus,
    adjudication: Adjudication,
    decide: Callable[[OpenCorpus], tuple[list[Ruling], Plan]],
) -> Action:
    current_tables(corpus)  # a first reading must not keep other writers waiting
    with corpus.write() as (session, corpus):
        rulings, planned = decide(corpus)
        description = f"Settled {len(rulings):,} disagreements"
        if len(rulings) == 1:
            description = f"Settled '{rulings[0].case.type}': {rulings[0].version}"
        if planned.steps:
            action = store_plan(session, corpus, planned, description)
        else:
            action = record_action(session, corpus, ActionKind.DECISION, description)
        session.connection().execute(
            insert(Settlement).values(action_id=action.id, layer=adjudication.name),
            [{"disagreement": one.case.id, "version": one.version} for one in rulings],
        )
    if planned.steps:
        remember(corpus, planned.tables)
    return action


def _chosen(case: Disagreement, version: str | None, label: str | None) -> tuple[str, State]:
    if version is not None:
        states = {one.text: one.state for one in case.versions}
        if version not in states:
            raise Refused(str(unknown("version", version, states)))
        return version, states[version]
    if label is None:
        return AS_IT_STANDS, {}
    if len(case.imported) > 1:
        raise Refused("The annotators differ on more than a label here. Choose a version first.")
    return label, {one: Value(label) for one in case.imported}


def _ruling(
    corpus: OpenCorpus, adjudication: Adjudication, case: Disagreement, version: str, state: State
) -> Ruling:
    if case.now is None and state:
        raise Conflict("An update of the corpus has changed these words.")
    corrections, bookkeeping = [], adjudication.layer.bookkeeping
    for occurrence, wanted in state.items():
        now = (case.now or {})[occurrence]
        head = None if wanted.head == now.head else wanted.head
        is_uncounted = wanted.label == NIL and bookkeeping and re.search(bookkeeping, now.label)
        if (wanted.label != now.label or head is not None) and not is_uncounted:
            corrections.append(
                Correction(adjudication.layer.name, occurrence, wanted.label, now.label, head)
            )
    allowed = corpus.settings.allowed.get(adjudication.layer.name)
    for one in corrections:
        if allowed and one.label not in (NIL, *allowed):
            raise Refused(f"{one.label} is not in the tag set of {adjudication.layer.name}.")
    # Removals come first, to make room for the spans that replace them.
    return Ruling(case, version, sorted(corrections, key=lambda one: one.label != NIL))


def _plan_rule(
    corpus: OpenCorpus, adjudication: Adjudication, rule: Rule
) -> tuple[list[Ruling], Plan]:
    rows = standing(corpus, adjudication).filter(pl.col("settled").is_null())
    if rule.type is not None:
        rows = rows.filter(type=rule.type)
    fits, otherwise = _fitting(adjudication, rule)
    rows = rows.join(
        adjudication.found.versions.filter(fits), on="case", how="left", maintain_order="left"
    )
    skipped = Counter({otherwise: rows["text"].null_count()})
    rows, rulings = rows.drop_nulls("text"), []
    for case, version in zip(cases_of(corpus, adjudication, rows), rows["text"], strict=True):
        try:
            if case.edited:
                raise Refused("Edited since the import.")
            rulings.append(_ruling(corpus, adjudication, case, *_chosen(case, version, None)))
        except Refused as refusal:
            skipped[str(refusal)] += 1
    rulings, planned = _plan_what_fits(corpus, rulings, skipped)
    planned.skipped.update(+skipped)
    return rulings, planned


def _fitting(adjudication: Adjudication, rule: Rule) -> tuple[pl.Expr, str]:
    """Selects the versions that the rule takes, and says what is so of the cases without one."""
    if rule.version is not None:
        return pl.col("text") == rule.version, "No annotator has this version."
    if rule.annotator is None:
        return pl.col("majority"), "No majority."
    if rule.annotator not in adjudication.annotators:
        raise unknown("annotator", rule.annotator, adjudication.annotators)
    number = adjudication.annotators.index(rule.annotator)
    return pl.col("annotators").list.contains(number), f"Not annotated by {rule.annotator}."


def _plan_what_fits(
    corpus: OpenCorpus, rulings: Sequence[Ruling], skipped: Counter[str]
) -> tuple[list[Ruling], Plan]:
    """A ruling is carried out whole or not at all. Those that cannot be are found by halving."""

    def plan_of(some: Sequence[Ruling]) -> Plan:
        return plan(corpus, [one for ruling in some for one in ruling.corrections])

    def fitting(some: Sequence[Ruling]) -> list[Ruling]:
        try:
            plan_of(some)
        except Refused as refusal:
            if len(some) > 1:
                return fitting(some[: len(some) // 2]) + fitting(some[len(some) // 2 :])
            skipped[str(refusal)] += 1
            return []
        return list(some)

    try:
        return list(rulings), plan_of(rulings)
    except Refused:
        kept = fitting(rulings)
        return kept, plan_of(kept)

"""Making corrections: one change set, committed whole."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import insert
from sqlalchemy.orm import Session

from adjudica.corpus.errors import Refused, unknown
from adjudica.corpus.layers import NIL
from adjudica.services.actions import ActionKind, record_action
from adjudica.services.changes.planning import Correction, Plan, Step, plan
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import Choice, decisions_where, repeated_action
from adjudica.services.tables import current_tables, remember
from adjudica.store.models import Action, Decision

LONGEST_LABEL = 500


class UnconfirmedLabel(Refused):
    """A label that the layer has never had may be a slip of the finger."""


@dataclass(frozen=True)
class Outcome:
    action: Action
    changed: int
    skipped: dict[str, int]


def correct(
    corpus: OpenCorpus,
    corrections: Sequence[Correction],
    *,
    new_label: bool = False,
    description: str | None = None,
) -> Outcome:
    """All of them or none. `new_label` confirms labels that their layers have never had."""
    check_labels(corpus, {(one.layer, one.label) for one in corrections}, confirmed=new_label)
    return commit(corpus, lambda now: plan(now, corrections), description)


def relabel(corpus: OpenCorpus, correction: Correction, *, new_label: bool = False) -> Action:
    """Correct one occurrence. A request that is sent again gets the first one's answer."""
    said: dict[str, str | None] = {"choice": Choice.RELABEL, "new_label": correction.label}
    repeated = repeated_action(corpus, correction.layer, correction.occurrence, said)
    if repeated and correction.expected_label is None and not plan(corpus, [correction]).steps:
        with corpus.read() as session:
            return session.get_one(Action, repeated)
    return correct(corpus, [correction], new_label=new_label).action


def commit(
    corpus: OpenCorpus, make_plan: Callable[[OpenCorpus], Plan], description: str | None = None
) -> Outcome:
    """Plan while no one else can write, and store the result."""
    current_tables(corpus)  # a first reading must not keep other writers waiting
    with corpus.write() as (session, corpus):
        planned = make_plan(corpus)
        if not planned.steps:
            raise Refused(" ".join(["There is nothing to change.", *planned.skipped]))
        action = store_plan(session, corpus, planned, description or describe(planned.steps))
    remember(corpus, planned.tables)
    return Outcome(action, len(planned.steps), dict(planned.skipped))


def store_plan(session: Session, corpus: OpenCorpus, planned: Plan, description: str) -> Action:
    """Within `corpus.write()`, in which the plan was made."""
    action = record_action(session, corpus, ActionKind.EDIT, description, planned.rewrites)
    session.connection().execute(
        insert(Decision).values(action_id=action.id, choice=Choice.RELABEL),
        [_decision(step) for step in planned.steps],
    )
    return action


def check_labels(corpus: OpenCorpus, labels: Iterable[tuple[str, str]], *, confirmed: bool) -> None:
    """Each is a layer's name and a label for it."""
    tables = current_tables(corpus)
    for name, label in labels:
        allowed = corpus.settings.allowed.get(name) or tables.layer(name).labels
        if label == NIL or label in allowed:
            continue
        if allowed:
            raise unknown(f"{name} label", label, allowed)
        if not 0 < len(label) <= LONGEST_LABEL or label != label.strip() or "\0" in label:
            raise Refused(
                f"A label has 1 to {LONGEST_LABEL} characters, with no space around them."
            )
        if not confirmed and is_new_label(corpus, name, label):
            raise UnconfirmedLabel(f"Layer '{name}' has never had the label '{label}'.")


def is_new_label(corpus: OpenCorpus, layer: str, label: str) -> bool:
    tables = current_tables(corpus)
    listed = (NIL, *tables.layer(layer).labels, *corpus.settings.allowed.get(layer, ()))
    if label in listed or (tables.vocabulary("label", layer)["label"] == label).any():
        return False
    return decisions_where(corpus, Decision.layer == layer, Decision.label == label).is_empty()


def describe(steps: Sequence[Step]) -> str:
    def listed(values: Iterable[str]) -> str:
        distinct = list(dict.fromkeys(values))
        return ", ".join(distinct[:3]) + " …" * (len(distinct) > 3)

    words = listed(f"'{step.words}'" for step in steps)
    if any(step.correction.head is not None for step in steps):
        return f"Reattached {words}"
    old = listed(step.old_label for step in steps)
    new = listed(step.correction.label for step in steps)
    count = f"{len(steps)} × " if len(steps) > 1 else ""
    return f"Changed {count}{words} from {old} to {new}"


def _decision(step: Step) -> dict[str, object]:
    return {
        "layer": step.correction.layer,
        "occurrence": str(step.correction.occurrence),
        "words": step.words,
        "label": step.old_label,
        "new_label": step.correction.label,
        "head": step.old_head,
        "new_head": step.correction.head,
    }

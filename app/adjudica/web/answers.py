"""What the API says after a write."""

from dataclasses import dataclass

from adjudica.editing.differences import Difference
from adjudica.services.changes.commit import Outcome
from adjudica.store.models import Action

DIFFERENCES_IN_AN_ANSWER = 200


@dataclass(frozen=True)
class Done:
    action: int
    """For undoing it."""
    revision: int
    message: str


@dataclass(frozen=True)
class Corrected(Done):
    changed: int
    skipped: dict[str, int]
    differences: list[Difference]
    """The first of all that it changed, side effects too. The action's own route has the rest."""


def done(action: Action) -> Done:
    return Done(action.id, action.revision, action.description)


def corrected(outcome: Outcome) -> Corrected:
    action, skipped = outcome.action, sum(outcome.skipped.values())
    return Corrected(
        action.id,
        action.revision,
        f"{action.description}; skipped {skipped}" if skipped else action.description,
        outcome.changed,
        outcome.skipped,
        list(outcome.differences[:DIFFERENCES_IN_AN_ANSWER]),
    )

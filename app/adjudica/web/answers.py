"""What the API says after a write."""

from dataclasses import dataclass

from adjudica.services.changes.commit import Outcome
from adjudica.store.models import Action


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


def done(action: Action) -> Done:
    return Done(action.id, action.revision, action.description)


def corrected(outcome: Outcome) -> Corrected:
    action, skipped = outcome.action, sum(outcome.skipped.values())
    message = action.description + f"; skipped {skipped}" * bool(skipped)
    return Corrected(action.id, action.revision, message, outcome.changed, outcome.skipped)

"""Deciding and correcting occurrences, and undoing."""

from typing import Literal

from fastapi import APIRouter

from adjudica.corpus.errors import Forbidden, NotFound, Refused
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.actions import last_own_action
from adjudica.services.changes.bulk import BulkPreview, apply_bulk, preview_bulk
from adjudica.services.changes.commit import Outcome, relabel
from adjudica.services.changes.planning import Correction
from adjudica.services.changes.undo import undo
from adjudica.services.corpora import Role
from adjudica.services.judgments.concordance import Passage, passage
from adjudica.services.judgments.decisions import Choice, mark
from adjudica.web.access import Adjudicator, Reviewer, Viewer
from adjudica.web.advice import Advised, advised
from adjudica.web.answers import Done, done
from adjudica.web.parameters import AskedView, Body, BulkBody
from adjudica.web.urls import CORPUS, LAYER

router = APIRouter(tags=["occurrences"])


class DecisionBody(Body):
    action: Literal["keep", "flag", "relabel"]
    label: str | None = None
    """The new label, or the one that a flag suggests."""
    new_label: bool = False
    expected_label: str | None = None


@router.get(LAYER + "/occurrences/{id}")
def occurrence(corpus: Viewer, layer: str, id: str) -> Passage:
    return passage(corpus, layer, OccurrenceId.parse(id))


@router.post(LAYER + "/occurrences/{id}/decision")
def decide(corpus: Reviewer, layer: str, id: str, body: DecisionBody) -> Advised | Done:
    occurrence = OccurrenceId.parse(id)
    if body.action != "relabel":
        suggestion = body.label if body.action == "flag" else None
        choice = Choice(body.action)
        return done(mark(corpus, layer, occurrence, choice, body.expected_label, suggestion))
    if corpus.role < Role.ADJUDICATOR:
        raise Forbidden("Only an adjudicator edits. You can flag this with a suggested label.")
    if body.label is None:
        raise Refused("A relabel needs a 'label'.")
    correction = Correction(layer, occurrence, body.label, body.expected_label)
    return advised(corpus, Outcome(relabel(corpus, correction, new_label=body.new_label), 1, {}))


@router.post(LAYER + "/bulk/preview")
def preview(corpus: Adjudicator, layer: str, view: AskedView, body: BulkBody) -> BulkPreview:
    return preview_bulk(corpus, body.edit(corpus, layer, view))


@router.post(LAYER + "/bulk")
def edit_in_bulk(corpus: Adjudicator, layer: str, view: AskedView, body: BulkBody) -> Advised:
    edit = body.edit(corpus, layer, view)
    return advised(corpus, apply_bulk(corpus, edit, new_label=body.new_label, count=body.count))


@router.post(CORPUS + "/actions/{action}/undo")
def undo_action(corpus: Reviewer, action: int) -> Done:
    return done(undo(corpus, action))


@router.get(CORPUS + "/last-action")
def last_action(corpus: Reviewer) -> Done:
    """Your own last one in force. An undo names its action, so that a retry undoes no other."""
    last = last_own_action(corpus)
    if last is None:
        raise NotFound("You have nothing to undo.")
    return done(last)

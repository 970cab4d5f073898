"""Notes on labels, their pinned examples, and the report."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.corpora import OpenCorpus
from adjudica.services.guidelines.notes import (
    Guideline,
    delete_guideline,
    guidelines_of,
    write_note,
)
from adjudica.services.guidelines.pins import pin_example, unpin
from adjudica.services.guidelines.report import markdown_report
from adjudica.store.models import Action
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.answers import Done, done
from adjudica.web.downloads import download
from adjudica.web.parameters import Body
from adjudica.web.urls import CORPUS, LAYER

router = APIRouter(tags=["guidelines"])


class NoteBody(Body):
    labels: list[str]
    note: str
    expected_note: str | None = None


class PinBody(Body):
    id: str
    labels: tuple[str, ...] = ()
    """By default, the occurrence's own."""


@dataclass(frozen=True)
class Unchanged:
    """The guideline said this already, so there is nothing to undo."""

    action: None
    revision: int
    message: str


@router.get(CORPUS + "/guidelines")
def guidelines(corpus: Viewer, layer: str | None = None) -> dict[str, list[Guideline]]:
    return {"items": guidelines_of(corpus, layer)}


@router.get(CORPUS + "/guidelines/report")
def report(corpus: Viewer) -> Response:
    name = f"{corpus.name}-guidelines.md"
    return download(markdown_report(corpus), name, "text/markdown; charset=utf-8")


@router.put(LAYER + "/guidelines")
def write(corpus: Adjudicator, layer: str, body: NoteBody) -> Done | Unchanged:
    """Save the note on one label or on a pair. An empty note clears it."""
    action = write_note(corpus, layer, body.labels, body.note, body.expected_note)
    return _answer(corpus, action, "The note says this already.")


@router.post(LAYER + "/pins")
def pin(corpus: Adjudicator, layer: str, body: PinBody) -> Done | Unchanged:
    action = pin_example(corpus, layer, OccurrenceId.parse(body.id), body.labels)
    return _answer(corpus, action, "This example is pinned already.")


@router.delete(CORPUS + "/guidelines/{guideline}/pins/{pin}")
def delete_pin(corpus: Adjudicator, guideline: int, pin: int) -> Done | Unchanged:
    return _answer(corpus, unpin(corpus, guideline, pin), "This example is unpinned already.")


@router.delete(CORPUS + "/guidelines/{guideline}")
def delete(corpus: Adjudicator, guideline: int) -> Done | Unchanged:
    return _answer(corpus, delete_guideline(corpus, guideline), "This guideline is gone already.")


def _answer(corpus: OpenCorpus, action: Action | None, already: str) -> Done | Unchanged:
    if action is None:
        return Unchanged(None, corpus.revision, f"{already} Nothing was changed.")
    return done(action)

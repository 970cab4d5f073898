"""Notes on labels, their pinned examples, and the report."""

from fastapi import APIRouter, Response

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.guidelines.notes import (
    Guideline,
    delete_guideline,
    guidelines_of,
    pin_example,
    unpin,
    write_note,
)
from adjudica.services.guidelines.report import markdown_report
from adjudica.web.access import Adjudicator, Viewer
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


@router.get(CORPUS + "/guidelines")
def guidelines(corpus: Viewer, layer: str | None = None) -> dict[str, list[Guideline]]:
    return {"items": guidelines_of(corpus, layer)}


@router.get(CORPUS + "/guidelines/report")
def report(corpus: Viewer) -> Response:
    name = f"{corpus.name}-guidelines.md"
    return download(markdown_report(corpus), name, "text/markdown; charset=utf-8")


@router.put(LAYER + "/guidelines")
def write(corpus: Adjudicator, layer: str, body: NoteBody) -> dict[str, str]:
    """The note on one label, or on a pair."""
    write_note(corpus, layer, body.labels, body.note, body.expected_note)
    return {"message": "Saved the note."}


@router.post(LAYER + "/pins")
def pin(corpus: Adjudicator, layer: str, body: PinBody) -> dict[str, str]:
    labels = pin_example(corpus, layer, OccurrenceId.parse(body.id), body.labels)
    return {"message": f"Pinned to the guideline on {' or '.join(labels)}."}


@router.delete(CORPUS + "/guidelines/{guideline}/pins/{pin}")
def delete_pin(corpus: Adjudicator, guideline: int, pin: int) -> dict[str, str]:
    unpin(corpus, guideline, pin)
    return {"message": "Unpinned the example."}


@router.delete(CORPUS + "/guidelines/{guideline}")
def delete(corpus: Adjudicator, guideline: int) -> dict[str, str]:
    delete_guideline(corpus, guideline)
    return {"message": "Deleted the guideline."}

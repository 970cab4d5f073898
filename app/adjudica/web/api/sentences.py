"""Sentences, and the corrections that are made on them."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.changes.commit import correct
from adjudica.services.changes.planning import ROOT, Correction
from adjudica.services.changes.reshaping import reattach, resize
from adjudica.services.review.sentences import Sentence, sentence_at
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.advice import Advised, advised
from adjudica.web.parameters import LARGEST_NUMBER, Body
from adjudica.web.urls import CORPUS, LAYER

router = APIRouter(tags=["sentences"])

MOST_CORRECTIONS = 1000

Place = Annotated[int, Field(ge=0, lt=LARGEST_NUMBER)]
Head = Annotated[int, Field(ge=ROOT, lt=LARGEST_NUMBER, description="A place, or -1 for the root.")]


class OneCorrection(Body):
    layer: str
    id: str
    label: str = Field(description="NIL removes. Any other label on unannotated words adds.")
    expected_label: str | None = None
    head: Head | None = None

    def correction(self) -> Correction:
        occurrence = OccurrenceId.parse(self.id)
        return Correction(self.layer, occurrence, self.label, self.expected_label, self.head)


class Corrections(Body):
    corrections: list[OneCorrection] = Field(min_length=1, max_length=MOST_CORRECTIONS)
    new_label: bool = False


class Attachment(Body):
    head: Head
    label: str = Field(description="The word's relation; for a new root, the old root's.")
    expected_label: str | None = None
    new_label: bool = False


class Resizing(Body):
    places: list[Place] = Field(min_length=1, max_length=MOST_CORRECTIONS)
    expected_label: str | None = None


@router.get(CORPUS + "/sentences/{id}")
def sentence(corpus: Viewer, id: str) -> Sentence:
    return sentence_at(corpus, OccurrenceId.parse(id))


@router.post(CORPUS + "/corrections")
def correct_together(corpus: Adjudicator, body: Corrections) -> Advised:
    """One change set: all of them, or none."""
    corrections = [one.correction() for one in body.corrections]
    return advised(corpus, correct(corpus, corrections, new_label=body.new_label))


@router.post(LAYER + "/occurrences/{id}/head")
def give_head(corpus: Adjudicator, layer: str, id: str, body: Attachment) -> Advised:
    """The old root, or a head from below the word, is moved in the same change set."""
    change = Correction(layer, OccurrenceId.parse(id), body.label, body.expected_label, body.head)
    return advised(corpus, reattach(corpus, change, new_label=body.new_label))


@router.post(LAYER + "/occurrences/{id}/words")
def give_words(corpus: Adjudicator, layer: str, id: str, body: Resizing) -> Advised:
    span = OccurrenceId.parse(id)
    return advised(corpus, resize(corpus, layer, span, body.places, body.expected_label))

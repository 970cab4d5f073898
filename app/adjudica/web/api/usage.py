"""How a type is labelled elsewhere: the check that annotation tools can ask for."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.review.usage import Usage, usage_at, usage_of
from adjudica.web.access import Viewer
from adjudica.web.parameters import AskedHead, Body
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER, tags=["usage"])

ShortText = Annotated[str, Field(max_length=500)]


class Proposal(Body):
    words: list[ShortText] = Field(min_length=1, max_length=100)
    label: ShortText | None = None
    pos: ShortText | None = Field(None, description="Of the first word, where types have one.")
    head: ShortText | None = Field(None, description="A relation's other word, or ROOT.")


@router.post("/usage")
def check_words(corpus: Viewer, layer: str, body: Proposal) -> Usage:
    """It changes nothing."""
    return usage_of(corpus, layer, body.words, body.label, pos=body.pos, head=body.head)


@router.get("/occurrences/{id}/usage")
def check_occurrence(
    corpus: Viewer, layer: str, id: str, label: str | None = None, head: AskedHead = None
) -> Usage:
    return usage_at(corpus, layer, OccurrenceId.parse(id), label, head)

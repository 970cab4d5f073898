"""Rankings, types and their verdicts."""

from typing import Annotated

from fastapi import APIRouter

from adjudica.corpus.errors import Refused
from adjudica.services.judgments.verdicts import (
    Judgment,
    Standing,
    current_verdicts,
    record_note,
    record_verdict,
)
from adjudica.services.review.queue import Filter, Queue, queue_page
from adjudica.services.review.ranking import open_review, review_with_type
from adjudica.services.review.type_detail import TypeDetail, type_detail
from adjudica.web.access import Reviewer, Viewer
from adjudica.web.answers import Done, done
from adjudica.web.parameters import (
    AskedFilter,
    AskedPaging,
    AskedView,
    Blank,
    Body,
    Limit,
    Offset,
    view_query,
)
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER, tags=["types"])


class VerdictBody(Body):
    type: str
    verdict: Annotated[Judgment | None, Blank] = None
    note: str | None = None


@router.get("/types")
def ranking(
    corpus: Viewer,
    layer: str,
    view: AskedView,
    chosen: AskedFilter,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Queue:
    return queue_page(open_review(corpus, layer, view), chosen, offset, limit)


@router.get("/type")
def one_type(
    corpus: Viewer,
    layer: str,
    type: str,
    view: AskedView,
    paging: AskedPaging,
    as_it_was: bool | None = None,
) -> TypeDetail:
    review = review_with_type(open_review(corpus, layer, view), type)
    as_it_was = review.shows_its_round if as_it_was is None else as_it_was
    return type_detail(review, type, paging, as_it_was=as_it_was)


@router.get("/verdicts")
def verdicts(corpus: Viewer, layer: str) -> dict[str, list[Standing]]:
    """By type, the verdict that counts and each reviewer's own."""
    return {"items": list(current_verdicts(corpus, layer).values())}


@router.post("/verdicts")
def give_verdict(corpus: Reviewer, layer: str, view: AskedView, body: VerdictBody) -> Done:
    """A null verdict takes yours back. Leave out the verdict or the note, and it stays as it is."""
    query = {name: value for name, value in view_query(view, Filter()).items() if value is not None}
    if "verdict" not in body.model_fields_set:
        if body.note is None:
            raise Refused("Give a 'verdict', a 'note', or both.")
        return done(record_note(corpus, layer, body.type, body.note, query))
    return done(record_verdict(corpus, layer, body.type, body.verdict, body.note, query))

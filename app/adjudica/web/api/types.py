"""Rankings, types and their verdicts."""

from typing import Annotated

from fastapi import APIRouter

from adjudica.services.judgments.verdicts import (
    Judgment,
    Standing,
    current_verdicts,
    record_verdict,
)
from adjudica.services.review.queue import Filter, Queue, queue_page
from adjudica.services.review.ranking import open_review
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
    verdict: Annotated[Judgment | None, Blank]
    note: str = ""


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
    as_it_was: bool = False,
) -> TypeDetail:
    return type_detail(open_review(corpus, layer, view), type, paging, as_it_was=as_it_was)


@router.get("/verdicts")
def verdicts(corpus: Viewer, layer: str) -> dict[str, list[Standing]]:
    """By type, the verdict that counts and each reviewer's own."""
    return {"items": list(current_verdicts(corpus, layer).values())}


@router.post("/verdicts")
def give_verdict(corpus: Reviewer, layer: str, view: AskedView, body: VerdictBody) -> Done:
    """A null verdict takes yours back."""
    query = {name: value for name, value in view_query(view, Filter()).items() if value is not None}
    return done(record_verdict(corpus, layer, body.type, body.verdict, body.note, query))

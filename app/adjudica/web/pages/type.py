"""The type screen, and the fragments that concordances ask for."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.judgments.concordance import passage
from adjudica.services.review.counts import offered
from adjudica.services.review.queue import neighbours
from adjudica.services.review.ranking import Review, open_review, review_with_type, verdicts_in
from adjudica.services.review.type_detail import TypeDetail, type_detail
from adjudica.web.access import FragmentViewer, Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import (
    LARGEST_NUMBER,
    AskedFilter,
    AskedPaging,
    AskedView,
    Digits,
    counting_query,
    view_query,
)
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER)

DIGITS = 9


@router.get("/type")
def type_screen(
    corpus: Viewer,
    layer: str,
    type: str,
    view: AskedView,
    chosen: AskedFilter,
    paging: AskedPaging,
    page: CurrentPage,
    as_it_was: bool | None = None,
    position: Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER)] = None,
    digit: Digits = None,
) -> Response:
    review = review_with_type(open_review(corpus, layer, view), type)
    if as_it_was is None:
        as_it_was = review.shows_its_round
    detail = type_detail(review, type, paging, as_it_was=as_it_was)
    return page.render(
        "type.html",
        layer=layer,
        review=review,
        detail=detail,
        paging=paging,
        as_it_was=as_it_was,
        place=neighbours(review, chosen, type, position),
        verdict=verdicts_in(review).get(type),
        digits=_digits(review, detail, digit or []),
        query=view_query(view, chosen),
        counting_query=counting_query(view),
    )


@router.get("/occurrences/{id}")
def whole_sentence(corpus: FragmentViewer, layer: str, id: str, page: CurrentPage) -> Response:
    found = passage(corpus, layer, OccurrenceId.parse(id))
    return page.render("fragments/passage.html", layer=layer, passage=found)


def _digits(review: Review, detail: TypeDetail, kept: list[str]) -> list[str]:
    """The labels on the keys 1 to 9. Those that an open screen has already stay where they are."""
    own = [line.label for group in detail.groups[::-1] if group.label for line in group.lines[:1]]
    removal = [NIL] * (review.layer.kind == Kind.SPAN)
    if review.layer.is_dependency_tree:
        own = [label for label in own if label != NIL]
    labels = dict.fromkeys([*kept, *own, *detail.suggestions, *review.layer.labels, *removal])
    return offered(review.corpus, review.layer.name, labels)[:DIGITS]

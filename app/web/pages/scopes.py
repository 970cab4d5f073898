"""A type's labels in each part of the corpus."""

from fastapi import APIRouter, Response

from app.services.review.ranking import open_review
from app.services.upkeep.parts import Part, compare_parts
from app.web.access import Viewer
from app.web.page import CurrentPage
from app.web.parameters import AskedFilter, AskedView, PageNumber, counting_query, view_query
from app.web.urls import LAYER

router = APIRouter()

PARTS_IN_A_PAGE = 50


@router.get(LAYER + "/type/parts")
def parts(
    corpus: Viewer,
    layer: str,
    type: str,
    view: AskedView,
    chosen: AskedFilter,
    screen: CurrentPage,
    by: Part | None = None,
    page: PageNumber = 1,
) -> Response:
    return screen.render(
        "type_parts.html",
        layer=layer,
        type=type,
        comparison=compare_parts(open_review(corpus, layer, view), type, by),
        number=page,
        size=PARTS_IN_A_PAGE,
        query=view_query(view, chosen),
        counting_query=counting_query(view),
    )

"""A type's labels in each part of the corpus."""

from fastapi import APIRouter, Response

from adjudica.services.review.parts import Part, compare_parts
from adjudica.services.review.ranking import open_review
from adjudica.web.access import Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import AskedFilter, AskedView, PageNumber, counting_query, view_query
from adjudica.web.urls import LAYER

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

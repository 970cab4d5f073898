"""The heat map of label pairs, and the types behind one of its cells."""

from fastapi import APIRouter, Response

from adjudica.detection.counting import groups_of
from adjudica.services.review.counts import offered
from adjudica.services.review.pairs import label_pairs, pair_detail
from adjudica.services.tables import current_tables
from adjudica.web.access import Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import AskedView, PageNumber, counting_query
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER)

TYPES_IN_A_PAGE = 20


@router.get("/pairs")
def heat_map(corpus: Viewer, layer: str, view: AskedView, page: CurrentPage) -> Response:
    tables = current_tables(corpus)
    return page.render(
        "pairs.html",
        layer=layer,
        pairs=label_pairs(corpus, layer, view.counting),
        groups=groups_of(tables, tables.layer(layer)),
        counting_query=counting_query(view),
    )


@router.get("/pair")
def one_pair(
    corpus: Viewer,
    layer: str,
    usual: str,
    other: str,
    view: AskedView,
    screen: CurrentPage,
    page: PageNumber = 1,
) -> Response:
    offset = (page - 1) * TYPES_IN_A_PAGE
    return screen.render(
        "pair.html",
        layer=layer,
        detail=pair_detail(corpus, layer, view.counting, (usual, other), offset, TYPES_IN_A_PAGE),
        digits=offered(corpus, layer, [usual, other]),
        number=page,
        size=TYPES_IN_A_PAGE,
        counting_query=counting_query(view),
    )

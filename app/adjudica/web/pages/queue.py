"""A layer's ranked types."""

from dataclasses import replace

from fastapi import APIRouter, Response

from adjudica.detection.counting import groups_of
from adjudica.detection.methods import OPENING
from adjudica.detection.registry import methods_for
from adjudica.services.review.counts import label_counts, summarise_layer
from adjudica.services.review.queue import queue_page
from adjudica.services.review.ranking import open_review, opening_view
from adjudica.services.tables import current_tables
from adjudica.web.access import Viewer
from adjudica.web.last_view import last_method, remember_view, with_last_group
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import AskedFilter, AskedView, PageNumber, counting_query, view_query
from adjudica.web.urls import LAYER

router = APIRouter()

TYPES_IN_A_PAGE = 50
LABELS_TO_FILTER_BY = 300
SCOPES_TO_CHOOSE_FROM = 300


@router.get(LAYER)
def queue(
    corpus: Viewer,
    layer: str,
    view: AskedView,
    chosen: AskedFilter,
    screen: CurrentPage,
    page: PageNumber = 1,
) -> Response:
    tables, request = current_tables(corpus), screen.request
    view = with_last_group(request, corpus, layer, view)
    is_opening = "method" not in request.query_params and not view.pool
    if is_opening and (last := last_method(request, corpus, layer)):
        view, is_opening = replace(view, method=last), False
    if is_opening:
        view = opening_view(corpus, layer, view)
    review = open_review(corpus, layer, view)
    response = screen.render(
        "queue.html",
        layer=layer,
        review=review,
        chosen=chosen,
        awaited=OPENING if is_opening and view.method != OPENING else None,
        queue=queue_page(review, chosen, (page - 1) * TYPES_IN_A_PAGE, TYPES_IN_A_PAGE),
        number=page,
        size=TYPES_IN_A_PAGE,
        summary=summarise_layer(corpus, layer, review.counting),
        methods=methods_for(tables, review.layer),
        groups=groups_of(tables, review.layer),
        labels=label_counts(corpus, layer, most=LABELS_TO_FILTER_BY),
        tables=tables,
        scopes=tables.folders_and_files()[:SCOPES_TO_CHOOSE_FROM],
        query=view_query(view, chosen),
        counting_query=counting_query(view),
    )
    return remember_view(request, response, review, None if view.pool else view.method)

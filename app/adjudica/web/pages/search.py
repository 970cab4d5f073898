"""The search screen."""

from fastapi import APIRouter, Response

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import NIL, Kind
from adjudica.search.query import BadQuery
from adjudica.services.review.counts import offered
from adjudica.services.review.layer_choice import layer_choice
from adjudica.services.review.searching import example_queries, search
from adjudica.services.tables import current_tables
from adjudica.web.access import Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.pages.type import DIGITS
from adjudica.web.parameters import AskedPaging, Digits
from adjudica.web.urls import CORPUS

router = APIRouter()


@router.get(CORPUS + "/search")
def search_screen(
    corpus: Viewer,
    paging: AskedPaging,
    page: CurrentPage,
    query: str = "",
    layer: str = "",
    digit: Digits = None,
) -> Response:
    found, refusal, digits = None, None, []
    try:
        found = search(corpus, query, layer, paging) if query.strip() else None
    except Refused as error:
        refusal = error
    if found:
        own = current_tables(corpus).layer(found.layer)
        labels = [label for label in found.labels if label != NIL][: DIGITS - 1]
        digits = [*(digit or ()), *labels, *own.labels, *[NIL] * (own.kind == Kind.SPAN)]
        digits = offered(corpus, found.layer, digits)
    return page.render(
        "search.html",
        422 if refusal else 200,
        query=query,
        paging=paging,
        found=found,
        refusal=refusal,
        points=isinstance(refusal, BadQuery),
        digits=list(dict.fromkeys(digits))[:DIGITS],
        layers=layer_choice(current_tables(corpus)),
        examples=example_queries(corpus),
    )

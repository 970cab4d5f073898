"""A corpus at a glance."""

from fastapi import APIRouter, Response

from adjudica.services.changes.history import Search, history
from adjudica.services.overview import layer_figures, overview_of
from adjudica.web.access import FragmentViewer, Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.urls import CORPUS, LAYER

router = APIRouter()

LATEST_ACTIONS = 5


@router.get(CORPUS)
def overview(corpus: Viewer, page: CurrentPage) -> Response:
    latest = history(corpus, Search(), 0, LATEST_ACTIONS).items
    return page.render("overview.html", overview=overview_of(corpus), latest=latest)


@router.get(LAYER + "/figures")
def layer_row(corpus: FragmentViewer, layer: str, page: CurrentPage) -> Response:
    figures = layer_figures(corpus, layer)
    return page.render("fragments/layer_row.html", name=layer, figures=figures)

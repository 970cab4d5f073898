"""A corpus at a glance."""

from fastapi import APIRouter, Response

from app.services.counts import summarise_layer
from app.web.access import Viewer
from app.web.page import CurrentPage
from app.web.urls import CORPUS

router = APIRouter()


@router.get(CORPUS)
def overview(corpus: Viewer, page: CurrentPage) -> Response:
    layers = [summarise_layer(corpus, name) for name in page.layers]
    return page.render("overview.html", layers=layers)

"""The suspects queue."""

from fastapi import APIRouter, Response

from adjudica.services.suspects.queue import suspect_queue
from adjudica.web.access import Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import Limit
from adjudica.web.urls import LAYER

router = APIRouter()


@router.get(LAYER + "/suspects")
def suspects(corpus: Viewer, layer: str, page: CurrentPage, limit: Limit = 10) -> Response:
    return page.render("suspects.html", layer=layer, queue=suspect_queue(corpus, layer, limit))

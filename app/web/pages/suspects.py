"""The suspects queue."""

from fastapi import APIRouter, Response

from app.services.suspects.queue import suspect_queue
from app.web.access import Viewer
from app.web.page import CurrentPage
from app.web.parameters import Limit
from app.web.urls import LAYER

router = APIRouter()


@router.get(LAYER + "/suspects")
def suspects(corpus: Viewer, layer: str, page: CurrentPage, limit: Limit = 10) -> Response:
    return page.render("suspects.html", layer=layer, queue=suspect_queue(corpus, layer, limit))

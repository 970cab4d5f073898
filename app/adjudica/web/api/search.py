"""Searching. A layer's `bulk` route edits the hits."""

from fastapi import APIRouter

from adjudica.search.examples import Example
from adjudica.services.review.searching import Found, example_queries, search
from adjudica.web.access import Viewer
from adjudica.web.parameters import AskedPaging
from adjudica.web.urls import CORPUS

router = APIRouter(prefix=CORPUS + "/search", tags=["search"])


@router.get("")
def hits(corpus: Viewer, query: str, paging: AskedPaging, layer: str = "") -> Found:
    return search(corpus, query, layer, paging)


@router.get("/examples")
def examples(corpus: Viewer) -> dict[str, list[Example]]:
    return {"items": example_queries(corpus)}

"""The labels that get mixed up."""

from fastapi import APIRouter

from adjudica.services.review.pairs import PairDetail, Pairs, label_pairs, pair_detail
from adjudica.web.access import Viewer
from adjudica.web.parameters import AskedView, Limit, Offset
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER, tags=["label pairs"])


@router.get("/pairs")
def pairs(corpus: Viewer, layer: str, view: AskedView) -> Pairs:
    return label_pairs(corpus, layer, view.counting)


@router.get("/pair")
def pair(
    corpus: Viewer,
    layer: str,
    usual: str,
    other: str,
    view: AskedView,
    offset: Offset = 0,
    limit: Limit = 50,
) -> PairDetail:
    return pair_detail(corpus, layer, view.counting, (usual, other), offset, limit)

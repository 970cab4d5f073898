"""A corpus at a glance."""

from fastapi import APIRouter

from adjudica.services.overview import LayerFigures, Overview, layer_figures, overview_of
from adjudica.web.access import Viewer
from adjudica.web.urls import CORPUS, LAYER

router = APIRouter(tags=["corpora"])


@router.get(CORPUS + "/overview")
def overview(corpus: Viewer) -> Overview:
    """`figures` has only the layers that have been counted. Ask for another's to count it."""
    return overview_of(corpus)


@router.get(LAYER + "/figures")
def figures(corpus: Viewer, layer: str) -> LayerFigures:
    return layer_figures(corpus, layer)

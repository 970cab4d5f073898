"""A corpus's guidelines, and the form that writes one."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from adjudica.detection.main_layers import main_layers
from adjudica.services.guidelines.notes import guidelines_of
from adjudica.services.tables import current_tables
from adjudica.web.access import Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.urls import CORPUS

router = APIRouter()


@router.get(CORPUS + "/guidelines")
def guidelines_screen(
    corpus: Viewer,
    page: CurrentPage,
    layer: str = "",
    label: Annotated[list[str] | None, Query(max_length=2)] = None,
) -> Response:
    tables, guidelines = current_tables(corpus), guidelines_of(corpus)
    layer = tables.layer(layer or next(iter(main_layers(tables)), "")).name
    chosen = label or []
    notes = (one.note for one in guidelines if (one.layer, one.labels) == (layer, sorted(chosen)))
    return page.render(
        "guidelines.html",
        guidelines=guidelines,
        layer=layer,
        chosen=chosen,
        note=next(notes, ""),
    )

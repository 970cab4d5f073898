"""A corpus's settings."""

from fastapi import APIRouter, Response

from adjudica.detection.main_layers import main_layers
from adjudica.services.changes.locks import locked_scopes
from adjudica.services.review.counts import label_counts
from adjudica.services.tables import current_tables
from adjudica.web.access import Adjudicator
from adjudica.web.page import CurrentPage
from adjudica.web.urls import CORPUS

router = APIRouter()

LABELS_TO_CHOOSE_FROM = 150
SCOPES_TO_SUGGEST = 2000


@router.get(CORPUS + "/settings")
def settings(corpus: Adjudicator, page: CurrentPage, layer: str | None = None) -> Response:
    tables = current_tables(corpus)
    layer = layer or next(iter(main_layers(tables)), None)
    return page.render(
        "settings.html",
        layer=layer,
        labels=label_counts(corpus, layer, most=LABELS_TO_CHOOSE_FROM) if layer else [],
        scopes=tables.folders_and_files()[:SCOPES_TO_SUGGEST],
        locks=locked_scopes(tables.files["path"].to_list(), corpus.settings.locked),
    )

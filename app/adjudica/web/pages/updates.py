"""Choosing newer files, previewing the update, and its report."""

from fastapi import APIRouter, Response

from adjudica.corpus.errors import Refused
from adjudica.formats.registry import all_formats
from adjudica.services.actions import ActionKind
from adjudica.services.changes.history import Search, history, history_entry
from adjudica.services.tables import file_outlines
from adjudica.services.updates.reading import readings_of
from adjudica.services.updates.report import Fate
from adjudica.services.updates.update import preview_upload, stored_report
from adjudica.web.access import Adjudicator
from adjudica.web.api.updates import UpdateReading
from adjudica.web.flags import naming_fields
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import PageNumber
from adjudica.web.urls import CORPUS

router = APIRouter(prefix=CORPUS)

SIZE = 50


@router.get("/update")
def choose_files(corpus: Adjudicator, page: CurrentPage) -> Response:
    earlier = history(corpus, Search(ActionKind.UPDATE), 0, SIZE).items
    return page.render("update.html", earlier=earlier)


@router.get("/update/{upload}")
def preview(
    corpus: Adjudicator,
    upload: str,
    options: UpdateReading,
    screen: CurrentPage,
    fate: Fate | None = None,
    page: PageNumber = 1,
) -> Response:
    report, refusal = None, None
    try:
        report = preview_upload(corpus, upload, options)
    except Refused as error:
        refusal = naming_fields(str(error))
    return screen.render(
        "update_preview.html",
        upload=upload,
        options=options,
        before=readings_of(file_outlines(corpus))[0],
        formats=all_formats(),
        report=report,
        refusal=refusal,
        fate=fate,
        number=page,
        size=SIZE,
    )


@router.get("/updates/{action}")
def report(
    corpus: Adjudicator,
    action: int,
    screen: CurrentPage,
    fate: Fate | None = None,
    page: PageNumber = 1,
) -> Response:
    found, update = stored_report(corpus, action)
    return screen.render(
        "update_report.html",
        report=found,
        entry=history_entry(corpus, action),
        is_current=update.edition_id == corpus.edition.id,
        fate=fate,
        number=page,
        size=SIZE,
    )

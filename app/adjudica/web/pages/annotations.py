"""Gathering each annotator's files before they are imported together."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from adjudica.agreement.annotators import MOST_ANNOTATORS
from adjudica.corpus.errors import Refused
from adjudica.formats.registry import all_formats
from adjudica.services.imports.importing import Preview, preview_import
from adjudica.services.imports.uploads import uploaded_files
from adjudica.web.access import Administrator, CurrentWorkspace
from adjudica.web.flags import naming_fields
from adjudica.web.page import CurrentPage
from adjudica.web.reading import AskedUnit, ReadingBody

router = APIRouter()

OneForEach = Annotated[tuple[str, ...], Query(max_length=MOST_ANNOTATORS)]


# Routers are included by name, so this is matched before `importing`'s /import/{upload}.
@router.get("/import/annotations")
def gather_annotations(
    page: CurrentPage,
    workspace: CurrentWorkspace,
    _: Administrator,
    uploads: OneForEach = (),
    annotators: OneForEach = (),
    name: str = "",
    format: str = "",
    encoding: str = "utf-8",
    columns: str = "",
    tag_names: str = "",
    offsets: AskedUnit = "",
) -> Response:
    names = tuple(columns.split(",")) if columns.strip() else ()
    reading = ReadingBody(
        format=format, encoding=encoding, columns=names, tag_names=tag_names, offsets=offsets
    )

    def preview(upload: str) -> tuple[Preview | None, str | None]:
        try:
            return preview_import(uploaded_files(workspace, upload), reading.options()), None
        except Refused as error:
            return None, naming_fields(str(error))

    named = list(zip(uploads, annotators, strict=False))
    return page.render(
        "import_annotations.html",
        name=name,
        uploads=[upload for upload, _ in named],
        annotators=[annotator for _, annotator in named],
        previews=[preview(upload) for upload, _ in named],
        columns=columns,
        options=reading.options(),
        formats=all_formats(),
    )

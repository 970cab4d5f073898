"""All style sheets as one, so that a page waits for a single request."""

from fastapi import APIRouter, Response

from adjudica.resources import resource

router = APIRouter()

FIRST = ("tokens", "elements", "layout", "parts")
"""The sheets of single screens come after these, and so can override them."""


@router.get("/style.css")
async def style() -> Response:
    folder = resource("static") / "css"
    paths = dict.fromkeys(
        [*(folder / f"{name}.css" for name in FIRST), *sorted(folder.glob("*.css"))]
    )
    return Response(b"\n".join(path.read_bytes() for path in paths), media_type="text/css")

"""Responses that a browser saves as a file."""

from urllib.parse import quote

import polars as pl
from fastapi import Response

from adjudica.services.exports.tsv import as_spreadsheet


def download(
    content: bytes | str, name: str, media_type: str = "application/octet-stream"
) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def table_download(table: pl.DataFrame, name: str) -> Response:
    return download(as_spreadsheet(table), name, "text/tab-separated-values; charset=utf-8")

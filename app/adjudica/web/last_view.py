"""The ranking and the group that a browser last had on a layer, so that it comes back to them."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from fastapi import Request, Response

from adjudica.detection.counting import groups_of
from adjudica.detection.registry import methods_for
from adjudica.services.corpora import OpenCorpus
from adjudica.services.review.ranking import Review, View
from adjudica.services.tables import current_tables
from adjudica.web.urls import corpus_url

_COOKIE = "adjudica_view"
_SECONDS_KEPT = 365 * 24 * 60 * 60


def with_last_group(request: Request, corpus: OpenCorpus, layer: str, view: View) -> View:
    """An address without parameters opens on the last group, or else on the first of several."""
    tables = current_tables(corpus)
    groups = groups_of(tables, tables.layer(layer))
    if request.query_params or len(groups) < 2:
        return view
    last = _remembered(request).get("group")
    group = last if last in ("", *groups) else groups[0]
    return replace(view, counting=replace(view.counting, group=group or None))


def last_method(request: Request, corpus: OpenCorpus, layer: str) -> str | None:
    tables, last = current_tables(corpus), _remembered(request).get("method")
    return next(
        (one.name for one in methods_for(tables, tables.layer(layer)) if one.name == last), None
    )


def remember_view(
    request: Request, response: Response, review: Review, method: str | None = None
) -> Response:
    """Remember the review's group, and the method if the page shows one ranking."""
    view = _remembered(request) | {"group": review.counting.group or ""}
    view |= {"method": method} if method else {}
    path = corpus_url(review.corpus.name, "layers", review.layer.name)
    response.set_cookie(_COOKIE, urlencode(view), _SECONDS_KEPT, path=path, httponly=True)
    return response


def _remembered(request: Request) -> dict[str, str]:
    return dict(parse_qsl(request.cookies.get(_COOKIE, ""), keep_blank_values=True))

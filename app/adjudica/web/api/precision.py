"""Rounds and precision@k."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from adjudica.services.exports.reports import precision_report
from adjudica.services.judgments.rounds import Round, rounds_of, start_round
from adjudica.services.judgments.verdicts import whose_verdicts
from adjudica.services.review.precision import Curve, precision_curves, what_is_measured
from adjudica.services.review.ranking import open_review
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.downloads import table_download
from adjudica.web.parameters import AskedView
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER, tags=["precision"])

UpTo = Annotated[int | None, Query(ge=1)]


@dataclass(frozen=True)
class Curves:
    items: list[Curve]
    whose_verdicts: str


@router.get("/precision")
def precision(corpus: Viewer, layer: str, view: AskedView, up_to: UpTo = None) -> Curves:
    curves = precision_curves(open_review(corpus, layer, view), up_to)
    return Curves(curves, whose_verdicts(corpus, layer))


@router.get("/precision.tsv")
def precision_table(corpus: Viewer, layer: str, view: AskedView, up_to: UpTo = None) -> Response:
    review = open_review(corpus, layer, view)
    measured = "-".join(what_is_measured(review)).replace(" ", "-")
    table = precision_report(precision_curves(review, up_to))
    return table_download(table, f"{corpus.name}-{measured}-precision.tsv")


@router.get("/rounds")
def rounds(corpus: Viewer, layer: str) -> dict[str, list[dict[str, Any]]]:
    return {"items": [_described(one) for one in rounds_of(corpus, layer)]}


@router.post("/rounds")
def new_round(corpus: Adjudicator, layer: str, view: AskedView) -> dict[str, Any]:
    started = start_round(corpus, layer, open_review(corpus, layer, view).counting)
    return _described(started) | {"message": f"Started round {started.number}."}


def _described(one: Round) -> dict[str, Any]:
    return {name: getattr(one, name) for name in ("number", "revision", "counting", "started_at")}

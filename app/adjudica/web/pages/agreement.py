"""The agreement report, and the disagreements to settle."""

from dataclasses import replace

from fastapi import APIRouter, Response

from adjudica.agreement.measures import MEASURES
from adjudica.corpus.errors import NotFound, Refused
from adjudica.services.adjudication.annotations import layers_to_compare
from adjudica.services.adjudication.report import findings, matrix_of
from adjudica.services.adjudication.settling import preview_rule
from adjudica.services.adjudication.worklist import CASES_IN_A_PAGE, Listing, Show, worklist
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.comparing import AskedComparison, Compared, RuleBody, Since
from adjudica.web.flags import naming_fields
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import PageNumber
from adjudica.web.urls import CORPUS

router = APIRouter(prefix=CORPUS)


@router.get("/agreement")
def report(corpus: Viewer, comparison: AskedComparison, page: CurrentPage) -> Response:
    layers = layers_to_compare(corpus)
    comparison = replace(comparison, layer=comparison.layer or next(iter(layers), ""))
    found, refusal = None, None
    try:
        found = findings(corpus, comparison) if comparison.layer else None
    except (NotFound, Refused) as error:
        refusal = naming_fields(str(error))
    return page.render(
        "agreement.html",
        layers=layers,
        layer=comparison.layer,
        comparison=comparison,
        found=found,
        refusal=refusal,
        matrix=found and matrix_of(found.confusion),
        measures=MEASURES,
    )


@router.get("/disagreements")
def disagreements(
    corpus: Viewer,
    screen: CurrentPage,
    layer: Compared = "",
    show: Show = Show.OPEN,
    text: str = "",
    since: Since = None,
    page: PageNumber = 1,
) -> Response:
    listing = Listing(show, text, since, (page - 1) * CASES_IN_A_PAGE)
    layers = layers_to_compare(corpus)
    layer = layer or next(iter(layers), "")
    return screen.render(
        "disagreements.html",
        layers=layers,
        layer=layer,
        listing=listing,
        number=page,
        worklist=worklist(corpus, layer, listing),
    )


@router.post("/disagreements/bulk/preview")
def bulk_preview(
    corpus: Adjudicator, layer: Compared, body: RuleBody, page: CurrentPage
) -> Response:
    preview = preview_rule(corpus, layer, body.rule())
    return page.render("fragments/settling_preview.html", rule=body, preview=preview)

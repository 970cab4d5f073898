"""Listing the annotators' disagreements, and settling them."""

from typing import Any, Self

from fastapi import APIRouter
from pydantic import Field, model_validator

from adjudica.services.adjudication.settling import RulePreview, apply_rule, preview_rule, settle
from adjudica.services.adjudication.worklist import CASES_IN_A_PAGE, Listing, Show, worklist
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.answers import Done, done
from adjudica.web.comparing import Compared, RuleBody
from adjudica.web.parameters import Body, Limit, Offset
from adjudica.web.urls import CORPUS

router = APIRouter(prefix=CORPUS + "/disagreements", tags=["agreement"])


class SettlementBody(Body):
    """With neither a `version` nor a `label`, it is settled as it stands."""

    version: str | None = None
    label: str | None = None
    new_label: bool = False
    stamp: str | None = Field(None, description="As listed. Needed to overrule a settlement.")

    @model_validator(mode="after")
    def _one_choice(self) -> Self:
        if None not in (self.version, self.label):
            raise ValueError("give either 'version' or 'label'")
        return self


@router.get("")
def disagreements(
    corpus: Viewer,
    layer: Compared,
    show: Show = Show.OPEN,
    text: str = "",
    offset: Offset = 0,
    limit: Limit = CASES_IN_A_PAGE,
) -> dict[str, Any]:
    found = worklist(corpus, layer, Listing(show, text, None, offset, limit))
    items = [
        {name: getattr(case, name) for name in ("id", "type", "settled", "edited", "stamp")}
        | {"file": line.file, "lines": line.lines, "text": line.text, "elsewhere": type.elsewhere}
        | {
            "versions": [
                {"text": one.text, "annotators": one.annotators, "majority": one.majority}
                for one in case.versions
            ]
        }
        for type in found.types
        for case, line in type.cases
    ]
    return {"total": found.total, "open": found.open, "matching": found.matching, "items": items}


@router.post("/{disagreement}/settlement")
def settle_one(
    corpus: Adjudicator, layer: Compared, disagreement: str, body: SettlementBody
) -> Done:
    return done(settle(corpus, layer, disagreement, **body.model_dump()))


@router.post("/bulk/preview")
def preview_many(corpus: Adjudicator, layer: Compared, body: RuleBody) -> RulePreview:
    return preview_rule(corpus, layer, body.rule())


@router.post("/bulk")
def settle_many(corpus: Adjudicator, layer: Compared, body: RuleBody) -> Done:
    return done(apply_rule(corpus, layer, body.rule(), body.count, body.stamp))

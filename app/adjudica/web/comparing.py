"""What the pages and the API of agreement and adjudication take."""

from typing import Annotated

from fastapi import Depends, Query
from pydantic import Field

from adjudica.services.adjudication.report import ReportChoices
from adjudica.services.adjudication.settling import Rule
from adjudica.web.parameters import LARGEST_NUMBER, Body

Compared = Annotated[
    str, Query(description="One layer's name, or one for each annotator, joined by commas.")
]
Since = Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)]


async def _comparison(
    layer: Annotated[list[str] | None, Query()] = None,
    expert: str = "",
    distances: str = "",
    boundaries: bool = False,
) -> ReportChoices:
    return ReportChoices(",".join(layer or ()), expert, distances, boundaries)


AskedComparison = Annotated[ReportChoices, Depends(_comparison)]


class RuleBody(Body):
    """Takes the majority's version, unless another choice is named."""

    type: str | None = None
    version: str | None = None
    annotator: str | None = None
    label: str | None = None
    as_it_stands: bool = False
    count: int | None = Field(None, description="What the preview promised.")
    stamp: str | None = Field(None, description="The preview's. A 409 if they have changed since.")
    new_label: bool = Field(True, description="An annotator's label needs no confirming.")

    def rule(self) -> Rule:
        return Rule(self.type, self.version, self.annotator, self.label, self.as_it_stands)

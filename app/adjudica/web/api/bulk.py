"""Editing, keeping or flagging many occurrences at once."""

from fastapi import APIRouter

from adjudica.services.changes.bulk import BulkPreview, apply_bulk, preview_bulk
from adjudica.services.judgments.bulk_decisions import decide_all
from adjudica.web.access import Adjudicator, Reviewer
from adjudica.web.advice import Advised, advised
from adjudica.web.answers import Done, done
from adjudica.web.parameters import AskedView, BulkBody, BulkDecisionBody, Offset
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER + "/bulk", tags=["occurrences"])


@router.post("/preview")
def preview(
    corpus: Adjudicator, layer: str, view: AskedView, body: BulkBody, offset: Offset = 0
) -> BulkPreview:
    return preview_bulk(corpus, body.edit(corpus, layer, view), offset)


@router.post("")
def edit_in_bulk(corpus: Adjudicator, layer: str, view: AskedView, body: BulkBody) -> Advised:
    edit, promised = body.edit(corpus, layer, view), body.model_dump(include={"count", "stamp"})
    return advised(corpus, apply_bulk(corpus, edit, new_label=body.new_label, **promised))


@router.post("/decisions")
def decide_in_bulk(corpus: Reviewer, layer: str, view: AskedView, body: BulkDecisionBody) -> Done:
    """Keep or flag them all, as one action."""
    return done(decide_all(corpus, body.decision(corpus, layer, view), body.stamp))

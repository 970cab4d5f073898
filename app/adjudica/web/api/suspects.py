"""The queue of suspects."""

from dataclasses import dataclass, replace

from fastapi import APIRouter

from adjudica.services.judgments.concordance import Line
from adjudica.services.suspects.models import retrain
from adjudica.services.suspects.queue import Alike, HitRate, Suspect, suspect_queue
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.parameters import Limit
from adjudica.web.urls import LAYER

router = APIRouter(prefix=LAYER, tags=["suspects"])

TIMEOUT_SECONDS = 1.0


@dataclass(frozen=True)
class Item:
    id: str
    file: str
    lines: list[int]
    text: str
    label: str
    suggestion: str | None
    score: float
    reason: str
    exploring: bool
    twin: Line | None


@dataclass(frozen=True)
class Suspects:
    items: list[Item]
    recent: HitRate
    alike: Alike | None
    edits_since_training: int


@router.get("/suspects", responses={202: {"description": "The model is being trained. Ask again."}})
def suspects(corpus: Viewer, layer: str, limit: Limit = 20) -> Suspects:
    """Undecided ones, best first, in the light of all decisions so far."""
    queue = suspect_queue(replace(corpus, timeout=TIMEOUT_SECONDS), layer, limit)
    items = sorted(map(_item, queue.suspects), key=lambda item: -item.score)
    return Suspects(items, queue.recent, queue.alike, queue.edits_since_training)


@router.post("/suspects/training")
def train_again(corpus: Adjudicator, layer: str) -> dict[str, str]:
    """Have the next request for suspects train on the corpus as it is now."""
    retrain(corpus, layer)
    return {"message": "Suspects now come from the corpus as it is."}


def _item(suspect: Suspect) -> Item:
    line = suspect.line
    place = line.id, line.file, line.lines, line.text, line.label
    return Item(
        *place, suspect.suggestion, suspect.score, suspect.reason, suspect.exploring, suspect.twin
    )

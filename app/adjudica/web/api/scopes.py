"""Parts of a corpus, locks and tag sets."""

from dataclasses import dataclass

from fastapi import APIRouter

from adjudica.services.changes.locks import set_locked
from adjudica.services.checks.problems import load_tag_set
from adjudica.services.review.counts import label_counts
from adjudica.services.review.parts import LabelsByPart, Part, compare_parts
from adjudica.services.review.ranking import open_review
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.page import counted
from adjudica.web.parameters import AskedView, Body
from adjudica.web.urls import CORPUS, LAYER

router = APIRouter(tags=["scopes"])


@dataclass(frozen=True)
class LayerSettings:
    set_aside: list[str]
    allowed: list[str]


class Locking(Body):
    paths: list[str]
    """Of files or folders."""
    locked: bool = True


class TagSet(Body):
    labels: list[str] | str
    """A list, or a text with one label on each line."""


@router.get(LAYER + "/type/parts")
def parts(
    corpus: Viewer, layer: str, type: str, view: AskedView, by: Part | None = None
) -> LabelsByPart:
    """A type's labels in each split, folder or file."""
    return compare_parts(open_review(corpus, layer, view), type, by)


@router.get(CORPUS + "/locks")
def locks(corpus: Viewer) -> dict[str, list[str]]:
    return {"items": corpus.settings.locked}


@router.post(CORPUS + "/locks")
def lock(corpus: Adjudicator, body: Locking) -> dict[str, str]:
    files = counted(set_locked(corpus, body.paths, locked=body.locked), "file")
    return {"message": f"{'Locked' if body.locked else 'Unlocked'} {files}."}


@router.get(LAYER + "/settings")
def layer_settings(corpus: Viewer, layer: str) -> LayerSettings:
    settings = corpus.settings
    return LayerSettings(settings.set_aside.get(layer, []), settings.allowed.get(layer, []))


@router.put(LAYER + "/tag-set")
def tag_set(corpus: Adjudicator, layer: str, body: TagSet) -> dict[str, str]:
    """Any other label is then a problem, and no edit can give it. No labels allow any."""
    lines = body.labels.split("\n") if isinstance(body.labels, str) else body.labels
    labels = load_tag_set(corpus, layer, lines)
    message = f"{layer} allows {counted(len(labels), 'label') if labels else 'any label'}."
    if others := [one for one in label_counts(corpus, layer) if labels and one.label not in labels]:
        names = ", ".join(one.label for one in others[:5])
        count = counted(sum(one.count for one in others), "occurrence")
        message += f" It leaves out {names}{' …' * (len(others) > 5)}, with {count}."
    return {"message": message}

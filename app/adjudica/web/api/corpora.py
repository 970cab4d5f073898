"""Corpora and their layers."""

from dataclasses import dataclass, replace
from itertools import islice

from fastapi import APIRouter

from adjudica.services.corpora import change_settings, list_corpora, rename_corpus
from adjudica.services.imports.deleting import delete_corpus
from adjudica.services.review.counts import (
    LabelCount,
    LayerSummary,
    label_counts,
    offered,
    summarise_layer,
)
from adjudica.services.tables import current_tables
from adjudica.web.access import Adjudicator, CurrentWorkspace, Owner, Someone, Viewer
from adjudica.web.parameters import Body, Limit
from adjudica.web.urls import CORPUS, LAYER, corpus_url

router = APIRouter(tags=["corpora"])


@dataclass(frozen=True)
class CorpusSummary:
    name: str
    words: int
    revision: int


class Renaming(Body):
    name: str


class SetAside(Body):
    labels: list[str]


@router.get("/corpora")
def corpora(workspace: CurrentWorkspace, person: Someone) -> dict[str, list[CorpusSummary]]:
    found = list_corpora(workspace, person)
    return {"items": [CorpusSummary(one.name, one.edition.words, one.revision) for one in found]}


@router.get(CORPUS)
def corpus_summary(corpus: Viewer) -> CorpusSummary:
    return CorpusSummary(corpus.name, corpus.edition.words, corpus.revision)


@router.patch(CORPUS)
def rename(corpus: Owner, body: Renaming) -> dict[str, str]:
    rename_corpus(corpus, body.name)
    return {"message": f"Renamed to {body.name}.", "url": corpus_url(body.name)}


@router.delete(CORPUS)
def delete(corpus: Owner) -> dict[str, str]:
    delete_corpus(corpus)
    return {"message": f"Deleted {corpus.name}.", "url": "/"}


@router.get(CORPUS + "/layers")
def layers(corpus: Viewer) -> dict[str, list[LayerSummary]]:
    return {"items": [summarise_layer(corpus, name) for name in current_tables(corpus).layers]}


@dataclass(frozen=True)
class Labels:
    items: list[LabelCount]
    allows_text: bool
    """Whether the tag sets allow `text` itself as a label."""


@router.get(LAYER + "/labels")
def labels(
    corpus: Viewer, layer: str, text: str = "", limit: Limit = 100, all: bool = False
) -> Labels:
    """Those that an edit may give; with `all`, also those that a tag set forbids."""
    counts = label_counts(corpus, layer, text)
    listed = (one for one in counts if all or offered(corpus, layer, [one.label]))
    return Labels(list(islice(listed, limit)), bool(offered(corpus, layer, [text])))


@router.put(LAYER + "/set-aside")
def set_aside(corpus: Adjudicator, layer: str, body: SetAside) -> dict[str, str]:
    """Choose the labels that are kept but not counted."""
    current_tables(corpus).layer(layer)
    change_settings(
        corpus, lambda old: replace(old, set_aside=old.set_aside | {layer: body.labels})
    )
    return {"message": f"Set aside in {layer}: {', '.join(body.labels) or 'nothing'}."}

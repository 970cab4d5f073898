"""Who is asking, and the corpus as their role lets them have it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request

from app.services.corpora import LOCAL, OpenCorpus, Person, Role, open_corpus
from app.services.workspace import Workspace

PAGE_PATIENCE_SECONDS = 1.0
"""After so long, a page shows a progress bar instead. The API waits."""


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


CurrentWorkspace = Annotated[Workspace, Depends(_workspace)]


def _person(request: Request) -> Person:
    request.state.person = LOCAL
    return LOCAL


Someone = Annotated[Person, Depends(_person)]
Administrator = Annotated[Person, Depends(_person)]


def _corpus_for(role: Role) -> Callable[..., OpenCorpus]:
    def opened(
        name: str, request: Request, workspace: CurrentWorkspace, person: Someone
    ) -> OpenCorpus:
        corpus = open_corpus(workspace, name, person)
        if request.method == "GET" and not request.url.path.startswith("/api/"):
            corpus = replace(corpus, patience=PAGE_PATIENCE_SECONDS)
        request.state.corpus = corpus
        return corpus

    return opened


Viewer = Annotated[OpenCorpus, Depends(_corpus_for(Role.VIEWER))]
Reviewer = Annotated[OpenCorpus, Depends(_corpus_for(Role.REVIEWER))]
Adjudicator = Annotated[OpenCorpus, Depends(_corpus_for(Role.ADJUDICATOR))]
Owner = Annotated[OpenCorpus, Depends(_corpus_for(Role.ADMINISTRATOR))]

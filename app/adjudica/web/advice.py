"""Answers to edits, with a warning where one goes against the rest of the corpus."""

from dataclasses import dataclass

from adjudica.services.changes.commit import Outcome
from adjudica.services.corpora import OpenCorpus
from adjudica.services.review.usage import warning_after
from adjudica.web.answers import Corrected, corrected


@dataclass(frozen=True)
class Advised(Corrected):
    warning: str | None


def advised(corpus: OpenCorpus, outcome: Outcome) -> Advised:
    return Advised(**vars(corrected(outcome)), warning=warning_after(corpus, outcome.action))

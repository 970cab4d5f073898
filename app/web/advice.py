"""Answers to edits, with a warning where one goes against the rest of the corpus."""

from dataclasses import asdict, dataclass

from app.services.corpora import OpenCorpus
from app.services.editing.correcting import Outcome
from app.services.workbench.usage import warning_after
from app.web.answers import Corrected, corrected


@dataclass(frozen=True)
class Advised(Corrected):
    warning: str | None


def advised(corpus: OpenCorpus, outcome: Outcome) -> Advised:
    return Advised(**asdict(corrected(outcome)), warning=warning_after(corpus, outcome.action))

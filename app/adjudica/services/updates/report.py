"""What an update would do, or did."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

import polars as pl

from adjudica.services.updates.matching import SentenceCounts


class Fate(StrEnum):
    CONFLICT = "in conflict"
    ORPHANED = "orphaned"
    FIXED = "already fixed upstream"
    APPLIES = "still applying"


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    occurrence: str


@dataclass(frozen=True)
class Outcome:
    """What became of a correction, a keep or a flag."""

    fate: Fate
    reason: str
    choice: str
    layer: str
    words: str
    label: str
    new_label: str | None
    reattached: bool
    reviewer: str
    before: Place | None
    after: Place | None


@dataclass(frozen=True)
class Reopened:
    layer: str
    type: str
    unit: str
    pos: bool
    """These two say how it is counted."""
    verdict: str
    note: str
    new_occurrences: int


@dataclass(frozen=True)
class Report:
    is_same: bool
    """The files are those that the corpus was last imported or updated from."""
    sentences: SentenceCounts
    added_files: list[str]
    removed_files: list[str]
    corrections: list[Outcome]
    marks: list[Outcome]
    """Keeps and flags."""
    reopened: list[Reopened]
    doubts: list[str]
    """Signs that these are the wrong files, or are read wrongly. An update must be forced."""

    def outcomes(self, fate: Fate | None = None) -> list[Outcome]:
        """Those that need a look come first."""
        chosen = [one for one in [*self.corrections, *self.marks] if fate in (None, one.fate)]
        return sorted(chosen, key=lambda outcome: list(Fate).index(outcome.fate))

    def tally(self, outcomes: list[Outcome]) -> dict[Fate, int]:
        counts = Counter(outcome.fate for outcome in outcomes)
        return {fate: counts[fate] for fate in reversed(Fate)}


def outcomes_table(report: Report) -> pl.DataFrame:
    """An orphan is given with the file and line that it had before."""
    rows = []
    for one in report.outcomes():
        place = one.after or one.before
        where = (place.file, place.line) if place else (None, None)
        what = "reattach" if one.reattached else str(one.choice)
        said = (one.layer, one.words, one.label, one.new_label, one.reviewer, one.reason)
        rows.append((str(one.fate), what, *where, *said))
    names = ("layer", "words", "label", "new_label", "reviewer", "reason")
    schema = dict.fromkeys(("fate", "decision", "file", "line", *names), pl.String)
    return pl.DataFrame(rows, schema | {"line": pl.Int64}, orient="row")

"""Comparing a type's labels between the splits, folders or files of a corpus."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

from adjudica.services.review.members import members_of
from adjudica.services.review.ranking import Review

_SPLIT = re.compile(r"(?<![a-z])(train|dev|val(?:id)?|test[ab]?)(?:ing|el|ation)?(?![a-z])")
NO_SPLIT = "(no split)"


class Part(StrEnum):
    SPLIT = "split"
    FOLDER = "folder"
    FILE = "file"


@dataclass(frozen=True)
class PartLabels:
    name: str
    labels: dict[str, int]
    """In the order of the whole type's labels."""
    differs: bool
    """Whether the type's commonest label is outnumbered here."""


@dataclass(frozen=True)
class LabelsByPart:
    by: Part
    choices: list[Part]
    """The ways in which this corpus falls into several parts."""
    labels: dict[str, int]
    parts: list[PartLabels]
    """Those with the most other labels than the commonest come first."""


def part_name(path: str, by: Part) -> str:
    if by == Part.SPLIT:
        splits: list[str] = _SPLIT.findall(path.lower())
        return splits[-1] if splits else NO_SPLIT
    return path if by == Part.FILE else str(PurePosixPath(path).parent)


def compare_parts(review: Review, text: str, by: Part | None = None) -> LabelsByPart:
    """A type's labels in each part. By default, the parts are the coarsest that are several."""
    tables, rows = members_of(review, [text])
    paths = tables.files["path"]
    choices = [one for one in Part if len({part_name(path, one) for path in paths}) > 1]
    by = by or next(iter(choices), Part.FILE)
    rows = rows.drop_nulls("shown")
    rows = rows.with_columns(path=paths.gather(tables.file_of(rows["token"])))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    whole = Counter[str]()
    for path, label, count in sorted(rows.group_by("path", "shown").len().rows()):
        counts[part_name(path, by)][label] += count
        whole[label] += count
    labels = dict(whole.most_common())
    usual = next(iter(labels), "")
    parts = [
        PartLabels(
            name,
            {label: own[label] for label in labels if own[label]},
            own[usual] < max(own.values()),
        )
        for name, own in sorted(counts.items(), key=lambda part: part[1][usual] - part[1].total())
    ]
    return LabelsByPart(by, choices, labels, parts)

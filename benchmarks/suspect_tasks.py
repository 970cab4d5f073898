"""The tasks of the detection benchmark, examined in this process."""

import pickle
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from real_errors.benchmark import Task, tasks

from adjudica.corpus.occurrences import locate
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.candidates import Candidates
from adjudica.detection.suspects.model import find_candidates
from adjudica.formats.base import ReadOptions
from adjudica.formats.loading import tables_from_paths

NO_FIX = -1
LANGUAGES = {"streusle": "en", "twitter": "en", "weibo": "zh"}
"""Of the corpora whose names do not give it."""


@dataclass(frozen=True)
class ExaminedTask:
    task: Task
    tables: Tables
    candidates: list[Candidates]

    @property
    def language(self) -> str:
        corpus = self.task.folder.name
        return LANGUAGES.get(corpus) or corpus.removeprefix("masakha-").partition("-")[0]

    @cached_property
    def fixes(self) -> list[np.ndarray]:
        """`fixes_at` the rows of each of `candidates`."""
        return [self.fixes_at(one.rows) for one in self.candidates]

    def fixes_at(self, rows: pl.DataFrame) -> np.ndarray:
        """For each row, the number of the fix that touches it, or `NO_FIX`."""
        places = locate(self.tables, rows).select("file", "lines").iter_rows()
        numbers = [self.task.fix_at(*place) for place in places]
        return pl.Series(numbers, dtype=pl.Int64).fill_null(NO_FIX).to_numpy()


def examined_tasks(
    root: Path, only: Sequence[str] = (), without: Sequence[str] = (), cache: Path | None = None
) -> Iterator[ExaminedTask]:
    """A task is kept in the `cache` folder. Empty that after any change to the signals."""
    for task in tasks(root, list(only)):
        if any(word in task.name for word in without):
            continue
        kept = cache and cache / f"{task.name.replace('/', '-')}.pickle"
        if kept and kept.exists():
            yield pickle.loads(kept.read_bytes())
            continue
        print(f"Examining {task.name}", file=sys.stderr)
        tables, _ = tables_from_paths([task.corpus], ReadOptions())
        examined = ExaminedTask(task, tables, list(find_candidates(tables, task.layer)))
        if kept and examined.fixes:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps(examined))
        yield examined

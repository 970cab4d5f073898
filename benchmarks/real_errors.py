"""The tasks of the detection benchmark, examined in this process."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from adjudica.corpus.occurrences import locate
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.candidates import Candidates, find_candidates
from adjudica.formats.base import ReadOptions
from adjudica.formats.loading import tables_from_paths

NO_FIX = -1


@dataclass(frozen=True)
class Examined:
    task: Any
    """A `Task` of the benchmark's own `benchmark.py`."""
    tables: Tables
    candidates: Candidates

    @property
    def corpus(self) -> str:
        return self.task.folder.name

    def places(self, rows: pl.DataFrame) -> Iterator[tuple[str, list[int]]]:
        return locate(self.tables, rows).select("file", "lines").iter_rows()

    def fixes_at(self, rows: pl.DataFrame) -> np.ndarray:
        """For each row, the number of the fix that touches it, or `NO_FIX`."""
        numbers = [self.task.fix_at(*place) for place in self.places(rows)]
        return pl.Series(numbers, dtype=pl.Int64).fill_null(NO_FIX).to_numpy()


def examined_tasks(shared: Path) -> Iterator[Examined]:
    root = shared / "real-errors"
    sys.path.append(str(root))
    for task in import_module("benchmark").tasks(root, []):
        print(f"Examining {task.name}", file=sys.stderr)
        tables, _ = tables_from_paths([task.corpus], ReadOptions())
        [candidates] = find_candidates(tables, task.layer)
        yield Examined(task, tables, candidates)

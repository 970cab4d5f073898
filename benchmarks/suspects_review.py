"""Learning from decisions, in languages that the ranker never saw.

    python benchmarks/suspects_review.py [FAMILY...]

It plays the benchmark's `review.py` in this process, and prints what that prints. Then it says how
well the scores were calibrated that the reviewer saw.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl
from real_errors.benchmark import RELEASED, Figures, Task
from suspect_tasks import NO_FIX, ExaminedTask
from suspects_held_out import run

from adjudica.corpus.layers import NIL
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.feedback import Prior
from adjudica.detection.suspects.ordering import SuspectOrder

DECISIONS, BATCH = 500, 20
DECISION = pl.Schema(
    {
        "row": pl.UInt32(),
        "wrong": pl.Boolean(),
        "label_after": pl.String(),
        "telling": pl.Boolean(),
        "fix": pl.Int64(),
        "score": pl.Float64(),
    }
)


def review(task: Task, tables: Tables, suspects: pl.DataFrame) -> pl.DataFrame:
    """The decisions of a reviewer who does as the maintainers did. `suspects` have their `fix`."""
    prior = Prior.of(tables, tables.layer(task.layer), suspects)
    decisions, found = pl.DataFrame(schema=DECISION), set()

    def decide(batch: pl.DataFrame) -> Iterator[tuple]:
        """Keep what was never fixed. Relabel where the fix does, and flag any other."""
        for row, score in batch["row", "score"].sort("score", descending=True).iter_rows():
            fix, label = suspects["fix"][row], suspects["label"][row]
            if fix == NO_FIX:
                after = label
            else:
                new = task.fixes[fix]["new"]
                after = None if fix in found or new == label else NIL if new == "O" else new
                found.add(fix)
            yield row, fix != NO_FIX, after, True, fix, score

    for _ in range(DECISIONS // BATCH):
        batch = SuspectOrder.after(prior, decisions, np.array([], np.int32)).next(BATCH)
        decisions = decisions.vstack(pl.DataFrame(list(decide(batch)), DECISION, orient="row"))
    return decisions


def reviewed(examined: ExaminedTask, suspects: pl.DataFrame) -> tuple[Figures, pl.DataFrame]:
    task, suspects = examined.task, suspects.with_columns(fix=examined.fixes_at(suspects))
    decisions = review(task, examined.tables, suspects)
    return task.yields(set(decisions["fix"]) - {NO_FIX}), decisions.select("score", fixed="wrong")


if __name__ == "__main__":
    run(reviewed, __doc__, f"{RELEASED}-review")

"""Suspects on corpora that the ranker never saw: python benchmarks/suspects_held_out.py SHARED

Each corpus is scored by a ranker fitted on all the others. The review is that of the benchmark's
`review.py`, played in this process.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from fit_ranker import fit, planted_samples, sample_of
from real_errors import NO_FIX, Examined, examined_tasks

from adjudica.detection.census import take_census
from adjudica.detection.ranking import Inputs
from adjudica.detection.registry import method_named
from adjudica.detection.suspects.feedback import Prior, learn
from adjudica.detection.suspects.model import ranked
from adjudica.detection.suspects.ordering import SuspectOrder

DECISIONS, BATCH = 500, 20
TYPES_READ = 50
BANDS = [0.02, 0.05, 0.1, 0.2, 0.4, 0.6]


def review(prior: Prior, fixes: np.ndarray) -> set[int]:
    """The fixes that a reviewer finds, who always decides as the maintainers did."""
    rows, wrong, found = [], [], set()
    for _ in range(DECISIONS // BATCH):
        decided = np.array(rows, np.int32)
        standings = SuspectOrder.of(learn(prior, decided, np.array(wrong, bool)), decided[:0])
        for row in standings.without(decided).next(BATCH)["row"]:
            rows.append(row)
            wrong.append(fixes[row] != NO_FIX and fixes[row] not in found)
            found.add(fixes[row])
    return found - {NO_FIX}


def type_precision(examined: Examined, suspects: pl.DataFrame, method: str) -> float:
    """The share of a ranking's first types in which something was fixed."""
    census = take_census(examined.tables, examined.task.layer)
    types = method_named(method).rank(census, Inputs(lambda: suspects)).types.head(TYPES_READ)
    members = census.of_types(types["type"]).drop_nulls("compared")
    return members.filter(examined.fixes_at(members) != NO_FIX)["type"].n_unique() / types.height


def figures(examined: Examined, suspects: pl.DataFrame) -> dict[str, object]:
    task, fixes = examined.task, suspects["fix"].to_numpy()
    hits = suspects.head(DECISIONS).filter(pl.col("fix") != NO_FIX)
    made = [task.fixes[fix]["new"] for fix in hits["fix"]]
    learning = task.yields(review(Prior.of(suspects), fixes))
    return {
        "task": task.name,
        **task.measure(examined.places(suspects)),
        **{f"learning {name}": count for name, count in learning.items()},
        "suggested": (hits["suggestion"] == pl.Series(made).replace("O", "NIL")).mean(),
        **{
            method: type_precision(examined, suspects, method)
            for method in ("discrepancy", "entropy", "context")
        },
    }


def main(shared: Path) -> None:
    tasks = list(examined_tasks(shared))
    samples = [(one.corpus, sample_of(one)) for one in tasks]
    planted = list(planted_samples(shared))
    rankers = {
        corpus: fit([sample for source, sample in samples if source != corpus] + planted)
        for corpus in dict(samples)
    }
    results, bands = [], []
    for examined in tasks:
        suspects = ranked([examined.candidates], rankers[examined.corpus])
        suspects = suspects.with_columns(fix=examined.fixes_at(suspects))
        results.append(figures(examined, suspects))
        band = pl.col("score").cut(BANDS).cast(pl.String)
        bands.append(
            suspects.group_by(band=band).agg(
                pl.mean("score"), fixed=pl.col("fix").ne(NO_FIX).mean()
            )
        )
    table = pl.DataFrame(results)
    table = pl.concat(
        [table, table.mean().with_columns(task=pl.lit("mean"))], how="vertical_relaxed"
    )
    calibration = pl.concat(bands).group_by("band").mean().sort("score")
    for one in (table, calibration):
        print(one.write_csv(separator="\t", float_precision=3))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

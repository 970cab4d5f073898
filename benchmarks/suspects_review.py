"""Learning from decisions, in languages that the ranker never saw.

    python benchmarks/suspects_review.py [FAMILY...]

It plays the benchmark's `review.py` in this process, and prints what that prints. Then it says how
well the scores were calibrated that the reviewer saw.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl
from fit_rankers import arguments_parser
from real_errors.benchmark import MEASURES, RELEASED, Task, print_means, print_row, read_tsv
from suspect_tasks import NO_FIX, examined_tasks
from suspects_held_out import BAND, held_out_suspects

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


def calibration(decisions: pl.DataFrame) -> pl.DataFrame:
    bands = decisions.group_by("family", band=pl.col("score") // BAND)
    means = bands.agg(pl.mean("score"), fixed=pl.mean("wrong"), suspects=pl.len())
    return means.sort("family", "score").drop("band")


def main() -> None:
    parser = arguments_parser(__doc__)
    parser.add_argument("--folds", type=int, help="leave out several languages at a time")
    given = parser.parse_args()
    peers = read_tsv((given.root / "peers.tsv").read_text().splitlines())
    print("task", "peer", *MEASURES, sep="\t")
    made = []
    for family in given.families:
        tasks, results = list(examined_tasks(given.root, [family], given.without, given.cache)), {}
        for examined, suspects in held_out_suspects(tasks, given.folds):
            task, suspects = examined.task, suspects.with_columns(fix=examined.fixes_at(suspects))
            decisions = review(task, examined.tables, suspects)
            results[task.name] = task.yields(set(decisions["fix"]) - {NO_FIX})
            print_row(task, "held out", results[task.name])
            made.append(decisions.with_columns(family=pl.lit(family)))
        print_means(family, results, peers, f"{RELEASED}-review")
    print(calibration(pl.concat(made)).write_csv(separator="\t", float_precision=2))


if __name__ == "__main__":
    main()

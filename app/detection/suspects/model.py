"""A layer's suspects, before any decision."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from app.corpus.progress import Progress, silent
from app.corpus.tables import Tables
from app.detection.suspects.examining import Findings, examine
from app.detection.suspects.likeness import likenesses
from app.detection.suspects.ranker import Ranker, shipped_ranker
from app.detection.suspects.values import NOWHERE, pair

JUDGMENT = {"suggestion": pl.Categorical, "reason": pl.String, "score": pl.Float64}


def find_suspects(
    tables: Tables, layer: str, set_aside: Sequence[str] = (), progress: Progress = silent
) -> pl.DataFrame:
    """Every occurrence, the likeliest error first. It has the layer's columns, and:

    - `suggestion`, which is null if the layer knows no other label that could stand there;
    - `reason`;
    - `score`, the estimated chance of an error;
    - `example`, with the layer's columns: a place that the reason counts for the suggestion;
    - `likeness`, with a code for each way of being alike.
    """
    findings = examine(tables, layer, set_aside, progress)
    parts = [scored(one, shipped_ranker()) for one in findings]
    if not parts:
        return pl.DataFrame(schema={**tables.occurrences[layer].schema, **JUDGMENT})
    suspects = parts[0] if len(parts) == 1 else _by_worst_facet(parts)
    return suspects.sort("score", descending=True, maintain_order=True)


def _by_worst_facet(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """Each word once. Words are alike only where they are suspect in the same facet."""
    rows = pl.concat(part.with_columns(facet=number) for number, part in enumerate(parts))
    rows = rows.sort("token", "score", maintain_order=True)
    rows = rows.unique("token", keep="last", maintain_order=True)
    facet, ways = rows["facet"].to_numpy(), rows["likeness"].struct.unnest()
    ways = pl.DataFrame({way.name: pair(facet, way.to_numpy()) for way in ways})
    return rows.drop("facet").with_columns(likeness=ways.to_struct())


def scored(found: Findings, ranker: Ranker) -> pl.DataFrame:
    """As `find_suspects` gives them, but in corpus order."""
    odds = ranker.log_odds(found.signals).astype(np.float64)
    example = pl.Series(found.example).replace(NOWHERE, None)
    return found.rows.with_columns(
        pl.when(pl.col("suggestion") != pl.col("label")).then("suggestion"),
        score=pl.Series(1 / (1 + np.exp(-odds))).round(6),
        example=found.rows.drop("suggestion", "reason").to_struct().gather(example),
        likeness=pl.DataFrame(likenesses(found)).to_struct(),
    )

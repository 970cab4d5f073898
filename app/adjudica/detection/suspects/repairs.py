"""The whole repair that each option of a suspect stands for."""

import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.copying import corrections_in_copies
from adjudica.detection.suspects.families import family_of
from adjudica.detection.suspects.options import MOST_OPTIONS, Role, as_corrections

MOST_COPIES = 100
"""Each copy is tried before a repair is offered. Any beyond these come up as the next suspect."""


def repairs_of(
    tables: Tables,
    layer: Layer,
    suspects: pl.DataFrame,
    most_options: int = MOST_OPTIONS,
    most_copies: int | None = MOST_COPIES,
) -> pl.DataFrame:
    """The `CORRECTIONS` of these suspects' first options, each repair's main one first.

    They are worked out from `tables`, which may be later than those that the suspects were found
    in, as long as the suspects' tokens refer to them.
    """
    wanted = suspects.select(
        *tables.occurrences[layer.name].columns, pl.col("options").list.head(most_options)
    )
    rows = wanted.with_row_index("suspect").explode("options").drop_nulls("options")
    rows = rows.with_columns(option=pl.int_range(pl.len()).over("suspect")).unnest("options")
    further = family_of(layer).corrections(tables, layer, rows)
    corrections = pl.concat([as_corrections(layer, rows, Role.MAIN), *further])
    corrections = pl.concat([corrections, corrections_in_copies(tables, corrections, most_copies)])
    return corrections.sort("suspect", "option", maintain_order=True)

"""Ranking tables once, with no database."""

from collections.abc import Mapping

import polars as pl

from app.corpus.progress import Progress, silent
from app.corpus.tables import Tables
from app.detection.census import take_census
from app.detection.counting import Counting
from app.detection.ranking import Inputs, Ranking
from app.detection.registry import method_for, settle_options


def rank_tables(
    tables: Tables,
    layer: str,
    counting: Counting,
    method_name: str,
    options: Mapping[str, str],
    progress: Progress = silent,
) -> Ranking:
    def suspects() -> pl.DataFrame:
        raise NotImplementedError

    method = method_for(method_name, tables, tables.layer(layer))
    inputs = Inputs(suspects, settle_options(method, options))
    return method.rank(take_census(tables, layer, counting), inputs)

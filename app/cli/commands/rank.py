"""adjudica rank"""

import json
from dataclasses import replace
from typing import Annotated

import typer

from app.cli import options as option


def command(
    layer: option.LayerName,
    paths: option.SomePaths = None,
    method: Annotated[
        str,
        typer.Option(
            help="discrepancy, entropy, context, variation, anomaly, bigrams, cross-layer, "
            "rules or random."
        ),
    ] = "discrepancy",
    settings: option.MethodOptions = None,
    corpus: option.StoredCorpus = None,
    db: option.Db = None,
    output: option.OutputAs = option.Output.TABLE,
    top: option.Top = None,
    format: option.FormatName = None,
    encoding: option.Encoding = "utf-8",
    columns: option.Columns = "",
    tag_names: option.TagNames = "",
    unit: option.TypeUnit = "words",
    pos: option.Pos = None,
    compare: option.Comparison = None,
    group: option.Group = None,
    files: option.Files = None,
    set_aside: option.SetAside = None,
    seed: option.Seed = 0,
) -> None:
    """Rank the types that are most likely to be labelled inconsistently."""
    import polars as pl

    from app.cli.output import rows_to_show, show
    from app.cli.source import source_tables
    from app.cli.terminal import progress_bar
    from app.detection.census import layers_needed
    from app.detection.counting import counting_of
    from app.detection.registry import method_named
    from app.services.file_ranking import rank_tables

    counting = counting_of(unit, pos, compare, group, files, set_aside, seed)
    wanted = layers_needed(layer, counting) if method_named(method).live else None
    reading = option.read_options(format, encoding, columns, tag_names)
    tables, also_aside = source_tables(paths, corpus, db, reading, layer, wanted)
    counting = replace(counting, set_aside=(*counting.set_aside, *also_aside))
    with progress_bar("Ranking") as progress:
        chosen = option.method_options(settings)
        ranking = rank_tables(tables, layer, counting, method, chosen, progress)
    types = ranking.types.head(rows_to_show(output, top, ranking.types.height))
    encode = json.JSONEncoder(ensure_ascii=False).encode
    labels = pl.Series(list(map(encode, ranking.labels(types["type"]))), dtype=pl.String)
    rows = types.with_row_index("rank", 1).with_columns(labels=labels)
    first = ["rank", "type", "score", "total", "labels"]
    rows = rows.select(*first, pl.selectors.by_name("note", require_all=False))
    show(rows, output, ranking.types.height, json_columns=["labels"])

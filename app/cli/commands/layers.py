"""adjudica layers"""

from app.cli import options as option


def command(
    paths: option.SomePaths = None,
    corpus: option.StoredCorpus = None,
    db: option.Db = None,
    output: option.OutputAs = option.Output.TABLE,
    top: option.Top = None,
    format: option.FormatName = None,
    encoding: option.Encoding = "utf-8",
    columns: option.Columns = "",
    tag_names: option.TagNames = "",
) -> None:
    """List a corpus's layers."""
    import polars as pl

    from app.cli.output import rows_to_show, show
    from app.cli.source import source_tables

    reading = option.read_options(format, encoding, columns, tag_names)
    tables, _ = source_tables(paths, corpus, db, reading)
    layers = pl.DataFrame(
        [
            (name, str(one.kind), tables.occurrences[name].height)
            for name, one in tables.layers.items()
        ],
        {"layer": pl.String, "kind": pl.String, "occurrences": pl.Int64},
        orient="row",
    )
    show(layers.head(rows_to_show(output, top, layers.height)), output, layers.height)

"""adjudica layers"""

from adjudica.cli import options as option


def command(
    reading: option.Reading,
    paths: option.SomePaths = None,
    corpus: option.StoredCorpus = None,
    db: option.Db = None,
    output: option.OutputAs = option.Output.TABLE,
    top: option.Top = None,
) -> None:
    """List a corpus's layers."""
    import polars as pl

    from adjudica.cli.output import rows_to_show, show
    from adjudica.cli.source import source_tables

    tables, _ = source_tables(paths, corpus, db, reading.options())
    layers = pl.DataFrame(
        [
            (name, str(one.kind), tables.occurrences[name].height)
            for name, one in tables.layers.items()
        ],
        {"layer": pl.String, "kind": pl.String, "occurrences": pl.Int64},
        orient="row",
    )
    show(layers.head(rows_to_show(output, top, layers.height)), output, layers.height)

"""adjudica corpora"""

from contextlib import closing

from adjudica.cli import options as option


def command(db: option.Db = None, output: option.OutputAs = option.Output.TABLE) -> None:
    """List the imported corpora."""
    import polars as pl

    from adjudica.cli.output import show
    from adjudica.services.corpora import list_corpora
    from adjudica.services.workspace import open_workspace

    with closing(open_workspace(db)) as workspace:
        rows = [(one.name, one.edition.words, one.revision) for one in list_corpora(workspace)]
    schema = {"name": pl.String, "words": pl.Int64, "revision": pl.Int64}
    show(pl.DataFrame(rows, schema, orient="row"), output)

"""adjudica suspects"""

from typing import Annotated

import typer

from adjudica.cli import options as option


def command(
    reading: option.Reading,
    types: option.Types,
    layer: option.LayerName,
    paths: option.SomePaths = None,
    method: Annotated[
        str,
        typer.Option(
            help="context scores every occurrence. Any other method of 'adjudica rank' gives the "
            "occurrences that it doubts, and only those methods use --type, --pos and --compare."
        ),
    ] = "context",
    settings: option.MethodOptions = None,
    corpus: option.StoredCorpus = None,
    db: option.Db = None,
    output: option.OutputAs = option.Output.TABLE,
    top: option.Top = None,
) -> None:
    """List the occurrences that are most likely to be wrong, with a suggestion and a reason."""
    from adjudica.cli.output import rows_to_show, show
    from adjudica.cli.source import source_tables
    from adjudica.cli.terminal import progress_bar
    from adjudica.detection.suspects.listing import suspect_listing
    from adjudica.services.review.file_ranking import rank_occurrences

    tables, also_aside = source_tables(paths, corpus, db, reading.options(), layer)
    counting = types.counting(also_aside)
    with progress_bar("Finding suspects") as progress:
        chosen = option.method_options(settings)
        suspects = rank_occurrences(tables, layer, counting, method, chosen, progress)
    rows = suspects.head(rows_to_show(output, top, suspects.height))
    show(suspect_listing(tables, tables.layer(layer), rows), output, suspects.height)

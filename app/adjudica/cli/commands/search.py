"""adjudica search"""

from typing import Annotated

import typer

from adjudica.cli import options as option


def command(
    reading: option.Reading,
    query: Annotated[str, typer.Argument(help="Plain words, or a query in the style of CQL.")],
    paths: option.SomePaths = None,
    layer: Annotated[str | None, typer.Option(help="The layer whose labels are shown.")] = None,
    corpus: option.StoredCorpus = None,
    db: option.Db = None,
    output: option.OutputAs = option.Output.TABLE,
    top: option.Top = None,
) -> None:
    """Find words by their text, labels, neighbours and heads."""
    from adjudica.cli.output import rows_to_show, show
    from adjudica.cli.source import source_tables
    from adjudica.cli.terminal import tell
    from adjudica.corpus.errors import Refused
    from adjudica.search.matching import MOST_HITS
    from adjudica.search.query import BadQuery
    from adjudica.services.review.searching import hit_table

    tables, _ = source_tables(paths, corpus, db, reading.options())
    try:
        hits, complete = hit_table(tables, query, layer)
    except BadQuery as error:
        raise Refused(f"{error}\n{query}\n{' ' * error.position}^") from error
    show(hits.head(rows_to_show(output, top, hits.height)), output, hits.height)
    if not complete:
        tell(f"The search stopped at {MOST_HITS:,} matches. Narrow it to see the rest.")

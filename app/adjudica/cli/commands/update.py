"""adjudica update"""

from typing import TYPE_CHECKING, Annotated

import typer

from adjudica.cli import options as option
from adjudica.cli.terminal import progress_bar, tell

if TYPE_CHECKING:
    from adjudica.services.updates.report import Report

FILES_NAMED = 10


def command(
    reading: option.Reading,
    name: option.Name,
    paths: option.Paths,
    preview: Annotated[bool, typer.Option("--preview", help="Only say what would happen.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Go on though these look like the wrong files.")
    ] = False,
    db: option.Db = None,
    output: option.OutputAs = option.Output.TABLE,
) -> None:
    """Replace a corpus's files with newer ones, and carry its review over.

    Give all its files. The encoding and the names of columns are as before, unless given.
    """
    from adjudica.cli.output import rows_to_show, show
    from adjudica.cli.source import corpus_files, stored_corpus
    from adjudica.services.updates.comparing import options_as_before
    from adjudica.services.updates.report import outcomes_table
    from adjudica.services.updates.update import preview_update, update_corpus

    with stored_corpus(name, db) as corpus:
        files = corpus_files(paths, options_as_before(corpus, reading.options(usual_encoding="")))
        with progress_bar(f"Updating {name}") as progress:
            if preview:
                report = preview_update(corpus, files, progress)
            else:
                report, _ = update_corpus(corpus, files, progress, force=force)
    table = outcomes_table(report)
    if table.height or output != option.Output.TABLE:
        show(table.head(rows_to_show(output, None, table.height)), output)
    _summarise(report)
    if report.is_same:
        tell(f"{name} has these very files already. Nothing was changed.")
    elif preview:
        tell("This was a preview. Nothing was changed.")
    else:
        tell(f"Updated {name}. Its history has the whole report.")


def _summarise(report: "Report") -> None:
    counts = report.sentences
    tell(
        f"Sentences: {counts.same:,} with the same words, {counts.edited:,} reworded, "
        f"{counts.added:,} added, {counts.removed:,} removed, {counts.moved:,} in another file."
    )
    for title, files in [("added", report.added_files), ("removed", report.removed_files)]:
        if files:
            more = " …" if len(files) > FILES_NAMED else ""
            tell(f"Files {title} ({len(files):,}): {', '.join(files[:FILES_NAMED])}{more}")
    for title, outcomes in [("Corrections", report.corrections), ("Keeps and flags", report.marks)]:
        fates = (f"{count:,} {fate}" for fate, count in report.tally(outcomes).items())
        tell(f"{title}: {', '.join(fates)}.")
    tell(f"Types back in the queue: {len(report.reopened):,}.")
    for doubt in report.doubts:
        tell(doubt)

"""adjudica check"""

from pathlib import Path
from typing import Annotated

import typer

from adjudica.cli import options as option
from adjudica.cli.terminal import harmless, tell
from adjudica.corpus.errors import Refused

SOMETHING_NEW = 1


def command(
    reading: option.Reading,
    paths: option.Paths,
    decisions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="What is known, from 'adjudica export --decisions'."),
    ] = None,
    write_baseline: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write or renew a decisions file that knows all that is found now."
        ),
    ] = None,
    layer: Annotated[
        list[str] | None,
        typer.Option(help="A layer to check. By default the file's, or else the main ones."),
    ] = None,
    tag_set: Annotated[
        list[str] | None,
        typer.Option(metavar="LAYER=FILE", help="A layer's allowed labels, one on each line."),
    ] = None,
) -> None:
    """Print each new inconsistency and problem as file:line: message, and exit 1 if any."""
    from adjudica.cli.output import write
    from adjudica.cli.source import source_tables
    from adjudica.services.checks.decisions_file import Known, as_text, read_decisions
    from adjudica.services.checks.findings import baseline, new_findings, with_options

    if write_baseline and write_baseline.exists():  # never overwrite a review, or another file
        decisions = decisions or write_baseline
    known = read_decisions(decisions) if decisions else Known()
    tag_sets = dict(map(_tag_set, tag_set or ()))
    tables, _ = source_tables(paths, None, None, reading.options())
    known = with_options(known, tables, layer or (), tag_sets)
    checked = ", ".join(name for name, line in known.layers.items() if line.ranked) or "no layer"
    if write_baseline:
        known = baseline(tables, known)
        write_baseline.write_bytes(as_text(known).encode())
        count = len(known.occurrences) + known.problems.total()
        tell(f"Checked {checked}. Known findings written to {write_baseline}: {count:,}.")
        return
    found = new_findings(tables, known)
    lines = (harmless(f"{one.file}:{one.line}: {one.message}") for one in found)
    write("".join(line.replace("\n", "\\n") + "\n" for line in lines))
    if not found:
        tell(f"Checked {checked}. Nothing new.")
        return
    tell(f"Checked {checked}. New: {len(found):,}. Fix them, or accept them with --write-baseline.")
    raise typer.Exit(SOMETHING_NEW)


def _tag_set(given: str) -> tuple[str, str]:
    from adjudica.formats.opening.decoding import decode

    layer, _, path = given.partition("=")
    if not path:
        raise Refused(f"Give --tag-set as LAYER=FILE, not '{given}'.")
    return layer, "".join(decode(path, Path(path).read_bytes(), "utf-8"))

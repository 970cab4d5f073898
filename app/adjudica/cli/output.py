"""Results, on standard output."""

import json
import sys
from collections.abc import Collection

import polars as pl

from adjudica.cli.options import Output
from adjudica.cli.terminal import harmless, tell
from adjudica.services.exports.tsv import as_tsv

ROWS_IN_A_TABLE = 50


def rows_to_show(output: Output, top: int | None, total: int) -> int:
    return min(top or (ROWS_IN_A_TABLE if output == Output.TABLE else total), total)


def show(
    table: pl.DataFrame, output: Output, total: int = 0, json_columns: Collection[str] = ()
) -> None:
    """`total` is how many rows there were to choose from. `json_columns` hold JSON as text."""
    if output == Output.TSV:
        write(as_tsv(table))
    elif output == Output.JSON:
        rows = [
            row | {name: json.loads(row[name]) for name in json_columns} for row in table.to_dicts()
        ]
        write(json.dumps(rows, ensure_ascii=False) + "\n")
    else:
        _print_table(table, json_columns)
        if total > table.height:
            tell(f"The first {table.height} of {total}. See more with --top or --output tsv.")


def write(text: str) -> None:
    """In UTF-8 with LF, whatever the locale."""
    sys.stdout.buffer.write((harmless(text) if sys.stdout.isatty() else text).encode())
    sys.stdout.flush()


def _print_table(table: pl.DataFrame, json_columns: Collection[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(name: str, value: object) -> Text:
        if name in json_columns:
            value = ", ".join(f"{key} {count}" for key, count in json.loads(str(value)).items())
        elif isinstance(value, float):
            value = f"{value:.3f}".rstrip("0").rstrip(".")
        elif isinstance(value, list):
            value = ",".join(map(str, value))
        return Text(harmless("" if value is None else str(value)))

    shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, dtype in table.schema.items():
        shown.add_column(name, justify="right" if dtype.is_numeric() else "left", overflow="fold")
    for row in table.iter_rows(named=True):
        shown.add_row(*(cell(name, value) for name, value in row.items()))
    Console(width=None if sys.stdout.isatty() else 200).print(shown)

"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from app.formats.base import ReadOptions


class Output(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSON = "json"


def _reading(text: str) -> object:
    return typer.Option(help=text, rich_help_panel="Reading")


def _counting(text: str, *names: str) -> object:
    return typer.Option(*names, help=text, rich_help_panel="Counting")


Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zips.")]
SomePaths = Annotated[
    list[Path] | None, typer.Argument(metavar="[PATH]...", help="Files, folders or zips.")
]
Name = Annotated[str, typer.Argument(help="The corpus's name.")]
StoredCorpus = Annotated[
    str | None, typer.Option(metavar="NAME", help="An imported corpus, in place of paths.")
]
Db = Annotated[
    str | None,
    typer.Option(
        envvar="ADJUDICA_DB",
        metavar="FILE-or-URL",
        help="The database. By default, SQLite in your data folder.",
    ),
]
LayerName = Annotated[str, typer.Option(help="The layer, as 'adjudica layers' names it.")]
MethodOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="NAME=VALUE", help="A setting of the method. NAME=@FILE reads a file."
    ),
]
OutputAs = Annotated[Output, typer.Option(help="A table shows 50 rows; TSV and JSON show all.")]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="Show only the first N rows.")]

FormatName = Annotated[str | None, _reading("The format, where the content does not settle it.")]
Encoding = Annotated[str, _reading("The files' encoding.")]
Columns = Annotated[str, _reading("Names for a plain file's columns, as in word,pos,supersense.")]
TagNames = Annotated[str, _reading("Names for integer tags, from 0, as in O,B-PER,I-PER.")]

TypeUnit = Annotated[Literal["words", "lemmas"], _counting("What makes a type.", "--type")]
Pos = Annotated[bool | None, _counting("Add the part of speech to the type.", "--pos/--no-pos")]
Comparison = Annotated[
    Literal["presence", "labels", "both"] | None, _counting("What is compared.", "--compare")
]
Group = Annotated[str | None, _counting("Only nouns, verbs, mwes or entities.", "--group")]
Files = Annotated[list[str] | None, _counting("Only this file or folder of the corpus.", "--file")]
SetAside = Annotated[list[str] | None, _counting("A label not to count.", "--set-aside")]
Seed = Annotated[int, _counting("For the random baseline.", "--seed")]


def read_options(format: str | None, encoding: str, columns: str, tag_names: str) -> "ReadOptions":
    from app.formats.base import ReadOptions

    def names(text: str) -> tuple[str, ...]:
        return tuple(name.strip() for name in text.split(",")) if text else ()

    return ReadOptions(format, encoding, names(columns), names(tag_names))


def method_options(given: list[str] | None) -> dict[str, str]:
    pairs = (option.partition("=") for option in given or ())
    return {
        name: Path(value[1:]).read_text("utf-8-sig") if value.startswith("@") else value
        for name, _, value in pairs
    }

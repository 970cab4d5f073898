"""The columns that files have by themselves, and which files a user's names for them are for."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudica.corpus.progress import silent
from adjudica.formats.base import ReadOptions, UnreadableBlocks
from adjudica.formats.opening.decoding import encoding_named
from adjudica.formats.opening.recognising import Recognised, recognise_all
from adjudica.formats.opening.sources import RawFile, refusal
from adjudica.formats.tabular.layout import Layout
from adjudica.formats.tabular.naming import UnnamedColumns, is_layer_heading

_BLOCKS_SHOWN = 5


@dataclass(frozen=True)
class Header:
    """The columns of some files that all have the same ones."""

    paths: list[str]
    names: list[str]
    """As a header gives them, or as they are guessed; empty strings where neither is so."""
    cells: list[list[str]]
    """The first ones of each column, in the first file."""
    needs_names: bool
    """Whether the files cannot be read until the user names a column of words."""


def headers_of(raw: Sequence[RawFile], options: ReadOptions) -> list[Header]:
    """Of the files whose columns a user can name, even those that are unreadable until then."""
    texts, _ = recognise_all(raw, options.format, encoding_named(options.encoding), silent)
    return _headers(texts)


def names_by_file(
    headers: Sequence[Header], files: Sequence[str], names: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    """Each of `names` is for the next column of the file beside it, and of the files like it."""
    named: dict[str, tuple[str, ...]] = {}
    for header in headers:
        own = [name.strip() for at, name in zip(files, names, strict=False) if at in header.paths]
        if header.needs_names and any(own):  # the reader itself would not use such headings
            own = [given or found for given, found in zip(own, header.names, strict=False)]
        while own and not own[-1]:
            own.pop()
        if own:
            named |= dict.fromkeys(header.paths, tuple(own))
    return named


def check_names_fit_all(texts: Sequence[Recognised], options: ReadOptions) -> None:
    """Names go by position, so one list would mix up files whose headers differ in order."""
    if len(texts) < 2 or not any(options.columns):
        return
    renamed = {column for column, name in enumerate(options.columns) if name}
    places: dict[str, tuple[int, str]] = {}
    for header in _headers(texts):
        for column, name in enumerate(header.names):
            other_column, other = places.setdefault(name, (column, header.paths[0]))
            is_renamed = not renamed.isdisjoint((column, other_column))
            is_moved = other_column != column and other != header.paths[0]
            if is_moved and is_renamed and is_layer_heading(name):
                cause = (
                    f"'{name}' is column {column + 1} here, but column {other_column + 1} in "
                    f"{other}. To read each file by its own header, give no names in --columns."
                )
                raise refusal(header.paths[0], cause)


def _headers(texts: Sequence[Recognised]) -> list[Header]:
    headers: dict[tuple[str, ...], Header] = {}
    for text in texts:
        if text.format.preview is None:
            continue
        needs_names = False
        try:
            dialect = text.format.find_dialect(text.source, ReadOptions())
            names = Layout.of(dialect).columns
            if tuple(names) not in headers:
                blocks = text.format.cut(text.source.text, dialect)[:_BLOCKS_SHOWN]
                cells = [cells for _, cells in text.format.preview(blocks, dialect)]
        except UnnamedColumns as unnamed:
            names, cells, needs_names = unnamed.headings, unnamed.cells, True
        except UnreadableBlocks:
            continue  # opening the file will say why
        if tuple(names) not in headers:
            headers[tuple(names)] = Header([], names, cells, needs_names)
        headers[tuple(names)].paths.append(text.path)
    return list(headers.values())

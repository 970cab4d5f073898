"""The plainest notations: a label on each word, and a span tag on each word."""

from collections.abc import Sequence

import numpy as np

from adjudica.corpus import schemas
from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.coded import Coded, token_table
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.keyed import in_key_order
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems, only
from adjudica.formats.tabular.sheet import Sheet
from adjudica.formats.tabular.tag_styles import STYLES, USUAL_STYLE, Style
from adjudica.formats.tag_schemes import Tags, retag

UNANNOTATED = "^_$"
_NO_TOKENS = schemas.OCCURRENCES[Kind.TOKEN].to_frame()


def every_word(cells: Coded, layer: Layer) -> Found:
    """An empty cell reads as `_`."""
    tokens = np.arange(len(cells.codes))
    filled = cells.map(lambda cell: cell or "_") if "" in cells.strings else cells
    return Found({layer: token_table(tokens, filled.labels(tokens))})


def the_word(edit: Edit) -> int:
    if len(edit.places) != 1:
        raise Refused(f"Layer '{edit.layer}' labels single words.")
    return edit.places[0]


def _read_labels(grid: Grid, field: Field) -> Found:
    name = field["layers"][0]
    # Having no features is a choice; having no tag is an omission
    is_bundle = name == "feats"
    layer = Layer(
        name, Kind.TOKEN, bookkeeping=None if is_bundle else UNANNOTATED, bundle=is_bundle
    )
    return every_word(grid.cells(field["column"]), layer)


def _write_labels(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
        place, label = the_word(edit), edit.label or "_"
        if edit.layer == "feats" and "=" in label:
            # Where the features of a sentence stand in the order of their keys, they stay so
            cells = (sheet.as_it_was(field["column"])[word] for word in sheet.sentence_of(place))
            if all(cell == in_key_order(cell) for cell in cells):
                label = in_key_order(label)
        sheet.put(place, field["column"], label)


def _read_key(grid: Grid, field: Field) -> Found:
    cells = grid.cells(field["column"], field["key"])
    tokens = np.flatnonzero(cells.codes != 0)
    table = token_table(tokens, cells.labels(tokens)) if len(tokens) else _NO_TOKENS
    bundle = grid.layout.columns[field["column"]]
    return Found({Layer(field["layers"][0], Kind.TOKEN, key_of=bundle): table})


def _write_key(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
        sheet.put(the_word(edit), field["column"], edit.label or "", field["key"])


def _style(field: Field) -> Style:
    return STYLES[field.get("style", USUAL_STYLE)]


def _read_spans(grid: Grid, field: Field) -> Found:
    cells = grid.cells(field["column"], field.get("key")).map(_style(field).read)
    tags = Tags(cells, grid.opens)

    def problems() -> Problems:
        untagged = cells.where(lambda tag: not tag and field["outside"] == "O")
        return [
            *tags.problems(field["scheme"]),
            (np.flatnonzero(untagged), "This word has no tag."),
        ]

    layer = Layer(field["layers"][0], Kind.SPAN, outer=field.get("outer"))
    return Found({layer: tags.spans()}, problems)


def _write_spans(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    column, key = field["column"], field.get("key")
    style = _style(field)
    old = [style.read(cell) for cell in sheet.column(column, key)]
    for place, tag in enumerate(retag(old, sheet.grid.opens, field["scheme"], edits)):
        if tag != old[place]:
            sheet.put(place, column, style.write(field["outside"] if tag == "O" else tag), key)


LABELS = Notation("labels", _read_labels, _write_labels, many_sentences=True)
KEY = Notation("key", _read_key, _write_key, many_sentences=True)
SPANS = Notation("spans", _read_spans, _write_spans, many_sentences=True)

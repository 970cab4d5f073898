"""Semantic roles: in a column for each predicate, or as edges in DEPS."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.runs import counting_up, run_starts
from adjudica.formats.coded import (
    Coded,
    Integers,
    relation_table,
    token_table,
    with_slots,
)
from adjudica.formats.tabular.enhanced import edges_of, spell_edges, with_edge
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.labels import the_word
from adjudica.formats.tabular.notation import Field, Found, Notation, only
from adjudica.formats.tabular.sheet import Sheet

ROLE = Layer("role", Kind.RELATION)
ROLESET = Layer("roleset", Kind.TOKEN)
ROLE_IN_DEPS = "PBArg"

_EMPTY = ("_", "-", "")
_ITSELF = "V"


def _predicates(grid: Grid, field: Field) -> Integers:
    return np.flatnonzero(grid.cells(field["marker"]).where(lambda cell: cell not in _EMPTY))


def _read_columns(grid: Grid, field: Field) -> Found:
    """After the roleset, a sentence has one column for each of its predicates, in order."""
    predicates, first = _predicates(grid, field), field["column"] + 1
    counts = np.bincount(grid.sentence[predicates], minlength=len(grid.sentence_starts))
    filled = grid.lines.filled_widths(grid.line) - first
    sizes = np.clip(filled, 0, counts[grid.sentence])
    tokens, nth = np.repeat(np.arange(grid.size), sizes), counting_up(sizes)
    anchors = predicates[run_starts(counts)[grid.sentence[tokens]] + nth]
    cells = Coded.of(grid.lines.cells(grid.line[tokens], first + nth))
    roles = np.flatnonzero(cells.where(lambda cell: cell not in (*_EMPTY, _ITSELF)))
    occurrences = {
        ROLE: relation_table(tokens[roles], anchors[roles], cells.labels(roles)),
        ROLESET: token_table(predicates, grid.cells(field["column"]).labels(predicates)),
    }
    # A sentence with no predicate often has one empty column
    expected = counts[grid.sentence]
    uneven = np.unique(grid.sentence[(filled != expected) & ((expected > 0) | (filled > 1))])
    cause = "This sentence does not have one column for each of its predicates."
    return Found(occurrences, lambda: [(grid.sentence_starts[uneven], cause)])


def _write_columns(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    predicates = _predicates(sheet.grid, field).tolist()
    for edit in sorted(edits, key=lambda edit: edit.operation == Operation.ADD):
        place = the_word(edit)
        if edit.label in (*_EMPTY, _ITSELF):
            raise Refused(f"'{edit.label}' has a meaning of its own in this format.")
        if edit.layer == ROLESET.name:
            only(edit, Operation.RELABEL)
            if place not in predicates:
                raise Refused("This word is no predicate.")
            sheet.put(place, field["column"], edit.label or "_")
            continue
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
        if edit.anchor not in predicates:
            raise Refused("A role needs a predicate: a word that has a roleset.")
        column = field["column"] + 1 + predicates.index(edit.anchor)
        if edit.operation == Operation.ADD and sheet.cell(place, column) not in _EMPTY:
            raise Refused("This word already has a role for this predicate.")
        sheet.put(place, column, edit.label or "_")


def _read_edges(grid: Grid, field: Field) -> Found:
    deps = grid.cells(field["column"])
    edges = deps.values.str.extract_all(rf"(^|\|)[0-9]{{1,9}}:{ROLE_IN_DEPS}[^|]*")
    tokens = np.flatnonzero(edges.list.len().to_numpy()[deps.codes])
    rows = pl.DataFrame({"token": tokens, "edge": edges.gather(deps.codes[tokens])}).explode("edge")
    parts = rows["edge"].str.strip_prefix("|").str.splitn(":", 2).struct
    tokens = rows["token"].to_numpy()
    anchors = grid.find(tokens, parts[0].cast(pl.Int64).to_numpy())
    table = relation_table(tokens, anchors, parts[1].cast(pl.Categorical))
    cause = "This role's predicate is not a word of its sentence."
    roles = with_slots(table.drop_nulls("anchor"), "anchor")
    return Found({ROLE: roles}, lambda: [(tokens[anchors < 0], cause)])


def _write_edges(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    # From the last slot down, so that a removal does not renumber those still to come
    for edit in sorted(edits, key=lambda edit: (edit.operation == Operation.ADD, -edit.slot)):
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
        if edit.label and not re.fullmatch(rf"{ROLE_IN_DEPS}[^|\s]*", edit.label):
            raise Refused(f"A role in this file begins with {ROLE_IN_DEPS}, as PBArg_1 does.")
        if edit.anchor is None:
            raise Refused("A role needs a predicate.")
        place, head = the_word(edit), sheet.grid.index[edit.anchor]
        edges = edges_of(sheet.cell(place, field["column"]))
        own = [n for n, edge in enumerate(edges) if edge.startswith(f"{head}:{ROLE_IN_DEPS}")]
        new = f"{head}:{edit.label}"
        if edit.operation == Operation.ADD:
            if own:
                raise Refused("This word already has a role for this predicate.")
            edges = with_edge(edges, new)
        elif edit.slot < len(own):
            edges[own[edit.slot] : own[edit.slot] + 1] = [new] if edit.label else []
        else:
            raise Refused("This word has no role for this predicate.")
        sheet.put(place, field["column"], spell_edges(edges))


ROLE_COLUMNS = Notation("role columns", _read_columns, _write_columns)
ROLE_EDGES = Notation("role edges", _read_edges, _write_edges)

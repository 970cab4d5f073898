"""Dependency trees in HEAD and DEPREL, and their copy in DEPS."""

import re
from collections.abc import Sequence

import numpy as np

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.coded import Integers, relation_table
from adjudica.formats.tabular import enhanced
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.labels import UNANNOTATED, every_word, the_word
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems, only
from adjudica.formats.tabular.sheet import Sheet

DEPREL = Layer("deprel", Kind.RELATION, tree=True, bookkeeping=UNANNOTATED)
# Its labels hold word numbers, so they can be edited but mean nothing when counted
DEPS = Layer("deps", Kind.TOKEN, bookkeeping="^")


def _read_tree(grid: Grid, field: Field) -> Found:
    tokens, heads = np.arange(grid.size), grid.numbers(field["head"])
    anchors = np.where(heads > 0, grid.find(tokens, heads), -1)
    labels = every_word(grid.cells(field["column"]), DEPREL).occurrences[DEPREL]["label"]
    table = relation_table(tokens, anchors, labels)
    return Found({DEPREL: table}, lambda: _problems(grid, field, heads, anchors))


def _problems(grid: Grid, field: Field, heads: Integers, anchors: Integers) -> Problems:
    labels = grid.cells(field["column"])
    parsed = np.isin(grid.sentence, grid.sentence[heads >= 0])
    lost = (anchors < 0) & (heads != 0) & parsed
    problems = [
        (np.flatnonzero(lost), "This word's head is not a word of its sentence."),
        (_cycles(anchors), "The heads of this word lead back to it, in a cycle."),
    ]
    # Older treebanks let several words, under any label, hang on 0
    if field["root"]:
        named = labels.where(lambda label: label.lower().partition(":")[0] == "root")
        unnamed = (heads == 0) & ~named & labels.where(lambda label: label != "_")
        problems += [
            (np.flatnonzero(named & (heads > 0)), "This word is labelled root, but has a head."),
            (np.flatnonzero(unnamed), "This word has no head, but is not labelled root."),
        ]
    if field["root"] == "root":
        roots = np.flatnonzero(heads == 0)
        further = roots[np.diff(grid.sentence[roots], prepend=-1) == 0]
        problems.append((further, "This sentence has more than one root."))
    return problems


def _cycles(anchors: Integers) -> Integers:
    """The first word of each cycle. Doubling the step soon takes a word to a root or a cycle."""
    above, least = anchors.copy(), np.arange(len(anchors))
    climbing = np.flatnonzero(above >= 0)
    for _ in range(len(anchors).bit_length()):
        least[climbing] = np.minimum(least[climbing], least[above[climbing]])
        above[climbing] = above[above[climbing]]
        climbing = climbing[above[climbing] >= 0]
        if not len(climbing):
            break
    return np.unique(least[above[climbing]])


def _write_tree(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    deps = field["deps"]
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.REATTACH)
        place, label = the_word(edit), edit.label or "_"
        if label != sheet.cell(place, field["column"]) and re.search(r"[|\s]", label):
            raise Refused("A relation cannot hold a space or a |.")
        old = _basic_edge(sheet, field, place)
        if edit.operation == Operation.REATTACH:
            head = enhanced.ROOT if edit.anchor is None else str(sheet.grid.index[edit.anchor])
            sheet.put(place, field["head"], head)
        sheet.put(place, field["column"], label)
        if deps is not None:
            new = _basic_edge(sheet, field, place)
            sheet.put(place, deps, enhanced.follow_basic_edge(sheet.cell(place, deps), old, new))
    if deps is None:
        return
    moved = {edit.places[0] for edit in edits if edit.operation == Operation.REATTACH}
    for words in set(map(sheet.sentence_of, moved)):
        moved_first = sorted(words, key=lambda place: place not in moved)
        basic = {place: _basic_edge(sheet, field, place) for place in moved_first}
        enhanced.reconnect(sheet, basic, deps)


def _basic_edge(sheet: Sheet, field: Field, place: int) -> str:
    return f"{sheet.cell(place, field['head'])}:{sheet.cell(place, field['column'])}"


def _write_deps(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
        place, edges = the_word(edit), enhanced.edges_of(edit.label or "_")
        graph, _ = enhanced.graphs(sheet, sheet.sentence_of(place), field["column"])
        for edge in edges:
            fits = enhanced.is_edge(edge) and enhanced.head_of(edge) in (enhanced.ROOT, *graph)
            if not fits and edge not in graph[str(sheet.grid.index[place])]:
                raise Refused(
                    f"'{edge}' is no edge of this sentence. DEPS looks like 2:obj|5:nsubj."
                )
        in_order = sorted(edges, key=enhanced.edge_order)
        sheet.put(place, field["column"], enhanced.spell_edges(in_order))


TREE = Notation("tree", _read_tree, _write_tree, many_sentences=True)
ENHANCED = Notation(
    "deps", lambda grid, field: every_word(grid.cells(field["column"]), DEPS), _write_deps
)

"""Dependency trees in HEAD and DEPREL, and their copy in DEPS."""

import re
from collections.abc import Sequence

import numpy as np

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.coded import Integers, relation_table
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.labels import UNANNOTATED, every_word, the_word
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems, only
from adjudica.formats.tabular.sheet import Sheet

DEPREL = Layer("deprel", Kind.RELATION, tree=True, bookkeeping=UNANNOTATED)
# Its labels hold word numbers, so they can be edited but mean nothing when counted
DEPS = Layer("deps", Kind.TOKEN, bookkeeping="^")

_TAKE_A_MARKER = ("obl", "obl:arg", "nmod", "acl", "advcl", "conj")
_EDGE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?):(\S+)", re.ASCII)


def edges_of(deps: str) -> list[str]:
    return [] if deps in ("_", "") else deps.split("|")


def spell_edges(edges: Sequence[str]) -> str:
    return "|".join(dict.fromkeys(edges)) or "_"


def with_edge(edges: Sequence[str], edge: str) -> list[str]:
    """Edges stand in the order of their heads."""
    at = sum(_order(other) <= _order(edge) for other in edges)
    return [*edges[:at], edge, *edges[at:]]


def _order(edge: str) -> tuple[list[int], str]:
    found = _EDGE.fullmatch(edge)
    return ([int(part) for part in found[1].split(".")], found[2]) if found else ([], edge)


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
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.REATTACH)
        place, label = the_word(edit), edit.label or "_"
        if re.search(r"[|\s]", label):
            raise Refused("A relation cannot hold a space or a |.")
        head = old_head = sheet.cell(place, field["head"])
        if edit.operation == Operation.REATTACH:
            head = "0" if edit.anchor is None else str(sheet.grid.index[edit.anchor])
        if field["deps"] is not None:
            old = f"{old_head}:{sheet.cell(place, field['column'])}"
            sheet.put(
                place, field["deps"], _follow(sheet.cell(place, field["deps"]), old, head, label)
            )
        sheet.put(place, field["head"], head)
        sheet.put(place, field["column"], label)


def _follow(deps: str, old: str, head: str, label: str) -> str:
    """DEPS with its copy of the basic edge changed. Its other edges are the reviewer's to edit."""
    edges = edges_of(deps)
    copies = [edge for edge in edges if edge == old or edge.startswith(f"{old}:")]
    if not copies:
        return deps
    copy = min(copies, key=len)
    keeps_marker = label in _TAKE_A_MARKER or label == old.partition(":")[2]
    new = f"{head}:{label}{copy.removeprefix(old) * keeps_marker}"
    if new == copy:
        return deps
    return spell_edges(with_edge([edge for edge in edges if edge != copy], new))


def _write_deps(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
        edges = edges_of(edit.label or "_")
        heads = {"0", *map(str, sheet.grid.index.tolist())}
        for edge in edges:
            found = _EDGE.fullmatch(edge)
            if not found or found[1].partition(".")[0] not in heads:
                raise Refused(
                    f"'{edge}' is no edge of this sentence. DEPS looks like 2:obj|5:nsubj."
                )
        sheet.put(the_word(edit), field["column"], spell_edges(sorted(edges, key=_order)))


TREE = Notation("tree", _read_tree, _write_tree, many_sentences=True)
ENHANCED = Notation(
    "deps", lambda grid, field: every_word(grid.cells(field["column"]), DEPS), _write_deps
)

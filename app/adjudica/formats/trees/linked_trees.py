"""Trees whose nodes name each other by id, so that branches may cross."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from adjudica.formats.limits import DEEPEST_NESTING
from adjudica.formats.rows import too_deep
from adjudica.formats.trees.constituents import CONSTITUENT, WRAPPERS
from adjudica.formats.trees.nodes import Node, Tree

_Child = TypeVar("_Child")

BLANK = "--"
"""What NEGRA and TIGER write where there is no lemma, function or category."""


def link(
    tree: Tree, phrases: Sequence[Node], edges: Iterable[tuple[Node | None, Node | None, int]]
) -> None:
    """Complete a tree that has its words. An edge is a parent, a child and its line.

    An end that names no node is None. A node hangs from the top if its edge cannot stand.
    """

    def report(line: int, cause: str) -> None:
        tree.problems.append((line, CONSTITUENT.name, cause))

    parents: dict[Node, Node] = {}
    for parent, child, line in edges:
        if parent is None or child is None:
            report(line, "An edge leads to a node that does not exist.")
        elif parents.setdefault(child, parent) is not parent:
            report(line, "A node has two parents.")
    for node in cycle_breaks(parents):
        report(node.line, "A constituent lies inside itself.")
        del parents[node]
    for node in (*tree.words, *phrases):
        parents.get(node, tree.top).children.append(node)
    if len({node.name for node in phrases}) < len(phrases):
        report(phrases[0].line, "Two constituents have the same id.")
    for node in tree.top.children:
        if node.children and node.label in WRAPPERS:
            node.label = None
    _gather_words(tree, tree.top, 0)
    for node in phrases:
        if not node.places:
            report(node.line, "A constituent has no words.")


def cycle_breaks(parents: Mapping[_Child, _Child]) -> list[_Child]:
    """One node of each cycle."""
    breaks = []
    reached_from: dict[_Child, _Child] = {}
    for start in parents:
        node: _Child | None = start
        while node is not None and node not in reached_from:
            reached_from[node] = start
            node = parents.get(node)
            if node is not None and reached_from.get(node) is start:
                breaks.append(node)
    return breaks


def _gather_words(tree: Tree, node: Node, depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise too_deep(node.line)
    places: list[int] = []
    for child in node.children:
        if child.children:
            tree.phrases.append(child)
            _gather_words(tree, child, depth + 1)
        places += child.places
    node.places = sorted(places)

"""Constituent trees: how they become rows, and which nodes an edit is about.

A treebank format parses a block into `Tree`s, and says how each change is spelled.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.reading import Reading
from adjudica.formats.base import Dialect, Wanted
from adjudica.formats.rows import Rows, read_each
from adjudica.formats.splicing import Splice, splice

POS = Layer("pos", Kind.TOKEN)
LEMMA = Layer("lemma", Kind.TOKEN)
CONSTITUENT = Layer("constituent", Kind.SPAN, tree=True)

WRAPPERS = ("", "ROOT", "TOP", "VROOT", "S1")
"""The labels of an outermost node that only holds the sentence."""


@dataclass(eq=False, slots=True)
class Node:
    label: str | None
    """A word's tag or a phrase's category. A node without one is no occurrence."""
    start: int
    """Where it stands in the block, as its format counts."""
    end: int = 0
    places: Sequence[int] = ()
    """The words that it covers, ascending."""
    word: str = ""
    lemma: str | None = None
    line: int = 0
    name: str = ""
    """The id by which other nodes refer to it."""
    children: list["Node"] = field(default_factory=list)


@dataclass(eq=False)
class Tree:
    top: Node = field(default_factory=lambda: Node(None, 0))
    """Not in the file: it holds the nodes that have no parent."""
    words: list[Node] = field(default_factory=list)
    phrases: list[Node] = field(default_factory=list)
    """Each comes before those below it."""
    name: str | None = None
    problems: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, the layer and the cause."""


@dataclass(frozen=True)
class Treebank:
    """What is a format's own. Its functions take a block's text and its dialect."""

    parse: Callable[[str, Dialect], list[Tree]]
    relabel: Callable[[str, Dialect, Node, Layer, str], list[Splice]]
    add: Callable[[str, Dialect, Tree, Node, list[Node], str], list[Splice]]
    """Puts a new phrase between a parent and some of its children."""
    remove: Callable[[str, Dialect, Tree, Node, Node], list[Splice]]
    """Hands a parent the children of its child."""

    def read(self, blocks: Sequence[str], dialect: Dialect, wanted: Wanted) -> Reading:
        def read_block(rows: Rows, text: str) -> None:
            first = rows.next_token
            for tree in self.parse(text, dialect):
                _add_tree(rows, tree, first)

        return read_each(blocks, wanted, read_block)

    def apply(self, text: str, dialect: Dialect, edits: Sequence[Edit]) -> str:
        for edit in sorted(dict.fromkeys(edits), key=_turn):
            text = splice(text, self._splices(text, dialect, edit))
        return text

    def _splices(self, text: str, dialect: Dialect, edit: Edit) -> list[Splice]:
        tree = _tree_with(self.parse(text, dialect), edit.places)
        label = edit.label or ""
        if edit.layer != CONSTITUENT.name:
            layer, word = _tagged_word(tree, edit)
            return self.relabel(text, dialect, word, layer, label)
        if label and label in WRAPPERS:
            raise Refused(f"'{label}' marks the top of a tree, and is no category.")
        path, stacked = _path_to(tree, edit.places)
        if edit.operation == Operation.ADD:
            below = stacked[edit.slot :]
            parent = path[path.index(below[0]) - 1] if below else path[-1]
            return self.add(text, dialect, tree, parent, _covered(parent, edit.places), label)
        if edit.slot >= len(stacked):
            raise Refused("There is no such constituent on these words.")
        node = stacked[edit.slot]
        if edit.operation == Operation.RELABEL:
            return self.relabel(text, dialect, node, CONSTITUENT, label)
        if edit.operation == Operation.REMOVE:
            return self.remove(text, dialect, tree, path[path.index(node) - 1], node)
        raise Refused("A constituent can be relabelled, added or removed, but not reattached.")


def _add_tree(rows: Rows, tree: Tree, first_of_block: int) -> None:
    words = tree.words
    first = rows.next_token
    places = range(first - first_of_block, first - first_of_block + len(words))
    lines = [word.line for word in words]
    rows.add_sentence([word.word for word in words], places, lines, tree.name)
    rows.add_labels(POS, first, [word.label for word in words])
    rows.add_labels(LEMMA, first, [word.lemma for word in words])
    if rows.wants(CONSTITUENT):
        phrases = [node for node in tree.phrases if node.label is not None and node.places]
        labels = [node.label or "" for node in phrases]
        rows.add_occurrences(CONSTITUENT, first_of_block, labels, [node.places for node in phrases])
    for problem in tree.problems:
        rows.add_problem(*problem)


def _turn(edit: Edit) -> tuple[int, int]:
    """In this order, no edit moves the slot that a later one names."""
    if edit.operation == Operation.REMOVE:
        return 1, -edit.slot
    return (2, edit.slot) if edit.operation == Operation.ADD else (0, 0)


def _tree_with(trees: list[Tree], places: Sequence[int]) -> Tree:
    for tree in trees:
        if places and set(places).issubset(tree.top.places):
            return tree
    raise Refused("These words are not all in one sentence.")


def _tagged_word(tree: Tree, edit: Edit) -> tuple[Layer, Node]:
    word = tree.words[edit.places[0] - tree.top.places[0]]
    layer, label = (POS, word.label) if edit.layer == POS.name else (LEMMA, word.lemma)
    if layer.name != edit.layer or label is None:
        raise Refused(f"This word has no place for a label of layer '{edit.layer}'.")
    if edit.operation != Operation.RELABEL or len(edit.places) > 1:
        raise Refused(f"Each word has its own '{edit.layer}', which can only be relabelled.")
    return layer, word


def _path_to(tree: Tree, places: Sequence[int]) -> tuple[list[Node], list[Node]]:
    """The nodes that cover these words, from the top; and the constituents that have no others."""
    words = set(places)
    path = [tree.top, *(node for node in tree.phrases if words.issubset(node.places))]
    return path, [
        node for node in path if node.label is not None and len(node.places) == len(words)
    ]


def _covered(parent: Node, places: Sequence[int]) -> list[Node]:
    words = set(places)
    children = [child for child in parent.children if not words.isdisjoint(child.places)]
    for child in children:
        if not words.issuperset(child.places):
            raise Refused(
                f"These words cut across a constituent ({child.label}). Remove that one first."
            )
    return children

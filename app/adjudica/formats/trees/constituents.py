"""Constituent trees: how they become rows, and which nodes an edit is about.

A treebank format parses a block into `Tree`s, and says how each change is spelled.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.reading import Reading
from adjudica.formats.base import Dialect, Wanted
from adjudica.formats.rows import Rows, is_same_label, read_each
from adjudica.formats.splicing import Splice, splice
from adjudica.formats.trees.nodes import Node, Regrouping, Tree, covered

POS = Layer("pos", Kind.TOKEN)
LEMMA = Layer("lemma", Kind.TOKEN)
CONSTITUENT = Layer("constituent", Kind.SPAN, tree=True)

WRAPPERS = ("", "ROOT", "TOP", "VROOT", "S1")
"""The labels of an outermost node that only holds the sentence."""


@dataclass(frozen=True)
class Treebank:
    """How a format parses and changes trees. The functions take a block's text and dialect."""

    parse: Callable[[str, Dialect], list[Tree]]
    relabel: Callable[[str, Dialect, Node, Layer, str], list[Splice]]
    add: Callable[[str, Dialect, Tree, Node, list[Node], str], list[Splice]]
    """Puts a new phrase between a parent and some of its children."""
    remove: Callable[[str, Dialect, Tree, Node, Node], list[Splice]]
    """Hands a parent the children of its child."""
    resize: Callable[[str, Dialect, Regrouping], list[Splice]]

    def read(self, blocks: Sequence[str], dialect: Dialect, wanted: Wanted) -> Reading:
        def read_block(rows: Rows, text: str) -> None:
            first = rows.next_token
            for tree in self.parse(text, dialect):
                _add_tree(rows, tree, first)

        return read_each(blocks, wanted, read_block)

    def apply(self, text: str, dialect: Dialect, edits: Sequence[Edit]) -> str:
        edits = sorted(dict.fromkeys(edits), key=_turn)
        resizes = [edit for edit in edits if edit.operation == Operation.RESIZE]
        # Removals make room for resizes, which are made together, and make room for additions
        for edit in edits:
            if edit.operation != Operation.ADD:
                text = splice(text, self._splices(text, dialect, edit))
        if resizes:
            resizes = [_after_removals(edit, edits) for edit in resizes]
            groups = _regroupings(self.parse(text, dialect), resizes)
            text = splice(text, [one for own in groups for one in self.resize(text, dialect, own)])
        for edit in edits:
            if edit.operation == Operation.ADD:
                text = splice(text, self._splices(text, dialect, edit))
        return text

    def _splices(self, text: str, dialect: Dialect, edit: Edit) -> list[Splice]:
        """Of a resize, this makes only the change of label."""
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
            children = covered(parent.children, edit.places)
            return self.add(text, dialect, tree, parent, children, label)
        if edit.slot >= len(stacked):
            raise Refused("There is no such constituent on these words.")
        node = stacked[edit.slot]
        if edit.operation == Operation.RESIZE and is_same_label(node.label, label):
            return []
        if edit.operation in (Operation.RELABEL, Operation.RESIZE):
            return self.relabel(text, dialect, node, CONSTITUENT, label)
        if edit.operation == Operation.REMOVE:
            return self.remove(text, dialect, tree, path[path.index(node) - 1], node)
        raise Refused(
            "A constituent can be relabelled, resized, added or removed, but not reattached."
        )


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
    if edit.operation == Operation.ADD:
        return 2, edit.slot
    return 0, edit.operation != Operation.RESIZE


def _after_removals(resize: Edit, edits: Sequence[Edit]) -> Edit:
    """The same resize, with its slot less those that were removed above it in a unary chain."""
    removed = [
        edit.slot
        for edit in edits
        if (edit.operation, edit.places) == (Operation.REMOVE, resize.places)
    ]
    if resize.slot in removed:
        raise Refused("A constituent cannot be both resized and removed.")
    return replace(resize, slot=resize.slot - sum(slot < resize.slot for slot in removed))


def _regroupings(trees: list[Tree], resizes: Sequence[Edit]) -> list[Regrouping]:
    new_places: dict[Tree, dict[Node, Sequence[int]]] = {}
    for edit in resizes:
        if not edit.new_places:
            raise Refused("A constituent needs at least one word.")
        tree = _tree_with(trees, (*edit.places, *edit.new_places))
        node = _path_to(tree, edit.places)[1][edit.slot]
        if new_places.setdefault(tree, {}).setdefault(node, edit.new_places) != edit.new_places:
            raise Refused("A constituent cannot be resized in two ways at once.")
    return [Regrouping(tree, own) for tree, own in new_places.items()]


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

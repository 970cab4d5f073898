"""The nodes of a constituent tree, and how they regroup when constituents get other words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from adjudica.corpus.errors import Refused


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


def covered(children: Sequence[Node], places: Sequence[int]) -> list[Node]:
    """The children that make up these words. Raises `Refused` if one lies only partly in them."""
    words = set(places)
    inside = [child for child in children if not words.isdisjoint(child.places)]
    for child in inside:
        if not words.issuperset(child.places):
            raise Refused(
                f"These words cut across a constituent ({child.label}). "
                "Remove or resize that one first."
            )
    return inside


class Regrouping:
    """A tree in which some constituents get other words, and every other node keeps its own.

    The resized nodes get their new `places`. All nodes keep their old `children`.
    """

    def __init__(self, tree: Tree, new_places: Mapping[Node, Sequence[int]]) -> None:
        self.tree = tree
        self.resized = [node for node in tree.phrases if node in new_places]
        self.children = {node: list(node.children) for node in (tree.top, *tree.phrases)}
        """Each phrase's children afterwards."""
        self._old_parents = self._parents()
        for node in reversed(self.resized):
            siblings = self.children[self._old_parents[node]]
            at = siblings.index(node)
            siblings[at : at + 1] = self.children[node]
        for node in self.resized:
            node.places = new_places[node]
            self._put_back(node)

    def moves(self) -> Iterator[tuple[Node, Node, Node]]:
        """Each node with words that changes its parent, with the old parent and the new one."""
        for node, parent in self._parents().items():
            if node.places and parent is not self._old_parents[node]:
                yield node, self._old_parents[node], parent

    def _parents(self) -> dict[Node, Node]:
        return {child: node for node, children in self.children.items() for child in children}

    def _put_back(self, node: Node) -> None:
        siblings = self.children[self._new_parent(node)]
        inside = covered(siblings, node.places)
        first, last = siblings.index(inside[0]), siblings.index(inside[-1])
        # A node without words, such as a trace, stays in its constituent if it is still next to it
        traces = [child for child in self.children[node] if not child.places]
        while first > 0 and siblings[first - 1] in traces:
            first -= 1
        while last + 1 < len(siblings) and siblings[last + 1] in traces:
            last += 1
        stretch = siblings[first : last + 1]
        self.children[node] = [one for one in stretch if one in inside or not one.places]
        siblings[first : last + 1] = [
            node,
            *(one for one in stretch if one not in self.children[node]),
        ]

    def _new_parent(self, node: Node) -> Node:
        """The lowest phrase with all its words. One with no others must have been above it."""
        above = [node]
        while above[-1] in self._old_parents:
            above.append(self._old_parents[above[-1]])
        words, parent = set(node.places), self.tree.top
        while lower := [
            child
            for child in self.children[parent]
            if words.issubset(child.places) and (len(child.places) > len(words) or child in above)
        ]:
            parent = lower[0]
        return parent

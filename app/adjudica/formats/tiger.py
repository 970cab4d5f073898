"""TIGER-XML. Each `<s>` starts a block, and all before the first is a block with no words."""

import re
from dataclasses import dataclass, field
from itertools import count

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Layer
from adjudica.formats.base import Attachment, Dialect, Format, Likeness, ReadOptions, Source
from adjudica.formats.rows import fault
from adjudica.formats.splicing import Splice, cut_at
from adjudica.formats.trees import xml_text
from adjudica.formats.trees.constituents import CONSTITUENT, Treebank
from adjudica.formats.trees.linked_trees import BLANK, link
from adjudica.formats.trees.nodes import Node, Regrouping, Tree

_SAMPLE = 500_000
_SENTENCE = re.compile(r"<s[\s/>]")


@dataclass(frozen=True, slots=True)
class _Edge:
    source: Node
    target: str
    label: str
    start: int
    line: int


@dataclass
class _Graph:
    """The elements of one sentence."""

    tree: Tree = field(default_factory=Tree)
    phrases: list[Node] = field(default_factory=list)
    edges: list[_Edge] = field(default_factory=list)
    secondary_edges: list[_Edge] = field(default_factory=list)
    starts: dict[str, int] = field(default_factory=dict)
    """Of the elements that stand once."""
    root: str | None = None
    latest: Node | None = None

    def take(self, name: str, attributes: dict[str, str], start: int, line: int) -> None:
        get = attributes.get
        if name == "t":
            words = self.tree.words
            if (word := get("word", get("form"))) is None:
                raise fault(line, "This <t> has no attribute 'word'.")
            lemma = None if get("lemma") == BLANK else get("lemma")
            self.latest = Node(
                get("pos"), start, 0, (len(words),), word, lemma, line, get("id", "")
            )
            words.append(self.latest)
        elif name == "nt":
            self.latest = Node(get("cat"), start, line=line, name=get("id", ""))
            self.phrases.append(self.latest)
        elif name in ("edge", "secedge") and self.latest is not None:
            primary = name == "edge" and not self.latest.places
            edges = self.edges if primary else self.secondary_edges
            edges.append(_Edge(self.latest, get("idref", ""), get("label", BLANK), start, line))
        else:
            self.starts.setdefault(name, start)
            if name == "s":
                self.tree.name = get("id")
            elif name == "graph":
                self.root = get("root")


def recognise(source: Source) -> Likeness:
    sample = source.text[:_SAMPLE]
    is_xml = sample.lstrip("\ufeff \t\r\n").startswith("<")
    return Likeness.CERTAIN if is_xml and "<terminals" in sample else Likeness.NO


def find_dialect(source: Source, options: ReadOptions) -> Dialect:
    return {}


def cut(text: str, dialect: Dialect) -> list[str]:
    starts = []

    def note_sentence(name: str, attributes: dict[str, str], start: int, line: int) -> None:
        if name == "s":
            starts.append(start)

    xml_text.walk(text, note_sentence, whole=True)
    return cut_at(text, starts)


def _graph(text: str) -> _Graph:
    graph = _Graph()
    xml_text.walk(text, graph.take, whole=False)
    return graph


def parse(text: str, dialect: Dialect) -> list[Tree]:
    if not _SENTENCE.match(text):
        return []
    graph = _graph(text)
    named = {node.name: node for node in (*graph.tree.words, *graph.phrases)}
    edges = [(edge.source, named.get(edge.target), edge.line) for edge in graph.edges]
    link(graph.tree, graph.phrases, edges)
    return [graph.tree]


def relabel(text: str, dialect: Dialect, node: Node, layer: Layer, label: str) -> list[Splice]:
    attribute = "cat" if layer == CONSTITUENT else layer.name
    return [xml_text.set_attribute(text, node.start, attribute, label)]


def add(
    text: str, dialect: Dialect, tree: Tree, parent: Node, children: list[Node], label: str
) -> list[Splice]:
    """The children's edges move to the new node, with their functions."""
    graph = _graph(text)
    name = _free_id(text, tree)
    names = [child.name for child in children]
    moved = [edge for edge in _edges_from(graph, parent) if edge.target in names]
    edges = [_element(text, edge) for edge in moved] or [_plain_edge(child) for child in names]
    indent = xml_text.blank_before(text, graph.edges[0].start) if graph.edges else ""
    element = f"<nt id={xml_text.quoted(name)} cat={xml_text.quoted(label)}>"
    splices = [_insertion(text, graph, parent, element + "".join(indent + one for one in edges))]
    if moved:
        first_end = xml_text.element_end(text, moved[0].start, "edge")
        splices.append((moved[0].start, first_end, _plain_edge(name)))
        splices += [xml_text.without_element(text, edge.start, "edge") for edge in moved[1:]]
    elif graph.root in names:
        splices.append(xml_text.set_attribute(text, graph.starts["graph"], "root", name))
    return splices


def remove(text: str, dialect: Dialect, tree: Tree, parent: Node, node: Node) -> list[Splice]:
    """The children's edges move to the parent. Secondary edges to the node go with it."""
    graph = _graph(text)
    splices = [xml_text.without_element(text, node.start, "nt")]
    for edge in _edges_from(graph, parent):
        if edge.target == node.name:
            indent = xml_text.blank_before(text, edge.start)
            edges = indent.join(_element(text, own) for own in _edges_from(graph, node))
            splices.append((edge.start, xml_text.element_end(text, edge.start, "edge"), edges))
    for edge in graph.secondary_edges:
        if edge.target == node.name and edge.source.start != node.start:
            splices.append(xml_text.without_element(text, edge.start, "(?:sec)?edge"))
    if graph.root == node.name:
        if len(node.children) > 1:
            raise Refused("This constituent is the root of its graph. Relabel it instead.")
        root = node.children[0].name
        splices.append(xml_text.set_attribute(text, graph.starts["graph"], "root", root))
    return splices


def resize(text: str, dialect: Dialect, regrouping: Regrouping) -> list[Splice]:
    """The edge to each node that changes its parent moves to the new parent, with its function."""
    graph, tree = _graph(text), regrouping.tree
    nodes = (*tree.words, *tree.phrases)
    first_words = {node.name: node.places[0] for node in nodes if node.places}
    splices = []
    for node, old, new in sorted(regrouping.moves(), key=lambda move: move[0].places[0]):
        edge = next((one for one in _edges_from(graph, old) if one.target == node.name), None)
        if edge:
            splices.append(xml_text.without_element(text, edge.start, "edge"))
        if new is tree.top:
            if node.children or (edge and edge.label != BLANK):
                raise Refused("This would leave words outside the graph, without their function.")
            continue
        if graph.root == node.name:
            root = next(
                one for one in regrouping.children[tree.top] if node.places[0] in one.places
            )
            splices.append(xml_text.set_attribute(text, graph.starts["graph"], "root", root.name))
        siblings = _edges_from(graph, new)
        earlier = [one for one in siblings if first_words.get(one.target, 0) < node.places[0]]
        indent = xml_text.blank_before(text, siblings[0].start)
        at = siblings[0].start - len(indent)
        if earlier:
            at = xml_text.element_end(text, earlier[-1].start, "edge")
        splices.append(
            (at, at, indent + (_element(text, edge) if edge else _plain_edge(node.name)))
        )
    return splices


def secondary_edges(text: str, dialect: Dialect) -> list[Attachment]:
    nodes = (node for tree in parse(text, dialect) for node in (*tree.words, *tree.phrases))
    starts = {node.name: node.places[0] for node in nodes if node.places}
    edges = _graph(text).secondary_edges if starts else []
    return [Attachment(starts.get(one.target, 0), f"secondary edge {one.label}") for one in edges]


def _edges_from(graph: _Graph, node: Node) -> list[_Edge]:
    return [edge for edge in graph.edges if edge.source.start == node.start]


def _element(text: str, edge: _Edge) -> str:
    return text[edge.start : xml_text.element_end(text, edge.start, "edge")]


def _plain_edge(target: str) -> str:
    return f'<edge label="{BLANK}" idref={xml_text.quoted(target)}/>'


def _free_id(text: str, tree: Tree) -> str:
    stem = tree.name or tree.words[0].name
    return next(name for number in count(500) if (name := f"{stem}_{number}") not in text)


def _insertion(text: str, graph: _Graph, parent: Node, unclosed: str) -> Splice:
    """A new `<nt>` stands before its parent or else last, and is laid out like its neighbour."""
    if graph.phrases:
        start = parent.start or graph.phrases[-1].start
        end = xml_text.element_end(text, start, "nt")
        element = unclosed + xml_text.blank_before(text, text.rindex("<", start, end)) + "</nt>"
        indent = xml_text.blank_before(text, start)
        return (start, start, element + indent) if parent.start else (end, end, indent + element)
    element = f"<nonterminals>{unclosed}</nt></nonterminals>"
    if (start := graph.starts.get("nonterminals", 0)) > 0:
        return start, xml_text.element_end(text, start, "nonterminals"), element
    if "terminals" not in graph.starts:
        raise Refused("This sentence has no <terminals>, after which a constituent could stand.")
    end = xml_text.element_end(text, graph.starts["terminals"], "terminals")
    return end, end, element


_TREEBANK = Treebank(parse, relabel, add, remove, resize)

FORMAT = Format(
    "tiger",
    "TIGER-XML",
    recognise,
    find_dialect,
    cut,
    _TREEBANK.read,
    _TREEBANK.apply,
    attachments=secondary_edges,
)

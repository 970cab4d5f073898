"""The NEGRA export format, versions 3 and 4: a line for each word and each constituent."""

import re
from collections.abc import Iterator
from itertools import pairwise

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Layer
from adjudica.formats.base import Attachment, Dialect, Format, Likeness, ReadOptions, Source
from adjudica.formats.rows import fault
from adjudica.formats.splicing import Splice, cut_at, line_end_of
from adjudica.formats.trees.constituents import LEMMA, Treebank
from adjudica.formats.trees.linked_trees import BLANK, link
from adjudica.formats.trees.nodes import Node, Regrouping, Tree

_START = re.compile(r"(?:[\s\ufeff]+|%%[^\n]*)*+#(?:BOS|BOT|FORMAT)[ \t]", re.ASCII)
_SENTENCE_END = re.compile(r"\n#EOS\b[^\n]*\n?")
_PHRASE = re.compile(r"#([5-9]\d\d|\d{4,9})", re.ASCII)
_TABBED_LINE = re.compile(r"(?:[^\t]++\t++){4}[^\t ]")
_TABBED_CELL = re.compile(r"[^\t ]++(?: ++[^\t ]++)*+")
_SPACED_CELL = re.compile(r"[^\t ]+")
_COMMENT = re.compile(r"[\t ]%%")
_FIRST_PHRASE = 500

# Columns in version 3. Version 4 has the lemma second, and the others one further on.
_TAG, _PARENT = 1, 4


def recognise(source: Source) -> Likeness:
    return Likeness.CERTAIN if _START.match(source.text) else Likeness.NO


def find_dialect(source: Source, options: ReadOptions) -> Dialect:
    """Secondary edges take two cells each, so an even number of cells means a lemma."""
    first = re.search(r"(?m)^\ufeff?#BOS[ \t].*\n(?:%%.*\n|[ \t\r]*\n)*+(.*)", source.text)
    return {"lemmas": first is not None and len(_cells(first[1])) % 2 == 0}


def cut(text: str, dialect: Dialect) -> list[str]:
    return cut_at(text, [end.end() for end in _SENTENCE_END.finditer(text)][:-1])


def parse(text: str, dialect: Dialect) -> list[Tree]:
    trees: list[Tree] = []
    place = 0
    for name, lines, end in _sentences(text):
        tree = Tree(Node(None, 0, end, name="0"), name=name)
        _fill(tree, lines, place, dialect["lemmas"])
        trees.append(tree)
        place += len(tree.words)
    return trees


_Line = tuple[int, int, str]
"""Its number, its offset and its text."""


def _sentences(text: str) -> Iterator[tuple[str, list[_Line], int]]:
    """Each one's id, the lines of its nodes, and the offset of its #EOS."""
    opened: int | None = None
    name, in_table, end = "", False, 0
    lines: list[_Line] = []
    for number, line in enumerate(text.split("\n")):
        start, end = end, end + len(line) + 1
        content = line.strip(" \t\r\ufeff")
        if not content or content.startswith("%%"):
            continue
        keyword = content[:4]
        if opened is not None and keyword == "#BOS":
            break
        if opened is not None and keyword == "#EOS":
            yield name, lines, start
            opened = None
        elif opened is not None:
            lines.append((number, start, line))
        elif keyword == "#BOS":
            opened, lines, in_table = number, [], False
            name = "".join(_SPACED_CELL.findall(content)[1:2])
        elif keyword in ("#BOT", "#EOT"):
            in_table = keyword == "#BOT"
        elif not in_table and not content.startswith("#FORMAT"):
            raise fault(number, "This line is in no sentence. Is a #BOS line missing?")
    if opened is not None:
        raise fault(opened, "The sentence that starts here has no #EOS line.")


def _fill(tree: Tree, lines: list[_Line], place: int, lemmas: bool) -> None:
    phrases, parents = [], []
    for number, start, line in lines:
        cells = _cells(line)
        if len(cells) <= _PARENT + lemmas or not cells[_PARENT + lemmas].isdecimal():
            columns = f"word, {'lemma, ' * lemmas}tag, morphology, function and parent's number"
            raise fault(number, f"This line does not have the columns {columns}.")
        node = Node(cells[_TAG + lemmas], start, start + len(line) + 1, line=number)
        if phrase := _PHRASE.fullmatch(cells[0]):
            node.name = phrase[1]
            phrases.append(node)
        else:
            node.word, node.places = cells[0], (place + len(tree.words),)
            if lemmas and cells[1] != BLANK:
                node.lemma = cells[1]
            tree.words.append(node)
        parents.append((cells[_PARENT + lemmas], node))
    named = {node.name: node for node in (tree.top, *phrases)}
    link(tree, phrases, [(named.get(parent), node, node.line) for parent, node in parents])


def _cell_pattern(line: str) -> tuple[re.Pattern[str], int]:
    """What a cell of this line looks like, and where the cells end."""
    comment = _COMMENT.search(line)
    end = comment.start() if comment else len(line.rstrip("\r\n"))
    tabbed = _TABBED_LINE.match(line, 0, end)
    return _TABBED_CELL if tabbed else _SPACED_CELL, end


def _cells(line: str) -> list[str]:
    pattern, end = _cell_pattern(line)
    return pattern.findall(line, 0, end)


def _cells_at(text: str, node: Node) -> list[re.Match[str]]:
    pattern, end = _cell_pattern(text[node.start : node.end])
    return list(pattern.finditer(text, node.start, node.start + end))


def _set_cell(text: str, node: Node, column: int, value: str) -> Splice:
    return (*_cells_at(text, node)[column].span(), _checked(value))


def _checked(label: str) -> str:
    if not label or re.search(r"\s|^%%", label):
        raise Refused("A label in the NEGRA format cannot be empty, hold a space or start with %%.")
    return label


def relabel(text: str, dialect: Dialect, node: Node, layer: Layer, label: str) -> list[Splice]:
    return [_set_cell(text, node, 1 if layer == LEMMA else _TAG + dialect["lemmas"], label)]


def add(
    text: str, dialect: Dialect, tree: Tree, parent: Node, children: list[Node], label: str
) -> list[Splice]:
    """The new line takes the next free number, and the spacing of its first child's line."""
    lemmas = dialect["lemmas"]
    taken = re.findall(r"(?m)^[ \t]*#(\d{3,9})\b", text)
    number = str(max([_FIRST_PHRASE - 1, *map(int, taken)]) + 1)
    values = [f"#{number}", *[BLANK] * lemmas, _checked(label), BLANK, BLANK, parent.name]
    model = _cells_at(text, children[0])
    gaps = [text[before.end() : after.start()] for before, after in pairwise(model[: len(values)])]
    line = "".join(gap + value for gap, value in zip(["", *gaps], values, strict=True))
    return [
        *(_set_cell(text, child, _PARENT + lemmas, number) for child in children),
        (tree.top.end, tree.top.end, line + line_end_of(text)),
    ]


def remove(text: str, dialect: Dialect, tree: Tree, parent: Node, node: Node) -> list[Splice]:
    """Secondary edges to the node go with it."""
    column = _PARENT + dialect["lemmas"]
    splices = [_set_cell(text, child, column, parent.name) for child in node.children]
    for other in (*tree.words, *tree.phrases):
        cells = _cells_at(text, other) if other is not node else []
        for before, target in zip(cells[column::2], cells[column + 2 :: 2], strict=False):
            if target[0] == node.name:
                splices.append((before.end(), target.end(), ""))
    return [*splices, (node.start, node.end, "")]


def resize(text: str, dialect: Dialect, regrouping: Regrouping) -> list[Splice]:
    """Only the numbers of parents change."""
    column = _PARENT + dialect["lemmas"]
    return [_set_cell(text, node, column, new.name) for node, _, new in regrouping.moves()]


def secondary_edges(text: str, dialect: Dialect) -> list[Attachment]:
    found, first = [], _PARENT + dialect["lemmas"] + 1
    for tree in parse(text, dialect):
        starts = {node.name: node.places[0] for node in tree.phrases if node.places}
        for node in (*tree.words, *tree.phrases):
            cells = _cells(text[node.start : node.end])
            for label, target in zip(cells[first::2], cells[first + 1 :: 2], strict=False):
                found.append(Attachment(starts.get(target, 0), f"secondary edge {label}"))
    return found


_TREEBANK = Treebank(parse, relabel, add, remove, resize)

FORMAT = Format(
    "negra",
    "NEGRA export",
    recognise,
    find_dialect,
    cut,
    _TREEBANK.read,
    _TREEBANK.apply,
    attachments=secondary_edges,
)

"""The header, rows and cells of a WebAnno TSV 3 file."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.limits import DEEPEST_NESTING, MOST_COLUMNS
from adjudica.formats.rows import fault, layer_name
from adjudica.formats.standoff.spans import Document

NO_VALUE = "*"
ANY_TYPE = "uima.tcas.Annotation"
"""As the target of a slot or a relation: a span of any type."""

FIRST_COLUMN = 3
"""After the address, the offsets and the word."""

_ROW = re.compile(r"(\d+)-\d+(\.\d+)?\t(\d{1,9})-(\d{1,9})(?:\t|$)", re.ASCII)
_ITEM = re.compile(r"(?:\\.?|[^\\|]++)++")
_ESCAPE = re.compile(r"\\([][|_;*\\tn]|->)")
_RESERVED = re.compile(r"[][|_;*\\]|->")

_BUILT_IN = {"POS": "pos", "Lemma": "lemma", "Dependency": "deprel"}
_TOKEN_TYPES = ("POS", "Lemma", "Stem", "MorphologicalFeatures")
_PLAIN_FEATURES = ("value", "label", "type", "PosValue", "DependencyType", "referenceType")


@dataclass(eq=False)
class AnnotationType:
    """A line of the header: what WebAnno calls a layer. Each of its features is a layer here."""

    sort: str
    """SP for spans, CH for chains, RL for relations."""
    name: str
    columns: dict[int, str]
    layers: dict[int, Layer] = field(default_factory=dict)
    """By column, the main feature's first."""

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def main(self) -> int | None:
        return next(iter(self.layers), None)

    @property
    def slot_targets(self) -> list[int]:
        """The columns that follow one of roles."""
        return [own for own in self.columns if self.columns.get(own - 1, "").startswith("ROLE_")]

    @property
    def pointer(self) -> int:
        """A relation's column for the address of its head."""
        return max(self.columns)

    @property
    def base(self) -> str:
        """The name of the type of the spans that a relation joins."""
        return self.columns[self.pointer].removeprefix("BT_")

    def can_join(self, spans: "AnnotationType") -> bool:
        return spans.name == self.base or (self.base == ANY_TYPE and spans.sort == "SP")

    @property
    def is_built_in(self) -> bool:
        return ".dkpro." in self.name

    @property
    def is_dependency(self) -> bool:
        return self.sort == "RL" and self.is_built_in and self.short_name == "Dependency"


@dataclass(eq=False, slots=True)
class Row:
    line: int
    cells: list[str]
    words: range
    """A token is several words where the rows of sub-tokens cut it."""


@dataclass
class Table:
    types: list[AnnotationType]
    rows: list[Row]
    document: Document
    """With its words and sentences."""


def items(cell: str) -> list[str]:
    """The annotations that are stacked in a cell."""
    if cell in ("_", ""):
        return []
    return _ITEM.findall(cell) if "\\" in cell else cell.split("|")


def unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda escape: {"t": "\t", "n": "\n"}.get(escape[1], escape[1]), text)


def escaped(label: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", label)


def read_table(text: str) -> Table:
    table = Table([], [], Document())
    width, sentence, name = FIRST_COLUMN, None, None
    token: list[tuple[Row, int, int]] = []
    for number, line in enumerate(text.split("\n")):
        line = line.rstrip(" \t\r").removeprefix("\ufeff")
        if row := _ROW.match(line):
            cells = _cells(line, number, width)
            if not row[2] or not token:
                _add_token(table.document, token)
                token = []
            if row[1] != sentence and not token:
                table.document.sentences[len(table.document.words)] = name
                sentence, name = row[1], None
            table.rows.append(Row(number, cells, range(0)))
            token.append((table.rows[-1], int(row[3]), int(row[4])))
            if len(token) > DEEPEST_NESTING:
                raise fault(number, f"A token has more than {DEEPEST_NESTING} sub-tokens.")
        elif line.startswith(("#T_SP=", "#T_CH=", "#T_RL=")):
            if table.rows:
                raise fault(number, "A second header starts here. Keep each document in a file.")
            table.types.append(_annotation_type(line, width))
            width += len(table.types[-1].columns)
            if width > MOST_COLUMNS:
                raise fault(number, f"A file can have at most {MOST_COLUMNS:,} columns.")
        elif line.startswith("#Sentence.id="):
            name = line.partition("=")[2]
        elif line and not line.startswith("#"):
            raise fault(number, "A token's line starts with its number and offsets: 1-1, 0-4.")
    _add_token(table.document, token)
    table.document.places = list(range(len(table.document.words)))
    _name_layers(table.types)
    return table


def _cells(line: str, number: int, width: int) -> list[str]:
    cells = line.split("\t")
    if len(cells) != width:
        raise fault(number, f"{len(cells)} columns here, but the header makes {width}.")
    if line.count("|") > DEEPEST_NESTING and max(len(items(c)) for c in cells) > DEEPEST_NESTING:
        raise fault(number, f"More than {DEEPEST_NESTING} annotations are stacked in one cell.")
    return cells


def _annotation_type(line: str, first_column: int) -> AnnotationType:
    name, *features = line.partition("=")[2].split("|")
    return AnnotationType(line[3:5], name, dict(enumerate(features or [""], first_column)))


def _add_token(document: Document, rows: list[tuple[Row, int, int]]) -> None:
    """The first row is the token's, and any others are its sub-tokens'. Offsets count UTF-16."""
    if not rows:
        return
    (token, start, end), first = rows[0], len(document.words)
    word = unescaped(token.cells[2])
    if len(rows) == 1:
        document.words.append(word)
    else:
        units = word.encode("utf-16-le")
        if len(units) != 2 * (end - start):
            units = unicodedata.normalize("NFC", word).encode("utf-16-le")
        edges = {edge for _, *stretch in rows for edge in stretch if start < edge < end}
        cuts = [start, *sorted(edges), max(start, end)]
        for left, right in pairwise(cuts):
            piece = units[2 * (left - start) : 2 * (right - start)]
            document.words.append(piece.decode("utf-16-le", errors="replace"))
        for row, left, right in rows[1:]:
            own = (bisect_left(cuts, edge, hi=len(cuts) - 1) for edge in (left, right))
            row.words = range(*(first + number for number in own))
    token.words = range(first, len(document.words))
    document.lines += [token.line] * len(token.words)


def _name_layers(types: list[AnnotationType]) -> None:
    """A layer has its feature's name, or its type's where that of the feature says too little."""
    uses = Counter(name for kind in types for name in kind.columns.values())
    taken: Counter[str] = Counter()
    for kind in types:
        for rank, (column, feature) in enumerate(_features(kind)):
            is_plain = feature in ("", *_PLAIN_FEATURES) or uses[feature] > 1
            name = feature
            if is_plain and rank == 0:
                name = (
                    _BUILT_IN.get(kind.short_name, kind.short_name)
                    if kind.is_built_in
                    else kind.short_name
                )
            elif is_plain:
                name = f"{kind.short_name}.{feature}"
            name = layer_name(name)
            taken[name] += 1
            name += f".{taken[name]}" * (taken[name] > 1)
            kind.layers[column] = Layer(name, _kind(kind, feature), tree=kind.is_dependency)


def _features(kind: AnnotationType) -> list[tuple[int, str]]:
    """The main one first. A relation without any has its layer on the column of its pointer."""
    features = [
        (column, name)
        for column, name in kind.columns.items()
        if not name.startswith(("ROLE_", "BT_")) and column not in kind.slot_targets
    ]
    features.sort(key=lambda one: one[1] not in (kind.short_name, *_PLAIN_FEATURES))
    if kind.sort == "RL" and not features:
        return [(kind.pointer, "")]
    return features[:1] if kind.is_dependency else features


def _kind(kind: AnnotationType, feature: str) -> Kind:
    if kind.sort == "RL" or (kind.sort == "CH" and feature == "referenceRelation"):
        return Kind.RELATION
    return Kind.TOKEN if kind.is_built_in and kind.short_name in _TOKEN_TYPES else Kind.SPAN

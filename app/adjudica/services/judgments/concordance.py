"""Occurrences in their context, ready to be shown."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import Any

import polars as pl

from adjudica.corpus.layers import NIL, Kind, Layer
from adjudica.corpus.occurrences import (
    OccurrenceId,
    find_one,
    identify,
    locate,
    positions,
    row_numbers,
)
from adjudica.corpus.repairs import ROOT
from adjudica.corpus.tables import Tables
from adjudica.corpus.words import running_text
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import standing_choices
from adjudica.services.tables import current_tables

WORDS_EACH_SIDE = 14
WORDS_SORTED_ON = 3


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Piece:
    text: str
    mark: str
    """`word` (of the occurrence), `anchor`, `shared` (context), or nothing."""


@dataclass(frozen=True)
class Line:
    id: str
    label: str
    file: str
    lines: list[int]
    text: str
    left: list[Piece]
    middle: list[Piece]
    right: list[Piece]
    direction: str
    anchor: str | None
    head: int | None
    """In a dependency tree, the place of the word's head, or `ROOT`."""
    overlaps: str | None
    """The words and label of a span that is in the way of annotating it."""
    editable: bool
    choice: str | None
    """The decision on it that holds, if any."""
    structure: str | None
    """What sets it apart in a tree, where its own label does not."""


def concordance(
    corpus: OpenCorpus,
    tables: Tables,
    layer: Layer,
    rows: pl.DataFrame,
    width: int = WORDS_EACH_SIDE,
) -> list[Line]:
    """A line for each row. Rows may have `overlaps`, and what `Ranking.members` may have."""
    ids = identify(tables, layer, rows)
    labels = dict(zip(ids, rows["label"].fill_null(NIL), strict=True))
    choices = standing_choices(corpus, layer.name, labels)
    sentences = tables.tokens["sentence"]
    own = sentences.gather(rows["token"])
    located = locate(tables, rows).with_columns(
        tokens=positions(rows),
        start=sentences.search_sorted(own, "left"),
        end=sentences.search_sorted(own, "right"),
    )
    words = tables.tokens["word"]
    lines = []
    for occurrence, row in zip(ids, located.iter_rows(named=True), strict=True):
        first, last, anchor = row["tokens"][0], row["tokens"][-1], row.get("anchor")
        nucleus = row.get("nucleus") or row["tokens"]
        marks: dict[int | None, str] = {}
        if row.get("left") is not None:
            shared = range(nucleus[0] - row["left"], nucleus[-1] + 1 + row["right"])
            marks = dict.fromkeys(shared, "shared")
        marks |= dict.fromkeys([anchor, *nucleus], "anchor") | dict.fromkeys(row["tokens"], "word")
        start, end = (
            max(first - width, row["start"]),
            max(min(last + 1 + width, row["end"]), last + 1),
        )
        near = words.slice(start, end - start).to_list()
        label = row["label"] or NIL
        lines.append(
            Line(
                str(occurrence),
                label,
                row["file"],
                row["lines"],
                row["text"],
                _pieces(near[: first - start], start, marks),
                _pieces(near[first - start : last + 1 - start], first, marks),
                _pieces(near[last + 1 - start :], last + 1, marks),
                direction(near),
                None if anchor is None else words[anchor],
                _head(tables, anchor) if layer.is_dependency_tree and label != NIL else None,
                _span_in_the_way(tables, layer, row) if row.get("overlaps") else None,
                # Two words without a dependency between them are joined by reattaching one.
                label != NIL or not layer.is_dependency_tree,
                choices.get(str(occurrence)),
                _structure(layer, label, row.get("compared")),
            )
        )
    return lines


def _head(tables: Tables, anchor: int | None) -> int:
    return ROOT if anchor is None else int(tables.array("place")[anchor])


def _span_in_the_way(tables: Tables, layer: Layer, row: Mapping[str, Any]) -> str:
    spans = tables.occurrences[layer.name]
    spans = spans[row_numbers(spans["token"], pl.Series([row["start"]]), pl.Series([row["end"]]))]
    for tokens, label in spans.select(positions(spans), "label").iter_rows():
        if set(tokens) & set(row["tokens"]):
            return f"“{running_text(tables.tokens['word'].gather(tokens))}” ({label})"
    return "another span"


def _structure(layer: Layer, label: str, compared: str | None) -> str | None:
    if not layer.tree or compared in (None, label):
        return None
    if layer.kind == Kind.SPAN:
        return f"chain {compared}" if f"{compared}".startswith(f"{label}/") else None
    return "other head" if compared == NIL else None


@dataclass(frozen=True)
class Passage:
    before: str
    line: Line
    after: str


def passage(corpus: OpenCorpus, layer_name: str, occurrence: OccurrenceId) -> Passage:
    """The whole sentence, and its neighbours in the same file."""
    tables = current_tables(corpus)
    layer = tables.layer(layer_name)
    row = find_one(tables, layer, occurrence)
    sentence = tables.tokens["sentence"][row["token"].item()]

    def neighbour(number: int) -> str:
        tokens = tables.tokens_of("sentence", number) if number >= 0 else range(0)
        if not tokens or tables.file_of(pl.Series([tokens[0], row["token"].item()])).n_unique() > 1:
            return ""
        return running_text(tables.tokens["word"][tokens.start : tokens.stop])

    line = concordance(corpus, tables, layer, row, width=tables.tokens.height)[0]
    return Passage(neighbour(sentence - 1), line, neighbour(sentence + 1))


def sort_by_context(tables: Tables, rows: pl.DataFrame, side: Side) -> pl.DataFrame:
    """By the nearest word on that side, then the next; the edge of a sentence sorts first."""
    edge = (
        rows["token"] if side == Side.LEFT else rows.select(positions(rows).list.last()).to_series()
    )
    sentences, keys = tables.tokens["sentence"], []
    for distance in range(1, WORDS_SORTED_ON + 1):
        wanted = edge.cast(pl.Int64) + (-distance if side == Side.LEFT else distance)
        at = wanted.clip(0, tables.tokens.height - 1)
        inside = (at == wanted) & (sentences.gather(at) == sentences.gather(edge))
        keys.append(pl.when(inside).then(tables.tokens["folded"].gather(at)))
    return rows.sort(keys, maintain_order=True)


def direction(words: Sequence[str]) -> str:
    """That of most words: a sentence in Arabic may well start with a Latin name."""
    classes = [unicodedata.bidirectional(word[0]) for word in words if word]
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"


def _pieces(words: Sequence[str], first: int, marks: Mapping[int | None, str]) -> list[Piece]:
    runs = groupby(enumerate(words, first), lambda pair: marks.get(pair[0], ""))
    return [Piece(running_text(word for _, word in run), mark) for mark, run in runs]

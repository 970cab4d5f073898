"""Cues: what can be seen at an occurrence without looking at its own label."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property

import numpy as np
import polars as pl

from adjudica.corpus.layers import Kind
from adjudica.corpus.occurrences import joined_words, last_tokens
from adjudica.detection.suspects.structure import constituent_family, dependency_family
from adjudica.detection.suspects.text import Text, tokens_in
from adjudica.detection.suspects.values import NOWHERE, Codes, Values, pair

FEATURE_KEYS = 5
FARTHEST = 5
FIRST_WORDS = "first word's "


class Source(Flag):
    """Where a cue looks. A view is a choice of these."""

    WORD = auto()
    FORM = auto()
    NEIGHBOURS = auto()
    TAGS = auto()
    """Other layers at the same words, which may repeat the very same mistake."""
    STRUCTURE = auto()


@dataclass(frozen=True)
class Cue:
    """Occurrences with the same code agree in every part. Join cues with `&`."""

    source: Source
    parts: dict[str, Values]
    codes: Codes

    @classmethod
    def of(cls, source: Source, name: str, values: Values) -> "Cue":
        return cls(source, {name: values}, values.codes)

    def __and__(self, other: "Cue") -> "Cue":
        parts = self.parts | other.parts
        return Cue(self.source | other.source, parts, pair(self.codes, other.codes))


@dataclass(frozen=True)
class Cues:
    """The cues of some rows of a layer. `own` is what the layer says at each token."""

    text: Text
    rows: pl.DataFrame
    own: Values
    word_by_word: bool = False
    """The rows are all the tokens of some stretch, and not the layer's own occurrences."""

    @cached_property
    def all(self) -> list[Cue]:
        return [
            *self._of_words(),
            *self._of_neighbours(),
            *self._of_tags(),
            *self._of_classes(),
            *self._of_anchor(),
            *self._of_family(),
        ]

    @cached_property
    def kind(self) -> Kind:
        return self.text.layer.kind

    @property
    def single_words(self) -> bool:
        return self.word_by_word or not self.text.layer.has_positions

    @cached_property
    def first(self) -> Codes:
        return tokens_in(self.rows["token"])

    @cached_property
    def last(self) -> Codes:
        return self.first if self.single_words else tokens_in(last_tokens(self.rows))

    @cached_property
    def anchor(self) -> Codes:
        """A relation's head or predicate; for any other occurrence, its last word's head."""
        if self.kind == Kind.RELATION and not self.word_by_word:
            return tokens_in(self.rows["anchor"])
        return self.text.head[self.last]

    @cached_property
    def word(self) -> Cue:
        if self.single_words:
            return Cue.of(Source.WORD, "word", self.text.word.at(self.first))
        words = joined_words(self.rows, self.text.tables.tokens["folded"])
        return Cue.of(Source.WORD, "text", Values.of(words))

    @cached_property
    def word_and_left(self) -> Cue:
        return self.word & self._beside(-1, "word", self.text.word)

    @cached_property
    def word_and_right(self) -> Cue:
        return self.word & self._beside(1, "word", self.text.word)

    @cached_property
    def word_in_document(self) -> Codes:
        return pair(self.word.codes, self.text.document[self.first])

    @cached_property
    def word_class(self) -> Cue:
        """The part of speech, or the word's shape where that is unknown or is the question."""
        name = self.text.class_layer
        if name and name in self.text.other_layers:
            return self._at_last(Source.TAGS, name, self.text.other_layers[name])
        return self._at_last(Source.FORM, "shape", self.text.shape)

    def codes(self, sources: Source) -> list[Codes]:
        """Those of the cues that look nowhere else."""
        return [cue.codes for cue in self.all if cue.source in sources]

    def _at_last(self, source: Source, name: str, values: Values) -> Cue:
        whose = "" if self.single_words else "last word's "
        return Cue.of(source, whose + name, values.at(self.last))

    def _beside(
        self, step: int, name: str, values: Values, source: Source = Source.NEIGHBOURS
    ) -> Cue:
        side = ("second previous", "previous", "", "next", "second next")[step + 2]
        tokens = self.text.beside(self.first if step < 0 else self.last, step)
        return Cue.of(source, f"{side} {name}", values.at(tokens))

    def _of_words(self) -> Iterator[Cue]:
        text, first, last = self.text, self.first, self.last
        yield self.word
        for letters in (1, 2, 3, 4):
            yield Cue.of(Source.FORM, "ending", text.ending(letters).at(last))
        beginning = text.word.changed(lambda word: word.str.extract("^(...)."))
        yield Cue.of(Source.FORM, "beginning", beginning.at(first))
        yield Cue.of(Source.FORM, "script", text.script.at(first))
        opens = (text.beside(first, -1) == NOWHERE).astype(np.int32)
        place = Values(opens, pl.Series(["within a sentence", "first in a sentence"]))
        shape = Cue.of(Source.FORM, "shape", text.shape.at(first))
        yield shape & Cue.of(Source.FORM, "place", place)
        yield shape & Cue.of(Source.FORM, "usual case", text.usual_case.at(first))
        yield shape & self.word
        if not self.single_words:
            yield Cue.of(Source.WORD, "first word", text.word.at(first))
            yield Cue.of(Source.WORD, "last word", text.word.at(last))
            yield self._at_last(Source.FORM, "shape", text.shape)
            yield Cue.of(Source.FORM, "length in words", _numbers(last - first + 1))

    def _of_neighbours(self) -> Iterator[Cue]:
        for step in (-2, -1, 1, 2):
            yield self._beside(step, "word", self.text.word)
        for step in (-1, 1):
            yield self._beside(step, "word's ending", self.text.ending(2))
            yield self._beside(step, "word's shape", self.text.shape)
        yield self.word_and_left
        yield self.word_and_right
        yield self.word_and_left & self.word_and_right

    def _of_tags(self) -> Iterator[Cue]:
        for name, values in self.text.other_layers.items():
            layer = self.text.tables.layers[name]
            source = Source.TAGS | Source.WORD if layer.derived_from_word else Source.TAGS
            tag = self._at_last(source, name, values)
            if not self.single_words:
                yield tag
                tag = Cue.of(source, FIRST_WORDS + name, values.at(self.first)) & tag
            yield tag
            if layer.bundle:
                for key, value in list(self.text.features.items())[:FEATURE_KEYS]:
                    yield self._at_last(source, key, value)
            elif not layer.derived_from_word:
                yield self.word & tag

    def _of_classes(self) -> Iterator[Cue]:
        name = self.text.class_layer or "word's shape"
        far_left, left, right, far_right = (
            self._beside(step, name, self.text.classes, Source.STRUCTURE) for step in (-2, -1, 1, 2)
        )
        yield from (left, right, left & right, far_left & left, right & far_right)
        for side in (left, right):
            yield self.word & side
            yield self.word_class & side
        if self.kind != Kind.SPAN and self.text.layer.name != self.text.class_layer:
            for step in (-1, 1):
                yield self._beside(step, "word's label", self.own, Source.STRUCTURE)

    def _of_anchor(self) -> Iterator[Cue]:
        text, anchor = self.text, self.anchor
        if (anchor == NOWHERE).all():
            return
        offset = np.where(anchor == NOWHERE, 0, anchor - self.first)
        sides = Values(np.sign(offset) % 3, pl.Series(["", "right", "left"]))
        side = Cue.of(Source.STRUCTURE, "head on the", sides)
        head = Cue.of(Source.NEIGHBOURS, "head", text.word.at(anchor))
        head_class = Cue.of(Source.STRUCTURE, "head's class", self.text.classes.at(anchor)) & side
        yield from (head, head_class, self.word & head, self.word & head_class)
        yield self.word_class & head_class
        if self.kind != Kind.SPAN:
            yield Cue.of(Source.STRUCTURE, "head's label", self.own.at(anchor)) & side
        if self.kind == Kind.RELATION:
            yield Cue.of(Source.STRUCTURE, "distance to the head", _numbers(np.abs(offset))) & side
            yield head & side & self.word_class
            yield Cue.of(Source.NEIGHBOURS, "head's shape", text.shape.at(anchor))
            for name, values in text.other_layers.items():
                if name != text.class_layer:
                    yield Cue.of(Source.STRUCTURE, f"head's {name}", values.at(anchor)) & side
        if text.tree_layer and text.tree_layer != text.layer.name:
            edge = self._at_last(Source.STRUCTURE, text.tree_layer, text.edges)
            yield from (edge, edge & head_class, edge & self.word, edge & self.word_class)

    def _of_family(self) -> Iterator[Cue]:
        text = self.text
        if text.layer.is_constituent_tree:
            for name, values in constituent_family(self.first, self.last, self.rows).items():
                yield Cue.of(Source.STRUCTURE, name, values)
        if text.tree_layer:
            family = dependency_family(text)
            head_class = Cue.of(Source.STRUCTURE, "head's class", self.text.classes.at(self.anchor))
            for name, values in family.items():
                cue = self._at_last(Source.STRUCTURE, name, values)
                yield cue
                if self.kind == Kind.RELATION and "dependent" in name:
                    yield cue & head_class


def _numbers(amounts: Codes) -> Values:
    names = ["", *map(str, range(1, FARTHEST)), f"{FARTHEST} or more"]
    return Values(np.minimum(amounts, FARTHEST), pl.Series(names))

"""Puts the counts that favour a lemma into words. Each method is a `Wording`."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from adjudica.detection.suspects.factors import Factor
from adjudica.detection.suspects.forms.arguments import others, tagged, text
from adjudica.detection.suspects.forms.lemma_rivals import UNCHANGED, Lexicon


@dataclass(frozen=True)
class LemmaReasons:
    lexicon: Lexicon
    lemmas: Factor
    """The lemma of each choice. The next two are its edit and its case."""
    edits: Factor
    cases: Factor

    def same_word(self, tags: Sequence[Factor], rows: pl.DataFrame) -> pl.Expr:
        """“use” in 30 of 30 other places with “used” tagged VERB; “used” in 0."""
        return pl.format(
            "“{}” in {} of {} with “{}”{}; “{}” in {}",
            text(self.lemmas, rows["choice"]),
            "suggested",
            others("place"),
            text(self.lexicon.words.word, rows["row"]),
            tagged(rows["row"], *tags),
            text(self.lemmas, rows["row"]),
            "own",
        )

    def analogy(self, ending: Factor, tags: Sequence[Factor], rows: pl.DataFrame) -> pl.Expr:
        """Like making → make, and so in 9 of 11 other words in -king tagged VERB; as here in 0."""
        letters = text(ending, rows["row"])
        return pl.format(
            "{} in {} of {}{}{}; as here in {}",
            pl.when(text(self.edits, rows["choice"]) == UNCHANGED)
            .then(pl.lit("The lemma is the word itself"))
            .otherwise(self._like(rows) + ", and so"),
            "suggested",
            others("word"),
            pl.when(letters != "").then(" in -" + letters).otherwise(pl.lit("")),
            tagged(rows["row"], *tags),
            "own",
        )

    def capitals(self, rows: pl.DataFrame) -> pl.Expr:
        return pl.format(
            "{}: the lemma is {} in {} of {}{} with the same capitalisation; {} in {}",
            self._like(rows),
            text(self.cases, rows["choice"]),
            "suggested",
            others("word"),
            tagged(rows["row"], self.lexicon.words.pos),
            text(self.cases, rows["row"]),
            "own",
        )

    def other_forms(self, rows: pl.DataFrame) -> pl.Expr:
        """“hire” is the lemma of 3 other words tagged VERB, such as “hired”; “hiree” of 0."""
        return pl.format(
            "“{}” is the lemma of {}{}, such as “{}”; “{}” of {}",
            text(self.lemmas, rows["choice"]),
            others("word", "suggested"),
            tagged(rows["row"], self.lexicon.words.pos),
            text(self.lexicon.spelling, rows["example"]),
            text(self.lemmas, rows["row"]),
            "own",
        )

    def _like(self, rows: pl.DataFrame) -> pl.Expr:
        word, lemma = (text(one, rows["example"]) for one in (self.lexicon.spelling, self.lemmas))
        return pl.format("Like {} → {}", word, lemma)

"""The lemmas that a word could have instead of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix

import numpy as np
import polars as pl

from adjudica.detection.suspects.factors import NOWHERE, Codes, Factor, pair_codes
from adjudica.detection.suspects.forms.choices import commonest, together
from adjudica.detection.suspects.forms.words import LONGEST_ENDING, Words

LOWER, CAPITALISED, CAPITALS = "in lower case", "capitalised", "written with inner capitals"
UNCHANGED = "\t"
"""The edit of a word that is its own lemma."""
FEWEST_WORDS_WITH_AN_EDIT = 2
"""What only one word does, such as went → go, is no pattern for others."""


@dataclass(frozen=True)
class Lexicon:
    """A row for each distinct spelling, tags and lemma."""

    words: Words
    counts: np.ndarray
    """How many words each row stands for."""

    @classmethod
    def of(cls, words: Words) -> tuple["Lexicon", Codes]:
        """The lexicon of these words, and the row of each."""
        every = cls(words, np.ones(len(words.tokens)))
        rows = together(every.spelling.codes, every.shape, every.tags, every.lemmas.codes)
        _, first, counts = np.unique(rows, return_index=True, return_counts=True)
        return cls(Words(words.attributes, words.tokens[first]), counts), rows

    @cached_property
    def lemmas(self) -> Factor:
        attributes = self.words.attributes
        return attributes.labels(attributes.layer.name).at(self.words.tokens)

    @cached_property
    def spelling(self) -> Factor:
        return self.words.attributes.spelling.at(self.words.tokens)

    @cached_property
    def shape(self) -> Codes:
        """The word's capitals, and whether the start of a sentence explains them."""
        cases = self.spelling.map(_case).codes
        attributes, tokens = self.words.attributes, self.words.tokens
        opens = (attributes.beside(tokens, -1) == NOWHERE) & attributes.capitalised[tokens]
        return pair_codes(cases, opens.astype(np.int32))

    @cached_property
    def tag_layers(self) -> list[Factor]:
        words = self.words
        return [words.pos, words.fine_pos, words.on(words.attributes.bundle_layer)]

    @cached_property
    def tags(self) -> Codes:
        return together(*(one.codes for one in self.tag_layers))


def lemma_choices(lexicon: Lexicon, set_aside: pl.Series) -> pl.DataFrame:
    """In the order of `Choices`: the `row`, the `lemma`, its `case` and its `edit`.

    An edit is the ending that the word loses, a tab, and the ending that it gains.
    """
    words = pl.DataFrame({"word": lexicon.spelling.strings(), "lemma": lexicon.lemmas.strings()})
    own = _described(words.with_row_index("row"))
    guesses = [
        _of_lemma(lexicon, own),
        *_of_stem(lexicon, own),
        *_recased(own),
        _by_analogy(lexicon, own),
    ]
    # The spelling of a marked typo says nothing about its lemma.
    sound = (one.filter(~lexicon.words.misspelt[one["row"].to_numpy()]) for one in guesses)
    offers = [*_of_same_word(lexicon), *sound]
    rivals = pl.concat(one.select("row", "lemma") for one in offers).unique().sort("row", "lemma")
    rivals = rivals.with_columns(word=own["word"].gather(rivals["row"])).filter(
        pl.col("lemma") != own["lemma"].gather(rivals["row"]),
        pl.col("lemma") != "",
        ~pl.col("lemma").is_in(set_aside.implode()),
    )
    choices = pl.concat([own, _described(rivals).select(own.columns)])
    return choices.with_columns(pl.col("row").cast(pl.Int32))


def _of_same_word(lexicon: Lexicon) -> Iterator[pl.DataFrame]:
    words, lemmas = lexicon.words, lexicon.lemmas
    for groups in (words.meant, words.word_and_pos):
        found = commonest(groups, lemmas.codes, 3, lexicon.counts)
        yield found.with_columns(lemma=lemmas.names.gather(found["value"]))


def _of_lemma(lexicon: Lexicon, own: pl.DataFrame) -> pl.DataFrame:
    """The lemma that its lemma has where that stands as a word, accents and capitals aside."""
    entries = own.with_columns(pos=lexicon.words.pos.codes, count=lexicon.counts)
    usual = entries.sort("count", "lemma").select("pos", "lemma", key=_plain("word"))
    keys = entries.select("row", "pos", key=_plain("lemma"))
    return keys.join(usual.unique(["key", "pos"], keep="last"), on=["key", "pos"])


def _of_stem(lexicon: Lexicon, own: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Where a word is its own lemma, unlike most with its tags: the lemmas that it begins with."""
    entries = own.with_columns(pos=lexicon.words.pos.codes, tags=lexicon.tags)
    unchanged = pl.col("edit") == UNCHANGED
    uninflected = entries.filter(unchanged, unchanged.mean().over("tags") < 0.5)
    for letters in range(1, LONGEST_ENDING):
        stems = uninflected.with_columns(pl.col("lemma").str.head(-letters))
        stems = stems.filter(pl.col("lemma").str.len_chars() >= letters)
        yield stems.join(entries, on=["lemma", "pos"], how="semi")


def _recased(own: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The word itself and its lemma, each with and without a capital."""
    word, lemma = pl.col("word"), pl.col("lemma")
    lower = word.str.to_lowercase()
    for new in (word, lower, _capitalised(lower), lemma.str.to_lowercase(), _capitalised(lemma)):
        yield own.with_columns(lemma=new)


def _by_analogy(lexicon: Lexicon, own: pl.DataFrame) -> pl.DataFrame:
    """What the word would become by the usual edits of words with its tags and ending."""
    words, edits = lexicon.words, Factor.of(own["edit"])
    distinct = pl.Series(pair_codes(words.word_and_pos, edits.codes)).is_first_distinct().to_numpy()
    productive = np.bincount(edits.codes, distinct)[edits.codes] >= FEWEST_WORDS_WITH_AN_EDIT
    found = pl.concat(
        commonest(pair_codes(tags, ending.codes), edits.codes, 2, 1 * (distinct & productive))
        for tags in (words.pos.codes, lexicon.tags)
        for ending in words.endings[1:]
    ).unique()
    endings = edits.names.str.splitn("\t", 2).struct.rename_fields(["lost", "gained"])
    found = own[found["row"]].hstack(endings.gather(found["value"]).struct.unnest())
    word, lower = pl.col("word"), pl.col("word").str.to_lowercase()
    found = found.filter(lower.str.ends_with(pl.col("lost")), lower != pl.col("lost"))
    new = lower.str.strip_suffix(pl.col("lost")) + pl.col("gained")
    as_written = word.str.strip_suffix(pl.col("lost")) + pl.col("gained")
    in_own_case = (
        pl.when(pl.col("case") == CAPITALISED)
        .then(_capitalised(new))
        .when(pl.col("case") == CAPITALS, word.str.ends_with(pl.col("lost")))
        .then(as_written)
        .otherwise(new)
    )
    return pl.concat(found.with_columns(lemma=one) for one in (new, in_own_case))


def _described(rows: pl.DataFrame) -> pl.DataFrame:
    lower = rows.select(pl.col("word", "lemma").str.to_lowercase())
    edits = pl.Series(list(map(_edit, *(one.to_list() for one in lower))), dtype=pl.String)
    return rows.with_columns(case=_case(pl.col("lemma")), edit=edits)


def _edit(word: str, lemma: str) -> str:
    if word == lemma:
        return UNCHANGED
    if not lemma.isalnum():
        # Marks that only the lemma has, such as the boundaries in a compound, are no ending.
        lemma = "".join(one for one in lemma if one.isalnum() or one in word)
    kept = len(commonprefix([word, lemma]))  # noqa: RUF071
    return f"{word[kept:]}\t{lemma[kept:]}"


def _plain(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase().str.normalize("NFD").str.replace_all(r"\p{Mn}", "")


def _case(word: pl.Expr) -> pl.Expr:
    return (
        pl.when(word.str.contains(r".\p{Lu}"))
        .then(pl.lit(CAPITALS))
        .when(word.str.contains(r"^\p{Lu}"))
        .then(pl.lit(CAPITALISED))
        .otherwise(pl.lit(LOWER))
    )


def _capitalised(word: pl.Expr) -> pl.Expr:
    return word.str.head(1).str.to_uppercase() + word.str.slice(1)

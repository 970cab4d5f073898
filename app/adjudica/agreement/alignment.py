"""All annotators' words, numbered alike, so that their labels can be set side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.agreement.annotators import Annotator, comparable, labels_every_word
from adjudica.agreement.pairing import NONE, Numbers, common_words, text_of
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.occurrences import locate, per_word
from adjudica.corpus.tables import Tables

_WORDS_QUOTED = 12


@dataclass(frozen=True, eq=False)
class Annotation:
    """One annotator's work, on the common words."""

    name: str
    present: NDArray[np.bool_]
    """For each common word, whether the annotator's text has it."""
    seen: NDArray[np.bool_]
    """For each common word, whether the annotator judged it."""
    rows: pl.DataFrame
    """`label`, `token`, `anchor` (NONE without one) and `positions`, on any kind of layer.

    Three hashes say what is equal across annotators: `place` stands for the words and the anchor;
    `unlabelled` adds which of the occurrences there it is, and `exact` its label too.
    """


@dataclass(frozen=True, eq=False)
class Alignment:
    """The first annotator's tokens keep their numbers. Words that it lacks come after them."""

    annotators: list[Annotator]
    words: list[Numbers]
    """For each annotator, the common word of each of its tokens."""
    sentences: Numbers
    """The sentence of each common word."""

    @property
    def layer(self) -> Layer:
        return self.annotators[0].layer

    @property
    def names(self) -> list[str]:
        return [annotator.name for annotator in self.annotators]

    @cached_property
    def annotations(self) -> list[Annotation]:
        pairs = zip(self.annotators, self.words, strict=True)
        return [_on_common_words(one, words, len(self.sentences)) for one, words in pairs]

    @cached_property
    def seen(self) -> NDArray[np.bool_]:
        """A row for each common word, and a column for each annotator."""
        return np.column_stack([annotation.seen for annotation in self.annotations])


def align(annotators: Sequence[Annotator]) -> Alignment:
    annotators = comparable(annotators)
    words, sentences = number_words({one.tables: one.name for one in annotators})
    return Alignment(annotators, [words[one.tables] for one in annotators], sentences)


def number_words(names: Mapping[Tables, str]) -> tuple[dict[Tables, Numbers], Numbers]:
    """The common word of each token of each text, and the sentence of each common word."""
    words, sentences = common_words([text_of(tables) for tables in names])
    if len(names) > 1 and len(sentences) == sum(map(len, words)):
        raise Refused(
            f"{' and '.join(names.values())} have no sentence in common. "
            "Are these annotations of the same text?"
        )
    return dict(zip(names, words, strict=True)), sentences


def unaligned(alignment: Alignment) -> pl.DataFrame:
    """Each stretch of words that some annotator lacks or skipped, where the first has it.

    The columns are `annotator`, `file`, `line`, `words` (how many), `text` and `missing_from`.
    """
    seen = alignment.seen
    lacking = (~seen) @ (1 << np.arange(seen.shape[1]))
    stretches = []
    for column, annotator in enumerate(alignment.annotators):
        words, tables = alignment.words[column], annotator.tables
        is_first = annotator.seen & ~seen[words, :column].any(axis=1)
        tokens = pl.Series(np.flatnonzero(is_first & (lacking[words] != 0)), dtype=pl.UInt32)
        rows = pl.DataFrame({"token": tokens, "lacking": lacking[words[tokens.to_numpy()]]})
        stretch = pl.struct(
            "lacking", pl.lit(tables.file_of(tokens)), pl.col("token") - pl.int_range(pl.len())
        ).rle_id()
        rows = rows.group_by(stretch.alias("stretch"), maintain_order=True).agg(
            pl.col("token", "lacking").first(),
            positions=pl.col("token").head(_WORDS_QUOTED),
            words=pl.len(),
        )
        cut = pl.when(pl.col("words") > _WORDS_QUOTED).then(pl.lit(" …")).otherwise(pl.lit(""))
        missing = (
            pl.when(pl.col("lacking") & (1 << other) != 0).then(pl.lit(name))
            for other, name in enumerate(alignment.names)
        )
        stretches.append(
            locate(tables, rows).select(
                annotator=pl.repeat(annotator.name, pl.len()),
                file="file",
                line=pl.col("lines").list.first(),
                words="words",
                text=pl.col("text") + cut,
                missing_from=pl.concat_list(missing).list.drop_nulls(),
            )
        )
    return pl.concat(stretches)


def _on_common_words(annotator: Annotator, words: Numbers, word_count: int) -> Annotation:
    present, seen = np.zeros((2, word_count), dtype=bool)
    present[words], seen[words] = True, annotator.seen
    common, layer, rows = pl.Series(words), annotator.layer, annotator.rows
    moved = rows.select("label", token=common.gather(rows["token"]))
    anchor = common.gather(rows["anchor"]).fill_null(NONE) if layer.kind == Kind.RELATION else NONE
    if layer.has_positions:
        moved = moved.with_columns(positions=per_word(rows, common))
    else:
        moved = moved.with_columns(positions=pl.concat_list("token"))
    moved = moved.with_columns(anchor=pl.lit(anchor, pl.Int64))
    own_words = pl.col("token" if labels_every_word(layer) else "positions").hash()
    moved = moved.with_columns(place=pl.struct(own_words, "anchor").hash())
    is_stacked = layer.kind != Kind.TOKEN and rows["slot"].cast(pl.Boolean).any()

    def key(*same: str) -> pl.Expr:
        # Two equal brackets on the same words need two to match them.
        copy = pl.int_range(pl.len()).over(same) if is_stacked else pl.col("token") * 0
        return pl.struct(*same, copy=copy).hash()

    moved = moved.with_columns(unlabelled=key("place"), exact=key("place", "label"))
    return Annotation(annotator.name, present, seen, moved)

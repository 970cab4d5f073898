"""Which words of one text are which words of another: by sentence first, then by word."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from adjudica.corpus.tables import Tables

Numbers = NDArray[np.int64]

NONE = -1
"""In place of a word, a sentence or a label that is not there."""

_MOST_WORD_EDITS = 50_000
"""Between two paired sentences. The search takes the length of the stretch times its edits."""


def text_of(tables: Tables) -> pl.DataFrame:
    """The `document`, `sentence` and folded `word` of each token, as numbers."""
    sentence = tables.tokens["sentence"]
    file = tables.blocks["file"].gather(tables.tokens["block"])
    document = tables.sentences["starts_document"].cum_sum().gather(sentence) + file
    words = tables.tokens["folded"].to_physical()
    return pl.DataFrame({"document": document, "sentence": sentence, "word": words})


def common_words(texts: Sequence[pl.DataFrame]) -> tuple[list[Numbers], Numbers]:
    """Number the words of several texts, so that paired words have one number.

    Returns the numbers of each text's words, and the sentence of each number.
    """
    earlier: list[pl.DataFrame] = []  # each with the words that no text before it has
    numbers = []
    word_count = 0
    for text in texts:
        words = np.full(text.height, NONE)
        for known in earlier:
            free = np.flatnonzero(words == NONE)
            partner = pair_words(known, text[free])
            words[free[partner != NONE]] = known["common"].to_numpy()[partner[partner != NONE]]
        new = np.flatnonzero(words == NONE)
        words[new] = word_count + np.arange(len(new))
        earlier.append(text[new].with_columns(common=words[new], text=len(earlier)))
        numbers.append(words)
        word_count += len(new)
    sentences = pl.concat(earlier).select(pl.struct("text", "sentence").rle_id()).to_series()
    return numbers, sentences.to_numpy().astype(np.int64)


def pair_words(known: pl.DataFrame, new: pl.DataFrame) -> Numbers:
    """For each row of `new`, the row of `known` that is the same word in the same place, or NONE.

    Both have the columns `document`, `sentence` and `word`, as numbers.
    """
    if known["word"].equals(new["word"]):
        return np.arange(new.height)
    partner = np.full(new.height, NONE)
    if known.is_empty() or new.is_empty():
        return partner
    ours, theirs = _sentences(known), _sentences(new)
    twin = _pair_sentences(ours, theirs)
    sizes = theirs["size"].to_numpy()
    shift = ours["start"].to_numpy()[twin] - theirs["start"].to_numpy()
    paired = np.repeat(twin != NONE, sizes)
    partner[paired] = (np.arange(new.height) + np.repeat(shift, sizes))[paired]

    our_words, their_words = known["word"].to_numpy(), new["word"].to_numpy()
    for our_rows, their_rows in _stretches_between(partner, known.height):
        left, right = _equal_places(our_words[our_rows], their_words[their_rows], _MOST_WORD_EDITS)
        partner[their_rows[right]] = our_rows[left]
    return _without_chance_matches(partner, ours, theirs)


def _sentences(words: pl.DataFrame) -> pl.DataFrame:
    sentences = words.group_by("sentence", maintain_order=True).agg(
        pl.col("document").first(), text="word", size=pl.len().cast(pl.Int64)
    )
    return sentences.select(
        "document",
        "size",
        row=pl.int_range(pl.len()),
        text=pl.col("text").hash() // 2,
        start=pl.col("size").cum_sum() - pl.col("size"),
    )


def _pair_sentences(ours: pl.DataFrame, theirs: pl.DataFrame) -> Numbers:
    """For each of their sentences, our equal one or NONE. Copies are told apart by position."""
    theirs = _in_our_order(ours, theirs)
    left, right = _equal_places(ours["text"].to_numpy(), theirs["text"].to_numpy())
    twin = np.full(theirs.height, NONE)
    twin[theirs["row"].to_numpy()[right]] = left

    def left_over(sentences: pl.DataFrame, paired: Numbers) -> pl.DataFrame:
        free = sentences.filter(np.isin(np.arange(sentences.height), paired, invert=True))
        return free.select("row", "text", copy=pl.int_range(pl.len()).over("text"))

    moved = left_over(theirs, right).join(left_over(ours, left), on=["text", "copy"])
    twin[moved["row"].to_numpy()] = moved["row_right"].to_numpy()
    return twin


def _in_our_order(ours: pl.DataFrame, theirs: pl.DataFrame) -> pl.DataFrame:
    """Sort their documents as ours are sorted, going by the sentences that occur only once."""
    landmarks = ours.filter(pl.col("text").is_unique()).select("text", place="row")
    placed = theirs.join(landmarks, on="text", how="left", maintain_order="left")
    place = pl.when(pl.col("text").is_unique()).then("place")
    nearest = place.forward_fill().backward_fill().over("document").forward_fill()
    return placed.sort(nearest, maintain_order=True)


def _equal_places(
    left: Numbers, right: Numbers, most_edits: int | None = None
) -> tuple[Numbers, Numbers]:
    """Where the shortest edit script leaves an element as it is, on either side."""
    ours, theirs = left.tolist(), right.tolist()
    cutoff = None if most_edits is None else most_edits + abs(len(ours) - len(theirs))
    edits = Levenshtein.distance(ours, theirs, score_cutoff=cutoff, score_hint=64)
    if cutoff is not None and edits > cutoff:
        return np.arange(0), np.arange(0)
    blocks = Levenshtein.editops(ours, theirs, score_hint=edits).as_matching_blocks()
    return (
        np.concatenate([np.arange(block.a, block.a + block.size) for block in blocks]),
        np.concatenate([np.arange(block.b, block.b + block.size) for block in blocks]),
    )


def _stretches_between(partner: Numbers, known_count: int) -> Iterator[tuple[Numbers, Numbers]]:
    """The unpaired words on both sides that follow the same paired word."""
    taken = np.full(known_count, NONE)
    taken[partner[partner != NONE]] = partner[partner != NONE]

    def stretches(paired_with: Numbers) -> pl.DataFrame:
        words = pl.DataFrame({"with": paired_with}).with_row_index("rows")
        after = pl.col("with").replace(NONE, None).forward_fill().fill_null(NONE)
        free = words.with_columns(after=after).filter(pl.col("with") == NONE)
        return free.group_by("after").agg("rows")

    for _, ours, theirs in stretches(taken).join(stretches(partner), on="after").iter_rows():
        yield np.array(ours), np.array(theirs)


def _without_chance_matches(partner: Numbers, ours: pl.DataFrame, theirs: pl.DataFrame) -> Numbers:
    """Unpair the words of sentences that have less than half in common, such as only a "the"."""

    def mostly_paired(sentences: pl.DataFrame, rows: Numbers) -> NDArray[np.bool_]:
        sizes = sentences["size"].to_numpy()
        sentence = np.repeat(np.arange(len(sizes)), sizes)[rows]
        return np.asarray(2 * np.bincount(sentence, minlength=len(sizes)) >= sizes)[sentence]

    rows = np.flatnonzero(partner != NONE)
    kept = mostly_paired(theirs, rows) & mostly_paired(ours, partner[rows])
    partner[rows[~kept]] = NONE
    return partner

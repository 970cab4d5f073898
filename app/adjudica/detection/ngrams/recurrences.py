"""Places where the words of a constituent or a relation stand again, with nothing annotated."""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.corpus.runs import counting_up, run_starts
from adjudica.detection.ngrams.nuclei import (
    Hashes,
    NgramText,
    Nuclei,
    Numbers,
    buckets_of,
    codes,
    hash_rows,
)

_TOKENS_AT_ONCE = 1 << 15
_SHAPES_AT_A_START = 4


def unannotated_recurrences(
    text: NgramText, nuclei: Nuclei, keys: Hashes, counted: Numbers, with_neighbours: bool
) -> tuple[Numbers, Numbers]:
    """Find the unannotated places that have the key and shape of a counted nucleus.

    For each place, return the first such nucleus and how many tokens after it the place lies. A
    nucleus of any length costs one hash at each place that begins with its first words.
    """
    sought = hash_rows(keys, nuclei.shapes)
    is_sought, is_annotated = (
        _bloom_filter(sought[counted]),
        _quick_membership_test(nuclei, len(text.sentence)),
    )
    matches = [pl.DataFrame(schema={"sought": pl.UInt64, "start": pl.Int64})]
    for start, examples in _candidates(text, nuclei, counted, with_neighbours):
        shift = start - nuclei.first[examples]
        end = nuclei.last[examples] + shift
        fits = ~is_annotated(start, nuclei.shapes[examples]) & (end < len(text.sentence))
        fits &= text.sentence.take(end, mode="clip") == text.sentence[start]
        examples, start, shift = examples[fits], start[fits], shift[fits]
        own = hash_rows(
            nuclei.moved(examples, shift).keys(text, with_neighbours), nuclei.shapes[examples]
        )
        matches.append(pl.DataFrame({"sought": own, "start": start}).filter(is_sought(own)))
    found = pl.concat(matches)
    was_found = _bloom_filter(found["sought"].to_numpy())(sought)
    annotated = pl.DataFrame({"sought": sought[was_found], "start": nuclei.first[was_found]})
    example = counted[was_found[counted]]
    first_examples = (
        pl.DataFrame({"sought": sought[example], "example": example}).group_by("sought").min()
    )
    found = found.join(annotated, on=["sought", "start"], how="anti").join(
        first_examples, on="sought"
    )
    example = found["example"].to_numpy()
    return example, found["start"].to_numpy() - nuclei.first[example]


def _candidates(
    text: NgramText, nuclei: Nuclei, counted: Numbers, with_neighbours: bool
) -> Iterator[tuple[Numbers, Numbers]]:
    """Tokens where a nucleus could start, each paired with one example of every possible shape."""
    words = codes(text.words)
    lead = hash_rows(words, text.before * with_neighbours)
    of_one_word, of_more = (
        hash_rows(lead, text.after * with_neighbours),
        hash_rows(lead, -np.roll(words, -1)),
    )
    first = nuclei.first[counted]
    is_longer = nuclei.ends[nuclei.first_pieces[counted]] - first > 1
    for openings, examples in ((of_one_word, counted[~is_longer]), (of_more, counted[is_longer])):
        kinds = hash_rows(openings[nuclei.first[examples]], nuclei.shapes[examples])
        examples = examples[pl.Series(kinds).arg_unique().to_numpy()]
        own = openings[nuclei.first[examples]]
        order = np.argsort(own)
        examples, own = examples[order], own[order]
        bucket_count = 2 * len(own) + 1
        sizes = np.bincount(buckets_of(own, bucket_count), minlength=bucket_count)
        bounds = run_starts(sizes)
        for offset in range(0, len(words), _TOKENS_AT_ONCE):
            buckets = buckets_of(openings[offset : offset + _TOKENS_AT_ONCE], bucket_count)
            kind = counting_up(sizes[buckets], bounds[buckets])
            start = np.repeat(np.arange(len(buckets)) + offset, sizes[buckets])
            opens_alike = own[kind] == openings[start]
            yield start[opens_alike], examples[kind[opens_alike]]


def _bloom_filter(known: Hashes) -> Callable[[Hashes], NDArray[np.bool_]]:
    """A test that passes these hashes and a few others, much more quickly than a join."""
    table = np.zeros(16 * len(known) + 1, bool)
    table[buckets_of(known, len(table))] = True
    return lambda hashes: table[buckets_of(hashes, len(table))]


def _quick_membership_test(
    nuclei: Nuclei, token_count: int
) -> Callable[[Numbers, Hashes], NDArray[np.bool_]]:
    """A test of a start and a shape, which passes most of these nuclei and nothing else."""
    table = np.zeros((token_count, _SHAPES_AT_A_START), np.uint64)
    table[nuclei.first, buckets_of(nuclei.shapes, _SHAPES_AT_A_START)] = nuclei.shapes
    return lambda starts, shapes: table[starts, buckets_of(shapes, _SHAPES_AT_A_START)] == shapes

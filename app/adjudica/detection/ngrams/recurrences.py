"""Places where the words of a constituent or a relation stand again, with nothing annotated."""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.corpus.runs import counting_up, run_starts
from adjudica.detection.ngrams.nuclei import (
    Hashes,
    Nuclei,
    Numbers,
    Text,
    buckets_of,
    codes,
    mix,
)

_TOKENS_AT_ONCE = 1 << 15
_SHAPES_AT_A_START = 4


def unannotated_recurrences(
    text: Text, nuclei: Nuclei, keys: Hashes, counted: Numbers, framed: bool
) -> tuple[Numbers, Numbers]:
    """For each place, the first counted nucleus with its key and shape, and how far on it lies.

    A nucleus of any length costs one hash at each place that opens as it does, so there is no
    run for each length.
    """
    sought = mix(keys, nuclei.shapes)
    is_sought, is_annotated = _filter_for(sought[counted]), _most_of(nuclei, len(text.sentence))
    matches = [pl.DataFrame(schema={"sought": pl.UInt64, "start": pl.Int64})]
    for start, like in _candidates(text, nuclei, counted, framed):
        shift = start - nuclei.first[like]
        end = nuclei.last[like] + shift
        fits = ~is_annotated(start, nuclei.shapes[like]) & (end < len(text.sentence))
        fits &= text.sentence.take(end, mode="clip") == text.sentence[start]
        like, start, shift = like[fits], start[fits], shift[fits]
        own = mix(nuclei.moved(like, shift).keys(text, framed), nuclei.shapes[like])
        matches.append(pl.DataFrame({"sought": own, "start": start}).filter(is_sought(own)))
    found = pl.concat(matches)
    was_found = _filter_for(found["sought"].to_numpy())(sought)
    annotated = pl.DataFrame({"sought": sought[was_found], "start": nuclei.first[was_found]})
    model = counted[was_found[counted]]
    models = pl.DataFrame({"sought": sought[model], "model": model}).group_by("sought").min()
    found = found.join(annotated, on=["sought", "start"], how="anti").join(models, on="sought")
    model = found["model"].to_numpy()
    return model, found["start"].to_numpy() - nuclei.first[model]


def _candidates(
    text: Text, nuclei: Nuclei, counted: Numbers, framed: bool
) -> Iterator[tuple[Numbers, Numbers]]:
    """Tokens that open as some nuclei do, each paired with one such nucleus of every shape."""
    words = codes(text.words)
    lead = mix(words, text.before * framed)
    of_one_word, of_more = mix(lead, text.after * framed), mix(lead, -np.roll(words, -1))
    first = nuclei.first[counted]
    is_longer = nuclei.ends[nuclei.first_pieces[counted]] - first > 1
    for openings, like in ((of_one_word, counted[~is_longer]), (of_more, counted[is_longer])):
        kinds = mix(openings[nuclei.first[like]], nuclei.shapes[like])
        like = like[pl.Series(kinds).arg_unique().to_numpy()]
        own = openings[nuclei.first[like]]
        order = np.argsort(own)
        like, own = like[order], own[order]
        bucket_count = 2 * len(own) + 1
        sizes = np.bincount(buckets_of(own, bucket_count), minlength=bucket_count)
        bounds = run_starts(sizes)
        for offset in range(0, len(words), _TOKENS_AT_ONCE):
            buckets = buckets_of(openings[offset : offset + _TOKENS_AT_ONCE], bucket_count)
            kind = counting_up(sizes[buckets], bounds[buckets])
            start = np.repeat(np.arange(len(buckets)) + offset, sizes[buckets])
            opens_alike = own[kind] == openings[start]
            yield start[opens_alike], like[kind[opens_alike]]


def _filter_for(known: Hashes) -> Callable[[Hashes], NDArray[np.bool_]]:
    """A test that passes these hashes and a few others, much more quickly than a join."""
    table = np.zeros(16 * len(known) + 1, bool)
    table[buckets_of(known, len(table))] = True
    return lambda hashes: table[buckets_of(hashes, len(table))]


def _most_of(nuclei: Nuclei, token_count: int) -> Callable[[Numbers, Hashes], NDArray[np.bool_]]:
    """A quick test of a start and a shape, which passes most of these nuclei and nothing else."""
    table = np.zeros((token_count, _SHAPES_AT_A_START), np.uint64)
    table[nuclei.first, buckets_of(nuclei.shapes, _SHAPES_AT_A_START)] = nuclei.shapes
    return lambda starts, shapes: table[starts, buckets_of(shapes, _SHAPES_AT_A_START)] == shapes

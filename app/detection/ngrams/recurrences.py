"""Places where the words of a constituent or a relation stand again, with nothing annotated."""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from app.detection.ngrams.nuclei import Hashes, Nuclei, Numbers, Text, buckets_of, codes, mix

_CANDIDATES_AT_ONCE = 1 << 17


def unannotated_recurrences(
    text: Text, nuclei: Nuclei, keys: Hashes, counted: Numbers, framed: bool
) -> tuple[Numbers, Numbers]:
    """For each place, the first counted nucleus with its key and shape, and how far on it lies.

    A nucleus of any length costs one hash at each place that opens as it does, so there is no
    run for each length.
    """
    sought = mix(keys, nuclei.shapes)
    is_sought = _filter_for(sought[counted])
    matches = [pl.DataFrame(schema={"sought": pl.UInt64, "start": pl.Int64})]
    for some in _candidates(text, nuclei, counted, framed).iter_slices(_CANDIDATES_AT_ONCE):
        like, start = some["like"].to_numpy(), some["start"].to_numpy()
        shift = start - nuclei.first[like]
        end = nuclei.last[like] + shift
        fits = (shift != 0) & (end < len(text.sentence))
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


def _candidates(text: Text, nuclei: Nuclei, counted: Numbers, framed: bool) -> pl.DataFrame:
    """Each `start` that opens as some nucleus does, with one nucleus that it may be `like`."""
    words = codes(text.words)
    lead = mix(words, text.before * framed)
    openings = np.concatenate([mix(lead, text.after * framed), mix(lead, -np.roll(words, -1))])
    first = nuclei.first[counted]
    is_longer = nuclei.ends[nuclei.first_pieces[counted]] - first > 1
    own = first + is_longer * len(words)
    # Most openings stand in one place only.
    buckets = buckets_of(openings, 2 * len(openings))
    recurs = (np.bincount(buckets) > 1)[buckets]
    like, opening = counted[recurs[own]], openings[own[recurs[own]]]
    kinds = pl.DataFrame({"opening": opening, "like": like})
    kinds = kinds.filter(pl.Series(mix(opening, nuclei.shapes[like])).is_first_distinct())
    at = np.flatnonzero(recurs & _filter_for(opening)(openings))
    places = pl.DataFrame({"opening": openings[at], "start": at % len(words)})
    return places.join(kinds, on="opening").select("start", "like")


def _filter_for(known: Hashes) -> Callable[[Hashes], NDArray[np.bool_]]:
    """A test that passes these hashes and a few others, much more quickly than a join."""
    table = np.zeros(16 * len(known) + 1, bool)
    table[buckets_of(known, len(table))] = True
    return lambda hashes: table[buckets_of(hashes, len(table))]

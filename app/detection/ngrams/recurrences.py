"""Places where the words of a constituent or a relation stand again, with nothing annotated."""

import numpy as np
import polars as pl

from app.detection.ngrams.nuclei import Hashes, Nuclei, Numbers, Text, codes, mix

_CANDIDATES_AT_ONCE = 1 << 17


def unannotated_recurrences(
    text: Text, nuclei: Nuclei, keys: Hashes, counted: Numbers, framed: bool
) -> tuple[Numbers, Numbers]:
    """For each place, the first counted nucleus with its key and shape, and how far on it lies.

    A nucleus of any length costs one hash at each place that opens as it does, so there is no
    run for each length.
    """
    shapes = nuclei.shapes
    candidates = [pl.DataFrame(schema={"sought": pl.UInt64, "start": pl.Int64})]
    for some in _candidates(text, nuclei, counted, framed).iter_slices(_CANDIDATES_AT_ONCE):
        like, start = some["like"].to_numpy(), some["start"].to_numpy()
        shift = start - nuclei.first[like]
        end = nuclei.last[like] + shift
        fits = (end < len(text.sentence)) & (
            text.sentence.take(end, mode="clip") == text.sentence[start]
        )
        like, start, shift = like[fits], start[fits], shift[fits]
        sought = mix(nuclei.moved(like, shift).keys(text, framed), shapes[like])
        candidates.append(pl.DataFrame({"sought": sought, "start": start}))
    annotated = pl.DataFrame({"sought": mix(keys, shapes), "start": nuclei.first})
    models = annotated[counted].select("sought", model=counted).group_by("sought").min()
    found = pl.concat(candidates).join(models, on="sought")
    found = found.join(annotated, on=["sought", "start"], how="anti")
    model = found["model"].to_numpy()
    return model, found["start"].to_numpy() - nuclei.first[model]


def _candidates(text: Text, nuclei: Nuclei, counted: Numbers, framed: bool) -> pl.DataFrame:
    """Each `start` that opens as some nucleus does, with one nucleus that it may be `like`."""
    words = codes(text.words)
    lead = mix(words, text.before * framed)
    one_word, longer = mix(lead, text.after * framed), mix(lead, -np.roll(words, -1))
    first = nuclei.first[counted]
    is_longer = nuclei.ends[nuclei.first_pieces[counted]] - first > 1
    opening = np.where(is_longer, longer[first], one_word[first])
    kinds = pl.DataFrame({"opening": opening, "like": counted})
    kinds = kinds.filter(pl.Series(mix(opening, nuclei.shapes[counted])).is_first_distinct())
    start = np.tile(np.arange(len(words)), 2)
    places = pl.DataFrame({"opening": np.concatenate([one_word, longer]), "start": start})
    return places.join(kinds, on="opening").select("start", "like")

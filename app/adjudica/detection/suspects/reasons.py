"""Reasons that a linguist can check by searching the corpus."""

import numpy as np
import polars as pl

from adjudica.detection.suspects.cues import FIRST_WORDS, Cue, Source
from adjudica.detection.suspects.facets import Facet
from adjudica.detection.suspects.tallies import Tally
from adjudica.detection.suspects.values import NOWHERE, Codes

WORDS_FIRST, FORM_LAST = 1.15, 0.8
"""A reason that names the word is the easiest to check, and one about mere form says the least."""
SHAPES = {
    "a": "in lower case",
    "Aa": "capitalised",
    "AA": "in capitals",
    "9": "in digits",
    "x": "in a script without case",
}


class Reasons:
    """Keeps, for each occurrence, the cue that speaks most for the suggestion."""

    def __init__(self, count: int) -> None:
        self._cues: list[Cue] = []
        self._appeal = np.full(count, -1, np.float32)
        self._chosen, self._places, self._own, self._suggested = np.zeros((4, count), np.int32)
        self.example = np.full(count, NOWHERE, np.int32)
        """For each occurrence, one of the places that its reason counts for the suggestion."""

    def consider(self, cue: Cue, tally: Tally) -> None:
        appeal = (tally.margin + 1) * (tally.suggested > 0)
        appeal *= WORDS_FIRST if Source.WORD in cue.source else 1
        appeal *= FORM_LAST if Source.FORM in cue.source else 1
        if len(cue.parts) == 1 and Source.STRUCTURE not in cue.source:
            appeal *= cue.codes > 0  # "no ending" explains nothing
        rows = np.flatnonzero(appeal > self._appeal)
        self._appeal[rows], self._chosen[rows] = appeal[rows], len(self._cues)
        self._places[rows], self._own[rows] = tally.places[rows], tally.own[rows]
        self._suggested[rows], self.example[rows] = tally.suggested[rows], tally.example[rows]
        self._cues.append(cue)

    def worded(self, facet: Facet, suggestion: Codes) -> pl.Series:
        """Such as: ADP in 41 of 42 other places with previous word “ward”; ADV in 1."""
        groups = [np.flatnonzero(self._chosen == number) for number in range(len(self._cues))]
        conditions = pl.concat(map(_condition, self._cues, groups))
        parts = pl.DataFrame(
            {
                "suggestion": facet.named(suggestion),
                "suggested": _with_commas(self._suggested),
                "places": _with_commas(self._places),
                "condition": conditions.gather(np.argsort(np.concatenate(groups))),
                "label": facet.named(facet.labels.codes),
                "own": _with_commas(self._own),
            }
        )
        noun = pl.when(pl.col("places") == "1").then(pl.lit("place")).otherwise(pl.lit("places"))
        among = pl.format("of {} other {} with {}", "places", noun, "condition")
        reason = (
            pl.when(pl.col("suggested") != "0")
            .then(
                pl.format("{} in {} {}; {} in {}", "suggestion", "suggested", among, "label", "own")
            )
            .when(pl.col("places") != "0")
            .then(pl.format("{} in {} {}", "label", "own", among))
            .otherwise(pl.format("No other place with {}", "condition"))
        )
        return parts.select(reason).to_series()


def _condition(cue: Cue, rows: np.ndarray) -> pl.Series:
    values = {name: part.at(rows).strings() for name, part in cue.parts.items()}
    condition = pl.concat_str(list(map(_phrase, values, values.values())), separator=" and ")
    first_name, last_name = next(iter(values)), next(reversed(values))
    first, last = values[first_name], values[last_name]
    if first_name.startswith(FIRST_WORDS):  # for a span of one word, both ends say the same
        once = _phrase(first_name.removeprefix(FIRST_WORDS), first)
        condition = pl.when(first == last).then(once).otherwise(condition)
    return pl.select(condition=condition).to_series()


def _phrase(name: str, values: pl.Series) -> pl.Expr:
    value = pl.lit(values)
    stated = pl.lit(f"{name} “") + value + "”"
    if name.endswith("shape"):
        word = name.removesuffix("shape").removesuffix("'s ") or "the word"
        said = {shape: f"{word} {words}" for shape, words in SHAPES.items()}
        stated = value.replace_strict(said, default=stated, return_dtype=pl.String)
    return pl.when(value == "").then(pl.lit(f"no {name}")).otherwise(stated)


def _with_commas(counts: Codes) -> pl.Series:
    distinct, places = np.unique(counts, return_inverse=True)
    return pl.Series([f"{count:,}" for count in distinct.tolist()]).gather(places)

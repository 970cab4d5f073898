"""Reasons that a linguist can check by searching the corpus."""

import numpy as np
import polars as pl

from adjudica.detection.suspects.factors import NOWHERE, Codes
from adjudica.detection.suspects.features import FIRST_WORDS, Feature, FeatureGroup
from adjudica.detection.suspects.label_counts import LabelCounts
from adjudica.detection.suspects.targets import Target

WEIGHT_OF_WORD, WEIGHT_OF_FORM = 1.15, 0.8
"""A reason that names the word is the easiest to check, and one about mere form says the least."""
SHAPES = {
    "a": "in lower case",
    "Aa": "capitalised",
    "AA": "in capitals",
    "9": "in digits",
    "x": "in a script without case",
}


class Reasons:
    """Keeps, for each occurrence, the feature whose counts best support the suggestion."""

    def __init__(self, count: int) -> None:
        self._features: list[Feature] = []
        self._merit = np.full(count, -1, np.float32)
        self._chosen, self._places, self._own, self._suggested = np.zeros((4, count), np.int32)
        self.example = np.full(count, NOWHERE, np.int32)
        """For each occurrence, one of the places that its reason counts for the suggestion."""

    def consider(self, feature: Feature, counts: LabelCounts) -> None:
        merit = (counts.margin + 1) * (counts.suggested > 0)
        merit *= WEIGHT_OF_WORD if FeatureGroup.WORD in feature.group else 1
        merit *= WEIGHT_OF_FORM if FeatureGroup.FORM in feature.group else 1
        if len(feature.parts) == 1 and FeatureGroup.STRUCTURE not in feature.group:
            merit *= feature.codes > 0  # "no ending" explains nothing
        rows = np.flatnonzero(merit > self._merit)
        self._merit[rows], self._chosen[rows] = merit[rows], len(self._features)
        self._places[rows], self._own[rows] = counts.places[rows], counts.own[rows]
        self._suggested[rows], self.example[rows] = counts.suggested[rows], counts.example[rows]
        self._features.append(feature)

    def worded(self, target: Target, suggestion: Codes) -> pl.Series:
        """Such as: ADP in 41 of 42 other places with previous word “ward”; ADV in 1."""
        groups = [np.flatnonzero(self._chosen == number) for number in range(len(self._features))]
        conditions = pl.concat(map(_condition, self._features, groups))
        parts = pl.DataFrame(
            {
                "suggestion": target.named(suggestion),
                "suggested": _with_commas(self._suggested),
                "places": _with_commas(self._places),
                "condition": conditions.gather(np.argsort(np.concatenate(groups))),
                "label": target.named(target.labels.codes),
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


def _condition(feature: Feature, rows: np.ndarray) -> pl.Series:
    values = {name: part.at(rows).strings() for name, part in feature.parts.items()}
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

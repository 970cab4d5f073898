"""Says in a linguist's words which places a feature picks out: after “the”, before a NOUN."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.detection.suspects.factors import Factor, Mask
from adjudica.detection.suspects.features import FIRST_WORDS, Feature


@dataclass(frozen=True)
class Wording:
    given: str
    """With `{}` for the feature's value."""
    missing: str | None = None
    """Where it has no value. None if that explains nothing, and "" if another part says it."""


FIRST, LAST = "first in its sentence", "last in its sentence"
WORDINGS = {
    "ending": Wording("ending in “-{}”"),
    "beginning": Wording("beginning with “{}-”"),
    "script": Wording("in {} script"),
    "place": Wording("{}"),
    "shape": Wording("written {}"),
    "last word's shape": Wording("with the last word {}"),
    "usual case": Wording("elsewhere mostly {}"),
    "length in words": Wording("with a length in words of {}"),
    "previous word": Wording("after “{}”", FIRST),
    "next word": Wording("before “{}”", LAST),
    "second previous word": Wording("two words after “{}”"),
    "second next word": Wording("two words before “{}”"),
    "previous word's ending": Wording("after a word ending in “-{}”"),
    "next word's ending": Wording("before a word ending in “-{}”"),
    "previous word's shape": Wording("after a word {}", FIRST),
    "next word's shape": Wording("before a word {}", LAST),
    "second previous word's shape": Wording("two words after one {}"),
    "second next word's shape": Wording("two words before one {}"),
    "previous word's class": Wording("right after {}", FIRST),
    "next word's class": Wording("right before {}", LAST),
    "second previous word's class": Wording("two words after {}"),
    "second next word's class": Wording("two words before {}"),
    "previous word's label": Wording("after a word labelled {}"),
    "next word's label": Wording("before a word labelled {}"),
    "head": Wording("with head “{}”", "with no head"),
    "head's class": Wording("with a head tagged {}", "with no head"),
    "head's label": Wording("with a head labelled {}", "with no head"),
    "head's shape": Wording("with a head {}"),
    "head on the": Wording("the head to the {}", ""),
    "distance to the head": Wording("at a distance of {} from the head", "with no head"),
    "dependents": Wording("with dependents “{}”", "with no dependents"),
    "first dependent's relation": Wording("with {} as the first dependent"),
    "last dependent's relation": Wording("with {} as the last dependent"),
}
"""By the name of a feature's part. Any other reads: with NAME “VALUE”."""
SHAPES = {
    "a": "in lower case",
    "A": "with just one capital letter",
    "Aa": "with an initial capital",
    "AA": "in capitals",
    "9": "in digits",
    "x": "in a script without case",
}


def can_be_stated(feature: Feature, rows: np.ndarray) -> Mask:
    """For each of these rows, whether its value of the feature can be put into words."""
    stated = np.ones(len(rows), bool)
    for name, part in feature.parts.items():
        if _wording(name).missing is None:
            stated &= (part.names != "").to_numpy()[part.codes[rows]]
    return stated


def conditions(feature: Feature, rows: np.ndarray) -> pl.Series:
    """For each of these rows, the words that follow "other places" in its reason."""
    _, firsts, cases = np.unique(feature.codes[rows], return_index=True, return_inverse=True)
    parts = {name: part.at(rows[firsts]) for name, part in feature.parts.items()}
    condition = pl.concat_str(
        [_phrase(*one) for one in parts.items()], separator=", ", ignore_nulls=True
    )
    (name, first), last = next(iter(parts.items())), next(reversed(parts.values()))
    if name.startswith(FIRST_WORDS):  # for a span of one word, both ends say the same
        once = _phrase(name.removeprefix(FIRST_WORDS), first)
        condition = pl.when(first.strings() == last.strings()).then(once).otherwise(condition)
    condition = condition.str.replace_all(", with ", " and ", literal=True)
    return pl.select(condition=condition).to_series().gather(cases)


def _wording(name: str) -> Wording:
    return WORDINGS.get(name, Wording(f"with {name} “{{}}”"))


def _phrase(name: str, values: Factor) -> pl.Expr:
    value, wording = pl.lit(values.strings()), _wording(name)
    said = value
    if name.endswith("shape"):
        said = value.replace_strict(SHAPES, default="in the pattern “" + value + "”")
    before, _, after = wording.given.rpartition("{}")
    missing = pl.lit(wording.missing or None, pl.String)
    return pl.when(value == "").then(missing).otherwise(before + said + after)

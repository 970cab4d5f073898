"""What is predicted: a lemma as an edit of its word, and a bundle one key at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from os.path import commonprefix

import numpy as np
import polars as pl

from adjudica.corpus.layers import Kind
from adjudica.detection.suspects.factors import Codes, Factor, Mask, group_mean, pair_codes
from adjudica.detection.suspects.targets import Target, plain_targets
from adjudica.detection.suspects.word_attributes import WordAttributes, token_array

RAREST_USE_OF_A_KEY = 0.05
"""A key of FEATS is looked for on the parts of speech that have it at least this often."""
CASES: dict[str, Callable[[str], str]] = {
    "lower case": str.lower,
    "as written": str,
    "capitalised": str.capitalize,
    "upper case": str.upper,
}


@dataclass(frozen=True)
class BundleKeyTarget(Target):
    """The value of one key of a bundle, such as `Number` in `Case=Nom|Number=Sing`."""

    key: str

    def named(self, labels: Codes) -> pl.Series:
        names = (self.key + "=" + self.labels.names).scatter(0, f"No {self.key}")
        return names.gather(labels)

    def written(self, labels: Codes) -> pl.Series:
        bundles = Factor.of(self.rows["label"])
        cases = pair_codes(bundles.codes, labels)
        first = np.unique(cases, return_index=True)[1]
        values = self.labels.names.gather(labels[first])
        both = zip(bundles.strings().gather(first), values, strict=True)
        return pl.Series([self._with_value(*one) for one in both]).gather(cases)

    def _with_value(self, bundle: str, value: str) -> str:
        kept = [one for one in bundle.split("|") if one.partition("=")[0] not in ("_", self.key)]
        if value:
            kept.append(f"{self.key}={value}")
        return "|".join(sorted(kept, key=lambda one: one.partition("=")[0].lower())) or "_"


@dataclass(frozen=True)
class LemmaTarget(Target):
    """The edit that makes a word its lemma: a case, an ending to drop and one to add, with tabs."""

    words: Factor

    def possible(self, labels: Codes) -> Mask:
        edits = (edit.split("\t") for edit in self.labels.names.gather(labels))
        cased = {
            name: pl.Series(list(map(recase, self.words.names))) for name, recase in CASES.items()
        }
        fits = [
            cased[case].str.ends_with(drop) & ((cased[case] != drop) | bool(add))
            for case, drop, add, *_ in edits
        ]
        return np.column_stack([one.to_numpy() for one in fits])[self.words.codes]

    def named(self, labels: Codes) -> pl.Series:
        return pl.Series(list(map(_describe, self.labels.names))).gather(labels)

    def written(self, labels: Codes) -> pl.Series:
        cases = pair_codes(self.words.codes, labels)
        first = np.unique(cases, return_index=True)[1]
        words, edits = self.words.strings().gather(first), self.labels.names.gather(labels[first])
        return pl.Series(list(map(_edited, words, edits))).gather(cases)


def form_targets(attributes: WordAttributes, rows: pl.DataFrame) -> Iterator[Target]:
    """One target for these rows, or one for each key if their labels are bundles."""
    if attributes.layer.kind == Kind.TOKEN and attributes.layer.derived_from_word:
        yield _lemma_target(attributes, rows)
    elif attributes.layer.bundle and attributes.bundle_keys:
        yield from _bundle_key_targets(attributes, rows)
    else:
        yield from plain_targets(attributes, rows)


def _bundle_key_targets(attributes: WordAttributes, rows: pl.DataFrame) -> Iterator[Target]:
    tokens = token_array(rows["token"])
    classes = attributes.classes.codes[tokens]
    for number, (key, values) in enumerate(attributes.bundle_keys.items()):
        has_key = values.codes[tokens] > 0
        expected = group_mean(classes, has_key.astype(np.float32)) >= RAREST_USE_OF_A_KEY
        # The first key is looked for everywhere, so that every word gets a score.
        chosen = has_key | expected | (number == 0)
        if chosen.any():
            yield BundleKeyTarget(rows.filter(chosen), values.at(tokens[chosen]), values, key)


def _lemma_target(attributes: WordAttributes, rows: pl.DataFrame) -> LemmaTarget:
    lemmas = attributes.labels(attributes.layer.name)
    cases = pair_codes(attributes.spelling.codes, lemmas.codes)
    first = np.unique(cases, return_index=True)[1]
    words, targets = attributes.spelling.strings().gather(first), lemmas.strings().gather(first)
    edits = Factor.of(pl.Series(list(map(_edit, words, targets)))).at(cases)
    tokens = token_array(rows["token"])
    return LemmaTarget(rows, edits.at(tokens), edits, attributes.spelling.at(tokens))


def _edit(word: str, lemma: str) -> str:
    kept = {case: commonprefix([recase(word), lemma]) for case, recase in CASES.items()}  # noqa: RUF071
    case = max(kept, key=lambda case: len(kept[case]))
    return "\t".join([case, CASES[case](word)[len(kept[case]) :], lemma[len(kept[case]) :]])


def _edited(word: str, edit: str) -> str:
    case, drop, add = edit.split("\t", 2)
    return CASES[case](word).removesuffix(drop) + add


def _describe(edit: str) -> str:
    case, drop, add = (edit or "\t\t").split("\t", 2)
    endings = [sign + ending for sign, ending in (("−", drop), ("+", add)) if ending]
    return f"Edit ({', '.join([case, *endings])})"

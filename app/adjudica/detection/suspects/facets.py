"""What is predicted: a label as it stands, a lemma as an edit of its word, or one key of FEATS."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from os.path import commonprefix

import numpy as np
import polars as pl

from adjudica.corpus.layers import Kind
from adjudica.detection.suspects.text import Text, tokens_in
from adjudica.detection.suspects.values import Codes, Mask, Values, group_mean, pair

RAREST_USE_OF_A_KEY = 0.05
"""A key of FEATS is looked for on the parts of speech that have it at least this often."""
CASES: dict[str, Callable[[str], str]] = {
    "lower case": str.lower,
    "as written": str,
    "capitalised": str.capitalize,
    "upper case": str.upper,
}


@dataclass(frozen=True)
class Facet:
    rows: pl.DataFrame
    labels: Values
    """One for each row."""
    own: Values
    """One for each token."""

    def possible(self, labels: Codes) -> Mask:
        """Whether each row could take each of these labels."""
        return np.ones((1, len(labels)), bool)

    def named(self, labels: Codes) -> pl.Series:
        """As a reason calls them."""
        return self.labels.names.gather(labels)

    def written(self, labels: Codes) -> pl.Series:
        """What the layer would hold if each row took its label."""
        return self.named(labels)


@dataclass(frozen=True)
class FeatureFacet(Facet):
    key: str

    def named(self, labels: Codes) -> pl.Series:
        names = (self.key + "=" + self.labels.names).scatter(0, f"No {self.key}")
        return names.gather(labels)

    def written(self, labels: Codes) -> pl.Series:
        bundles = Values.of(self.rows["label"])
        cases = pair(bundles.codes, labels)
        first = np.unique(cases, return_index=True)[1]
        values = self.labels.names.gather(labels[first])
        both = zip(bundles.strings().gather(first), values, strict=True)
        return pl.Series([self._with_value(*one) for one in both]).gather(cases)

    def _with_value(self, bundle: str, value: str) -> str:
        kept = [one for one in bundle.split("|") if one.partition("=")[0] not in ("_", self.key)]
        kept += [f"{self.key}={value}"] * bool(value)
        return "|".join(sorted(kept, key=lambda one: one.partition("=")[0].lower())) or "_"


@dataclass(frozen=True)
class LemmaFacet(Facet):
    """A label is a case, the ending to drop and the ending to add, joined by tabs."""

    words: Values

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
        cases = pair(self.words.codes, labels)
        first = np.unique(cases, return_index=True)[1]
        words, edits = self.words.strings().gather(first), self.labels.names.gather(labels[first])
        return pl.Series(list(map(_edited, words, edits))).gather(cases)


def facets_of(text: Text, rows: pl.DataFrame) -> Iterator[Facet]:
    if text.layer.kind == Kind.TOKEN and text.layer.derived_from_word:
        yield _lemma_facet(text, rows)
    elif text.layer.bundle and text.features:
        yield from _feature_facets(text, rows)
    else:
        yield Facet(rows, Values.of(rows["label"]), text.labels(text.layer.name))


def _feature_facets(text: Text, rows: pl.DataFrame) -> Iterator[Facet]:
    tokens = tokens_in(rows["token"])
    classes = text.classes.codes[tokens]
    for number, (key, values) in enumerate(text.features.items()):
        has_key = values.codes[tokens] > 0
        expected = group_mean(classes, has_key.astype(np.float32)) >= RAREST_USE_OF_A_KEY
        # The first key is looked for everywhere, so that every word gets a score.
        chosen = has_key | expected | (number == 0)
        if chosen.any():
            yield FeatureFacet(rows.filter(chosen), values.at(tokens[chosen]), values, key)


def _lemma_facet(text: Text, rows: pl.DataFrame) -> LemmaFacet:
    lemmas = text.labels(text.layer.name)
    cases = pair(text.spelling.codes, lemmas.codes)
    first = np.unique(cases, return_index=True)[1]
    words, targets = text.spelling.strings().gather(first), lemmas.strings().gather(first)
    edits = Values.of(pl.Series(list(map(_edit, words, targets)))).at(cases)
    tokens = tokens_in(rows["token"])
    return LemmaFacet(rows, edits.at(tokens), edits, text.spelling.at(tokens))


def _edit(word: str, lemma: str) -> str:
    kept = {case: commonprefix([recase(word), lemma]) for case, recase in CASES.items()}  # noqa: RUF071
    case = max(kept, key=lambda case: len(kept[case]))
    return "\t".join([case, CASES[case](word)[len(kept[case]) :], lemma[len(kept[case]) :]])


def _edited(word: str, edit: str) -> str:
    case, drop, add = edit.split("\t", 2)
    return CASES[case](word).removesuffix(drop) + add


def _describe(edit: str) -> str:
    case, drop, add = (edit or "\t\t").split("\t", 2)
    return f"Edit ({', '.join([case, *[f'−{drop}'] * bool(drop), *[f'+{add}'] * bool(add)])})"

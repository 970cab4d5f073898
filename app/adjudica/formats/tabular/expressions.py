"""Strong and weak multiword expressions with supersenses, as STREUSLE and DiMSUM have them.

Three formats spell these same facts. Each reads its cells into `Groups`, and writes back what
differs between the `Expressions` of a sentence before and after the edits.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.coded import Coded, Integers, Mask, span_table
from adjudica.formats.tabular.notation import Problems

STRONG, WEAK = "strong", "weak"
MARKS = {STRONG: "_", WEAK: "~", "": ""}
Words = tuple[int, ...]


@dataclass(frozen=True)
class Groups:
    strong: Integers
    """For each word, the first word of its strong expression, or itself."""
    weak: Integers
    """The same for its weak expression, which takes in the whole of each strong part."""
    senses: dict[str, Coded]
    """The layer `supersense`, and maybe `function`; empty where a word has no label."""

    @classmethod
    def joining(cls, strong: Integers, weak: Integers, senses: dict[str, Coded]) -> "Groups":
        """For a format that lists the words of strong and weak expressions apart."""
        return cls(strong, weak[strong], senses)

    def occurrences(self, strengths: tuple[str, ...]) -> dict[Layer, pl.DataFrame]:
        strong_sizes = np.bincount(self.strong, minlength=len(self.strong))
        weak_sizes = np.bincount(self.weak, minlength=len(self.weak))
        mwes = [
            _spans(self.weak, weak_sizes > np.maximum(strong_sizes, 1), self._constant(WEAK)),
            _spans(self.strong, strong_sizes > 1, self._constant(STRONG)),
        ]
        mwe = Layer("mwe", Kind.SPAN, labels=strengths)
        return {
            mwe: pl.concat(mwes).sort("token", maintain_order=True),
            **{
                Layer(name, Kind.SPAN, bookkeeping="^[`?]"): _spans(
                    self.strong, labels.where(bool) & (strong_sizes > 0), labels
                )
                for name, labels in self.senses.items()
            },
        }

    def problems(self) -> Problems:
        later = self.strong != np.arange(len(self.strong))
        labelled = np.flatnonzero(later & self.senses["supersense"].where(bool))
        return [(labelled, "Only the first word of a strong expression can have a supersense.")]

    def _constant(self, label: str) -> Coded:
        return Coded(np.zeros(len(self.strong), int), pl.Series([label]))


def _spans(firsts: Integers, chosen: Mask, labels: Coded) -> pl.DataFrame:
    members = np.flatnonzero(chosen[firsts])
    members = members[np.argsort(firsts[members], kind="stable")]
    starts, sizes = np.unique(firsts[members], return_counts=True)
    return span_table(members, sizes, labels.labels(starts))


@dataclass
class Expressions:
    """The expressions and supersenses of one sentence."""

    size: int
    strong: set[Words]
    weak: set[Words]
    senses: dict[str, list[str]]
    """For each layer, each word's label. A strong expression has its own on its first word."""

    @classmethod
    def of(cls, groups: Groups) -> "Expressions":
        strong = _multiword(groups.strong)
        senses = {name: labels.listed() for name, labels in groups.senses.items()}
        return cls(len(groups.strong), strong, _multiword(groups.weak) - strong, senses)

    def unit(self, place: int) -> Words:
        """The word's strong expression, or the word alone."""
        return next((words for words in self.strong if place in words), (place,))

    def units(self) -> list[Words]:
        """Each strong expression, and each word that is in none."""
        return sorted({self.unit(place) for place in range(self.size)})

    def tangled(self) -> set[Words]:
        """The expressions that no tags can spell."""
        gappy = [words for words in self._outermost() if has_gap(words)]
        tangled = set()
        for outer in gappy:
            for inner in gappy:
                if outer[0] < inner[0] < outer[-1]:
                    tangled |= {outer, inner}
        for weak in self.weak:
            for strong in self.strong:
                between = tuple(place for place in weak if strong[0] <= place <= strong[-1])
                if strong[0] in weak and between != strong:
                    tangled.add(weak)
        return tangled

    def links(self) -> list[tuple[str, str, int | None]]:
        """For each word: O, B or I, small in a gap; the strength of its link, and its parent.

        Like STREUSLE, this leaves out an expression whose gap opens within an earlier gap, and a
        weak one that lies partly in a gap.
        """
        parents: dict[int, tuple[str, int]] = {}
        in_gaps: set[int] = set()
        for strength, expressions in ((STRONG, self.strong), (WEAK, self.weak)):
            for words in sorted(expressions):
                nested = any(left in in_gaps for left, right in pairwise(words) if right > left + 1)
                crossing = strength == WEAK and 0 < len(in_gaps.intersection(words)) < len(words)
                if not (nested or crossing):
                    in_gaps |= set(range(words[0], words[-1])) - set(words)
                    parents = {right: (strength, left) for left, right in pairwise(words)} | parents
        with_children = {parent for _, parent in parents.values()}
        links = []
        for place in range(self.size):
            strength, parent = parents.get(place, ("", None))
            letter = "I" if strength else "B" if place in with_children else "O"
            links.append((letter.lower() if place in in_gaps else letter, strength, parent))
        return links

    def _outermost(self) -> list[Words]:
        taken = {place for words in self.weak for place in words}
        return sorted([*self.weak, *(words for words in self.strong if words[0] not in taken)])


def _multiword(firsts: Integers) -> set[Words]:
    groups: dict[int, list[int]] = {}
    for place, first in enumerate(firsts.tolist()):
        groups.setdefault(first, []).append(place)
    return {tuple(words) for words in groups.values() if len(words) > 1}


def has_gap(words: Words) -> bool:
    return words[-1] - words[0] >= len(words)

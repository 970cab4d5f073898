"""Strong and weak multiword expressions with supersenses, as STREUSLE and DiMSUM have them.

Three formats spell these same facts. Each reads its cells into `Groups`, and writes back what
differs between the `Expressions` of a sentence before and after the edits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats.coded import Coded, Integers, Mask, span_table
from adjudica.formats.tabular.notation import Problems, only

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
    """Those of one sentence."""

    size: int
    strong: set[Words]
    weak: set[Words]
    senses: dict[str, list[str]]

    @classmethod
    def of(cls, groups: Groups) -> "Expressions":
        strong = _multiword(groups.strong)
        senses = {name: labels.listed() for name, labels in groups.senses.items()}
        return cls(len(groups.strong), strong, _multiword(groups.weak) - strong, senses)

    def unit(self, place: int) -> Words:
        """The word's strong expression, or the word alone."""
        return next((words for words in self.strong if place in words), (place,))

    def edited(self, edits: Sequence[Edit]) -> "Expressions":
        senses = {name: list(labels) for name, labels in self.senses.items()}
        after = Expressions(self.size, set(self.strong), set(self.weak), senses)
        for edit in sorted(edits, key=_turn):
            only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE)
            if edit.layer == "mwe":
                after._regroup(edit)
            else:
                after._relabel(edit)
        if after.tangled() - self.tangled():
            raise Refused(
                "This format cannot spell expressions that interleave, nor a gap within a gap."
            )
        return after

    def tangled(self) -> set[Words]:
        """The expressions that no tags can spell."""
        gappy = [words for words in self._outermost(self.weak) if _has_gap(words)]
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
        """For each word: O, B or I, small in a gap; the strength of its link, and its parent."""
        links: list[tuple[str, str, int | None]] = [("O", "", None)] * self.size
        in_gaps = set()
        for words in self._outermost(self.weak - self.tangled()):
            in_gaps |= set(range(words[0], words[-1])) - set(words)
            links[words[0]] = ("B", "", None)
            for before, place in pairwise(words):
                links[place] = ("I", STRONG if before in self.unit(place) else WEAK, before)
        return [
            (letter.lower() if place in in_gaps else letter, strength, before)
            for place, (letter, strength, before) in enumerate(links)
        ]

    def _outermost(self, weak: set[Words]) -> list[Words]:
        taken = {place for words in weak for place in words}
        return sorted([*weak, *(words for words in self.strong if words[0] not in taken)])

    def _regroup(self, edit: Edit) -> None:
        words = tuple(edit.places)
        exists = words in self.strong or words in self.weak
        if exists == (edit.operation == Operation.ADD):
            raise Refused(f"These words are {'already an' if exists else 'no'} expression.")
        self.strong.discard(words)
        self.weak.discard(words)
        if edit.operation == Operation.REMOVE:
            return
        if edit.label not in (STRONG, WEAK):
            raise Refused("An expression is either strong or weak.")
        if len(words) < 2:
            raise Refused("An expression needs at least two words.")
        inside = {strong for strong in self.strong if set(strong) < set(words)}
        around = {weak for weak in self.weak if set(words) < set(weak)}
        if edit.label == WEAK:
            _refuse_overlap(words, self.weak | (self.strong - inside))
            self.weak.add(words)
            return
        if exists:
            # A weak expression that becomes strong swallows its strong parts
            self.strong -= inside
        _refuse_overlap(words, self.strong | (self.weak - around))
        self.strong.add(words)
        self._keep_one_sense(words)

    def _keep_one_sense(self, words: Words) -> None:
        source = next((place for place in words if self.senses["supersense"][place]), words[0])
        for labels in self.senses.values():
            kept = labels[source]
            for place in words:
                labels[place] = kept if place == words[0] else ""

    def _relabel(self, edit: Edit) -> None:
        place, label = edit.places[0], edit.label or ""
        if self.unit(place) != tuple(edit.places):
            raise Refused("A supersense belongs to one word, or to the whole of a strong MWE.")
        if label == "_":
            raise Refused("'_' is no supersense. Remove the label instead.")
        if edit.layer == "supersense":
            self.give_sense(place, label)
        elif has_function(label) and has_function(self.senses["supersense"][place]):
            self.senses["function"][place] = label
        else:
            raise Refused(
                "A preposition's supersense, and no other, has a function such as p.Locus."
            )

    def give_sense(self, place: int, label: str) -> None:
        self.senses["supersense"][place] = label
        if functions := self.senses.get("function"):
            kept = functions[place] if label[:2] == functions[place][:2] else ""
            functions[place] = (kept or label) if has_function(label) else ""


def has_function(supersense: str) -> bool:
    return supersense.startswith("p.") or supersense == "`$"


def _turn(edit: Edit) -> tuple[int, int]:
    """Labels are changed while their words are grouped as before, and added once regrouped."""
    if edit.layer != "mwe":
        return (4 if edit.operation == Operation.ADD else 0), edit.layer != "supersense"
    return {Operation.REMOVE: 1, Operation.RELABEL: 2}.get(edit.operation, 3), len(edit.places)


def _multiword(firsts: Integers) -> set[Words]:
    groups: dict[int, list[int]] = {}
    for place, first in enumerate(firsts.tolist()):
        groups.setdefault(first, []).append(place)
    return {tuple(words) for words in groups.values() if len(words) > 1}


def _has_gap(words: Words) -> bool:
    return words[-1] - words[0] >= len(words)


def _refuse_overlap(words: Words, others: set[Words]) -> None:
    if any(set(words) & set(other) for other in others):
        raise Refused("These words overlap another expression. Remove that one first.")

"""Weighs the repairs of a word against each other: another relation, another head, or a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from adjudica.corpus.layers import MAIN_RELATION
from adjudica.detection.suspects.factors import NOWHERE, Codes, Factor, Floats, Mask
from adjudica.detection.suspects.options import MOST_OPTIONS
from adjudica.detection.suspects.signals import EPSILON
from adjudica.detection.suspects.trees.attachments import Attachments
from adjudica.detection.suspects.trees.tree import follow

RELABEL, MOVE, MOVE_AND_RELABEL, TURN = -2.3, -3.2, -3.2, -4.6
"""What each kind of repair adds to its merit: a small slip is likelier than a large one."""
WEIGHT_OF_PRESENT = 0.25
"""Rare constructions are improbable too, so a repair's own probability counts for more."""
WEIGHT_OF_SUBTYPE = 0.1
LEAST_PROBABILITY = 0.02
"""Less likely heads and turns are not worked out."""
LIKELY_TURN = 0.85
IMPOSSIBLE = -100


@dataclass(frozen=True)
class Alternative:
    """One repair for each word."""

    head: Codes
    label: Codes
    other_label: Codes
    """Where an edge is turned, the new relation of its other word. Otherwise 0."""
    merit: Floats
    """Roughly the logarithm of the probability that just this repair is needed."""

    def only(self, kept: Mask) -> "Alternative":
        return replace(self, merit=np.where(kept, self.merit, IMPOSSIBLE))

    @classmethod
    def best_of(cls, alternatives: Sequence["Alternative"]) -> list["Alternative"]:
        order = np.argsort([-one.merit for one in alternatives], axis=0, kind="stable")
        columns = (np.array([getattr(one, f.name) for one in alternatives]) for f in fields(cls))
        best = (np.take_along_axis(column, order[:MOST_OPTIONS], 0) for column in columns)
        return [cls(*one) for one in zip(*best, strict=True)]


@dataclass(frozen=True)
class Alternatives:
    """Arrays with one entry for each of the words that `attachments` judges."""

    attachments: Attachments

    @cached_property
    def best(self) -> list[Alternative]:
        """Where a turn is likely, any other repair of its two words would only half mend it."""
        turn = self.turn
        is_likely = (self.attachments.turned > LIKELY_TURN) & (turn.merit > IMPOSSIBLE)
        likely = turn.only(is_likely).merit
        highest = np.maximum(likely, self.highest_below(likely, IMPOSSIBLE))
        limit = np.where(highest > IMPOSSIBLE, highest - 0.5, np.inf)
        others = [*self.relabellings, *self.moves]
        others = [replace(one, merit=np.minimum(one.merit, limit)) for one in others]
        is_best = turn.merit > np.max([one.merit for one in others], axis=0)
        return Alternative.best_of([*others, *self._listed_once(turn, is_best)])

    @cached_property
    def rows(self) -> Codes:
        return np.arange(len(self.attachments.words), dtype=np.int32)

    @cached_property
    def head(self) -> Codes:
        return self.attachments.trees.head[self.attachments.words]

    @cached_property
    def head_row(self) -> Codes:
        """`NOWHERE` if the head is not among the words."""
        words = self.attachments.words
        row = np.minimum(np.searchsorted(words, self.head), len(words) - 1)
        return np.where(words[row] == self.head, row, NOWHERE).astype(np.int32)

    @cached_property
    def labels(self) -> Factor:
        return self.attachments.trees.attributes.relations.at(self.attachments.words)

    @cached_property
    def main_relations(self) -> Codes:
        """For each label, a code for it without its subtype."""
        return Factor.of(self.labels.names.str.extract(MAIN_RELATION)).codes

    @cached_property
    def _class_labels(self) -> Codes:
        """The label of each class of relation, or 0 if it may not be suggested."""
        labels = np.append(self.attachments.trees.relation_classes[1], 0)
        return np.where(np.isin(labels, self.labels.codes), labels, 0)

    @cached_property
    def _same_main_relation(self) -> np.ndarray:
        main = self.main_relations
        return np.asarray(main[self.labels.codes][:, None] == main[self._class_labels])

    @cached_property
    def main_relation_probability(self) -> Floats:
        return np.asarray((self.attachments.own_relations * self._same_main_relation).sum(axis=1))

    @cached_property
    def probability(self) -> Floats:
        """Of the word's present head and relation together."""
        relation = self.attachments.own_relations[self.rows, self.attachments.classes]
        return np.asarray(relation * self.attachments.heads.probability[0])

    @cached_property
    def edges_stay(self) -> Floats:
        """The probability that neither the word's own edge nor any below it should be turned."""
        turned = self.attachments.turned
        return np.asarray(1 - np.maximum(turned, self.highest_below(turned, 0)))

    def highest_below(self, amounts: np.ndarray, least: float) -> np.ndarray:
        """For each word, the highest amount of any of its dependents."""
        highest = np.full(len(amounts) + 1, least, amounts.dtype)
        np.maximum.at(highest, self.head_row, amounts)
        return highest[:-1]

    @cached_property
    def _is_sound(self) -> Mask:
        """It has a head, or is its sentence's one root. Any other needs a head before all else."""
        trees, words = self.attachments.trees, self.attachments.words
        named_root = self.attachments.is_for_roots[trees.relation_classes[0]]
        stands_apart = named_root & trees.is_punctuation  # some corpora leave it all unattached
        sentence = trees.attributes.sentence
        roots = np.bincount(sentence, (trees.head == NOWHERE) & ~stands_apart)[sentence[words]]
        return np.asarray((self.head != NOWHERE) | (named_root[words] & (roots <= 1)))

    @cached_property
    def relabellings(self) -> list[Alternative]:
        relations, labels = self.attachments.own_relations.copy(), self._class_labels
        relations[self.rows, self.attachments.classes] = 0
        relations[self._same_main_relation] *= WEIGHT_OF_SUBTYPE
        head_fits = np.sqrt(self.attachments.heads.probability[0]) * self._is_sound
        found = []
        for _ in range(MOST_OPTIONS):
            label, probability = self._likeliest(relations, self.head)
            relations[label[:, None] == labels] = 0
            found.append(
                self._scored(self.rows, self.head, label, probability * head_fits, RELABEL)
            )
        return found

    @cached_property
    def moves(self) -> list[Alternative]:
        """To each of the likeliest other heads: with the word's own relation, and with another."""
        attachments, scores, found = self.attachments, self.attachments.heads, []
        for heads, fit, given_relation in zip(
            scores.tokens[1:], scores.probability[1:], scores.given_relation[1:], strict=True
        ):
            rows = np.flatnonzero(np.maximum(fit, given_relation) > LEAST_PROBABILITY)
            heads, classes = heads[rows], attachments.classes[rows]
            relations = attachments.relations(attachments.arcs(attachments.words[rows], heads))
            kept = relations[np.arange(len(rows)), classes] * ~attachments.is_for_roots[classes]
            kept *= np.sqrt(fit * given_relation)[rows]
            kept /= np.maximum(scores.given_relation[0, rows], EPSILON) ** WEIGHT_OF_PRESENT
            found.append(self._scored(rows, heads, self.labels.codes[rows], kept, MOVE))
            label, other = self._likeliest(relations * ~self._same_main_relation[rows], heads)
            found.append(self._scored(rows, heads, label, other * fit[rows], MOVE_AND_RELABEL))
        return found

    @cached_property
    def turn(self) -> Alternative:
        """The word takes its head's place, and that head comes below it."""
        attachments, turned = self.attachments, self.attachments.turned
        above = follow(attachments.trees.head, self.head)
        # A root has no other repair, so its turns are worked out however unlikely.
        is_likely = turned > LEAST_PROBABILITY * (above != NOWHERE)
        rows = np.flatnonzero(is_likely & self._is_sound[self.head_row])
        above, uppers = above[rows], self.head_row[rows]
        raised, lowered = attachments.relations_after_turning(attachments.words[rows])
        label, fit = self._likeliest(raised, above)
        at_root = above == NOWHERE
        label, fit = np.where(at_root, self.labels.codes[uppers], label), np.where(at_root, 1, fit)
        other_label, other_fit = self._likeliest(lowered, attachments.words[rows])
        probability = turned[rows] * np.sqrt(fit * other_fit)
        probability /= np.maximum(self.probability[uppers], EPSILON) ** (WEIGHT_OF_PRESENT / 2)
        return self._scored(rows, above, label, probability, TURN, other_label)

    def _listed_once(self, turn: Alternative, is_best: Mask) -> tuple[Alternative, Alternative]:
        """Each turn as an option of its upper word or else of its lower one, but never of both."""
        order = np.argsort(turn.merit, kind="stable")
        best_dependent = np.full(len(order) + 1, NOWHERE, np.int32)
        best_dependent[self.head_row[order]] = order
        lower = best_dependent[:-1]
        stays_below = is_best & (self.probability < self.probability[self.head_row])
        goes_up = (lower != NOWHERE) & ~stays_below[lower]
        heads = self.attachments.words[lower]
        upper = Alternative(heads, turn.other_label[lower], turn.label[lower], turn.merit[lower])
        return upper.only(goes_up), turn.only(~np.isin(self.rows, lower[goes_up]))

    def _likeliest(self, relations: Floats, heads: Codes) -> tuple[Codes, Floats]:
        """The likeliest label that fits each head, and its probability. Only roots get theirs."""
        fits = self.attachments.is_for_roots == (heads == NOWHERE)[:, None]
        relations = relations * (fits & (self._class_labels > 0))
        return self._class_labels[relations.argmax(axis=1)], relations.max(axis=1)

    def _scored(
        self,
        rows: np.ndarray,
        heads: Codes,
        labels: Codes,
        probability: np.ndarray,
        kind: float,
        other_labels: Codes | int = 0,
    ) -> Alternative:
        """A repair that only these rows have."""
        head, label, other_label = np.zeros((3, len(self.rows)), np.int32)
        head[rows], label[rows], other_label[rows] = heads, labels, other_labels
        merit = np.full(len(self.rows), IMPOSSIBLE, np.float32)
        present = WEIGHT_OF_PRESENT * np.log(self.probability[rows] + EPSILON)
        logarithm = np.log(probability, where=probability > 0, out=np.full(len(rows), -np.inf))
        merit[rows] = np.maximum(logarithm - present + kind, IMPOSSIBLE)
        return Alternative(head, label, other_label, merit)

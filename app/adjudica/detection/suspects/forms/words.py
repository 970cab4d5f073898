"""The spelling and tags of the words whose lemmas or features are judged."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from adjudica.detection.suspects.factors import Codes, Factor, Mask, pair_codes
from adjudica.detection.suspects.forms.choices import Choices, Counts
from adjudica.detection.suspects.word_attributes import WordAttributes

LONGEST_ENDING = 5
TRUST_IN_SHORTER_ENDING = 2
"""In words. An ending's counts are smoothed towards those of the ending one letter shorter."""
UNSEEN = 1e-3
"""The probability of a choice that no other word makes."""


class Ending(NamedTuple):
    letters: Factor
    counts: Counts
    log_probability: np.ndarray
    """Of each choice, by this ending and the shorter ones."""


@dataclass(frozen=True)
class Words:
    """Each field has one entry for each of the `tokens`."""

    attributes: WordAttributes
    tokens: Codes

    def on(self, layer: str | None) -> Factor:
        """The labels on another layer. They are all empty if the corpus has no such layer."""
        if layer is None or layer == self.attributes.layer.name:
            return Factor(np.zeros(len(self.tokens), np.int32), pl.Series([""]))
        return self.attributes.labels(layer).at(self.tokens)

    @cached_property
    def word(self) -> Factor:
        return self.attributes.word.at(self.tokens)

    @cached_property
    def misspelt(self) -> Mask:
        """Whether its features mark it as a typo."""
        bundles = self.attributes.bundle_keys.get("Typo")
        return bundles.codes[self.tokens] > 0 if bundles else np.zeros(len(self.tokens), bool)

    @cached_property
    def meant(self) -> Codes:
        """A code for the word, which tells *of* apart from the typo *of* for *off*."""
        return pair_codes(self.word.codes, self.misspelt.astype(np.int32))

    @cached_property
    def pos(self) -> Factor:
        return self.on(self.attributes.class_layer)

    @cached_property
    def fine_pos(self) -> Factor:
        return self.on(next(iter(self.attributes.tables.pos_layers[1:]), None))

    @cached_property
    def word_and_pos(self) -> Codes:
        return pair_codes(self.meant, self.pos.codes)

    @cached_property
    def endings(self) -> list[Factor]:
        """The last letters: none, one, two and so on."""
        tails = (self.word.names.str.tail(letters) for letters in range(LONGEST_ENDING + 1))
        return [Factor.of(tail).at(self.word.codes) for tail in tails]

    def by_ending(self, choices: Choices, groups: Codes, values: Codes) -> Iterator[Ending]:
        """The choices of other words in the same group, for ever longer endings."""
        share = np.full(len(values), UNSEEN, np.float32)
        for ending in self.endings:
            alike = pair_codes(groups, ending.codes)
            counts = choices.count_other_words(alike, values, self.word.codes)
            share = (counts.found + TRUST_IN_SHORTER_ENDING * share) / (
                counts.places + TRUST_IN_SHORTER_ENDING
            )
            yield Ending(ending, counts, np.log(share + UNSEEN))

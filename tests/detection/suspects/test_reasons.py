import re

import numpy as np
import polars as pl

from adjudica.detection.suspects.conditions import can_be_stated, conditions
from adjudica.detection.suspects.features import Features
from adjudica.detection.suspects.model import find_suspects
from adjudica.detection.suspects.word_attributes import WordAttributes
from tests.detection.made_up import tagged

COUNTS = re.compile(r"(Weak evidence: )?(\w+) in (\d+) of (\d+) other places? .+; (\w+) in (\d+)")


def test_counts_are_quoted_only_if_they_favour_the_suggestion_and_weak_ones_say_so():
    random = np.random.default_rng(0)
    words = random.integers(30, size=(150, 5))
    tags = np.where(random.random(words.shape) < 0.8, words % 4, random.integers(4, size=(150, 5)))
    lines = (" ".join(map("w{}/T{}".format, *one)) for one in zip(words, tags, strict=True))
    kinds = set()
    for suspect in find_suspects(tagged(*lines), "pos").iter_rows(named=True):
        if found := COUNTS.fullmatch(suspect["reason"]):
            weak, suggestion, suggested, places, label, own = found.groups()
            assert (suggestion, label) == (suspect["suggestion"], suspect["label"])
            assert int(suggested) > int(own)
            assert weak or int(suggested) - int(own) > 0.4 * int(places)
            assert suspect["example"]["label"] == suggestion
            kinds.add("weak" if weak else "strong")
        else:
            assert suspect["reason"] == (
                f"Weak evidence: {suspect['suggestion']} is the likeliest alternative,"
                " but no count favours it"
            )
            kinds.add("none")
    assert kinds == {"strong", "weak", "none"}


def test_conditions_are_in_a_linguists_words():
    tables = tagged("Dogs/NNS/nsubj/2 bark/VBP/root/0")
    attributes = WordAttributes(tables, tables.layer("pos"))
    rows, both = tables.occurrences["pos"], np.arange(2)
    said = pl.concat(
        conditions(feature, both[can_be_stated(feature, both)])
        for feature in Features(attributes, rows, attributes.labels("pos")).all
    )
    assert {
        "first in its sentence",
        "with word “bark”, after “dogs”, last in its sentence",
        "written with an initial capital, first in its sentence",
        "with deprel “nsubj” and a head tagged VBP, the head to the right",
        "with deprel “root” and no head",
    } <= set(said)
    assert not said.str.contains("“”|no (previous|next)|shape").any()

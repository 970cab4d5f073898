import polars as pl
import pytest

from adjudica.corpus.repairs import ROOT
from adjudica.detection.suspects.copies import without_copies
from adjudica.detection.suspects.copying import corrections_in_copies
from adjudica.detection.suspects.options import CORRECTIONS, OPTION
from tests.corpora import columns, tables_of
from tests.detection.made_up import tagged


def copied(tables, *repair, most=None):
    """Each correction of the repair, and of the result, has only the fields that matter."""
    rows = [
        {"suspect": 0, "option": 0, "role": "needed" if number else "main", "slot": 0}
        | {"positions": [one.get("token")], "token": one.get("positions", [0])[0]}
        | one
        for number, one in enumerate(repair)
    ]
    found = corrections_in_copies(tables, pl.DataFrame(rows, CORRECTIONS), most)
    shown = found.select("positions", "label", "new_label", "new_head", "new_positions")
    return [tuple(value for value in row if value is not None) for row in shown.rows()]


def retag(token, label, new_label):
    return {"layer": "pos", "token": token, "label": label, "new_label": new_label}


def reattach(token, anchor, label, new_head, new_label):
    own = {"layer": "deprel", "anchor": anchor, "new_head": new_head}
    return retag(token, label, new_label) | own


def respan(positions, label, new_positions, new_label):
    own = {"layer": "col2", "positions": positions, "new_positions": new_positions}
    return own | {"label": label, "new_label": new_label}


def test_each_copy_gets_what_it_lacks():
    tables = tagged("a/X b/X", "a/Y b/X", "a/Z b/Z", "a/X c/X", "a/Y b/Y", "A/X b/X")
    assert copied(tables, retag(0, "X", "Y"), retag(1, "X", "Y")) == [
        ([4], "Z", "Y"),
        ([3], "X", "Y"),
        ([5], "Z", "Y"),
    ]


def test_a_word_that_stands_alone_is_a_copy_only_if_it_has_the_same_label():
    tables = tagged("May/X", "May/Z", "May/X")
    assert copied(tables, retag(0, "X", "Y")) == [([2], "X", "Y")]


def test_of_many_copies_those_that_follow_are_taken():
    tables = tagged(*["a/X b/X"] * 9)
    assert [row[0] for row in copied(tables, retag(14, "X", "Y"), most=3)] == [[16], [0], [2]]


def test_an_edge_is_turned_round_in_a_copy():
    tables = tagged(*["a/X/root/0 b/X/dep/1"] * 2)
    repair = reattach(1, 0, "dep", ROOT, "root"), reattach(0, None, "root", 1, "cop")
    assert copied(tables, *repair) == [([3], "dep", "root", ROOT), ([2], "root", "cop", 3)]


def test_a_relation_is_copied_with_its_head():
    tables = tagged("a/X/root/0 b/X/obj/1 c/X/dep/1", "a/X/root/0 b/X/obj/1 c/X/nmod/2")
    assert copied(tables, reattach(2, 0, "dep", None, "obl")) == [([5], "nmod", "obl", 3)]


def test_a_copy_gets_neither_a_cycle_nor_a_second_root():
    tables = tagged("a/X/root/0 b/X/dep/1 c/X/dep/1", "a/X/dep/2 b/X/dep/3 c/X/root/0")
    assert copied(tables, reattach(1, 0, "dep", None, "obj")) == []
    turning = reattach(1, 0, "dep", ROOT, "root"), reattach(0, None, "root", 1, "cop")
    assert copied(tables, *turning) == []


@pytest.mark.parametrize(
    ("copy", "expected"),
    [
        ("in New York/B-ORG", [([5], "ORG", "LOC", [4, 5])]),
        ("in New/B-PER York/I-PER", [([4, 5], "PER", "LOC")]),
        ("in New York", [([4, 5], "NIL", "LOC")]),
        ("in New/B-LOC York/I-LOC", []),
        ("in/B-PER New/I-PER York/B-LOC", []),
    ],
    ids=["resized", "relabelled", "added", "already so", "an overlap"],
)
def test_a_span_comes_out_the_same_in_a_copy(copy, expected):
    tables = tables_of(columns("in New York/B-LOC", copy))
    assert copied(tables, respan([2], "LOC", [1, 2], "LOC")) == expected


def test_spans_are_joined_in_a_copy():
    tables = tables_of(columns(*["New/B-LOC York/B-LOC"] * 2))
    repair = respan([0], "LOC", [0, 1], "LOC"), respan([1], "LOC", None, "NIL")
    assert copied(tables, *repair) == [([2], "LOC", "LOC", [2, 3]), ([3], "LOC", "NIL")]


def test_two_copies_do_not_give_opposite_advice_on_a_boundary():
    tables = tables_of(columns("in New York/B-LOC", "in New/B-LOC York/I-LOC", "to York/B-LOC"))
    options = [[{"new_label": "LOC", "new_positions": new}] for new in ([1, 2], [5], [6, 7])]
    suspects = tables.occurrences["col2"].with_columns(
        options=pl.Series(options, dtype=pl.List(pl.Struct(OPTION)))
    )
    assert without_copies(tables, tables.layer("col2"), suspects)["token"].to_list() == [2, 7]

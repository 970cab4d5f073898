"""Resizing a span in place, where spans are tags, brackets or numbers in a column."""

import json

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.formats.registry import format_named
from tests.formats.edited_files import opened


def resize(old, new, label, layer="col2", slot=0):
    return Edit(Operation.RESIZE, layer, tuple(old), label, slot=slot, new_places=tuple(new))


def lines(cells):
    return "".join(f"w{number}\t{cell}\n" for number, cell in enumerate(cells.split()))


def edited(cells, *edits):
    text = opened(lines(cells)).apply(0, *edits).text
    return " ".join(line.split("\t")[1] for line in text.splitlines())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("B-X O O B-Y", "O B-Y I-Y B-Y"),
        ("I-X O O I-Y", "O I-Y I-Y B-Y"),
        ("S-X O O S-Y", "O B-Y E-Y S-Y"),
        ("U-X O O U-Y", "O B-Y L-Y U-Y"),
        ("(X) * * (Y)", "* (Y* *) (Y)"),
        ("1:X * * 2:Y", "* 1:Y 1 2:Y"),
    ],
)
def test_a_span_gets_other_words_and_another_label_at_once(before, after):
    assert edited(before, resize([0], [1, 2], "Y")) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("B-X I-X B-Y O", "B-X B-Y I-Y O"),
        ("(X* *) (Y) *", "(X) (Y* *) *"),
        ("1:X 1 2:Y *", "1:X 2:Y 2 *"),
    ],
)
def test_two_spans_trade_a_word_in_either_order(before, after):
    edits = [resize([2], [1, 2], "Y"), resize([0, 1], [0], "X")]
    assert edited(before, *edits) == edited(before, *reversed(edits)) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [("B-X B-Y O", "B-X I-X O"), ("(X) (Y) *", "(X* *) *"), ("1:X 2:Y *", "1:X 1 *")],
)
def test_a_removal_makes_room(before, after):
    assert edited(before, resize([0], [0, 1], "X"), Edit(Operation.REMOVE, "col2", (1,))) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [("B-X O O", "B-Y B-X O"), ("(X) * *", "(Y) (X) *"), ("1:X * *", "1:Y 2:X *")],
)
def test_a_new_span_takes_the_words_that_another_leaves(before, after):
    assert edited(before, Edit(Operation.ADD, "col2", (0,), "Y"), resize([0], [1], "X")) == after


@pytest.mark.parametrize("cells", ["B-X O O B-Y", "(X) * * (Y)"])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ([0], [2, 3], "overlap"),
        ([0], [0, 2], "gap"),
        ([0], [], "at least one word"),
        ([0], [4], "not in this sentence"),
        ([1], [1, 2], "no such span"),
    ],
)
def test_a_resize_that_cannot_be_spelled_is_refused(cells, old, new, cause):
    with pytest.raises(Refused, match=cause):
        edited(cells, resize(old, new, "X"))


def test_a_label_of_single_words_cannot_be_resized():
    with pytest.raises(Refused, match="allows only"):
        edited("NN VB", resize([0], [0, 1], "NN"))


def test_a_span_with_no_closing_bracket_does_not_grow_when_the_next_one_moves():
    assert edited("(X* * (Y) *", resize([2], [3], "Y")) == "(X* *) * (Y)"


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("1:X 2:Y * *", [0], [0, 3], "1:X 2:Y * 1"),
        ("1:X 2:Y * *", [0], [1, 3], "* 1:X;2:Y * 1"),
        ("1:X 2:Y * *", [0], [2, 3], "* 1:Y 2:X 2"),
        ("1:X 2:Y * *", [0], [1], "* 1:Y;2:X * *"),
        ("2:X 1:Y * *", [0], [0, 3], "2:X 1:Y * 2"),
        ("3:X 7:Y * *", [0], [0, 3], "3:X 7:Y * 3"),
    ],
)
def test_an_expression_keeps_its_number_where_the_order_allows(before, old, new, after):
    assert edited(before, resize(old, new, "X")) == after


def test_a_json_list_of_tags_is_resized():
    record = {"tokens": ["Port", "Ellen", "now"], "ner_tags": ["O", "B-LOC", "O"]}
    file = opened(json.dumps(record) + "\n").apply(0, resize([1], [0, 1], "LOC", "ner_tags"))
    assert json.loads(file.text)["ner_tags"] == ["B-LOC", "I-LOC", "O"]


def test_many_blocks_are_resized_together_as_each_is_alone():
    file = opened(lines("B-X O O") + "\n" + lines("O B-Y I-Y")).file
    together = format_named(file.format).apply_together
    edits = [[resize([0], [1, 2], "X")], [resize([1, 2], [0, 1], "Y")]]
    expected = [lines("O B-X I-X") + "\n", lines("B-Y I-Y O")]
    assert together(file.blocks, file.dialect, edits) == expected
    with pytest.raises(Refused, match="not in this sentence"):
        together(file.blocks, file.dialect, [[resize([0], [3], "X")], []])

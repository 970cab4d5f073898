"""PARSEME's own marks: `_` for what no one has annotated, and the category `NotMWE`."""

from dataclasses import replace
from pathlib import Path

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.detection.census import take_census
from adjudica.formats.loading import read_tables
from tests.formats.edited_files import File, opened
from tests.formats.test_conllu import column

CASES = Path(__file__).parent / "cases"
UNDERSPECIFIED = (CASES / "cupt-underspecified.cupt").read_text(encoding="utf-8")
NOT_MWE = (CASES / "cupt-notmwe.cupt").read_text(encoding="utf-8")


def counted(file):
    rows = take_census(read_tables([file.file]), "mwe").rows.drop_nulls("compared")
    return rows.select("type", "compared").rows()


def as_stored_by_0_1_0(file):
    fields = [
        {key: value for key, value in field.items() if key != "parseme_marks"}
        for field in file.file.dialect["fields"]
    ]
    return File(replace(file.file, dialect={**file.file.dialect, "fields": fields}))


def test_words_that_no_one_has_annotated_are_not_counted():
    assert counted(opened(UNDERSPECIFIED)) == [("gave up", "annotated")]


def test_they_are_counted_once_a_reviewer_says_that_they_are_in_no_expression():
    file = opened(UNDERSPECIFIED).remove("mwe", "He gave up")
    assert column(file, 11)[3:] == ["*", "*", "*"]
    assert counted(file) == [("gave up", "annotated"), ("gave up", "NIL")]


def test_a_new_expression_leaves_the_other_words_unannotated():
    file = opened(UNDERSPECIFIED).apply(1, Edit(Operation.ADD, "mwe", (1, 2), "VID"))
    assert column(file, 11)[3:] == ["_", "1:VID", "1"]
    assert column(file.remove("mwe", "gave up"), 11)[:3] == ["*", "*", "*"]


def test_the_unannotated_words_can_be_made_an_expression():
    assert column(opened(UNDERSPECIFIED).relabel("mwe", "He gave up", "VID"), 11)[3:] == [
        *("1:VID", "1", "1")
    ]


def test_what_is_marked_as_no_mwe_is_nil():
    assert counted(opened(NOT_MWE)) == []
    file = opened(NOT_MWE).apply(1, Edit(Operation.ADD, "mwe", (1, 2), "VID"))
    assert counted(file) == [("went up", "NIL"), ("went up", "annotated")]


def test_that_mark_gives_way_to_an_expression_on_its_words_and_otherwise_stays():
    assert column(opened(NOT_MWE).add("mwe", "went up", "VID"), 11)[:3] == ["*", "1:VID", "1"]
    beside = opened(NOT_MWE).add("mwe", "He went", "VID")
    assert column(beside, 11)[:3] == ["1:VID", "1;2:NotMWE", "2"]
    resized = beside.apply(0, Edit(Operation.RESIZE, "mwe", (0, 1), "VID", new_places=(1, 2)))
    assert column(resized, 11)[:3] == ["*", "1:VID", "1"]


@pytest.mark.parametrize("label", ["a:b", "a;b", "a b", "_"])
def test_a_category_that_would_not_read_back_is_refused(label):
    with pytest.raises(Refused, match="category"):
        opened(UNDERSPECIFIED).relabel("mwe", "gave up", label)


def test_numbered_spans_outside_cupt_may_have_a_colon():
    file = opened("1\tOban\t1:LOC\n2\tnow\t*\n").relabel("col3", "Oban", "LOC:town")
    assert file.labels("col3") == [("Oban", "LOC:town")]


def test_a_stored_corpus_keeps_the_reading_that_it_was_imported_with():
    underspecified, not_mwe = map(as_stored_by_0_1_0, map(opened, (UNDERSPECIFIED, NOT_MWE)))
    assert counted(underspecified) == [("gave up", "annotated"), ("gave up", "NIL")]
    assert not_mwe.labels("mwe") == [("went up", "NotMWE")]
    assert column(not_mwe.relabel("mwe", "went up", "VID"), 11)[:3] == ["*", "1:VID", "1"]

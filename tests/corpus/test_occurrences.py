import pytest

from adjudica.corpus.errors import NotFound
from adjudica.corpus.occurrences import OccurrenceId, find, identify, locate
from adjudica.corpus.words import running_text
from tests.corpora import columns, tables_of


@pytest.mark.parametrize("text", ["0-0", "12-3.4.7", "5-2~9", "5-2.3_1", "5-2~0_2"])
def test_an_id_reads_back_as_it_was_written(text):
    assert str(OccurrenceId.parse(text)) == text


@pytest.mark.parametrize("text", ["", "3", "3-", "a-1", "1-2~", "1-" + "9" * 30, "١-٢"])
def test_a_malformed_id_is_not_found(text):
    with pytest.raises(NotFound):
        OccurrenceId.parse(text)


def test_ids_lead_back_to_their_rows_and_to_unannotated_words():
    tables = tables_of(columns("in New/B-LOC York/I-LOC", "Ana/B-PER left"))
    layer = tables.layer("col2")
    ids = identify(tables, layer, tables.occurrences["col2"])
    assert list(map(str, ids)) == ["0-1.2", "1-0"]
    rows = find(tables, layer, [ids[1], OccurrenceId(1, (1,)), OccurrenceId(1, (7,)), ids[0]])
    assert rows.select("token", "label").rows() == [(3, "PER"), (4, None), (None, None), (1, "LOC")]


def test_lines_count_from_one_in_each_file():
    tables = tables_of({"a": columns("x", "New/B-LOC York/I-LOC"), "b": columns("in Lima/B-LOC")})
    located = locate(tables, tables.occurrences["col2"])
    assert located.select("file", "lines", "text").rows() == [
        ("a", [3, 4], "New York"),
        ("b", [2], "Lima"),
    ]


def test_unspaced_scripts_are_joined_without_spaces():
    assert running_text(["猫", "が", "3", "匹", "。"]) == "猫が3匹。"
    assert running_text(["three", "cats"]) == "three cats"

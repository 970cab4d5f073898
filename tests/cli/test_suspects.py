import json
import sys

import pytest

from tests.corpora import columns


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_text(columns(*["in Lima/B-LOC now"] * 9))
    (tmp_path / "b.txt").write_text(columns("in Lima/B-PER now", "in Lima/B-LOC now"))
    return tmp_path / "a.txt", tmp_path / "b.txt"


@pytest.mark.parametrize("method", ["context", "entropy"])
def test_tsv_has_the_columns_of_the_contract(adjudica, path, method):
    result = adjudica("suspects", *path, "--layer", "col2", "--method", method, "--output", "tsv")
    header, first, *_ = (line.split("\t") for line in result.stdout.split("\n"))
    assert (
        " ".join(header)
        == "rank file lines text label suggestion score reason new_head new_lines also"
    )
    assert first[:6] == ["1", "b.txt", "2", "Lima", "PER", "LOC"]


def test_a_file_narrows_the_list_but_not_the_evidence(adjudica, path):
    result = adjudica("suspects", *path, "--layer", "col2", "--file", "b.txt", "--output", "json")
    rows = json.loads(result.stdout)
    assert {row["file"] for row in rows} == {"b.txt"}
    assert rows[0]["reason"].startswith("LOC in 10 of 10 other places")


def test_copies_of_a_sentence_are_listed_once_with_the_others_in_also(adjudica, path):
    path[1].write_text(columns(*["in Lima/B-PER now"] * 2))
    result = adjudica("suspects", *path, "--layer", "col2", "--output", "json")
    [row] = [row for row in json.loads(result.stdout) if row["text"] == "Lima"]
    assert (row["file"], row["label"], row["suggestion"]) == ("b.txt", "PER", "LOC")
    [other] = json.loads(row["also"])
    assert (other["file"], other["suggestion"]) == ("b.txt", "LOC")
    assert sorted([*row["lines"], int(other["lines"])]) == [2, 6]


def test_an_unknown_layer_is_bad_usage(adjudica, path):
    result = adjudica("suspects", *path, "--layer", "ner")
    assert result.returncode == 2
    assert "col2" in result.stderr


def test_the_planted_slips_of_the_demo_come_early(adjudica, demo):
    asked = ("--layer", "supersense", "--group", "nouns", "--top", 20, "--output", "json")
    rows = json.loads(adjudica("suspects", "--corpus", demo.name, *asked).stdout)
    found = {(row["text"], row["label"], row["suggestion"]) for row in rows}
    assert {("staff", "PERSON", "GROUP"), ("coffee", "PLANT", "FOOD")} <= found


def test_an_encoder_without_its_extra_says_what_to_install(adjudica, path, tmp_path, monkeypatch):
    monkeypatch.setenv("ADJUDICA_ENCODER", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setitem(sys.modules, "torch", None)
    result = adjudica("suspects", *path, "--layer", "col2")
    assert result.returncode == 2
    assert "'encoder' extra" in result.stderr

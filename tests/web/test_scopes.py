import pytest

from adjudica.services.changes.locks import locked_scopes
from adjudica.services.review.parts import Part, part_name
from tests.corpora import columns, imported

API = "/api/corpora/c"
RELABEL = {"action": "relabel", "label": "LOC"}


@pytest.fixture
def corpus(workspace):
    train = columns("in Lima/B-LOC", "to Lima/B-LOC")
    return imported(workspace, {"x-train.txt": train, "test/a.txt": columns("at Lima/B-ORG")})


@pytest.mark.parametrize(
    ("path", "split"),
    [
        ("en_ewt-ud-dev.conllu", "dev"),
        ("Training/1.txt", "train"),
        ("eng.testb", "testb"),
        ("contest/device.txt", "(no split)"),
    ],
)
def test_a_split_is_known_by_its_path(path, split):
    assert part_name(path, Part.SPLIT) == split


def test_the_split_that_goes_against_the_rest_comes_first(client, corpus):
    assert client.get(f"{API}/layers/col2/type/parts?type=lima").json()["parts"] == [
        {"name": "test", "labels": {"ORG": 1}, "differs": True},
        {"name": "train", "labels": {"LOC": 2}, "differs": False},
    ]


def test_a_locked_folder_cannot_be_edited_until_it_is_unlocked(client, corpus):
    decision = f"{API}/layers/col2/occurrences/2-1/decision"
    client.post(f"{API}/locks", json={"paths": ["test"]})
    assert "test/a.txt is locked" in client.post(decision, json=RELABEL).json()["detail"]
    client.post(f"{API}/locks", json={"paths": ["test"], "locked": False})
    assert client.post(decision, json=RELABEL).status_code == 200


def test_an_unknown_path_cannot_be_locked(client, corpus):
    assert client.post(f"{API}/locks", json={"paths": ["dev"]}).status_code == 404


def test_a_folder_stands_for_its_files_when_all_are_locked():
    paths = ["a/1", "a/b/2", "c/1", "c/2"]
    assert locked_scopes(paths, ["a/1", "a/b/2", "c/2"]) == {"a": 2, "c/2": 1}


def test_a_label_outside_the_tag_set_is_a_problem_until_it_is_corrected(client, corpus):
    client.put(f"{API}/layers/col2/tag-set", json={"labels": "LOC\nPER\n"})
    assert client.get(f"{API}/problems").json()["causes"] == {"'ORG' is not in the tag set.": 1}
    client.post(f"{API}/layers/col2/occurrences/2-1/decision", json=RELABEL)
    assert client.get(f"{API}/overview").json()["problems"] == 0

import pytest

from tests.corpora import columns, imported

LAYER = "/api/corpora/c/layers/col2"


@pytest.fixture(autouse=True)
def corpus(workspace):
    places = ["Lima/B-LOC"] * 3 + ["Lima/B-ORG"] * 2 + ["Oslo/B-LOC"] * 4 + ["Oslo/B-ORG"]
    return imported(workspace, columns(*places, *["Fiat/B-ORG"] * 2, "Fiat/B-LOC", "Ann/B-PER"))


def test_a_pair_counts_the_types_that_usually_have_one_label_and_sometimes_the_other(client):
    assert client.get(f"{LAYER}/pairs").json()["items"] == [
        {"usual": "LOC", "other": "ORG", "types": 2, "occurrences": 3},
        {"usual": "ORG", "other": "LOC", "types": 1, "occurrences": 1},
    ]


def test_a_pair_leads_to_its_types_and_examples_with_the_most_lopsided_first(client):
    items = client.get(f"{LAYER}/pair?usual=LOC&other=ORG").json()["items"]
    assert [(one["type"], len(one["lines"]), one["usual"]["label"]) for one in items] == [
        ("oslo", 1, "LOC"),
        ("lima", 2, "LOC"),
    ]


def test_labels_that_are_never_mixed_up_give_an_empty_screen(client):
    assert "No type mixes" in client.get("/corpora/c/layers/col2/pair?usual=PER&other=X").text

import pytest

from tests.corpora import columns, conllu, imported

LAYERS = "/api/corpora/c/layers"


@pytest.fixture
def names(workspace):
    return imported(workspace, columns(*["Lima/B-LOC is far"] * 4, "Lima/B-ORG won"))


def check(client, layer, **proposal):
    return client.post(f"{LAYERS}/{layer}/usage", json=proposal).json()


def ids(client, label):
    groups = client.get("/api/corpora/c/search?query=lima").json()["groups"]
    return [line["id"] for group in groups for line in group["lines"] if line["label"] == label]


def test_other_tools_get_counts_examples_and_a_warning(client, names):
    usage = check(client, "col2", words=["LIMA"], label="ORG")
    assert usage["labels"] == {"LOC": 4, "ORG": 1}
    assert [line["label"] for line in usage["examples"]] == ["LOC", "LOC", "ORG"]
    assert usage["warning"] == (
        "ORG goes against the rest: elsewhere 'lima' is LOC in 4 of 5, and ORG in 1."
    )


def test_the_usual_label_and_unknown_words_draw_no_warning(client, names):
    assert check(client, "col2", words=["Lima"], label="LOC")["warning"] is None
    assert check(client, "col2", words=["Quito"], label="ORG")["warning"] is None


def test_words_that_are_never_annotated_are_counted_as_nil(client, names):
    assert check(client, "col2", words=["is", "far"], label="LOC")["labels"] == {"NIL": 4}


def test_an_occurrence_is_no_evidence_for_itself(client, names):
    url = f"{LAYERS}/col2/occurrences/{ids(client, 'ORG')[0]}/usage"
    assert client.get(url).json()["labels"] == {"LOC": 4}


def test_the_answer_to_an_edit_warns_only_where_it_goes_against_the_rest(client, names):
    def relabel(old, new):
        url = f"{LAYERS}/col2/occurrences/{ids(client, old)[0]}/decision"
        return client.post(url, json={"action": "relabel", "label": new}).json()["warning"]

    assert relabel("ORG", "LOC") is None
    assert "is LOC in 4 of 4" in relabel("LOC", "ORG")


def test_a_relation_is_checked_with_its_head_on_either_side(client, workspace):
    text = conllu("Dogs/N/2/nsubj bark/V/0/root", "Bark/V/0/root dogs/N/1/vocative")
    imported(workspace, text)
    usage = check(client, "deprel", words=["dogs"], head="bark")
    assert usage["labels"] == {"nsubj": 1, "vocative": 1}
    assert "Give the 'head'" in check(client, "deprel", words=["dogs"])["detail"]


def test_a_supersense_is_checked_with_or_without_the_part_of_speech(client, demo):
    url = "/api/corpora/demo/layers/supersense/usage"
    assert client.post(url, json={"words": ["staff"], "label": "PERSON"}).json()["warning"]
    assert client.post(url, json={"words": ["staff"], "pos": "VB"}).json()["labels"] == {}

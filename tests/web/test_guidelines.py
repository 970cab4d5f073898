import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from adjudica.services.guidelines.report import as_text
from tests.corpora import columns, imported

API = "/api/corpora/c"
LAYER = f"{API}/layers/col2"


@pytest.fixture
def corpus(workspace):
    return imported(
        workspace, columns("Lima/B-LOC is <i> *far*", "Lima/B-ORG won", "Ann/B-PER", "Lima/B-LOC")
    )


def write(client, labels, note, **more):
    return client.put(f"{LAYER}/guidelines", json={"labels": labels, "note": note, **more})


def guidelines(client):
    return client.get(f"{API}/guidelines").json()["items"]


def pin_first(client, **more):
    first = client.get(f"{API}/search?query=lima").json()["groups"][0]["lines"][0]["id"]
    assert client.post(f"{LAYER}/pins", json={"id": first, **more}).status_code == 200
    return first


def test_a_pair_has_one_note_in_either_order(client, corpus):
    write(client, ["ORG", "LOC"], "First")
    write(client, ["LOC", "ORG"], "Second")
    assert [(one["labels"], one["note"]) for one in guidelines(client)] == [
        (["LOC", "ORG"], "Second")
    ]


def test_a_note_that_the_writer_has_not_seen_is_not_overwritten(client, corpus):
    write(client, ["LOC"], "First")
    assert write(client, ["LOC"], "Second", expected_note="").status_code == 409


@pytest.mark.parametrize("labels", [[], ["LOCC"], ["LOC", "ORG", "PER"]])
def test_a_note_is_about_one_or_two_labels_of_the_layer(client, corpus, labels):
    assert write(client, labels, "Note").status_code == 422


def test_a_type_shows_only_the_notes_on_its_own_labels(client, corpus):
    write(client, ["LOC", "ORG"], "Teams are organisations")
    write(client, ["LOC", "PER"], "Saints are people")
    html = client.get("/corpora/c/layers/col2/type?type=lima").text
    assert "Teams are organisations" in html
    assert "Saints" not in html


def test_an_example_is_pinned_once_and_tells_when_its_label_has_changed(client, corpus):
    pin_first(client)
    first = pin_first(client)
    client.post(f"{LAYER}/occurrences/{first}/decision", json={"action": "relabel", "label": "PER"})
    (example,) = guidelines(client)[0]["examples"]
    assert (example["label"], example["label_now"]) == ("LOC", "PER")
    assert example["pieces"] == ["", "Lima", "is <i> *far*"]


def test_a_guideline_with_nothing_left_in_it_goes(client, corpus):
    pin_first(client)
    (guideline,) = guidelines(client)
    client.delete(f"{API}/guidelines/{guideline['id']}/pins/{guideline['examples'][0]['id']}")
    assert guidelines(client) == []


def test_another_corpus_cannot_delete_a_guideline(client, corpus, workspace):
    imported(workspace, columns("Oslo/B-LOC"), "other")
    write(client, ["LOC"], "Note")
    url = f"/guidelines/{guidelines(client)[0]['id']}"
    assert client.delete(f"/api/corpora/other{url}").status_code == 404
    assert client.delete(API + url).status_code == 200


def test_the_report_has_notes_examples_verdicts_and_counts(client, corpus):
    write(client, ["LOC", "ORG"], "Teams are ORG.")
    pin_first(client, labels=["LOC", "ORG"])
    client.post(f"{LAYER}/verdicts", json={"type": "lima", "verdict": "ambiguity", "note": "a|b"})
    assert client.get(f"{API}/guidelines/report").text.split("\n\n")[2:] == [
        "## col2",
        "### LOC or ORG",
        "Occurrences: LOC 2, ORG 1. Types with both labels: 1.",
        "Teams are ORG.",
        r"- LOC: <mark>Lima</mark> is \<i\> \*far\* (corpus.txt\:1)",
        "### Verdicts",
        "Error: 0, hard case: 0, ambiguity: 1.",
        "| type | verdict | labels now | note |\n| --- | --- | --- | --- |\n"
        "| lima | ambiguity | LOC 2, ORG 1 | a\\|b |\n",
    ]


@given(st.text("\\`*_[]()<>|~&#!;:-+=.1a \n", min_size=1).filter(str.strip))
def test_any_text_stays_text_in_markdown(text):
    _, inline, _ = MarkdownIt().parse(as_text(text))
    assert [(one.type, one.content) for one in inline.children] == [
        ("text", " ".join(text.split()))
    ]

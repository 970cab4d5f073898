import pytest

from tests.corpora import columns, imported

API = "/api/corpora/c"


@pytest.fixture(autouse=True)
def corpus(workspace):
    sentences = ["in Lima/B-LOC", "to Lima", "at Lima", "Lima/B-ORG Airlines/I-ORG", "<b> Lima"]
    return imported(workspace, columns(*sentences))


def search(client, **query):
    return client.get(f"{API}/search", params=query).json()


def test_hits_are_grouped_by_label_and_paged(client):
    found = search(client, query="lima", show="NIL", size=2, page=2, sort="left")
    assert found["labels"] == {"NIL": 3, "LOC": 1, "ORG": 1}
    assert [line["left"][0]["text"] for line in found["groups"][0]["lines"]] == ["to"]


def test_a_whole_group_of_hits_is_edited_as_one_change_set(client):
    edit = {"search": "lima", "having": "NIL", "label": "LOC"}
    assert client.post(f"{API}/layers/col2/bulk", json=edit).json()["changed"] == 3
    assert search(client, query="lima")["labels"] == {"LOC": 4, "ORG": 1}


def test_a_bulk_edit_leaves_alone_a_larger_span_around_a_hit(client):
    edit = {"search": "lima", "having": "ORG", "label": "LOC"}
    preview = client.post(f"{API}/layers/col2/bulk/preview", json=edit).json()
    assert (preview["count"], preview["skipped"]) == (0, {"Overlaps another span.": 1})


def test_a_bad_query_is_refused_with_its_place(client):
    response = client.get(f"{API}/search", params={"query": "[col2=LOC]"})
    assert response.status_code == 422
    assert response.json()["detail"].startswith("At character 7 of the query")


@pytest.mark.parametrize("query", ["<b>", "[<b>]", '"<b>"'])
def test_a_query_and_its_hits_stay_text_on_the_page(client, query):
    html = client.get("/corpora/c/search", params={"query": query}).text
    assert "&lt;b&gt;" in html.replace("</mark>", "")
    assert "<b> " not in html

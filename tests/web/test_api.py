import io
import time
import zipfile

import pytest

from tests.corpora import columns, imported

CORPUS = "/api/corpora/c"
LAYER = CORPUS + "/layers/col2"
TEXT = columns("Lima/B-LOC", "Lima/B-LOC", "Lima/B-PER", "to Lima")


@pytest.fixture
def corpus(workspace):
    return imported(workspace, TEXT)


def decide(client, occurrence, **body):
    return client.post(f"{LAYER}/occurrences/{occurrence}/decision", json=body)


def labels(client):
    return client.get(f"{LAYER}/type", params={"type": "lima"}).json()["labels"]


def finished(client, job):
    while (state := client.get(f"/api/jobs/{job}").json())["state"] == "running":
        time.sleep(0.02)
    return state


def test_an_upload_is_previewed_and_imported_with_named_columns(client):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("data/a.conll", TEXT)
        zipped.writestr("README.md", "About this corpus.")
    upload = client.post("/api/uploads", files={"files": ("c.zip", archive)}).json()["upload"]
    preview = client.get(f"/api/uploads/{upload}").json()
    assert [one["file"] for one in preview["skipped"]] == ["README.md"]

    body = {"upload": upload, "name": "c", "columns": ["word", "ner"]}
    assert finished(client, client.post("/api/corpora", json=body).json()["job"])["state"] == "done"
    (layer,) = client.get(f"{CORPUS}/layers").json()["items"]
    assert (layer["layer"], layer["occurrences"], layer["varied_share"]) == ("ner", 3, 1)


def test_a_failed_import_says_where_and_why(client):
    upload = client.post("/api/uploads", files={"files": ("a.conll", TEXT + "word\n")}).json()
    job = client.post("/api/corpora", json=upload | {"name": "c"}).json()["job"]
    assert finished(client, job)["message"].startswith("a.conll:10: ")


def test_a_nil_keeps_its_id_when_annotated_and_an_undo_takes_it_back(client, corpus):
    assert decide(client, "3-1", action="relabel", label="LOC", expected_label="NIL").is_success
    assert labels(client) == {"LOC": 3, "PER": 1}
    assert client.get(f"{LAYER}/occurrences/3-1").json()["line"]["label"] == "LOC"
    last = client.get(f"{CORPUS}/last-action").json()["action"]
    assert client.post(f"{CORPUS}/actions/{last}/undo").is_success
    assert labels(client) == {"LOC": 2, "NIL": 1, "PER": 1}


@pytest.mark.parametrize(
    ("occurrence", "body", "status"),
    [
        ("2-0", {"action": "keep"}, 200),
        ("2-0", {"action": "flag"}, 200),
        ("2-0", {"action": "relabel", "label": "CITY", "new_label": True}, 200),
        ("2-0", {"action": "relabel", "label": "CITY"}, 422),
        ("2-0", {"action": "relabel", "label": "PER"}, 422),
        ("2-0", {"action": "relabel"}, 422),
        ("2-0", {"action": "delete"}, 422),
        ("2-0", {"action": "relabel", "label": "LOC", "expected_label": "ORG"}, 409),
        ("2-0", {"action": "keep", "expected_label": "ORG"}, 409),
        ("9-0", {"action": "keep"}, 409),
        ("nonsense", {"action": "keep"}, 404),
    ],
)
def test_a_decision_is_answered_as_the_contract_says(client, corpus, occurrence, body, status):
    assert decide(client, occurrence, **body).status_code == status


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("occurrences/2-0/decision", {"action": "relabel", "label": "LOC"}),
        ("occurrences/2-0/decision", {"action": "keep"}),
        ("verdicts", {"type": "lima", "verdict": "error"}),
    ],
)
def test_a_request_that_is_sent_again_does_nothing_more(client, corpus, path, body):
    first, second = (client.post(f"{LAYER}/{path}", json=body).json() for _ in range(2))
    assert first["action"] == second["action"]


def test_all_of_a_type_that_have_a_label_are_edited_at_once(client, corpus):
    edit = {"type": "lima", "having": "LOC", "label": "PER"}
    assert client.post(f"{LAYER}/bulk/preview", json=edit).json()["count"] == 2
    assert client.post(f"{LAYER}/bulk", json=edit | {"count": 2}).json()["changed"] == 2
    exported = client.get(f"{CORPUS}/export/file", params={"path": "corpus.txt"})
    assert exported.text == TEXT.replace("LOC", "PER")


def test_verdicts_and_precision_are_downloaded_as_tsv(client, corpus):
    client.post(f"{LAYER}/verdicts", json={"type": "lima", "verdict": "hard case", "note": "=A1"})
    assert (
        "\ncol2\tlima\thard case\t'=A1\tlocal\t" in client.get(f"{CORPUS}/export/verdicts.tsv").text
    )
    assert "\ndiscrepancy\t1\t0\t1\t0\t0\t1.0\t1.0\n" in client.get(f"{LAYER}/precision.tsv").text


def test_a_label_that_is_set_aside_is_no_longer_counted(client, corpus):
    client.put(f"{LAYER}/set-aside", json={"labels": ["PER"]})
    assert labels(client) == {"LOC": 2, "NIL": 1}


def test_a_corpus_is_renamed_and_deleted(client, corpus):
    client.patch(CORPUS, json={"name": 'é "d"'})
    download = client.get('/api/corpora/é "d"/export/zip')
    assert download.headers["content-disposition"].endswith("''%C3%A9%20%22d%22.zip")
    client.delete('/api/corpora/é "d"')
    assert client.get("/api/corpora").json() == {"items": []}


def test_an_unknown_layer_lists_the_known_ones(client, corpus):
    response = client.get(f"{CORPUS}/layers/ner/types")
    assert (response.status_code, "col2" in response.json()["detail"]) == (404, True)

"""A request that is sent twice, one after the other or both at once, has the effect of one."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from adjudica.services.corpora import list_corpora
from adjudica.store.models import Base, Job
from tests.corpora import columns, conllu, imported, text_of
from tests.faults.story import job_ending

SENTENCES = ("Lima/B-LOC won", "Lima/B-LOC lost", "Lima/B-PER", "in Lima Peru")
TREE = conllu("Dogs/NOUN/2/nsubj bark/VERB/0/root loudly/ADV/2/advmod")
CORPUS, LAYER = "/api/corpora/c", "/api/corpora/c/layers/col2"
RELABEL = {"action": "relabel", "label": "LOC"}


def upload(client, *sentences):
    files = {"files": ("corpus.txt", columns(*sentences))}
    return client.post("/api/uploads", files=files).json()["upload"]


def newer(client):
    return upload(client, "Oslo/B-LOC", *SENTENCES)


def undo_of_the_last(client):
    for occurrence in ("2-0", "3-1"):
        client.post(f"{LAYER}/occurrences/{occurrence}/decision", json=RELABEL).raise_for_status()
    last = client.get(f"{CORPUS}/last-action").json()["action"]
    return "POST", f"{CORPUS}/actions/{last}/undo", None


def annotations(client):
    uploads = [upload(client, f"Oslo/B-{label}", *SENTENCES) for label in ("LOC", "PER")]
    body = {"name": "new", "annotators": ["a", "b"], "uploads": uploads}
    return "POST", "/api/annotations", body


def disagreements(client):
    send(client, *annotations(client))
    return "/api/corpora/new/disagreements"


def settlement(client):
    url = disagreements(client)
    case = client.get(f"{url}?layer=col2").json()["items"][0]["id"]
    return "POST", f"{url}/{case}/settlement?layer=col2", {"version": "PER"}


def settlement_in_bulk(client):
    return "POST", f"{disagreements(client)}/bulk?layer=col2", {"annotator": "b"}


DECISION = f"{LAYER}/occurrences/2-0/decision"
SEEN = [{"id": "2-0", "expected_label": "PER"}, {"id": "3-1", "expected_label": "NIL"}]
CORRECTION = {"layer": "col2", "id": "3-2", "label": "LOC"}
HEAD = "/api/corpora/tree/layers/deprel/occurrences/0-2/head"
WRITES = {
    "keep": ("POST", DECISION, {"action": "keep"}),
    "flag": ("POST", DECISION, {"action": "flag", "label": "LOC"}),
    "relabel": ("POST", DECISION, RELABEL),
    "relabel as seen": ("POST", DECISION, RELABEL | {"expected_label": "PER"}),
    "corrections": ("POST", f"{CORPUS}/corrections", {"corrections": [CORRECTION]}),
    "resize": ("POST", f"{LAYER}/occurrences/0-0/words", {"places": [0, 1]}),
    "new root": ("POST", HEAD, {"head": -1, "label": "advmod"}),
    "bulk, listed": ("POST", f"{LAYER}/bulk", {"label": "LOC", "occurrences": SEEN}),
    "bulk, a type": ("POST", f"{LAYER}/bulk", {"label": "PER", "type": "lima", "having": "LOC"}),
    "verdict": ("POST", f"{LAYER}/verdicts", {"type": "lima", "verdict": "error"}),
    "note": ("PUT", f"{LAYER}/guidelines", {"labels": ["LOC"], "note": "x", "expected_note": ""}),
    "pin": ("POST", f"{LAYER}/pins", {"id": "0-0"}),
    "round": ("POST", f"{LAYER}/rounds", None),
    "rename": ("PATCH", CORPUS, {"name": "new"}),
    "delete": ("DELETE", CORPUS, None),
    "undo": undo_of_the_last,
    "import": lambda client: ("POST", "/api/corpora", {"name": "new", "upload": newer(client)}),
    "annotations": annotations,
    "settlement": settlement,
    "settlement in bulk": settlement_in_bulk,
    "update": lambda client: ("POST", f"{CORPUS}/updates", {"upload": newer(client)}),
}


def send(client, method, url, body):
    """Whether it succeeded."""
    response = client.request(method, url, json=body)
    assert response.status_code < 500
    if response.status_code == 202:
        return job_ending(client, response.json()["job"]) == "done"
    return response.is_success


def everything(workspace):
    """The texts, and how many rows each table has."""
    tables = [table for table in Base.metadata.sorted_tables if table is not Job.__table__]
    with workspace.database.read() as session:
        sizes = {one.name: session.scalar(select(func.count()).select_from(one)) for one in tables}
    return {corpus.name: text_of(corpus) for corpus in list_corpora(workspace)}, sizes


def arranged(client, workspace, write):
    for corpus in list_corpora(workspace):
        client.delete(f"/api/corpora/{corpus.name}").raise_for_status()
    imported(workspace, columns(*SENTENCES))
    if write == WRITES["new root"]:
        imported(workspace, TREE, "tree")
    return write(client) if callable(write) else write


@pytest.mark.parametrize("name", WRITES)
def test_a_write_that_is_sent_twice_is_done_once(client, workspace, name):
    request = arranged(client, workspace, WRITES[name])
    before = everything(workspace)
    assert send(client, *request)
    once = everything(workspace)
    send(client, *request)
    assert everything(workspace) == once != before

    request = arranged(client, workspace, WRITES[name])
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: send(client, *request), range(2)))
    assert any(answers)
    assert everything(workspace) == once

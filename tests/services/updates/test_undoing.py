"""Taking back the last update, and making it again."""

from contextlib import closing

import pytest
from sqlalchemy import event, select

from adjudica.corpus.errors import Conflict, Forbidden
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.actions import last_own_action, last_own_undo
from adjudica.services.adjudication.annotations import import_annotations
from adjudica.services.changes.locks import set_locked
from adjudica.services.changes.undo import redo, undo
from adjudica.services.corpora import open_corpus
from adjudica.services.judgments.decisions import Choice, mark
from adjudica.services.judgments.verdicts import Judgment, current_verdicts, record_verdict
from adjudica.services.tables import current_tables
from adjudica.services.updates.update import last_update, update_corpus
from adjudica.services.workspace import open_workspace
from adjudica.store.models import Base
from tests.corpora import columns, imported, opened, text_of
from tests.services.updates.updating import SENTENCES, fix, now, text, update

API = "/api/corpora/c"
LAYER = f"{API}/layers/col2"
OLD = {
    "train.txt": columns(*SENTENCES, "to Lima/B-LOC", "Ms Rome/B-PER came", "in Rome/B-LOC"),
    "test/a.txt": columns("near Quito/B-LOC"),
}
NEW = {
    "train.txt": columns(
        *("so " + SENTENCES[0], "Oslo/B-ORG is very cold", "and " + SENTENCES[2]),
        *("to Lima/B-LOC", "Mr Lima/B-PER won", "Ms Rome/B-PER came"),
    ),
    "test/b.txt": columns("near Quito/B-LOC"),
}
VIEWS = [
    *(f"{API}/{part}" for part in ("flags", "guidelines", "locks", "export/patch")),
    *(f"{API}/export/{part}" for part in ("decisions", "changes.tsv", "verdicts.tsv")),
    *(f"{LAYER}/{part}" for part in ("verdicts", "rounds", "types", "type?type=rome")),
]


def post(client, url, **body):
    return client.post(url, json=body or None).raise_for_status().json()


def seen(client, corpus):
    return text_of(now(corpus)), [client.get(url).raise_for_status().text for url in VIEWS]


def updated(corpus, files=NEW):
    return update_corpus(now(corpus), opened(files), force=True)[1].id


@pytest.fixture
def reviewed(workspace, client):
    """With work that the new files carry over, put in conflict, orphan and reopen."""
    corpus = imported(workspace, OLD)
    for occurrence, label in [("0-2", "LOC"), ("1-0", "LOC"), ("5-1", "ORG")]:
        fix(corpus, occurrence, label)
    post(client, f"{LAYER}/occurrences/2-2/decision", action="keep")
    post(client, f"{LAYER}/occurrences/4-1/decision", action="flag", label="LOC")
    post(client, f"{LAYER}/verdicts", type="lima", verdict="error", note="A city.")
    post(client, f"{LAYER}/pins", id="2-2")
    post(client, f"{LAYER}/rounds")
    set_locked(corpus, ["test"], locked=True)
    return corpus


def test_after_an_undo_all_is_as_before_and_after_a_redo_as_after(reviewed, client):
    before, history = seen(client, reviewed), client.get(f"{API}/actions").json()["items"]
    action = updated(reviewed)
    after, revisions = seen(client, reviewed), [now(reviewed).revision]
    assert all(old != new for old, new in zip(before[1], after[1], strict=True))
    for _ in range(2):
        revisions.append(post(client, f"{API}/actions/{action}/undo")["revision"])
        assert seen(client, reviewed) == before
        assert client.get(f"{API}/actions").json()["items"][-len(history) :] == history
        revisions.append(post(client, f"{API}/actions/{action}/redo")["revision"])
        assert seen(client, reviewed) == after
    assert revisions == sorted(set(revisions))


def test_the_corrections_from_before_can_be_undone_again(reviewed):
    action = updated(reviewed)
    undo(now(reviewed), action)
    while action := last_own_action(now(reviewed)):
        undo(now(reviewed), action.id)
    assert {path: text(reviewed, path) for path in OLD} == OLD


def test_no_key_undoes_or_redoes_an_update(corpus):
    correction, action = last_own_action(corpus).id, updated(corpus)
    undo(now(corpus), action)
    assert (last_own_action(now(corpus)).id, last_own_undo(now(corpus))) == (correction, None)
    redo(now(corpus), action)
    assert (last_own_action(now(corpus)), last_own_undo(now(corpus))) == (None, None)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("occurrences/0-3/decision", {"action": "relabel", "label": "PER"}),
        ("occurrences/0-3/decision", {"action": "keep"}),
        ("pins", {"id": "0-3"}),
    ],
)
def test_work_on_the_new_files_must_be_undone_first(reviewed, client, path, body):
    action = updated(reviewed)
    work = post(client, f"{LAYER}/{path}", **body)["action"]
    before, refusal = seen(client, reviewed), client.post(f"{API}/actions/{action}/undo")
    assert refusal.status_code == 409
    assert refusal.json()["actions"] == [{"id": work, "url": f"/corpora/c/history/{work}"}]
    assert seen(client, reviewed) == before
    post(client, f"{API}/actions/{work}/undo")
    post(client, f"{API}/actions/{action}/undo")
    assert client.post(f"{API}/actions/{work}/redo").status_code == 409


def test_verdicts_notes_and_locks_since_the_update_stay(reviewed, client):
    action = updated(reviewed)
    record_verdict(now(reviewed), "col2", "rome", Judgment.AMBIGUITY)
    client.put(f"{LAYER}/guidelines", json={"labels": ["LOC"], "note": "Towns."}).raise_for_status()
    set_locked(now(reviewed), ["train.txt"], locked=True)
    undo(now(reviewed), action)
    verdicts = current_verdicts(now(reviewed), "col2")
    assert {text: one.value for text, one in verdicts.items()} == {
        "lima": "error",
        "rome": "ambiguity",
    }
    assert "Towns." in client.get(f"{API}/guidelines").text
    assert now(reviewed).settings.locked == ["test/a.txt", "train.txt"]


def test_updates_are_undone_last_first_and_can_be_made_anew(reviewed, client):
    original, first = seen(client, reviewed), updated(reviewed)
    between, second = seen(client, reviewed), updated(reviewed, OLD)
    refusal = client.post(f"{API}/actions/{first}/undo")
    assert [one["id"] for one in refusal.json()["actions"]] == [second]
    undo(now(reviewed), second)
    third = updated(reviewed, {"other.txt": columns(*SENTENCES)})
    undo(now(reviewed), third)
    assert (seen(client, reviewed), last_update(now(reviewed)).id) == (between, first)
    undo(now(reviewed), first)
    assert seen(client, reviewed) == original
    updated(reviewed)
    assert text_of(now(reviewed)) == between[0]


@pytest.mark.parametrize(
    ("path", "body"), [("rounds", {}), ("occurrences/0-2/decision", {"action": "keep"})]
)
def test_an_update_is_not_redone_once_the_review_has_gone_on(reviewed, client, path, body):
    action = updated(reviewed)
    undo(now(reviewed), action)
    post(client, f"{LAYER}/{path}", **body)
    with pytest.raises(Conflict, match="Update again"):
        redo(now(reviewed), action)


def test_a_keep_that_was_carried_over_is_undone_and_redone(corpus):
    keep = mark(corpus, "col2", OccurrenceId(2, (2,)), Choice.KEEP).id
    update(corpus, columns(*SENTENCES[::-1]))
    undo(now(corpus), keep)
    redo(now(corpus), keep)
    assert [one.words for one in update(corpus, columns(*SENTENCES)).marks] == ["Rome"]


def test_settlements_from_before_stay_and_one_since_stands_in_the_way(workspace, client):
    texts = {"a": columns("Lima/B-LOC", "Oslo/B-LOC"), "b": columns("Lima", "Oslo")}
    corpus = import_annotations(workspace, "c", [(name, opened(texts[name])) for name in texts])
    cases = f"{API}/disagreements?layer=col2&show=all"
    first, second = (
        f"{API}/disagreements/{case['id']}/settlement?layer=col2"
        for case in client.get(cases).json()["items"]
    )
    post(client, first, label="NIL")
    before, action = client.get(cases).json(), updated(corpus, texts["a"] + columns("Rome"))
    settled = post(client, second, label="LOC")["action"]
    assert client.post(f"{API}/actions/{action}/undo").json()["actions"][0]["id"] == settled
    undo(now(corpus), settled)
    undo(now(corpus), action)
    assert client.get(cases).json() == before


def test_another_process_follows_the_undo_and_the_edits_after_it(corpus, db):
    with closing(open_workspace(db)) as other:

        def labels():
            return current_tables(open_corpus(other, "c")).occurrences["col2"]["label"].to_list()

        assert labels() == ["LOC", "PER", "LOC"]
        action = updated(corpus, columns(*SENTENCES[:2]))
        stale = open_corpus(other, "c")
        assert labels() == ["LOC", "PER"]
        undo(now(corpus), action)
        fix(corpus, "2-2", "ORG")
        assert labels() == ["LOC", "PER", "ORG"]
        with pytest.raises(Conflict, match="just been updated"):
            mark(stale, "col2", OccurrenceId(0, (2,)), Choice.KEEP)


def test_an_undo_that_fails_at_any_statement_changes_nothing(reviewed, workspace):
    def rows():
        with workspace.database.read() as session:
            return [
                set(map(repr, session.execute(select(one))))
                for one in Base.metadata.tables.values()
            ]

    action, allowed, written = updated(reviewed), 0, 0
    before = rows()

    @event.listens_for(workspace.database.engine, "after_cursor_execute")
    def fail(connection, cursor, statement, *_):
        nonlocal written
        written += statement.startswith(("INSERT", "UPDATE", "DELETE"))
        if written > allowed:
            written = 0
            raise InterruptedError

    for allowed in range(20):  # noqa: B007
        try:
            undo(now(reviewed), action)
            break
        except InterruptedError:
            assert rows() == before
    assert allowed > 3
    assert text(reviewed, "test/a.txt") == OLD["test/a.txt"]


def test_only_an_adjudicator_undoes_an_update(team):
    action = update_corpus(team.corpus("adjudicator"), opened(columns("a/N")), force=True)[1]
    with pytest.raises(Forbidden):
        undo(team.corpus("reviewer"), action.id)
    undo(team.corpus("adjudicator"), action.id)
    assert "word0" in text_of(team.corpus("viewer"))

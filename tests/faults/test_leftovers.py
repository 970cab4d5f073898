"""What interrupted work leaves behind, and what it says."""

import io
import threading
import time
from datetime import timedelta

import pytest
from sqlalchemy import event, func, select
from sqlalchemy.orm import Session

from adjudica.corpus.errors import Conflict, Refused
from adjudica.corpus.progress import silent
from adjudica.services.corpora import LOCAL, list_corpora
from adjudica.services.exports.exporting import export_file, export_zip
from adjudica.services.imports import editions
from adjudica.services.imports.deleting import delete_corpus
from adjudica.services.imports.editions import discard, hidden_edition, sweep, write_files
from adjudica.services.imports.importing import import_files
from adjudica.services.imports.uploads import store_upload
from adjudica.store.database import Unavailable
from adjudica.store.models import Block, Edition, Job, now
from tests.corpora import columns, imported, opened, text_of
from tests.faults.server import FailingWrites, Server
from tests.faults.story import Corpus, prepare

TEXT = columns("Lima/B-LOC", "Oslo/B-LOC", "Ann/B-PER")


def rows(workspace, model):
    with workspace.database.read() as session:
        return session.scalar(select(func.count()).select_from(model))


def age(workspace, model):
    with workspace.database.write() as session:
        for row in session.scalars(select(model)):
            row.touched_at = now() - timedelta(hours=1)


def test_the_job_of_a_killed_server_ends_at_once_and_a_later_start_sweeps_up(db, workspace):
    with Server(db) as server:
        request = prepare(server.client, "import", Corpus("c", tuple(range(250))), 1)
        server.tally.steps, server.tally.halt_at = 0, 12
        job = server.client.post(request.url, json=request.body).json()["job"]
        while not server.tally.halted:
            assert server.process.is_alive()
            time.sleep(0.005)
        assert workspace.jobs.find(LOCAL.id, job).state == "running"
    assert "was not done" in workspace.jobs.find(LOCAL.id, job).message
    assert rows(workspace, Edition) == 2  # with the demo's
    age(workspace, Edition)
    with server:
        assert rows(workspace, Edition) == 1


def test_a_job_that_is_silent_for_long_is_not_taken_for_dead(workspace):
    released = threading.Event()
    job = workspace.jobs.start(LOCAL.id, "Waiting", lambda progress: {"ended": released.wait()})
    age(workspace, Job)
    state = workspace.jobs.find(LOCAL.id, job.id).state
    released.set()
    assert state == "running"
    while (found := workspace.jobs.find(LOCAL.id, job.id)).state == "running":
        time.sleep(0.005)
    assert found.state == "done"


def test_an_import_that_stood_still_is_not_published_half_swept(workspace, monkeypatch):
    def begin_to_sweep(edition):
        def interrupt(seconds):
            raise InterruptedError

        age(workspace, Edition)
        with monkeypatch.context() as patch, pytest.raises(InterruptedError):
            patch.setattr(editions, "BLOCKS_IN_A_BATCH", 1)
            patch.setattr(editions.time, "sleep", interrupt)
            sweep(workspace)

    with pytest.raises(Conflict, match="stood still"):
        import_files(workspace, "c", opened(TEXT), beside=begin_to_sweep)
    assert (list_corpora(workspace), rows(workspace, Block)) == ([], 0)


def test_a_swept_edition_never_touches_the_one_that_took_its_id(workspace):
    with hidden_edition(workspace) as swept:
        discard(workspace, swept)

    def meddle(edition):
        discard(workspace, swept)
        with pytest.raises(Conflict):
            write_files(workspace, swept, opened(TEXT), silent)

    assert text_of(import_files(workspace, "c", opened(TEXT), beside=meddle)) == TEXT


def test_an_import_whose_last_commit_is_not_answered_stays_whole(workspace):
    def lose_the_answer(session):
        raise Unavailable("the connection is lost")

    def arrange(edition):
        event.listen(Session, "after_commit", lose_the_answer, once=True)

    with pytest.raises(Unavailable):
        import_files(workspace, "c", opened(TEXT), beside=arrange)
    assert [text_of(corpus) for corpus in list_corpora(workspace)] == [TEXT]


def test_a_corpus_that_was_just_deleted_is_not_exported_as_another(workspace):
    deleted = imported(workspace, TEXT)
    delete_corpus(deleted)
    imported(workspace, columns("secret/B-PER"), "other")
    with pytest.raises(Conflict, match="deleted"):
        export_zip(deleted)
    with pytest.raises(Conflict, match="deleted"):
        export_file(deleted, "corpus.txt")


def test_an_upload_that_fails_leaves_no_files(workspace):
    def breaking_off():
        yield "a.txt", io.BytesIO(b"a")
        raise OSError

    with pytest.raises(OSError):
        store_upload(workspace, breaking_off())
    with pytest.raises(Refused):
        store_upload(workspace, [])
    assert list(workspace.folder.glob("uploads/*")) == []


@pytest.mark.parametrize("size", [10, 3 << 20])
def test_an_upload_without_room_says_so(sqlite_db, size):
    with Server(sqlite_db) as server:
        FailingWrites().strike(server)
        answer = server.client.post("/api/uploads", files={"files": ("a.txt", bytes(size))})
    assert (answer.status_code, "disk is full" in answer.text) == (503, True)

"""An export that is killed, runs out of room, or meets someone else's changes."""

import os
import signal

import pytest

from adjudica.corpus.errors import Conflict
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.changes.correcting import correct
from adjudica.services.exports.exporting import export_to_folder
from tests.corpora import columns, imported
from tests.faults.cramped import cramped

ROOM = 1 << 20
OLD = {
    "a.txt": columns("Lima/B-PER", "Oslo/B-LOC"),
    "large.txt": columns("Lima/B-PER", *["x" * 500] * 2200),
}
NEW = {path: text.replace("PER", "LOC") for path, text in OLD.items()}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def corpus(workspace, folder):
    """Exported once, and corrected since."""
    corpus = imported(workspace, OLD)
    export_to_folder(corpus, folder)
    correct(corpus, [Correction("col2", OccurrenceId(block, (0,)), "LOC") for block in (0, 2)])
    with workspace.database.engine.connect() as connection:
        if workspace.database.is_sqlite:  # so that the database's own writes stay within ROOM
            connection.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return corpus


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_an_export_killed_in_mid_file_leaves_whole_files_and_can_be_run_again(corpus, folder, db):
    code, _ = cramped(ROOM, "export", "c", "--to", folder, "--db", db, fatal=True)
    assert code == -signal.SIGXFSZ
    assert contents(folder) == OLD | {"a.txt": NEW["a.txt"]}
    assert (export_to_folder(corpus, folder), contents(folder)) == (1, NEW)


def test_an_export_without_room_names_the_file_and_leaves_it_whole(corpus, folder, db):
    code, said = cramped(ROOM, "export", "c", "--to", folder, "--db", db)
    assert (code, said.count("\n")) == (2, 1)
    assert said.startswith(f"{folder / 'large.txt'}: File too large.")
    assert contents(folder) == OLD | {"a.txt": NEW["a.txt"]}


def test_a_change_made_during_an_export_is_not_overwritten(corpus, folder, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (folder / "large.txt").write_text("theirs"))
    with pytest.raises(Conflict, match=r"large\.txt"):
        export_to_folder(corpus, folder)
    assert contents(folder) == NEW | {"large.txt": "theirs"}


def test_files_are_replaced_whole_on_a_system_without_nameless_files(corpus, folder, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE")
    (folder / "a.txt").chmod(0o640)
    export_to_folder(corpus, folder)
    assert (contents(folder), (folder / "a.txt").stat().st_mode & 0o777) == (NEW, 0o640)

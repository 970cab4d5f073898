"""Databases that are not ours, that are full, or that are out of reach."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from adjudica.corpus.errors import Refused
from adjudica.services.corpora import list_corpora
from adjudica.services.exports.exporting import export_to_folder
from adjudica.services.workspace import open_workspace
from adjudica.store.database import Database, Unavailable, database_url
from adjudica.store.models import Corpus
from tests.corpora import columns, imported, text_of
from tests.faults.cramped import cramped
from tests.faults.refusing import refuse

TEXT = columns("Lima/B-LOC", "Lima/B-PER")
NEWER = "UPDATE alembic_version SET version_num = '9999'"
FOREIGN = "CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')"
LOOKALIKE = "CREATE TABLE corpora (name); CREATE TABLE alembic_version (version_num)"


def files_in(folder):
    """Without the index of a write-ahead log, which any reader rebuilds."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".db-shm"}


@pytest.mark.parametrize("was_killed", [False, True])
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (NEWER, "newer version"),
        (FOREIGN, "another program"),
        (f"PRAGMA journal_mode = WAL; {FOREIGN}", "another program"),
        (LOOKALIKE, "another program"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_untouched(
    adjudica, sqlite_db, tmp_path, script, cause, was_killed
):
    folder, killed = tmp_path / "theirs", tmp_path / "killed"
    folder.mkdir()
    if script == NEWER:
        shutil.copy(sqlite_db, folder / "their.db")
    with closing(sqlite3.connect(folder / "their.db")) as connection:
        connection.executescript(script)
        shutil.copytree(folder, killed)
    folder = killed if was_killed else folder
    before = files_in(folder)
    result = adjudica("corpora", "--db", folder / "their.db")
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert files_in(folder) == before


def test_a_file_that_is_no_database_is_refused_untouched(adjudica, tmp_path):
    (path := tmp_path / "corpus.txt").write_text(TEXT * 50)
    result = adjudica("corpora", "--db", path)
    assert (result.returncode, "not a database" in result.stderr) == (2, True)
    assert path.read_text() == TEXT * 50


def test_a_damaged_database_is_named_as_the_cause(adjudica, sqlite_db):
    with closing(open_workspace(sqlite_db)) as workspace:
        imported(workspace, columns("Lima/B-LOC", *["x" * 500] * 100))
    with Path(sqlite_db).open("r+b") as file:
        file.seek(-8 * 4096, os.SEEK_END)
        file.write(bytes(8 * 4096))
    result = adjudica("export", "c", "--patch", "--db", sqlite_db)
    assert (result.returncode, "malformed" in result.stderr) == (2, True)


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_first_start_without_room_says_so_and_the_next_one_works(tmp_path, room):
    code, said = cramped(room, "corpora", "--db", tmp_path / "new.db")
    assert (code, said.count("\n"), "not full" in said) == (2, 1, True)
    with closing(open_workspace(str(tmp_path / "new.db"))) as workspace:
        assert text_of(imported(workspace, TEXT)) == TEXT


def test_an_import_without_room_says_so_and_imports_nothing(sqlite_db, tmp_path):
    (path := tmp_path / "large.txt").write_text(columns("Lima/B-LOC", *["x" * 500] * 600))
    code, said = cramped(200_000, "import", path, "--name", "c", "--db", sqlite_db)
    assert (code, said.count("\n"), "not full" in said) == (2, 1, True)
    with closing(open_workspace(sqlite_db)) as workspace:
        assert list_corpora(workspace) == []


def test_the_files_can_be_exported_from_a_database_that_takes_no_writes(
    client, workspace, tmp_path
):
    corpus = imported(workspace, TEXT)
    decision = "/api/corpora/c/layers/col2/occurrences/1-0/decision"
    client.post(decision, json={"action": "relabel", "label": "LOC"})
    refuse(workspace, ("INSERT", "UPDATE", "DELETE"))
    assert client.post(decision, json={"action": "keep"}).status_code == 503
    export_to_folder(corpus, tmp_path / "out")
    assert Path(tmp_path, "out", "corpus.txt").read_text() == TEXT.replace("PER", "LOC")


def test_a_page_says_that_the_database_is_out_of_reach(client, workspace):
    imported(workspace, TEXT)
    refuse(workspace, "SELECT")
    with pytest.raises(Unavailable):
        list_corpora(workspace)
    page = client.get("/corpora/c")
    assert (page.status_code, "could not be reached" in page.text) == (503, True)


@pytest.mark.parametrize("name", [random.Random(0).randbytes(9000).hex(), "\0"], ids=["big", "NUL"])
def test_a_value_that_postgresql_cannot_store_does_not_blame_the_disk(postgresql_db, name):
    with (
        closing(Database(database_url(postgresql_db))) as database,
        pytest.raises(Refused, match="cannot store"),
        database.write() as session,
    ):
        session.add(Corpus(name=name))

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from adjudica.services.imports.editions import hidden_edition
from tests.corpora import columns, imported
from tests.team import PASSWORD

LAYER = "/api/corpora/c/layers/col2"


@pytest.fixture
def db(sqlite_db):
    return sqlite_db


@pytest.fixture
def backup(adjudica, workspace, tmp_path):
    imported(workspace, columns("a/N a/V a/V"))
    assert adjudica("backup", tmp_path / "backup.db").returncode == 0
    return tmp_path / "backup.db"


def counts(client):
    return client.get(f"{LAYER}/types").json()["items"][0]["labels"]


def relabel_all_verbs(client, label):
    edit = {"type": "a", "having": "V", "label": label, "new_label": True}
    client.post(f"{LAYER}/bulk", json=edit).raise_for_status()


def test_a_running_server_shows_what_was_restored_and_goes_on_from_it(adjudica, client, backup):
    relabel_all_verbs(client, "X")
    assert counts(client) == {"X": 2, "N": 1}
    assert adjudica("restore", backup).returncode == 0
    assert counts(client) == {"V": 2, "N": 1}
    relabel_all_verbs(client, "Y")
    assert counts(client) == {"Y": 2, "N": 1}


def test_a_restore_can_be_taken_back(adjudica, client, backup, db):
    relabel_all_verbs(client, "X")
    said = adjudica("restore", backup).stderr
    (replaced,) = Path(db).parent.glob("*-replaced-*")
    assert str(replaced) in said
    adjudica("restore", replaced)
    assert counts(client) == {"X": 2, "N": 1}


def test_a_backup_is_one_private_file_that_restores_on_a_new_machine(adjudica, backup, tmp_path):
    content, new = backup.read_bytes(), tmp_path / "elsewhere" / "new.db"
    assert adjudica("restore", backup, "--db", new).returncode == 0
    assert "\nc\t3\t0" in adjudica("corpora", "--db", new, "--output", "tsv").stdout
    assert list(tmp_path.glob("backup*")) == [backup]
    assert backup.read_bytes() == content
    assert {path.stat().st_mode & 0o777 for path in (backup, new)} == {0o600}


def test_a_login_that_was_ended_does_not_come_back(adjudica, client, team, tmp_path):
    client.post("/api/login", json={"name": "viewer", "password": PASSWORD})
    cookie = {"Cookie": f"adjudica={client.cookies['adjudica']}"}
    adjudica("backup", tmp_path / "backup.db")
    client.post("/api/logout")
    adjudica("restore", tmp_path / "backup.db")
    assert client.get("/api/corpora", headers=cookie).status_code == 401


@pytest.mark.parametrize("damage", ["empty", "text", "cut short", "newer", "foreign"])
def test_what_is_no_whole_backup_is_refused_and_changes_nothing(adjudica, client, backup, damage):
    content = backup.read_bytes()
    contents = {"empty": b"", "text": b"words\n" * 100, "cut short": content[: len(content) // 2]}
    statements = {
        "newer": "UPDATE alembic_version SET version_num = '9999'",
        "foreign": "DROP TABLE alembic_version",
    }
    backup.write_bytes(contents.get(damage, content))
    if damage in statements:
        with closing(sqlite3.connect(backup)) as connection, connection:
            connection.execute(statements[damage])
    relabel_all_verbs(client, "X")
    result = adjudica("restore", backup)
    assert (result.returncode, str(backup) in result.stderr) == (2, True)
    assert counts(client) == {"X": 2, "N": 1}


def test_a_restore_is_refused_during_an_import(adjudica, workspace, backup):
    with hidden_edition(workspace):
        assert "under way" in adjudica("restore", backup).stderr


def test_a_backup_overwrites_no_file_and_creates_no_database(adjudica, backup, tmp_path):
    assert "exists already" in adjudica("backup", backup).stderr
    missing = tmp_path / "missing.db"
    assert "no database" in adjudica("backup", tmp_path / "new.db", "--db", missing).stderr
    assert not missing.exists()


def test_for_postgresql_its_own_tools_are_named(adjudica, tmp_path):
    assert "pg_dump" in adjudica("backup", tmp_path / "new.db", "--db", "postgresql:///a").stderr

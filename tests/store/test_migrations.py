import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from fastapi.testclient import TestClient

from adjudica.services.actions import last_own_action
from adjudica.services.changes.undo import undo
from adjudica.services.corpora import list_corpora
from adjudica.services.workspace import open_workspace
from adjudica.store.models import Base
from adjudica.web.server import create_app
from tests.store.release import RELEASES, log_in, relabel_something, state_of


def test_the_migrations_give_what_the_models_say(workspace):
    with workspace.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def reduced(found, expected):
    """Without the fields that a later release has added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: reduced(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(reduced, found, expected))
    return found


@pytest.fixture(params=sorted(RELEASES.glob("*.sql")), ids=lambda path: path.stem)
def release(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(request.param.read_bytes().decode())
    with closing(open_workspace(str(tmp_path / "old.db"))) as workspace:
        yield workspace, json.loads(request.param.with_suffix(".json").read_text())


def test_the_database_of_every_release_opens_whole(release):
    workspace, expected = release
    client = TestClient(create_app(workspace), base_url="http://localhost")
    log_in(client)
    views = {url: client.get(url).json() for url in expected["views"]}
    assert reduced({"corpora": state_of(workspace), "views": views}, expected) == expected


def test_its_edits_can_still_be_undone_and_new_ones_made(release):
    workspace, _ = release
    samples = [corpus for corpus in list_corpora(workspace) if " " in corpus.name]
    for corpus in samples:
        undo(corpus, last_own_action(corpus).id)
    state = state_of(workspace)
    assert all(old == new for one in samples for old, new in state[one.name]["files"].values())
    assert all(
        relabel_something(corpus) for corpus in list_corpora(workspace) if " " in corpus.name
    )

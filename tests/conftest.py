"""What every test may use."""

import shutil
from contextlib import closing
from pathlib import Path
from subprocess import CompletedProcess

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings

from app.cli.main import main
from app.services.corpora import open_corpus
from app.services.importing import import_demo_if_empty
from app.services.workspace import open_workspace
from app.web.server import create_app

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the real corpora in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.db"
    open_workspace(str(path)).close()
    return path


@pytest.fixture
def db(tmp_path, empty_database):
    """The location of a database with no corpus."""
    return str(shutil.copy(empty_database, tmp_path / "adjudica.db"))


@pytest.fixture
def workspace(db):
    with closing(open_workspace(db)) as workspace:
        yield workspace


@pytest.fixture
def demo(workspace):
    import_demo_if_empty(workspace)
    return open_corpus(workspace, "demo")


@pytest.fixture
def client(workspace):
    with TestClient(create_app(workspace), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def adjudica(capsysbinary, db, monkeypatch):
    """Runs a command line in this process."""
    monkeypatch.setenv("ADJUDICA_DB", db)

    def run(*arguments):
        code = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
        output, errors = capsysbinary.readouterr()
        return CompletedProcess(arguments, code, output.decode(), errors.decode())

    return run

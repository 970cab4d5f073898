"""`adjudica serve --workers 2` on PostgreSQL, with each request sent to a chosen worker."""

import os
import signal
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

from adjudica.services.workspace import open_workspace
from tests.corpora import columns
from tests.processes import served
from tests.team import PASSWORD, Team
from tests.web.test_api import finished

CORPUS = "/api/corpora/new"


class Workers:
    """A worker takes all the requests while the other is paused."""

    def __init__(self, server, client):
        self.server, self.client, self.ids = server, client, []

    def wait_until_ready(self):
        while len(self.ids) < 2:
            time.sleep(0.05)
            self.ids = self._children()
        # In turns: one that is starting may be waiting for a lock that the paused one holds.
        while [self._answers(0), self._answers(1)] != [True, True]:
            assert self.server.poll() is None

    def only(self, number):
        os.kill(self.ids[1 - number], signal.SIGSTOP)
        os.kill(self.ids[number], signal.SIGCONT)
        return self.client

    def resume(self):
        for worker in self.ids:
            os.kill(worker, signal.SIGCONT)

    def _children(self):
        assert self.server.poll() is None
        ids = Path(f"/proc/{self.server.pid}/task/{self.server.pid}/children").read_text().split()
        return [int(one) for one in ids if "spawn_main" in Path(f"/proc/{one}/cmdline").read_text()]

    def _answers(self, number):
        with suppress(httpx.TimeoutException):
            return self.only(number).get("/api/health", timeout=1).is_success
        return False


@pytest.fixture
def workers(postgresql_db):
    with closing(open_workspace(postgresql_db)) as workspace:
        Team(workspace)
    with (
        served(postgresql_db, "--workers", "2") as server,
        httpx.Client(
            base_url=server.url, headers={"Connection": "close"}, timeout=60, trust_env=False
        ) as client,
    ):
        workers = Workers(server, client)
        try:
            workers.wait_until_ready()
            yield workers
        finally:
            workers.resume()


def labels(client):
    return client.get(f"{CORPUS}/layers/col2/type", params={"type": "lima"}).json()["labels"]


def relabel(client, label):
    body = {"action": "relabel", "label": label, "expected_label": "PER"}
    return client.post(f"{CORPUS}/layers/col2/occurrences/1-0/decision", json=body)


def test_each_worker_goes_on_where_the_other_left_off(workers):
    only = workers.only
    only(0).post("/api/login", json={"name": "administrator", "password": PASSWORD})
    text = columns("Lima/B-LOC", "Lima/B-PER", "UN/B-ORG")
    upload = only(1).post("/api/uploads", files={"files": ("a.conll", text)}).json()
    job = only(0).post("/api/corpora", json=upload | {"name": "new"}).json()["job"]
    assert [finished(only(number), job)["state"] for number in (0, 1)] == ["done"] * 2
    assert labels(only(0)) == labels(only(1)) == {"LOC": 1, "PER": 1}

    assert relabel(only(0), "LOC").is_success
    assert relabel(only(1), "ORG").status_code == 409
    assert labels(only(1)) == {"LOC": 2}
    action = only(1).get(f"{CORPUS}/last-action").json()["action"]
    assert only(1).post(f"{CORPUS}/actions/{action}/undo").is_success
    assert labels(only(0)) == {"LOC": 1, "PER": 1}
    assert only(0).get(f"{CORPUS}/export/file?path=a.conll").text == text

    only(0).delete(CORPUS)
    assert only(1).get(CORPUS).status_code == 404
    cookies = dict(workers.client.cookies)
    only(1).post("/api/logout")
    workers.client.cookies = cookies
    assert only(0).get("/api/corpora").status_code == 401

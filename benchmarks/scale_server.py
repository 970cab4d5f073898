"""Pages and API, through a server process."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from measuring import ADJUDICA, Cost, Server, percentile_95, run, serving, timed

CORPUS = "/corpora/c"
LAYER = CORPUS + "/layers/upos"
ROUNDS = 30
BULK = 10_000
REVIEWERS = 20
CROWD_SECONDS = 45
THINKING_SECONDS = 5.0
"""The mean pause between two actions of a reviewer in the crowd."""


@contextmanager
def served(corpus: Path) -> Iterator[Server]:
    db = corpus.with_name("served.db")
    if not db.exists():
        run(*ADJUDICA, "import", corpus, "--name", "c", "--db", db)
    with serving(db) as server:
        yield server


def clicks(corpus: Path, words: int) -> Iterator[tuple[str, Cost]]:
    """Every round edits, so that no view can come from a cache of the round before."""
    with served(corpus) as server, server.client() as client:
        yield (
            "page: first queue after a start",
            Cost(timed(client, "GET", LAYER + "?method=discrepancy")[0]),
        )
        yield (
            "API: first suspects, with training",
            Cost(timed(client, "GET", f"/api{LAYER}/suspects")[0]),
        )
        seconds = defaultdict(list)
        for number in range(ROUNDS + 2):
            for name, took in _one_round(client, number):
                if number >= 2:  # the first two compute what is computed only once
                    seconds[name].append(took)
        for name, own in seconds.items():
            yield name, Cost(percentile_95(own))
        yield (
            "server after all clicks",
            Cost(sum(map(sum, seconds.values())), server.peak_megabytes()),
        )
    with served(corpus) as server, server.client() as client:
        yield (
            "API: first suspects after a restart",
            Cost(timed(client, "GET", f"/api{LAYER}/suspects")[0]),
        )


def _one_round(client: httpx.Client, number: int) -> Iterator[tuple[str, float]]:
    def post(path: str, **body: object) -> tuple[float, httpx.Response]:
        return timed(client, "POST", "/api" + path, json=body)

    took, response = timed(client, "GET", f"/api{LAYER}/suspects?limit=2")
    yield "API: next suspects", took
    first, second = response.json()["items"]
    decision = LAYER + "/occurrences/{}/decision"
    yield "API: keep", post(decision.format(second["id"]), action="keep")[0]
    took, edit = post(decision.format(first["id"]), action="accept", repair=first["repair"]["id"])
    yield "API: accept a repair", took
    yield "page: next suspect", timed(client, "GET", LAYER + "/suspects")[0]

    ranked = client.get(f"/api{LAYER}/types?offset={number * 5}&limit=1").json()["items"][0]["type"]
    yield "API: verdict", post(LAYER + "/verdicts", type=ranked, verdict="error")[0]
    noun = ("time", "people", "service", "day", "way")[number % 5]
    search = httpx.QueryParams(query=f'[upos="ADJ"] []{{0,1}} [lemma="{noun}"]')
    views = {
        "queue": (LAYER + "?method=discrepancy", LAYER + "/types"),
        "queue by context": (LAYER + "?method=context", LAYER + "/types?method=context"),
        "type screen": (f"{LAYER}/type?{httpx.QueryParams(type=ranked)}",) * 2,
        "type screen for 'the'": (LAYER + "/type?type=the",) * 2,
        "search": (f"{CORPUS}/search?{search}",) * 2,
        "search for 'the'": (CORPUS + "/search?query=the",) * 2,
        "sentence": (f"{CORPUS}/sentences/{first['id']}",) * 2,
        "label pairs": (LAYER + "/pairs",) * 2,
        "precision@k": (LAYER + "/precision",) * 2,
        "overview": (CORPUS, CORPUS + "/overview"),
        "history": (CORPUS + "/history", CORPUS + "/actions"),
    }
    for name, (page, api) in views.items():
        yield f"page: {name}", timed(client, "GET", page)[0]
        yield f"API: {name}", timed(client, "GET", "/api" + api)[0]
    if number % 2:
        yield "API: undo", post(f"{CORPUS}/actions/{edit.json()['action']}/undo")[0]


def long_requests(corpus: Path, words: int) -> Iterator[tuple[str, Cost]]:
    with serving(corpus.with_name("uploaded.db")) as server, server.client() as client:
        upload = _upload(client, corpus)
        start = time.perf_counter()
        _import(client, upload, "c")
        client.get(f"/api{LAYER}/types").raise_for_status()
        yield (
            "API: import, up to the first ranking",
            Cost(time.perf_counter() - start, server.peak_megabytes()),
        )

        seen = _occurrences(client, min(BULK, words // 40))
        took, edit = timed(
            client, "POST", f"/api{LAYER}/bulk", json={"label": "X", "occurrences": seen}
        )
        yield "API: bulk edit", Cost(took)
        yield "API: export as a patch", Cost(timed(client, "GET", f"/api{CORPUS}/export/patch")[0])
        undo = f"/api{CORPUS}/actions/{edit.json()['action']}/undo"
        yield "API: undo of the bulk edit", Cost(timed(client, "POST", undo)[0])
        took, _ = timed(client, "GET", f"/api{CORPUS}/export/zip")
        yield "API: export as a zip", Cost(took, server.peak_megabytes())


def _occurrences(client: httpx.Client, count: int) -> list[dict[str, str]]:
    seen = []
    for page in range(1, -(-count // 1000) + 1):
        query = {"type": "the", "show": "DET", "size": 1000, "page": page}
        lines = client.get(f"/api{LAYER}/type", params=query).json()["groups"][-1]["lines"]
        seen += [{"id": line["id"], "expected_label": "DET"} for line in lines]
    return seen[:count]


def _upload(client: httpx.Client, corpus: Path) -> str:
    with corpus.open("rb") as file:
        return client.post("/api/uploads", files={"files": file}).json()["upload"]


def _import(client: httpx.Client, upload: str, name: str) -> None:
    job = client.post("/api/corpora", json={"upload": upload, "name": name}).json()["job"]
    while (state := client.get(f"/api/jobs/{job}").json())["state"] == "running":
        time.sleep(0.05)
    assert state["state"] == "done", state


def crowd(corpus: Path, words: int) -> Iterator[tuple[str, Cost]]:
    """Fails on any error, and on any edit that was acknowledged but is not there afterwards."""
    if words > 10**6:
        return
    with served(corpus) as server, server.client() as client:
        timed(client, "GET", f"/api{LAYER}/suspects")
        upload = _upload(client, corpus)
        types = [
            item["type"]
            for item in client.get(f"/api{LAYER}/types?offset=40&limit=21").json()["items"]
        ]
        alone = _review(server, types.pop(), pause=0.3)
        yield "1 reviewer", Cost(percentile_95(alone))

        def import_and_train() -> None:
            _import(client, upload, "other")
            for layer in ("upos", "deprel"):
                timed(client, "GET", f"/api/corpora/other/layers/{layer}/suspects")

        with ThreadPoolExecutor(REVIEWERS + 1) as threads:
            busy = threads.submit(import_and_train)
            reviews = [threads.submit(_review, server, text, THINKING_SECONDS) for text in types]
            together = [took for review in reviews for took in review.result()]
            busy.result()
        yield "20 reviewers, an import and a training", Cost(percentile_95(together))


def _review(server: Server, text: str, pause: float) -> list[float]:
    chance, seconds, edited = random.Random(text), [], {}
    with server.client() as client:
        query = {"type": text, "size": 100}
        lines = client.get(f"/api{LAYER}/type", params=query).json()["groups"][-1]["lines"]
        end = time.monotonic() + CROWD_SECONDS
        while lines and time.monotonic() < end:
            time.sleep(chance.uniform(0, 2 * pause))
            line = lines.pop()
            url = f"/api{LAYER}/occurrences/{line['id']}"
            edited[url] = label = "X" if line["label"] != "X" else "SYM"
            body = {"action": "relabel", "label": label, "expected_label": line["label"]}
            seconds.append(timed(client, "POST", url + "/decision", json=body)[0])
            seconds.append(timed(client, "GET", LAYER + "/type", params={"type": text})[0])
        assert all(
            client.get(url).json()["line"]["label"] == label for url, label in edited.items()
        )
    return seconds

"""Requests, and what each must make of a corpus, worked out without the product."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import httpx

KINDS = ("import", "bulk edit", "undo", "update")
EDITED_WORDS = ("red", "green", "blue", "grey")
PATH = "story.txt"


@dataclass(frozen=True)
class Corpus:
    name: str
    sentences: tuple[int, ...]
    """Their numbers. Those below zero came with updates."""
    labels: tuple[str, ...] = ("FIRST",) * len(EDITED_WORDS)
    history: tuple[tuple[str, int, bool], ...] = ()
    """Each action's kind, how many blocks it changed, and whether it is undone."""
    undoable: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """The edits in force: each one's place in the history, and the labels before it."""

    def rows(self, number):
        which = number % len(EDITED_WORDS)
        middle = (EDITED_WORDS[which], self.labels[which]) if number >= 0 else ("new", "ADJ")
        return [("a", "DET"), middle, (f"thing{number}", "NOUN")]

    def text(self):
        rows = (row for number in self.sentences for row in [*self.rows(number), ()])
        return "".join("\t".join(row) + "\n" for row in rows)

    def expected(self):
        counts = Counter(label for number in self.sentences for _, label in self.rows(number))
        return self.text(), dict(counts), self.history

    def after(self, kind, labels):
        """Once an action of this kind has given these labels."""
        changed = replace(self, labels=labels)
        blocks = sum(self.rows(number) != changed.rows(number) for number in self.sentences)
        undoable = (*self.undoable, (len(self.history), self.labels))
        return replace(changed, history=(*self.history, (kind, blocks, False)), undoable=undoable)


def observed(client, name):
    """What the server has, in the shape of `Corpus.expected`. None if there is no such corpus."""
    api = f"/api/corpora/{name}"
    if client.get(api).status_code == 404:
        return None
    labels = _items(client, f"{api}/layers/col2/labels")
    actions = reversed(_items(client, f"{api}/actions"))
    return (
        client.get(f"{api}/export/file", params={"path": PATH}).raise_for_status().text,
        {one["label"]: one["count"] for one in labels},
        tuple((one["kind"], one["blocks"], bool(one["undone_by"])) for one in actions),
    )


@dataclass(frozen=True)
class Request:
    url: str
    body: dict | None
    before: Corpus | None
    after: Corpus

    def send(self, client, note_job: Callable[[str], None] = lambda job: None):
        """Whether the server acknowledged it."""
        try:
            response = client.post(self.url, json=self.body)
            if response.status_code == 202:
                note_job(job := response.json()["job"])
                return job_ending(client, job) == "done"
        except httpx.TransportError:
            return False
        assert response.status_code in (200, 503), response.text
        return response.is_success


def job_ending(client, job):
    while True:
        response = client.get(f"/api/jobs/{job}")
        assert response.status_code in (200, 503), response.text
        if response.is_success and (state := response.json()["state"]) != "running":
            return state
        time.sleep(0.02)


def prepare(client, kind, corpus, serial):
    """The request of this kind that comes next. `serial` has not been used before."""
    api = f"/api/corpora/{corpus.name}"
    if kind == "import":
        new = Corpus(f"corpus{serial}", corpus.sentences)
        return Request("/api/corpora", {"name": new.name, **_upload(client, new)}, None, new)
    if kind == "update":
        new = Corpus(corpus.name, (-serial, *corpus.sentences))
        after = replace(new, history=(*corpus.history, ("update", 0, False)))
        after = after.after("carry-over", corpus.labels) if corpus.labels != new.labels else after
        return Request(f"{api}/updates", _upload(client, new), corpus, after)
    if kind == "undo":
        *earlier, (place, labels) = corpus.undoable
        history = list(corpus.after("undo", labels).history)
        history[place] = (*history[place][:2], True)
        after = replace(corpus, labels=labels, history=tuple(history), undoable=tuple(earlier))
        action = _items(client, f"{api}/actions")[-1 - place]["id"]
        return Request(f"{api}/actions/{action}/undo", None, corpus, after)
    which, labels = serial % len(EDITED_WORDS), list(corpus.labels)
    body = {"search": EDITED_WORDS[which], "having": labels[which], "new_label": True}
    body["label"] = labels[which] = f"LABEL{serial}"
    return Request(f"{api}/layers/col2/bulk", body, corpus, corpus.after("edit", tuple(labels)))


def _upload(client, corpus):
    return client.post("/api/uploads", files={"files": (PATH, corpus.text())}).json()


def _items(client, url):
    return client.get(url, params={"limit": 1000}).raise_for_status().json()["items"]

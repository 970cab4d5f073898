"""The unit of a corpus's offsets, from its import to its export."""

import pytest

from tests.formats.edited_files import CASES
from tests.web.test_api import CORPUS, finished

EMOJI = ("files", ("a.jsonl", (CASES / "doccano-emoji.jsonl").read_bytes()))
SHOWN = ("files", ("b.jsonl", (CASES / "doccano-utf16-late.jsonl").read_bytes()))


def run(client, url, body):
    assert finished(client, client.post(url, json=body).json()["job"])["state"] == "done"


def annotate(client, place):
    url = f"{CORPUS}/layers/entity/occurrences/1-{place}/decision"
    return client.post(url, json={"action": "relabel", "label": "PER"})


@pytest.mark.parametrize(
    ("files", "offsets", "place"),
    [([EMOJI], "characters", 3), ([EMOJI], "utf-16", 5), ([EMOJI, SHOWN], "", 5)],
)
def test_the_unit_comes_from_the_option_or_from_another_file(client, files, offsets, place):
    upload = client.post("/api/uploads", files=files).json()
    run(client, "/api/corpora", upload | {"name": "c", "offsets": offsets})
    assert annotate(client, place).is_success
    line = client.get(f"{CORPUS}/layers/entity/occurrences/1-{place}").json()["line"]
    assert line["label"] == "PER"


def test_an_update_gives_the_unit_that_a_refusal_asks_for(client):
    upload = client.post("/api/uploads", files=[EMOJI]).json()
    run(client, "/api/corpora", upload | {"name": "c"})
    assert "“Offsets count”" in annotate(client, 3).text
    upload = client.post("/api/uploads", files=[EMOJI]).json()
    page = client.get(f"/corpora/c/update/{upload['upload']}?offsets=utf-16").text
    assert '"offsets": "utf-16"' in page
    run(client, f"{CORPUS}/updates", upload | {"offsets": "utf-16"})
    assert annotate(client, 5).is_success

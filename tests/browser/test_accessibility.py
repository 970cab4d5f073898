"""The screens of the review loop. Other screens are checked beside their own tests."""

import pytest

from adjudica.services.adjudication.annotations import import_annotations
from adjudica.services.judgments.verdicts import Judgment, record_verdict
from tests.browser.accessibility import serious_violations
from tests.corpora import columns, opened

LAYER = "/corpora/demo/layers/supersense"
SCREENS = [
    "/",
    "/import",
    "/import/annotations",
    "/corpora/none",
    "/corpora/demo/export",
    "/corpora/demo/suspects",
    "/corpora/both/agreement",
    "/corpora/both/disagreements",
    LAYER,
    f"{LAYER}/suspects",
    f"{LAYER}/precision",
    f"{LAYER}/type?type=staff/NN",
]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_screen_has_a_serious_violation(page, demo, scheme):
    texts = {"a": columns("in Lima/B-LOC"), "b": columns("in Lima/B-PER")}
    import_annotations(demo.workspace, "both", [(name, opened(texts[name])) for name in texts])
    record_verdict(demo, "supersense", "staff/NN", Judgment.ERROR)
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": texts["a"].encode()}
    upload = page.request.post("/api/uploads", multipart={"files": file}).json()["upload"]
    page.emulate_media(color_scheme=scheme)
    found = {}
    for url in [f"/import/{upload}", *SCREENS]:
        page.goto(url)
        page.wait_for_selector("[data-poll]", state="detached")
        found[url] = serious_violations(page)
    page.keyboard.press("X")
    page.keyboard.press("1")
    page.wait_for_selector("#confirmation form")
    found["the preview of a bulk edit"] = serious_violations(page)
    assert {where: faults for where, faults in found.items() if faults} == {}

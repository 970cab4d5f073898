"""A double click does what one click does."""

import pytest
from playwright.sync_api import expect

from tests.corpora import columns, imported

TYPE = "/corpora/c/layers/col2/type?type=lima&method=discrepancy"
SENTENCES = ("Lima/B-LOC won", "Lima/B-LOC lost", "Lima/B-LOC", "Lima/B-PER said", "Lima/B-PER")


@pytest.fixture
def writes(page, workspace):
    """The last part of the address of each write that the page has sent."""
    imported(workspace, columns(*SENTENCES))
    sent = []

    def note(request):
        name = request.url.partition("?")[0].rpartition("/")[2]
        if request.method != "GET" and name not in ("preview", "usage", "training"):
            sent.append(name)

    page.on("request", note)
    return sent


def settle(page):
    """Until all that the clicks have queued is done."""
    page.evaluate("import('/static/js/page.js').then(({ inTurn }) => inTurn(() => {}))")


def double_click(page, button):
    button.dblclick()
    settle(page)


def test_on_the_type_screen(page, writes):
    page.goto(TYPE)
    page.wait_for_selector(".row.current")
    double_click(page, page.locator("[data-do=keep]"))
    double_click(page, page.locator("[data-do=relabel][data-label=LOC]"))
    double_click(page, page.get_by_role("button", name="error", exact=True))
    double_click(page, page.locator("#undo"))
    page.locator('[data-group="LOC"] [data-do=select-group]').first.click()
    page.locator("[data-do=relabel][data-label=PER]").dblclick()
    double_click(page, page.locator("#confirmation [value=yes]"))
    assert writes == ["decision", "decision", "verdicts", "undo", "bulk"]


def test_on_forms(page, writes, client):
    page.goto("/corpora/c/layers/col2/precision")
    page.locator("[data-api*='/rounds']").dblclick()
    expect(page.locator("#toast")).to_contain_text("Started round")
    page.goto("/corpora/c/guidelines?layer=col2&label=LOC")
    form = page.locator("form[data-api*='/guidelines']").first
    form.locator("textarea").fill("Places.")
    form.locator("button:not([type=button])").dblclick()
    expect(page.locator("#toast")).to_contain_text("Saved")

    files = {"files": ("corpus.txt", columns("Oslo/B-LOC", *SENTENCES))}
    for start, form, end in [
        ("/corpora/c/update", "/updates", "/corpora/c/updates/*"),
        ("/import", "/api/corpora", "/corpora/corpus"),
    ]:
        page.goto(f"{start}/{client.post('/api/uploads', files=files).json()['upload']}")
        page.locator(f"button[data-api$='{form}'], [data-api$='{form}'] .primary").dblclick()
        page.wait_for_url(end)
    assert writes == ["rounds", "guidelines", "updates", "corpora"]

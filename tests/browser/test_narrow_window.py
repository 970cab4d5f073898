"""In a window as narrow as a phone, nothing overlaps and nothing is off to the side."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.judgments.decisions import Choice, mark
from tests.browser.slow import press, visit
from tests.corpora import columns, imported

STREUSLE = Path(__file__).parents[1] / "formats/samples/conllulex/harbour.conllulex"
FAULTS = """() => {
  const root = document.querySelector("dialog[open]") ?? document.documentElement;
  const all = (selector) => [...root.querySelectorAll(selector)];
  const boxes = [root, ...all(".keyword, .context, .row, td, .side-effects > div")];
  const spilling = boxes.filter((box) => box.scrollWidth > box.clientWidth + 1);
  const overlapping = all(".row, .twin, .context, .suspect").filter((box) => {
    const parts = [...box.children].map((part) => part.getBoundingClientRect());
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return parts.some((one, at) => parts.slice(at + 1).some((other) => meet(one, other)));
  });
  return [...spilling, ...overlapping].map((box) => `${box.tagName}.${box.className}`);
}"""


@pytest.fixture(autouse=True)
def narrow(page):
    page.set_viewport_size({"width": 420, "height": 700})


def test_suspects_search_and_history(page, workspace):
    sentence = "we asked the Telecommunications/{} people about it again"
    labels = ["ORGANISATION"] * 9 + ["PERSON"]
    corpus = imported(workspace, columns(*map(sentence.format, labels)))
    mark(corpus, "col2", OccurrenceId(0, (3,)), Choice.FLAG, suggestion="PERSON")
    for url in ("suspects", "search?query=Telecommunications", "history"):
        visit(page, f"/corpora/c/{url}")
        assert page.evaluate(FAULTS) == [], url


def test_a_preview_with_many_side_effects(page, workspace):
    imported(workspace, {f"{number}.conllulex": STREUSLE.read_text() for number in range(20)})
    visit(page, '/corpora/c/search?query=<mwe="weak">&layer=mwe')
    press(page, "X", page.locator("[data-key][data-label=strong]").get_attribute("data-key"))
    expect(page.locator(".side-effects")).to_be_visible()
    assert page.evaluate(FAULTS) == []
    for button in ("Change", "Cancel"):
        expect(page.locator("dialog").get_by_role("button", name=button)).to_be_in_viewport(ratio=1)

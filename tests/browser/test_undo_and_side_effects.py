from pathlib import Path

from playwright.sync_api import expect

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.changes.correcting import correct, reattach
from adjudica.services.checks.problems import load_tag_set
from tests.browser.accessibility import serious_violations
from tests.corpora import columns, conllu, imported, text_of

STREUSLE = Path(__file__).parents[1] / "formats/samples/conllulex/harbour.conllulex"
FIRST = OccurrenceId(0, (0,))


def test_a_conflict_leads_to_the_later_change_and_an_undo_is_redone(page, workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    for label in ("PER", "ORG"):
        correct(corpus, [Correction("col2", FIRST, label)], new_label=True)
    page.goto("/corpora/c/history")
    page.get_by_role("button", name="Undo #1").click()
    page.locator("#toast").get_by_role("link", name="#2").click()
    expect(page.locator("h1")).to_have_text("Changed 'Lima' from PER to ORG")
    page.keyboard.type("uuU")
    expect(page.locator("#toast")).to_have_text("Redid: Changed 'Lima' from LOC to PER")
    assert text_of(corpus) == columns("Lima/B-PER")


def test_the_history_shows_a_side_effect(page, workspace):
    corpus = imported(workspace, STREUSLE.read_text())
    action = correct(corpus, [Correction("mwe", OccurrenceId(0, (2, 3)), "strong")]).action
    page.goto(f"/corpora/c/history/{action.id}")
    expect(page.get_by_role("row", name="boat supersense n.ARTIFACT NIL")).to_contain_text(
        "side effect"
    )
    assert serious_violations(page) == []


def test_a_page_does_not_overwrite_a_head_that_it_did_not_show(page, workspace):
    corpus = imported(workspace, conllu("a/X/2/dep b/X/0/root c/X/2/obj"))
    page.goto("/corpora/c/sentences/0-0?layer=deprel")
    expect(page.locator(".figure.cursor")).to_be_visible()
    reattach(corpus, Correction("deprel", FIRST, "dep", head=2))
    page.keyboard.press("l")
    page.get_by_role("option", name="obj").click()
    expect(page.locator("#toast")).to_contain_text("'a' now hangs on 'c'")
    assert text_of(corpus) == conllu("a/X/3/dep b/X/0/root c/X/2/obj")


def test_the_picker_offers_only_what_the_tag_set_allows(page, workspace):
    corpus = imported(workspace, columns("Lima/B-LOC", "Lima/B-CITY", "Ana/B-PER"))
    load_tag_set(corpus, "col2", ["LOC", "PER"])
    page.goto("/corpora/c/sentences/0-0?layer=col2")
    expect(page.locator(".figure.cursor")).to_be_visible()
    page.keyboard.press("l")
    expect(page.locator("#picker li bdi")).to_have_text(["LOC", "PER"])
    page.keyboard.type("CITY")
    expect(page.locator("#picker li")).to_have_count(0)

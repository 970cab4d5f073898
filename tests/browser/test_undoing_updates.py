import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.corpora import columns, imported, text_of
from tests.services.updates.updating import SENTENCES, fix, now, update

HEADER = "word\tpos\tlemma\n"


@pytest.mark.parametrize("path", ["updates/2", "history"])
def test_an_update_is_undone_after_a_question_and_redone(page, workspace, path):
    corpus = imported(workspace, columns(*SENTENCES))
    fix(corpus, "0-2", "LOC")
    before = text_of(now(corpus))
    update(corpus, columns(*SENTENCES[::-1]))
    after = text_of(now(corpus))
    page.goto(f"/corpora/c/{path}", wait_until="networkidle")
    with page.expect_event("dialog") as question:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Undo #2").click()
    assert question.value.message.startswith("Undo this update?")
    assert text_of(now(corpus)) == after

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo #2").click()
    expect(page.locator("#toast")).to_contain_text("Undid: Updated")
    assert text_of(now(corpus)) == before
    assert serious_violations(page) == []
    page.get_by_role("button", name="Redo #2").first.click()
    expect(page.locator("#toast")).to_contain_text("Redid: Updated")
    assert text_of(now(corpus)) == after


def test_the_preview_forces_no_name_on_a_column_that_has_moved(page, workspace, tmp_path):
    corpus = imported(workspace, HEADER + "Dogs\tNOUN\tdog\nran\tVERB\trun\n\n")
    (tmp_path / "corpus.txt").write_text("word\tlemma\tpos\nDogs\tdog\tNOUN\nran\trun\tVERB\n\n")
    page.goto("/corpora/c/update")
    page.wait_for_selector("[data-ready]")
    page.locator("#files").set_input_files(tmp_path / "corpus.txt")
    page.get_by_text("Read the files in another way").click()
    page.get_by_role("button", name="Read again").click()
    page.wait_for_url("**columns=*", wait_until="networkidle")
    expect(page.locator("#readings")).to_contain_text("word, lemma, pos")
    page.get_by_role("button", name="Update", exact=True).click()
    expect(page.locator("h1")).to_contain_text("Update #")
    fix(corpus, "0-0", "VERB", "pos")
    assert "Dogs\tdog\tVERB" in text_of(now(corpus))

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.corpora import conllu, imported, text_of

API = "/api/corpora/c"
ON_VERB = "/corpora/c/guidelines?layer=upos&label=VERB"


@pytest.fixture(autouse=True)
def corpus(workspace, client):
    text = conllu(*["Dogs/NOUN/2/nsubj bark/VERB/0/root"] * 2, "The/DET/2/det bark/NOUN/0/root")
    corpus = imported(workspace, text)
    write(client, "VERB", "Old")
    client.post(f"{API}/layers/upos/pins", json={"id": "0-1"}).raise_for_status()
    return corpus


def write(client, label, note):
    body = {"labels": [label], "note": note}
    client.put(f"{API}/layers/upos/guidelines", json=body).raise_for_status()


def notes(client):
    items = client.get(f"{API}/guidelines").json()["items"]
    return {" ".join([one["layer"], *one["labels"]]): one["note"] for one in items}


def open_form(page, url=ON_VERB):
    page.goto(url)
    expect(page.locator("#known-labels option")).not_to_have_count(0)
    return page.locator("#note")


def save(page, button="Save the note"):
    page.get_by_role("button", name=button).click()
    expect(page.locator("#toast")).to_contain_text("Saved the note")


def test_text_outlasts_a_change_of_layer_a_reload_and_a_look_at_an_example(page, client):
    note = open_form(page)
    note.fill("Mine")
    page.locator("#layer").select_option("deprel")
    expect(page.locator("#known-labels option[value=nsubj]")).to_have_count(1)
    page.locator("#label-1").fill("nsubj")
    page.reload()
    page.get_by_role("link", name="open").click()
    page.wait_for_url("**/sentences/**")
    open_form(page)
    expect(note).to_have_value("Mine")
    save(page)
    assert notes(client) == {"deprel nsubj": "Mine", "upos VERB": "Old"}
    expect(open_form(page)).to_have_value("Old")


def test_a_note_moved_to_other_labels_meets_no_conflict(page, client):
    open_form(page).fill("Mine")
    page.locator("#label-2").fill("NOUN")
    save(page)
    assert notes(client) == {"upos NOUN VERB": "Mine", "upos VERB": "Old"}


def test_naming_a_label_brings_up_its_note(page, client):
    note = open_form(page, "/corpora/c/guidelines?layer=upos&label=")
    page.locator("#label-1").fill("VERB")
    expect(note).to_have_value("Old")
    note.fill("Old, and more")
    save(page)
    assert notes(client) == {"upos VERB": "Old, and more"}


@pytest.mark.parametrize("button", ["Save the note", "unpin"])
def test_a_newer_note_is_shown_before_it_can_be_replaced(page, client, button):
    note = open_form(page)
    note.fill("Mine")
    write(client, "VERB", "Theirs")
    page.get_by_role("button", name=button).click()
    expect(page.locator("#other-note")).to_contain_text("Theirs")
    expect(note).to_have_value("Mine")
    assert notes(client) == {"upos VERB": "Theirs"}
    save(page, "Replace the note")
    expect(page.locator("#other-note")).to_be_hidden()
    assert notes(client) == {"upos VERB": "Mine"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_draft_that_meets_a_note_can_be_discarded(page, scheme):
    page.emulate_media(color_scheme=scheme)
    note = open_form(page, "/corpora/c/guidelines?layer=upos&label=")
    note.fill("Mine")
    page.locator("#label-1").fill("VERB")
    expect(page.locator("#other-note")).to_contain_text("Old")
    assert serious_violations(page) == []
    page.get_by_role("button", name="Discard changes").click()
    expect(note).to_have_value("Old")


def test_typing_on_while_a_note_is_being_saved_meets_no_conflict(page):
    note, held = open_form(page), []
    page.route("**/upos/guidelines", lambda route: held.append(route))
    note.fill("Mine")
    with page.expect_request("**/upos/guidelines"):
        page.get_by_role("button", name="Save the note").click()
    note.fill("Mine, and more")
    held[0].continue_()
    expect(page.locator("article .message")).to_have_text("Mine")
    expect(note).to_have_value("Mine, and more")
    expect(page.locator("#other-note")).to_be_hidden()


def test_the_form_follows_an_undo(page):
    note = open_form(page)
    note.fill("Mine\n")
    save(page)
    page.keyboard.press("u")
    expect(note).to_have_value("Old")
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator("article")).to_have_count(0)
    page.keyboard.press("u")
    expect(page.locator("article mark")).to_have_text("bark")
    expect(note).to_have_value("Old")


def test_u_after_a_pin_takes_back_the_pin_and_not_the_correction_before_it(page, client, corpus):
    body = {"action": "relabel", "label": "DET"}
    client.post(f"{API}/layers/upos/occurrences/0-0/decision", json=body).raise_for_status()
    corrected = text_of(corpus)
    page.goto("/corpora/c/layers/upos/type?type=bark")
    expect(page.locator(".row.current")).to_contain_text("The")
    page.keyboard.press("i")
    page.keyboard.press("u")
    expect(page.locator("#toast")).to_contain_text("Undid: Pinned 'bark' to the guideline on NOUN")
    assert notes(client) == {"upos VERB": "Old"}
    assert text_of(corpus) == corrected

"""Keys that are typed faster than the network answers."""

import pytest
from playwright.sync_api import expect

from adjudica.services.adjudication.annotations import import_annotations
from adjudica.services.corpora import open_corpus
from adjudica.services.judgments.decisions import decisions_where
from adjudica.services.judgments.verdicts import current_verdicts
from tests.browser.slow import delay, press, settle, visit
from tests.corpora import columns, imported, opened, text_of

TYPE = "/corpora/c/layers/col2/type?type=a&method=discrepancy&sort=left"


@pytest.fixture
def corpus(workspace):
    """The types a, b, c, d and e, in that order."""
    sentences = [
        f"w{number} {word}/{'X' if number else 'Y'}"
        for word, count in zip("abcde", range(9, 4, -1), strict=True)
        for number in range(count)
    ]
    return imported(workspace, columns(*sentences))


def verdicts(corpus):
    return {text: (one.value, one.note) for text, one in current_verdicts(corpus, "col2").items()}


def test_letters_go_to_the_note_that_an_earlier_key_is_opening(page, corpus):
    visit(page, TYPE)
    delay(page, 150)
    press(page, "e", "m", *"be honest", "Enter")
    assert verdicts(corpus) == {"a": ("error", "be honest")}


def test_each_verdict_lands_on_the_type_that_the_keys_before_it_led_to(page, corpus):
    visit(page, TYPE)
    delay(page, 150)
    press(page, *"enhnenb")
    given = {text: value for text, (value, _) in verdicts(corpus).items()}
    assert given == {"a": "error", "b": "hard case", "c": "error", "d": "ambiguity"}
    expect(page.get_by_role("heading", level=1)).to_have_text("e")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("d")


def test_a_label_is_typed_into_a_picker_that_is_still_opening(page, corpus):
    visit(page, TYPE)
    delay(page, 150)
    press(page, "g", "l", "y", "Enter", "f")
    choices = decisions_where(corpus).select("choice", "new_label").rows()
    assert choices == [("keep", None), ("relabel", "Y"), ("flag", None)]


def test_a_key_that_is_held_down_acts_once(page, corpus):
    visit(page, "/corpora/c/layers/col2/suspects")
    for _ in range(13):
        page.keyboard.down("a")
    page.keyboard.up("a")
    settle(page)
    assert decisions_where(corpus)["action_id"].n_unique() == 1


def test_keys_that_wait_behind_a_conflict_are_dropped(page, corpus):
    visit(page, TYPE)
    url = "/api/corpora/c/layers/col2/occurrences/0-1/decision"
    page.request.post(url, data={"action": "relabel", "label": "X"})
    delay(page, 150)
    press(page, "f", "f", "f")
    expect(page.locator("#toast")).to_contain_text("changed in the meantime")
    assert decisions_where(corpus).height == 1


def test_a_row_that_is_out_of_view_is_shown_before_it_is_changed(page, corpus):
    page.set_viewport_size({"width": 1000, "height": 260})
    visit(page, TYPE)
    page.evaluate("scrollTo(0, 1e6)")
    press(page, "f")
    assert decisions_where(corpus).is_empty()
    press(page, "f")
    assert decisions_where(corpus).height == 1


def test_one_failed_poll_does_not_stop_the_waiting(page, corpus):
    visit(page, TYPE)
    page.route("**/type?*", lambda route: route.abort(), times=1)
    page.evaluate(
        """() => {
          document.querySelector("main").innerHTML = "<progress data-poll></progress>";
          document.dispatchEvent(new Event("htmx:after:swap"));
        }"""
    )
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    expect(page.get_by_role("heading", level=1)).to_have_text("a")


def disagreements(page, workspace, count):
    def annotation(label):
        return opened(columns(*(f"Oslo/B-{label} w{number}" for number in range(count)), "A/B-PER"))

    import_annotations(workspace, "c", [(label, annotation(label)) for label in ("LOC", "ORG")])
    visit(page, "/corpora/c/disagreements")
    return lambda: [
        line[7:] for line in text_of(open_corpus(workspace, "c")).split("\n") if "Oslo" in line
    ]


def test_a_digit_after_an_undo_settles_the_row_that_was_undone(page, workspace):
    labels = disagreements(page, workspace, 3)
    delay(page, 150)
    press(page, "1", "u", "2")
    assert labels() == ["ORG", "LOC", "LOC"]


def test_a_digit_after_the_last_row_of_a_page_goes_on_and_overrules_nothing(page, workspace):
    labels = disagreements(page, workspace, 41)
    page.locator(".row").last.locator(".context").click()
    press(page, "2", "1", "2")
    assert labels()[39:] == ["ORG", "LOC"]


@pytest.mark.parametrize(("keys", "label"), [(["l", *"PER", "Enter"], "PER"), (["g"], "LOC")])
def test_the_rest_can_follow_another_label_or_stay_as_they_stand(page, workspace, keys, label):
    labels = disagreements(page, workspace, 3)
    press(page, *keys, "s", "Enter")
    expect(page.locator("#open-count")).to_have_text("0 of 3 open")
    assert labels() == [label] * 3

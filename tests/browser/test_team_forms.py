"""Forms on pages that someone else, or another tab, has since outdated."""

import pytest
from playwright.sync_api import expect

from adjudica.services.judgments.verdicts import Judgment, current_verdicts, record_verdict
from adjudica.services.team.accounts import close_account
from adjudica.services.team.logins import holder_of, log_in
from adjudica.services.team.roles import arrange_review, set_role
from tests.browser.accessibility import serious_violations
from tests.team import LAYER, PASSWORD

TYPE = f"/corpora/c/layers/{LAYER}/type?type=word0"


@pytest.fixture
def page(page, team):
    page.request.post("/api/login", data={"name": "administrator", "password": PASSWORD})
    return page


def own_verdict(team):
    own = current_verdicts(team.corpus("administrator"), LAYER)["word0"].own
    return own.value, own.note


def test_a_verdict_keeps_the_note_from_another_tab(page, team):
    page.goto(TYPE)
    record_verdict(team.corpus("administrator"), LAYER, "word0", None, "see §3")
    page.keyboard.press("e")
    expect(page.locator("#note")).to_have_value("see §3")
    assert own_verdict(team) == ("error", "see §3")


def test_a_note_keeps_the_verdict_from_another_tab(page, team):
    page.goto(TYPE)
    record_verdict(team.corpus("administrator"), LAYER, "word0", Judgment.HARD_CASE)
    page.locator("#note").fill("see §3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="hard case").last).to_have_attribute(
        "aria-pressed", "true"
    )
    assert own_verdict(team) == ("hard case", "see §3")


def test_the_team_page_changes_one_share_and_then_shows_what_the_server_has(page, team):
    page.goto("/corpora/c/team")
    blind = page.get_by_label("Hide from reviewers")
    blind.check()
    expect(page.locator("#toast")).to_contain_text("Review is blind")
    arrange_review(team.corpus("adjudicator"), blind=False, shared_among=["colleague"])

    page.get_by_label("reviewer has a share").check()

    expect(page.get_by_label("colleague has a share")).to_be_checked()
    expect(blind).not_to_be_checked()
    assert team.corpus("viewer").settings.shared_among == ["colleague", "reviewer"]


def test_a_tick_that_is_refused_is_taken_back(page, team):
    page.goto("/corpora/c/team")
    set_role(team.corpus("administrator"), "reviewer", None)
    page.get_by_label("reviewer has a share").click()
    expect(page.locator("#toast")).to_contain_text("No reviewer 'reviewer'")
    expect(page.get_by_label("reviewer has a share")).not_to_be_checked()


@pytest.mark.parametrize(
    ("action", "toast"), [("Reopen", "Reopened"), ("Reset the password", "new password")]
)
def test_an_administrator_gives_an_account_a_new_password(page, team, action, toast):
    if action == "Reopen":
        close_account(team.workspace, "viewer")
    page.goto("/accounts")
    page.get_by_label(f"{action}: viewer").click()
    assert serious_violations(page) == []
    page.get_by_label("New password for viewer").fill("another horse")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text(toast)
    secret = log_in(team.workspace, "viewer", "another horse", "here")
    assert holder_of(team.workspace, secret).name == "viewer"


def test_an_administrators_own_password_needs_the_present_one(page):
    refused = page.request.put("/api/accounts/Administrator/password", data={"password": "x" * 8})
    assert "with the present one" in refused.json()["detail"]

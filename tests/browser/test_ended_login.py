from playwright.sync_api import expect

from tests.browser.test_teams import TYPE, fill_in


def test_an_ended_login_links_to_the_login_and_back(page, team):
    page.goto(TYPE)
    fill_in(page, "adjudicator")
    page.context.clear_cookies()
    page.keyboard.press("e")
    expect(page.locator("#toast")).to_contain_text("Your login has ended, so this was not saved.")
    page.get_by_role("link", name="Log in").click()
    fill_in(page, "adjudicator")
    assert page.url.endswith(TYPE)
    expect(page.locator("#verdict .error")).to_have_attribute("aria-pressed", "false")

"""A request that fails on its way leaves the page as it is."""

import pytest
from playwright.sync_api import expect

from tests.browser.slow import press, visit
from tests.corpora import columns, imported

TYPE = "/corpora/c/layers/col2/type?type=a"


def bad_gateway(route):
    route.fulfill(status=502, content_type="text/html", body="<h1>502 Bad Gateway</h1>")


@pytest.fixture(autouse=True)
def corpus(workspace):
    return imported(workspace, columns("a/X", "a/X", "a/Y"))


def start_polling(page):
    page.evaluate(
        """() => {
          document.querySelector("main").innerHTML = "<progress data-poll></progress>";
          document.dispatchEvent(new Event("htmx:after:swap"));
        }"""
    )


@pytest.mark.parametrize("fail", [lambda route: route.abort(), bad_gateway], ids=["lost", "502"])
def test_one_failed_poll_does_not_stop_the_waiting(page, fail):
    visit(page, TYPE)
    page.route("**/type?*", fail, times=1)
    start_polling(page)
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    expect(page.get_by_role("heading", level=1)).to_have_text("a")


def test_a_proxys_error_after_a_key_keeps_the_page(page):
    visit(page, TYPE)
    page.route("**/type?*", bad_gateway, times=1)
    press(page, "f")
    expect(page.locator("#toast")).to_contain_text("cannot be reached (502)")
    press(page, "j", "g")
    expect(page.locator(".row .tag")).to_have_count(2)


def test_a_proxys_error_after_a_filter_keeps_the_page(page):
    visit(page, "/corpora/c/layers/col2")
    page.route("**/col2?*", bad_gateway, times=1)
    page.locator("[name=text]").fill("a")
    expect(page.locator("#toast")).to_contain_text("cannot be reached (502)")
    expect(page.locator(".row")).to_have_count(1)


def test_our_own_error_page_is_shown(page):
    visit(page, TYPE)
    page.evaluate("document.getElementById('page').dataset.refresh = '/corpora/gone'")
    start_polling(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Not found")

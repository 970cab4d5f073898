from axe_playwright_python.sync_playwright import Axe

KEYS = "elements => elements.map(element => element.dataset.key)"


def serious_violations(page):
    """The rules of axe-core that the page breaks, and the keys that it gives two meanings."""
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    keys = page.eval_on_selector_all("[data-key]:not(:disabled)", KEYS)
    twice = [("one key, one meaning", key) for key in set(keys) if keys.count(key) > 1]
    return [(one["id"], one["nodes"][0]["html"]) for one in serious] + twice

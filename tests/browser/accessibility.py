from axe_playwright_python.sync_playwright import Axe


def serious_violations(page):
    """The rules of axe-core that the page breaks, each with the first place where it does."""
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    return [(one["id"], one["nodes"][0]["html"]) for one in serious]

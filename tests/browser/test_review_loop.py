"""From an upload to an export, as an adjudicator does it."""

from playwright.sync_api import expect

from tests.corpora import columns, imported, text_of


def group(page, label):
    return page.locator(f'[data-group="{label}"]')


def expect_count(page, label, count):
    expect(group(page, label)).to_have_attribute("data-count", str(count))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def upload(page, field, path):
    page.goto("/import")
    page.wait_for_selector(".drop-zone[data-ready]")
    page.set_input_files(field, path)
    page.wait_for_url("/import/*")


def test_streusle_is_uploaded_reviewed_corrected_and_exported(page, shared):
    original = shared / "real-errors/streusle/corpus/streusle.tags"
    upload(page, "#files", original)
    expect(page.get_by_role("cell", name="supersense")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("/corpora/streusle")

    page.goto("/corpora/streusle/layers/supersense?method=discrepancy&group=nouns")
    page.get_by_role("link", name="place/NN", exact=True).click()
    expect_count(page, "LOCATION", 21)
    page.wait_for_selector(".row.current")
    press(page, "e")
    expect(page.get_by_role("button", name="error", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )

    def relabel_two_as_group():
        press(page, "x", "x", "1")
        expect(page.locator("#confirmation")).to_contain_text("Change 2 occurrences to GROUP")
        press(page, "Enter")
        expect_count(page, "LOCATION", 19)

    relabel_two_as_group()
    press(page, "u")
    expect_count(page, "LOCATION", 21)
    relabel_two_as_group()

    page.get_by_role("link", name="Precision@k").click()
    expect(page.locator('[data-method="discrepancy"] td').first).to_contain_text("0.10–1.00")

    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="streusle.tags").click()
    old, new = (path.read_bytes().split(b"\n") for path in (original, download.value.path()))
    changed = [(before, after) for before, after in zip(old, new, strict=True) if before != after]
    assert [before.replace(b"LOCATION", b"GROUP") == after for before, after in changed] == [
        True
    ] * 2


def test_a_folder_is_uploaded_and_its_columns_are_named(page, tmp_path):
    (tmp_path / "news" / "dev").mkdir(parents=True)
    (tmp_path / "news" / "dev" / "a.txt").write_text(columns("Lima/B-LOC won", "Lima/B-PER"))
    upload(page, "#folder", tmp_path / "news")
    page.get_by_label("Name of column 2").fill("ner")
    expect(page.get_by_role("cell", name="ner")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("/corpora/news")
    assert page.request.get("/api/corpora/news/export/file?path=dev/a.txt").ok
    assert page.request.get("/api/corpora/news/layers/ner/types").ok


def open_type(page, workspace):
    corpus = imported(
        workspace, columns(*["in a/X"] * 2, *["by a/Y"] * 3, "b/X", "b/Z", "The/Q end/Q")
    )
    page.goto("/corpora/c/layers/col2/type?type=a&sort=left")
    page.wait_for_selector(".row.current")
    return corpus


def test_quick_keys_act_row_by_row_and_the_digits_stay_put(page, workspace):
    corpus = open_type(page, workspace)
    press(page, "j", "j", "2", "2")
    expect_count(page, "X", 4)
    expect(page.locator('[data-key="2"]')).to_have_attribute("data-label", "X")
    press(page, "u", "u")
    expect_count(page, "X", 2)
    assert text_of(corpus).count("a\tY") == 3


def test_a_label_is_searched_for_and_a_whole_group_takes_it(page, workspace):
    open_type(page, workspace)
    press(page, "X", "l")
    page.get_by_role("combobox", name="Search labels").fill("z")
    press(page, "Enter")
    expect(page.locator("#confirmation")).to_contain_text("Change 2 occurrences to Z")
    press(page, "Enter")
    expect_count(page, "Z", 2)


def test_a_row_is_unticked_in_the_preview_and_stays(page, workspace):
    open_type(page, workspace)
    press(page, "X", "1")
    page.locator("#confirmation input").first.uncheck()
    page.get_by_role("button", name="Change 1").click()
    expect_count(page, "Y", 4)


def test_a_sentence_leads_back_to_its_row(page, workspace):
    open_type(page, workspace)
    press(page, "j", "j", "o")
    page.wait_for_url("**/sentences/*")
    press(page, "q")
    expect(page.locator(".row.current")).to_have_attribute("data-id", "2-1")


def test_a_note_is_saved_and_an_ambiguity_moves_on(page, workspace):
    open_type(page, workspace)
    press(page, "Space")
    expect(page.locator(".row.current .passage")).to_contain_text("corpus.txt:2")
    press(page, "m")
    expect(page.get_by_label("Note")).to_be_focused()
    page.keyboard.type("a real one")
    press(page, "Enter", "b")
    expect(page.get_by_role("heading", level=1)).to_have_text("b")
    page.get_by_role("link", name="Types").click()
    page.get_by_label("Verdict").select_option("ambiguity")
    expect(page.locator(".queue tbody tr")).to_have_count(1)
    expect(page.locator(".queue tbody tr")).to_contain_text("a real one")
    assert "verdict=ambiguity" in page.url


def test_a_stale_screen_shows_the_conflict_and_the_new_label(page, workspace):
    open_type(page, workspace)
    page.request.post(
        "/api/corpora/c/layers/col2/occurrences/0-1/decision",
        data={"action": "relabel", "label": "Z"},
    )
    press(page, "1")
    expect(page.locator("#toast")).to_contain_text("now Z, not X")
    expect_count(page, "Z", 1)

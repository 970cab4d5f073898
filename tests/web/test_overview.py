from adjudica.web import access
from tests.corpora import columns, conllu, imported

API = "/api/corpora/c"


def test_the_overview_does_not_wait_for_a_layer_to_be_counted(client, workspace):
    imported(workspace, columns("in Lima/B-LOC", "to Lima/B-PER", "by Oslo/B-LOC"))
    assert client.get(f"{API}/overview").json()["figures"] == {}
    figures = client.get(f"{API}/layers/col2/figures").json()
    assert figures["summary"]["varied_share"] == 0.5
    assert figures["distribution"]["commonest"] == {"LOC": 2, "PER": 1}
    assert client.get(f"{API}/overview").json()["figures"] == {"col2": figures}


def test_a_row_of_the_overview_waits_instead_of_showing_a_progress_page(
    client, workspace, monkeypatch
):
    imported(workspace, columns("in Lima/B-LOC", "to Lima/B-PER"))
    monkeypatch.setattr(access, "PAGE_TIMEOUT_SECONDS", 0)
    response = client.get("/corpora/c/layers/col2/figures")
    assert (response.status_code, "<html" in response.text) == (200, False)


def test_progress_still_counts_a_type_that_corrections_made_consistent(client, workspace):
    imported(workspace, columns("in Lima/B-LOC", "to Lima/B-PER", "Oslo/B-LOC", "Oslo/B-ORG"))
    client.get(f"{API}/layers/col2/figures")
    client.post(f"{API}/layers/col2/verdicts", json={"type": "lima", "verdict": "error"})
    relabel = {"action": "relabel", "label": "LOC"}
    client.post(f"{API}/layers/col2/occurrences/1-1/decision", json=relabel)
    overview = client.get(f"{API}/overview").json()
    figures = overview["figures"]["col2"]
    assert (figures["judged"], figures["open"], overview["changed_files"]) == (1, 1, 1)
    assert figures["distribution"]["commonest"] == {"LOC": 3, "ORG": 1}


def test_single_features_are_folded_away(client, workspace):
    imported(workspace, conllu("Dogs/NOUN/0/root").replace("_\t0", "Number=Plur\t0"))
    overview = client.get(f"{API}/overview").json()
    assert (overview["main_layers"][0], overview["other_layers"]) == ("upos", ["Number"])

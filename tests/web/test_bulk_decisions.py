"""Keeping and flagging, one occurrence or many."""

from adjudica.services.judgments.decisions import decisions_where
from tests.corpora import columns, conllu, imported

LAYERS = "/corpora/c/layers"


def decided(corpus):
    return decisions_where(corpus).select("layer", "occurrence", "choice", "new_label").rows()


def test_to_suggest_the_label_that_it_has_is_to_keep_it(client, workspace):
    corpus = imported(workspace, columns("a/X", "a/Y"))
    body = {"action": "flag", "label": "X"}
    answer = client.post(f"/api{LAYERS}/col2/occurrences/0-0/decision", json=body)
    assert answer.json()["message"] == "Kept 'a' as X"
    assert decided(corpus) == [("col2", "0-0", "keep", None)]


def test_a_suggestion_for_many_skips_those_that_have_it(client, workspace):
    corpus = imported(workspace, columns("a/X", "a/Y"))
    rows = [{"id": "0-0", "expected_label": "X"}, {"id": "1-0", "expected_label": "Y"}]
    url, body = f"{LAYERS}/col2/bulk/decisions", {"action": "flag", "label": "X"}
    preview = client.post(f"{url}/preview", json=body | {"occurrences": rows})
    assert "Skipping 1: Already X." in preview.text
    refusal = client.post(f"/api{url}", json=body | {"occurrences": rows[:1]})
    assert "all X already" in refusal.json()["detail"]
    client.post(f"/api{url}", json=body | {"occurrences": rows})
    assert decided(corpus) == [("col2", "1-0", "flag", "X")]


def test_a_word_is_left_out_on_one_layer_and_kept_on_another(client, workspace):
    corpus = imported(workspace, conllu("a/DET/2/det b/NOUN/0/root"))
    rows = [
        {"id": "0-0", "expected_label": "DET"},
        {"id": "0-0", "expected_label": "det", "layer": "deprel"},
        {"id": "0-1", "expected_label": "root", "layer": "deprel"},
    ]
    url, body = f"{LAYERS}/upos/bulk/decisions", {"action": "keep", "occurrences": rows}
    assert 'value="deprel/0-0"' in client.post(f"{url}/preview", json=body).text
    client.post(f"/api{url}", json=body | {"leave": ["deprel/0-0"]})
    assert decided(corpus) == [("upos", "0-0", "keep", None), ("deprel", "0-1", "keep", None)]

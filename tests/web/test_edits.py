"""What an edit checks and reports, as the API shows it."""

import csv
import json
import re
from pathlib import Path
from random import Random

import pytest

from tests.corpora import columns, conllu, imported, text_of

API = "/api/corpora/c"
STREUSLE = Path(__file__).parents[1] / "formats/samples/conllulex/harbour.conllulex"
TREE = conllu("Old/ADJ/2/amod dogs/NOUN/3/nsubj bark/VERB/0/root loudly/ADV/3/advmod")
FEATURES = (
    "1\tdogs\tdog\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_\n"
    "2\tbark\tbark\tVERB\t_\tNumber=Sing|Person=3\t0\troot\t_\t_\n"
    "3\teyes\teye\tNOUN\t_\tNumber=Dual\t2\tobj\t_\t_\n\n"
)


def post(client, layer, occurrence, route, **body):
    return client.post(f"{API}/layers/{layer}/occurrences/{occurrence}/{route}", json=body)


def relabel(client, layer, occurrence, label, **more):
    body = {"action": "relabel", "label": label, "new_label": True}
    return post(client, layer, occurrence, "decision", **body, **more)


def limit(client, layer, *labels):
    client.put(f"{API}/layers/{layer}/tag-set", json={"labels": labels}).raise_for_status()


def changes(client, *names):
    rows = csv.DictReader(client.get(f"{API}/export/changes.tsv").text.split("\n"), delimiter="\t")
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("layers/deprel/occurrences/0-0/head", {"head": 3, "label": "amod"}),
        ("layers/deprel/occurrences/0-0/decision", {"action": "relabel", "label": "nsubj"}),
        ("layers/deprel/occurrences/0-0/decision", {"action": "keep"}),
        ("layers/deprel/bulk", {"label": "nsubj", "occurrences": [{"id": "0-0"}]}),
        ("corrections", {"corrections": [{"layer": "deprel", "id": "0-0", "label": "nsubj"}]}),
    ],
)
def test_a_word_that_someone_else_has_reattached_is_a_conflict(client, workspace, route, body):
    corpus = imported(workspace, TREE)
    seen = {"expected_label": "amod", "expected_head": 1}
    post(client, "deprel", "0-0", "head", head=2, label="amod", **seen).raise_for_status()
    reattached = text_of(corpus)
    for own in body.get("occurrences") or body.get("corrections") or [body]:
        own |= seen
    answer = client.post(f"{API}/{route}", json=body)
    assert (answer.status_code, text_of(corpus)) == (409, reattached)
    assert "'Old' now hangs on 'bark'" in answer.json()["detail"]


def test_the_history_gives_a_heads_old_and_new_word(client, workspace):
    imported(workspace, TREE)
    done = post(client, "deprel", "0-0", "head", head=2, label="advmod").json()
    assert done["message"] == "Reattached 'Old' from 'dogs' to 'bark' as advmod (was amod)"
    (difference,) = client.get(f"{API}/actions/{done['action']}").json()["differences"]
    assert (difference["head_word"], difference["new_head_word"]) == ("dogs", "bark")
    assert changes(client, "old_head", "new_head", "old_head_word", "new_head_word") == [
        ("1", "2", "dogs", "bark")
    ]


def test_a_side_effect_is_in_the_preview_the_answer_the_history_and_the_table(client, workspace):
    imported(workspace, STREUSLE.read_text())
    bulk = {"label": "strong", "occurrences": [{"id": "0-2.3", "expected_label": "NIL"}]}
    preview = client.post(f"{API}/layers/mwe/bulk/preview", json=bulk).json()
    removed = {one["words"] for one in preview["side_effects"] if one["new_label"] == "NIL"}
    assert "boat" in removed
    assert "n.ARTIFACT" in client.post("/corpora/c/layers/mwe/bulk/preview", json=bulk).text

    done = client.post(f"{API}/layers/mwe/bulk", json=bulk).json()
    assert "supersense of 'boat': n.ARTIFACT removed" in done["message"]
    assert "n.ARTIFACT" in client.get(f"/corpora/c/history/{done['action']}").text
    table = changes(client, "layer", "words", "old_label", "new_label", "side_effect")
    assert ("mwe", "her boat", "NIL", "strong", "false") in table
    assert ("supersense", "boat", "n.ARTIFACT", "NIL", "true") in table


def test_a_feature_and_its_bundle_are_not_each_others_side_effect(client, workspace):
    imported(workspace, FEATURES)
    done = relabel(client, "Number", "0-0", "Sing").json()
    assert done["message"] == "Changed 'dogs' from Plur to Sing"
    assert [one["layer"] for one in done["differences"]] == ["feats", "Number"]


def test_a_tag_set_holds_for_a_key_that_is_edited_through_its_bundle(client, workspace):
    corpus = imported(workspace, FEATURES)
    limit(client, "Number", "Sing", "Plur")
    refusal = relabel(client, "feats", "0-0", "Number=Dual")
    assert (refusal.status_code, text_of(corpus)) == (422, FEATURES)
    assert "Dual, which is not in the tag set of Number" in refusal.json()["detail"]
    assert relabel(client, "feats", "0-2", "Number=Dual|Person=3").is_success, "it was so already"


def test_a_tag_set_holds_for_a_bundle_that_is_edited_through_a_key(client, workspace):
    imported(workspace, FEATURES)
    limit(client, "feats", "Number=Plur", "Number=Sing|Person=3")
    assert relabel(client, "Number", "0-0", "Sing").status_code == 422


def test_a_reattachment_does_not_hand_a_forbidden_relation_to_another_word(client, workspace):
    corpus = imported(workspace, TREE)
    limit(client, "deprel", "amod", "advmod", "root")
    refusal = post(client, "deprel", "0-1", "head", head=0, label="amod")
    assert (refusal.status_code, text_of(corpus)) == (422, TREE)
    assert "nsubj" in refusal.json()["detail"]


def test_forbidden_labels_are_not_offered_or_suggested(client, workspace):
    imported(workspace, FEATURES)
    limit(client, "Number", "Sing", "Plur")

    def offered(layer, **query):
        found = client.get(f"{API}/layers/{layer}/labels", params=query).json()
        return {one["label"] for one in found["items"]}

    assert offered("Number") == {"Sing", "Plur"}
    assert offered("feats") == {"Number=Plur", "Number=Sing|Person=3"}
    assert offered("Number", all=True) == {"Sing", "Plur", "Dual"}
    search = client.get("/corpora/c/search", params={"query": "eyes", "layer": "Number"}).text
    assert "Relabel as Dual" not in search
    assert post(client, "Number", "0-0", "decision", action="flag", label="Dual").status_code == 422


def test_a_redo_keeps_to_a_tag_set_that_was_loaded_since(client, workspace):
    imported(workspace, columns("Lima/B-LOC"))
    action = relabel(client, "col2", "0-0", "PER").json()["action"]
    client.post(f"{API}/actions/{action}/undo").raise_for_status()
    limit(client, "col2", "LOC")
    assert client.post(f"{API}/actions/{action}/redo").status_code == 422


def test_a_conflict_links_to_the_change_that_stands_in_the_way(client, workspace):
    imported(workspace, TREE)
    first, second = (relabel(client, "upos", "0-0", tag).json()["action"] for tag in ("X", "SYM"))
    for word in ("0-1", "0-2", "0-3"):
        relabel(client, "upos", word, "X").raise_for_status()
    conflict = client.post(f"{API}/actions/{first}/undo")
    assert conflict.status_code == 409
    assert conflict.json()["actions"] == [{"id": second, "url": f"/corpora/c/history/{second}"}]


def test_a_span_of_hundreds_of_words_can_be_relabelled(client, workspace):
    random = Random(0)
    text = " ".join("w" * random.randint(2, 9) for _ in range(1500))
    record = {"text": text, "label": [[0, len(text), "CLAUSE"]]}
    corpus = imported(workspace, {"long.jsonl": json.dumps(record) + "\n"})
    span = "0-" + ".".join(str(word.start()) for word in re.finditer("w+", text))
    relabel(client, "entity", span, "PHRASE").raise_for_status()
    assert "PHRASE" in text_of(corpus)

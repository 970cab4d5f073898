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


def test_a_bulk_edit_makes_no_side_effect_that_arose_after_its_preview(client, workspace):
    imported(workspace, FEATURES)
    edit = {"label": "VERB", "occurrences": [{"id": "0-0", "expected_label": "NOUN"}]}
    preview = client.post(f"{API}/layers/upos/bulk/preview", json=edit).json()
    relabel(client, "lemma", "0-0", "hound").raise_for_status()
    promised = {"count": preview["count"], "stamp": preview["stamp"]}
    assert client.post(f"{API}/layers/upos/bulk", json=edit | promised).status_code == 409


def test_a_keep_does_not_pass_to_the_label_that_an_undo_brings_back(client, workspace):
    imported(workspace, TREE)
    action = relabel(client, "upos", "0-2", "X").json()["action"]
    post(client, "upos", "0-2", "decision", action="keep").raise_for_status()
    client.post(f"{API}/actions/{action}/undo").raise_for_status()
    edit = {"label": "NOUN", "occurrences": [{"id": "0-2", "expected_label": "VERB"}]}
    preview = client.post(f"{API}/layers/upos/bulk/preview", json=edit).json()
    assert (preview["count"], preview["lines"][0]["choice"]) == (1, None)


def test_a_flag_cannot_suggest_a_bundle_with_a_forbidden_value(client, workspace):
    imported(workspace, FEATURES)
    limit(client, "Number", "Sing", "Plur")
    refusal = post(client, "feats", "0-0", "decision", action="flag", label="Number=Dual")
    assert refusal.status_code == 422


def test_what_a_removed_span_takes_along_is_a_side_effect(client, workspace):
    marks = (
        "T1\tDie 4 10\tpassed\nE1\tDie:T1\nA1\tNegation E1\n#1\tAnnotatorNotes T1\tSure?\n"
        "T2\tPerson 0 3\tAnn\nN1\tReference T2 Wiki:1\tAnn\n"
    )
    imported(workspace, {"a.txt": "Ann passed away\n", "a.ann": marks})
    lost = "attribute Negation, note Sure?"
    edit = {"label": "NIL", "occurrences": [{"id": "1-4", "expected_label": "Die"}]}
    preview = client.post(f"{API}/layers/entity/bulk/preview", json=edit).json()
    assert [one["label"] for one in preview["side_effects"]] == [lost]
    answer = relabel(client, "entity", "1-4", "NIL").json()
    assert answer["message"].endswith(f"Also entity of 'passed': {lost} removed")
    assert changes(client, "words", "attachments") == [("passed", lost)]
    undone = client.post(f"{API}/actions/{answer['action']}/undo").json()
    assert undone["message"].endswith(f"NIL. Also entity of 'passed': {lost} added")


def test_the_results_of_a_removed_region_are_a_side_effect(client, workspace):
    region = {"id": "r", "to_name": "text"}
    offsets = {"start": 0, "end": 3, "text": "Ann"}
    results = [
        region | {"from_name": "ner", "type": "labels", "value": offsets | {"labels": ["PER"]}},
        region | {"from_name": "sure", "type": "choices", "value": offsets | {"choices": ["no"]}},
    ]
    task = {"data": {"text": "Ann met Bob"}, "annotations": [{"result": results}]}
    imported(workspace, {"a.json": json.dumps([task])})
    assert "result sure removed" in relabel(client, "ner", "0-0", "NIL").json()["message"]


def test_a_span_that_moves_to_other_words_is_still_one_resize(client, workspace):
    marks = "T1\tPER 0 3\tAnn\nT2\tPER 12 15\tBob\nR1\tMet Arg1:T1 Arg2:T2\n"
    imported(workspace, {"a.txt": "Ann Lee met Bob\n", "a.ann": marks})
    assert post(client, "entity", "1-0", "words", places=[12]).status_code == 422
    early = relabel(client, "entity", "1-12", "ORG").json()["action"]
    answer = post(client, "entity", "1-0", "words", places=[4]).json()
    assert answer["message"].startswith("Resized 'Ann' to 'Lee'")
    client.post(f"{API}/actions/{early}/undo").raise_for_status()


NEGRA = (
    "#BOS 1\nAnn\tNE\t--\tSB\t501\tOA\t500\nsaw\tV\t--\tHD\t500\nBob\tNE\t--\tOA\t500\n"
    "#500\tVP\t--\tOC\t501\n#501\tS\t--\t--\t0\n#EOS 1\n"
)
TIGER = (
    '<corpus><body><s id="s"><graph root="S"><terminals>'
    '<t id="a" word="Ann" pos="NE"><secedge label="OA" idref="VP"/></t>'
    '<t id="b" word="saw" pos="V"/><t id="c" word="Bob" pos="NE"/></terminals><nonterminals>'
    '<nt id="VP" cat="VP"><edge label="HD" idref="b"/><edge label="OA" idref="c"/></nt>'
    '<nt id="S" cat="S"><edge label="SB" idref="a"/><edge label="OC" idref="VP"/></nt>'
    "</nonterminals></graph></s></body></corpus>\n"
)


@pytest.mark.parametrize(("text", "block"), [(NEGRA, 0), (TIGER, 1)], ids=["negra", "tiger"])
def test_the_secondary_edge_of_a_removed_constituent_is_a_side_effect(
    client, workspace, text, block
):
    imported(workspace, text)
    answer = relabel(client, "constituent", f"{block}-1.2", "NIL").json()
    assert answer["message"].endswith("Also constituent of 'saw Bob': secondary edge OA removed")

import json

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from tests.formats.edited_files import case, opened, sample


def first_task(file):
    return json.loads(file.text.split("\n")[0])


def test_a_new_span_names_its_last_token_and_stands_in_order():
    spans = first_task(sample("prodigy/harbour.jsonl").add("entity", "runs the", "X"))["spans"]
    assert spans[1] == {"start": 10, "end": 18, "token_start": 2, "token_end": 3, "label": "X"}


def test_a_relation_follows_its_span():
    file = sample("prodigy/harbour.jsonl")
    relabelled = first_task(file.relabel("entity", "Zoë Marsh", "ORG"))
    assert relabelled["relations"][0]["head_span"]["label"] == "ORG"
    assert first_task(file.remove("entity", "Zoë Marsh"))["relations"] == []


def test_a_task_without_tokens_or_spans_can_get_a_span():
    file = opened('{"text": "to Oban", "_input_hash": 1}').add("entity", "Oban", "LOC")
    assert file.text.endswith('1, "spans": [{"start": 3, "end": 7, "label": "LOC"}]}')


def test_rejected_and_ignored_tasks_are_kept_but_not_read():
    task = '{"text": "%s", "spans": [], "answer": "%s"}\n'
    assert opened(
        task % ("a", "reject") + task % ("b", "accept") + task % ("c", "ignore")
    ).words == ["b"]


def test_offsets_that_disagree_with_the_tokens_are_a_problem():
    text = sample("prodigy/harbour.jsonl").text.replace('"token_end":1', '"token_end":2', 1)
    assert opened(text).problems == ["A span's offsets and tokens disagree."]


def span(first, last, label, **more):
    """Over the tokens of 'a b c d'."""
    offsets = {"start": 2 * first, "end": 2 * last + 1}
    return offsets | {"token_start": first, "token_end": last, "label": label, **more}


def task(*spans, **more):
    tokens = [{"text": word, "start": 2 * n, "end": 2 * n + 1} for n, word in enumerate("abcd")]
    return {"text": "a b c d", "_input_hash": 1, "tokens": tokens, "spans": list(spans), **more}


def relation(head, child, token="token_end"):
    ends = {"head": head[token], "child": child[token], "head_span": head, "child_span": child}
    return ends | {"label": "R"}


def prodigy(record):
    return opened(json.dumps(record))


@pytest.mark.parametrize("token", ["token_end", "token_start"])
def test_a_resize_keeps_unknown_keys_and_changes_each_copy_of_the_span(token):
    def with_span(first, last, text):
        link = relation(span(first, last, "X"), span(3, 3, "Y"), token)
        return task(
            span(first, last, "X", text=text, kb_id="Q1"), span(3, 3, "Y"), relations=[link]
        )

    resized = prodigy(with_span(0, 1, "a b")).resize("entity", "a b", "b c")
    assert resized.text == json.dumps(with_span(1, 2, "b c"))


def test_a_relation_follows_the_stacked_span_that_has_its_label():
    link = relation(span(0, 0, "Y"), span(3, 3, "Z"))
    file = prodigy(task(span(0, 0, "X"), span(0, 0, "Y"), span(3, 3, "Z"), relations=[link]))
    assert first_task(file.resize("entity", "a", "a b"))["relations"] == [link]
    assert first_task(file.remove("entity", "a"))["relations"] == [link]
    assert first_task(file.remove("entity", "a", slot=1))["relations"] == []


def test_a_relation_between_bare_tokens_takes_the_label_that_one_of_them_gets():
    link = relation(span(0, 0, None), span(3, 3, None))
    file = prodigy(task(relations=[link], _view_id="relations"))
    assert first_task(file.add("entity", "a", "X"))["relations"][0]["head_span"] == span(0, 0, "X")
    with pytest.raises(Refused, match="A relation ends on one of these words"):
        file.add("entity", "a b", "X")


def test_a_span_with_token_numbers_is_not_resized_without_its_tokens():
    with pytest.raises(Refused, match="does not list the tokens"):
        prodigy(task(span(0, 0, "X"), tokens=None)).resize("entity", "a", "a b")


def test_spans_overlap_only_where_the_interface_allows_it():
    file = case("prodigy-overlap.jsonl")
    with pytest.raises(Refused, match="'ner_manual' interface does not allow"):
        file.add("entity", "York fell", "GPE")
    allowing = opened(file.text.replace("ner_manual", "spans_manual"))
    assert allowing.add("entity", "York fell", "GPE").counts() == {"entity": 2}


def test_a_resize_needs_room_which_other_edits_can_make():
    file = prodigy(task(span(0, 0, "X"), span(1, 2, "Y"), _view_id="ner_manual"))
    grow = file.resizing("entity", "a", "a b")
    with pytest.raises(Refused, match="overlap another span"):
        file.apply(0, grow)
    removal = file.find("entity", "b c").edit(Operation.REMOVE)
    edited = file.apply(0, grow, removal, Edit(Operation.ADD, "entity", (4,), "Y"))
    assert edited.text == file.apply(0, grow, file.resizing("entity", "b c", "c")).text
    assert edited.labels("entity") == [("a b", "X"), ("c", "Y")]


def test_an_old_overlap_does_not_block_a_resize():
    file = prodigy(task(span(0, 2, "X"), span(1, 1, "Y"), _view_id="ner_manual"))
    assert ("a b", "X") in file.resize("entity", "a b c", "a b").labels("entity")


def test_a_choice_of_the_label_follows_it():
    file = prodigy(task(span(0, 0, "X"), options=[{"id": "X"}, {"id": "Y"}], accept=["X"]))
    assert first_task(file.relabel("entity", "a", "Y"))["accept"] == ["Y"]
    assert first_task(file.remove("entity", "a"))["accept"] == []
    with pytest.raises(Refused, match="not among the options"):
        file.relabel("entity", "a", "Z")

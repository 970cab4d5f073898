import json

from tests.formats.edited_files import opened, sample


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

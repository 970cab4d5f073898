import pytest

from adjudica.services.review import sentences
from tests.corpora import columns, conllu, imported, text_of

API = "/api/corpora/c"
TREE = conllu(
    "Old/ADJ/2/amod dogs/NOUN/3/nsubj bark/VERB/0/root loudly/ADV/3/advmod", "Hush/INTJ/0/root"
)


def first_id(client, query, layer):
    found = client.get(f"{API}/search", params={"query": query, "layer": layer}).json()
    return found["groups"][0]["lines"][0]["id"]


def tier(client, occurrence, layer):
    tiers = client.get(f"{API}/sentences/{occurrence}").json()["tiers"]
    return next(one["annotations"] for one in tiers if one["layer"]["name"] == layer)


def arcs(client, word):
    return [(one["anchor"], one["label"]) for one in tier(client, word, "deprel")]


def give_head(client, word, head, label):
    word = first_id(client, word, "deprel")
    url = f"{API}/layers/deprel/occurrences/{word}/head"
    return word, client.post(url, json={"head": head, "label": label})


def test_a_sentence_has_its_words_and_leads_to_the_next(client, workspace):
    imported(workspace, TREE)
    sentence = client.get(f"{API}/sentences/{first_id(client, 'dogs', 'upos')}").json()
    assert (sentence["text"], sentence["previous"]) == ("Old dogs bark loudly", None)
    assert client.get(f"{API}/sentences/{sentence['next']['id']}").json()["text"] == "Hush"
    assert client.get(f"{API}/sentences/999-0").status_code == 404


def test_a_very_long_sentence_is_shown_in_parts(client, workspace, monkeypatch):
    monkeypatch.setattr(sentences, "MOST_WORDS", 3)
    imported(workspace, TREE)
    sentence = client.get(f"{API}/sentences/{first_id(client, 'dogs', 'upos')}").json()
    assert (sentence["text"], sentence["next"]["text"]) == ("Old dogs bark", "loudly")
    assert client.get(f"/corpora/c/sentences/{sentence['next']['id']}").status_code == 200


def test_moving_the_root_is_one_change_set(client, workspace):
    imported(workspace, TREE)
    word, answer = give_head(client, "dogs", -1, "amod")
    assert arcs(client, word) == [(1, "amod"), (None, "root"), (1, "amod"), (2, "advmod")]
    client.post(f"{API}/actions/{answer.json()['action']}/undo")
    assert arcs(client, word) == [(1, "amod"), (2, "nsubj"), (None, "root"), (2, "advmod")]


def test_a_head_from_below_takes_the_place_of_the_word(client, workspace):
    imported(workspace, TREE)
    word, _ = give_head(client, "dogs", 0, "amod")
    assert arcs(client, word) == [(2, "nsubj"), (0, "amod"), (None, "root"), (2, "advmod")]


@pytest.mark.parametrize("head", [1, 77])
def test_a_head_is_another_word_of_the_sentence(client, workspace, head):
    imported(workspace, TREE)
    assert give_head(client, "dogs", head, "amod")[1].status_code == 422


def test_corrections_are_made_together_or_not_at_all(client, workspace):
    imported(workspace, TREE)
    word = first_id(client, "old", "upos")
    tag = {"layer": "upos", "id": word, "label": "ADV"}
    arc = {"layer": "deprel", "id": word, "label": "advmod", "head": 2}

    def send(*corrections):
        return client.post(f"{API}/corrections", json={"corrections": corrections})

    assert send(tag, arc | {"expected_label": "det"}).status_code == 409
    assert tier(client, word, "upos")[0]["label"] == "ADJ"
    assert send(tag, arc).json()["changed"] == 2
    assert (tier(client, word, "upos")[0]["label"], arcs(client, word)[0]) == ("ADV", (2, "advmod"))


def test_a_resized_span_keeps_its_label(client, workspace):
    imported(workspace, columns("New/B-LOC York/I-LOC City sleeps"))
    span = first_id(client, "new york", "col2")
    url = f"{API}/layers/col2/occurrences/{span}/words"
    answer = client.post(url, json={"places": [0, 1, 2]}).json()
    assert answer["message"] == "Resized 'New York' to 'New York City'"
    assert [(one["places"], one["label"]) for one in tier(client, span, "col2")] == [
        ([0, 1, 2], "LOC")
    ]
    assert client.post(url, json={"places": [0]}).status_code == 409


TAGS = """\
1\tnew\tnew\tJJ\tO-TIME\t0\t\tTIME\ts1
2\tfront\tfront\tNN\tB-GROUP\t0\t\tGROUP\ts1
3\tdesk\tdesk\tNN\tĪ\t2\t_\t\ts1
4\tstaff\tstaff\tNN\tO\t0\t\t\ts1

"""


@pytest.mark.parametrize("places", [[0, 1, 2], [1, 2, 3], [1, 3], [2, 3], [2]])
def test_a_resized_expression_keeps_its_supersense(client, workspace, places):
    imported(workspace, TAGS)
    span = first_id(client, "front desk", "mwe")
    client.post(f"{API}/layers/mwe/occurrences/{span}/words", json={"places": places})
    senses = tier(client, span, "supersense")
    assert [one["places"] for one in senses if one["label"] == "GROUP"] == [places]


def test_a_supersense_that_grows_makes_an_expression(client, workspace):
    imported(workspace, TAGS.replace("O\t0\t\t\t", "O-PERSON\t0\t\tPERSON\t"))
    url = f"{API}/layers/supersense/occurrences"
    span = first_id(client, "front desk", "supersense")
    client.post(f"{url}/{span}/words", json={"places": [1]})
    client.post(f"{url}/{first_id(client, 'staff', 'supersense')}/words", json={"places": [2, 3]})
    assert [one["places"] for one in tier(client, span, "mwe")] == [[2, 3]]
    assert [one["label"] for one in tier(client, span, "supersense")] == ["TIME", "GROUP", "PERSON"]


def test_a_resized_span_keeps_its_relation(client, workspace):
    marks = "T1\tPerson 0 3\tAnn\nT2\tPerson 12 15\tBob\nR1\tKnows Arg1:T1 Arg2:T2\n"
    corpus = imported(workspace, {"a.txt": "Ann Lee met Bob\n", "a.ann": marks})
    url = f"{API}/layers/entity/occurrences/{first_id(client, 'ann', 'entity')}/words"
    done = client.post(url, json={"places": [0, 4]}).json()
    assert done["message"].startswith("Resized 'Ann' to 'Ann Lee'")
    assert marks.replace("0 3\tAnn", "0 7\tAnn Lee") in text_of(corpus)

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudica.corpus.errors import Refused
from adjudica.corpus.occurrences import joined_words
from adjudica.search import conditions, matching
from adjudica.search.conditions import Searcher
from adjudica.search.examples import examples_for
from adjudica.search.hits import find_hits, fitting_layer
from adjudica.search.matching import find_matches
from adjudica.search.parsing import parse
from adjudica.search.query import BadQuery
from tests.corpora import columns, conllu, tables_of

TREEBANK = conllu(
    "Big/ADJ/3/amod old/ADJ/3/amod dogs/NOUN/6/nsubj do/AUX/6/aux "
    "n't/PART/6/advmod bark/VERB/0/root",
    "The/DET/2/det bark/NOUN/3/nsubj peels/VERB/0/root off/ADP/3/compound",
    "Peel/VERB/0/root the/DET/3/det bark/NOUN/1/obj off/ADP/1/compound",
)
NAMES = columns(
    "New/B-LOC York/I-LOC is big",
    "the New/B-ORG York/I-ORG Times/I-ORG",
    "in New York",
    "New York/B-PER Smith/I-PER",
)


def hits(text, query, layer=None):
    tables = tables_of(text)
    parsed = parse(query, tables.layers)
    chosen = tables.layer(layer) if layer else fitting_layer(tables, parsed)
    rows = find_hits(tables, parsed, chosen).rows
    return [
        f"{words}/{label}" + " skipped" * overlaps
        for words, label, overlaps in zip(
            joined_words(rows, tables.tokens["word"]), rows["label"], rows["overlaps"], strict=True
        )
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("BARK", ["bark/VERB", "bark/NOUN", "bark/NOUN"]),
        ("the  bark", ["The/DET", "the/DET"]),
        ("don't", ["do/AUX"]),
        ("bark the", []),
        ('"peel.*"', ["peels/VERB", "Peel/VERB"]),
        ('"eel"', []),
        ('[form="The"]', ["The/DET"]),
        ('[word=="peel.*"]', []),
        ('[lemma="peel"]', ["Peel/VERB"]),
        ('[upos="aux"%c]', ["do/AUX"]),
        ('[word="bark" & upos!="NOUN"]', ["bark/VERB"]),
        ('[upos="AUX" | !(word=".*[a-z]")]', ["do/AUX"]),
        ('[upos="ADJ"]+ dogs', ["Big/ADJ"]),
        ('"peels?" []{0,2} @off', ["off/ADP", "off/ADP"]),
        ('"peels?" []{0,1} off', ["peels/VERB"]),
        ('the [upos="NOUN"]', ["bark/NOUN", "bark/NOUN"]),
        ('[deprel="nsubj" & head.word="bark"]', ["dogs/nsubj"]),
        ('[upos="NOUN" & child.deprel="amod"]', ["dogs/NOUN"]),
        ('[deprel="det" & head.head.form="Peel"]', ["the/det"]),
    ],
)
def test_a_query_finds(query, expected):
    assert hits(TREEBANK, query) == expected


def test_a_hit_inside_or_across_another_span_is_not_edited_in_bulk():
    assert hits(NAMES, "new york") == [
        "New York/LOC",
        "New York Times/ORG skipped",
        "New York/NIL",
        "New York/NIL skipped",
    ]


def test_asking_for_a_span_label_gives_each_span_once():
    assert hits(NAMES, '[col2="ORG"]') == hits(NAMES, 'the <col2=".*">') == ["New York Times/ORG"]


def test_nil_asks_for_words_in_no_span():
    assert hits(NAMES, '[word="york" & col2="NIL"]') == ["York/NIL"]


def test_constituents_that_start_together_are_all_found():
    tree = "(S (NP (NP (PRP$ my) (NN dog)) (PP (IN at) (NP (NN home)))) (VP (VBZ sleeps)))\n"
    assert hits(tree, '<constituent="NP">') == ["my dog at home/NP", "my dog/NP", "home/NP"]
    assert hits(tree, '[pos="PRP$"]') == ["my/PRP$"]


def test_unspaced_text_is_found_across_words():
    assert hits(columns("東京/B-LOC 都/I-LOC に 住む"), "東京都") == ["東京 都/LOC"]


def test_a_bad_pattern_is_pointed_at():
    with pytest.raises(BadQuery, match=r"character 8 .*unclosed group"):
        hits(TREEBANK, '[word="(a"]')


def test_a_pattern_that_would_backtrack_for_ever_is_harmless():
    assert hits(columns("a" * 500 + " b/B-X"), '"(a+)+b"') == []


def test_a_search_gives_up_when_its_time_is_over(monkeypatch):
    monkeypatch.setattr(conditions, "MOST_SECONDS", -1)
    with pytest.raises(Refused, match="was stopped"):
        hits(TREEBANK, "bark")


def test_a_search_says_when_it_has_taken_only_the_first_hits(monkeypatch):
    monkeypatch.setattr(matching, "MOST_HITS", 2)
    tables = tables_of(TREEBANK)
    found = find_hits(tables, parse("[]", tables.layers), tables.layer("upos"))
    assert (found.rows.height, found.complete) == (2, False)


@pytest.mark.parametrize("text", [TREEBANK, NAMES])
def test_the_examples_are_valid_queries_that_fit_the_corpus(text):
    queries = [example.query for example in examples_for(tables_of(text))]
    found = {query: hits(text, query) for query in queries}
    assert len(found) >= 4
    assert all(found[query] for query in queries if "!" not in query)


RUNS = st.tuples(st.sampled_from(["a", "b", "[ab]", "."]), st.integers(0, 2), st.integers(1, 2))


@settings(max_examples=100)
@given(st.lists(st.text("abc", min_size=1, max_size=7), min_size=1, max_size=3), st.lists(RUNS))
def test_matches_are_those_of_a_regular_expression_over_each_sentence(sentences, runs):
    runs = [("[ab]", 1, 0), *runs[:3]]
    counted = [(letters, f"{{{least},{least + more}}}") for letters, least, more in runs]
    query = " ".join(("[]" if one == "." else f'"{one}"') + count for one, count in counted)
    pattern = re.compile("".join(one + count + "?" * (one == ".") for one, count in counted))
    text = " ".join(sentences)
    expected = [
        (start - before, match.end() - before)
        for start in range(len(text))
        for before in [text[:start].count(" ")]
        if (match := pattern.match(text, start, f"{text} ".index(" ", start)))
    ]
    tables = tables_of(columns(*map(" ".join, sentences)), format="columns")
    bounds = find_matches(Searcher(tables), parse(query, tables.layers)).bounds
    assert list(zip(bounds[0], bounds[-1], strict=True)) == expected

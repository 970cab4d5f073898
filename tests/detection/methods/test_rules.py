import pytest

from adjudica.corpus.errors import Refused
from tests.detection.made_up import CONSTITUENT, POS, corpus, rank, suspects, tagged, trees

USUAL = ["(S (NP the/DT dog/NN) (VP barked/VBD))"] * 3


def notes(tables, layer="constituent", **options):
    return dict(rank(tables, layer, "rules", **options).types.select("type", "note").rows())


def test_a_rare_rule_is_shown_beside_the_nearest_common_one():
    assert notes(trees(*USUAL, "(NP the/DT barked/VBD)")) == {
        "NP → DT VBD": "Nearest common rule: NP → DT NN (3 times)"
    }


def test_repeats_and_punctuation_do_not_make_a_rule_odd():
    assert notes(trees(*USUAL, "(NP the/DT dog/NN ,/, cat/NN ,/, cow/NN)")) == {}


def test_the_category_that_usually_has_these_daughters_is_suggested():
    tables = trees(*USUAL, "(VP a/DT cat/NN)")
    assert suspects(tables, "constituent", "rules") == [("a", "VP", "NP")]


def test_a_dependency_frame_is_a_rule():
    usual = "a/DT/det/2 dog/NN/nsubj/3 ran/VB/root/0"
    assert notes(tagged(*[usual] * 3, usual.replace("det", "aux")), "deprel") == {
        "nsubj → aux [NN]": "Nearest common rule: nsubj → det [NN] (3 times)"
    }


def test_a_users_grammar_stands_in_for_the_corpus():
    grammar = "# mine\r\nS -> NP VP\r\n\r\nNP  →  DT   JJ NN\r\n"
    assert notes(trees(*USUAL), grammar=grammar) == {
        "NP → DT NN": "Nearest allowed rule: NP → DT JJ NN",
        "VP → VBD": "The grammar has no rule for VP",
    }


def test_the_daughters_of_a_discontinuous_tree_stand_in_the_order_of_their_first_words():
    nodes = [(0, "S", [0, 1, 2], 0), (0, "VP", [0, 2], 0)]
    tags = [(0, "ADV"), (1, "AUX"), (2, "VERB")]
    tables = corpus([["hier", "wird", "gebaut"]], {CONSTITUENT: nodes, POS: tags})
    assert set(notes(tables, grammar="X -> Y")) == {"S → VP AUX", "VP → ADV VERB"}


def test_a_line_that_is_no_rule_is_refused():
    with pytest.raises(Refused, match="Line 2"):
        notes(trees(*USUAL), grammar="S -> NP VP\nNP DT NN")

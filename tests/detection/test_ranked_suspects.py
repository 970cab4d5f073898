import pytest

from adjudica.detection.registry import methods_for
from tests.detection.made_up import suspects, tagged, trees

OWN_METHODS = {"variation", "anomaly", "bigrams", "cross-layer", "rules", "entropy"}


def test_a_ranking_of_the_census_types_doubts_the_minority():
    tables = tagged("a/DT a/DT a/NN", "so/RB so/RB so/RB so/RB so/IN")
    assert suspects(tables, "pos", "entropy") == [("so", "IN", "RB"), ("a", "NN", "DT")]


def test_a_tie_goes_to_the_label_that_the_word_has_elsewhere():
    tables = tagged("a/X b/Y c/X", "a/X b/Z c/X", "b/Y")
    assert suspects(tables, "pos", "variation") == [("b", "Z", "Y")]


def test_a_suggestion_is_a_label_and_not_what_was_compared():
    usual = "a/X/dep/2 b/X/dep/3 c/X/dep/4 d/X/root/0"
    tables = tagged(usual, usual, usual.replace("b/X/dep", "b/X/obj"))
    assert suspects(tables, "deprel", "variation") == [("b", "obj", "dep")]


@pytest.mark.parametrize(
    "tables",
    [
        tagged("one/X/root/0", entity=[]),
        tagged("one/X/root/0", entity=[(0, "A", [0], 0)]),
        tagged("a/X/dep/2 b/X/dep/1", role=[(0, "A", 1, 0)]),
        trees("(S one/X)"),
    ],
)
def test_the_smallest_corpora_have_no_suspects(tables):
    for layer in tables.layers.values():
        for method in methods_for(tables, layer):
            if method.name in OWN_METHODS:
                assert suspects(tables, layer.name, method.name) == []

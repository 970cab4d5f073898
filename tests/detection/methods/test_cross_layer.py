from tests.detection.made_up import rank, suspects, tagged, trees

USUAL = "the/DET/det/2 dog/NOUN/nsubj/3 ate/VERB/root/0 raw/ADJ/amod/5 meat/NOUN/obj/3"


def combinations(tables, layer):
    return rank(tables, layer, "cross-layer").types["type"].to_list()


def test_a_det_that_is_a_verb_is_listed_on_both_layers():
    tables = tagged(*[USUAL] * 30, USUAL.replace("DET", "VERB"))
    assert combinations(tables, "deprel") == ["det + pos VERB"]
    assert suspects(tables, "pos", "cross-layer") == [("the", "VERB", "DET")]


def test_noun_supersenses_are_judged_together():
    spans = [(5 * n + 1, f"n.KIND{n}", [5 * n + 1], 0) for n in range(30)]
    spans += [(5 * n + 2, "v.consumption", [5 * n + 2], 0) for n in range(1, 30)]
    tables = tagged(*[USUAL] * 30, entity=[*spans, (2, "n.FOOD", [2], 0)])
    assert "n.FOOD + pos VERB" in combinations(tables, "entity")


def test_an_entity_that_cuts_across_a_subtree_is_listed():
    spans = [(5 * n, "ANIMAL", [5 * n, 5 * n + 1], 0) for n in range(5)]
    tables = tagged(*[USUAL] * 6, entity=[*spans, (27, "ANIMAL", [27, 28], 0)])
    assert combinations(tables, "entity") == ["ANIMAL cuts across deprel"]


def test_an_argument_that_is_only_part_of_a_dependent_is_listed():
    roles = [(5 * n + 4, "ARG1", 5 * n + 2, 0) for n in range(5)]
    tables = tagged(*[USUAL] * 6, role=[*roles, (28, "ARG1", 27, 0)])
    assert combinations(tables, "role") == ["ARG1 cuts across deprel"]


def test_a_phrase_that_its_tags_do_not_predict_is_listed():
    tables = trees(*["(NP the/DT dog/NN)"] * 25, "(S (NP a/DT dog/NN))", "(VP a/DT cat/NN)")
    assert combinations(tables, "constituent") == ["VP over pos DT NN"]
    assert suspects(tables, "constituent", "cross-layer") == [("a", "VP", "NP")]

from tests.detection.made_up import listed, rank, suspects, tagged

USUAL = ["the/DT dog/NN barks/VBZ"] * 20


def test_a_label_that_its_context_never_has_is_an_anomaly():
    tables = tagged(*USUAL, "the/DT dog/VBZ barks/VBZ")
    assert listed(rank(tables, "pos", "anomaly"))[0] == ("DT [dog] VBZ", {"NN": 20, "VBZ": 1})
    assert suspects(tables, "pos", "anomaly")[0] == ("dog", "VBZ", "NN")


def test_a_rare_label_that_its_context_explains_is_no_anomaly():
    tables = tagged(*USUAL, *["they/PRP dog/VBP us/PRP"] * 3)
    assert suspects(tables, "pos", "anomaly") == []


def test_a_relation_is_judged_by_the_tags_of_its_two_words():
    usual = [f"the/DT/det/2 {noun}/NN/root/0" for noun in "abcdefghijklmnopqrst"]
    tables = tagged(*usual, "a/DT/obj/2 cat/NN/root/0")
    assert suspects(tables, "deprel", "anomaly") == [("a", "obj", "det")]

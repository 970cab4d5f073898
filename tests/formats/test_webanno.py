import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from tests.formats.edited_files import case, opened, refusal, sample

DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"


def tsv(header, *cells):
    rows = (
        f"1-{n}\t{2 * n}-{2 * n + 1}\t{row} \n".replace(" ", "\t") for n, row in enumerate(cells, 1)
    )
    return f"#FORMAT=WebAnno TSV 3.3\n{header}\n\n\n#Text=\n" + "".join(rows)


def test_each_feature_is_a_layer():
    file = sample("webanno/harbour.tsv")
    assert file.kinds == {"pos": "token", "entity": "span", "status": "span", "Tie": "relation"}
    assert file.labels("Tie") == [
        ("Port Ellen Ferry", "runs"),
        ("Zoë", "same_as"),
        ("Islay", "heads_for"),
    ]


def test_a_sub_token_cuts_its_token_by_utf_16_offsets():
    assert sample("webanno/harbour.tsv").sentences[1] == "Zoë left Port Ellen 🙂 Islay -bound"


def test_a_relabel_changes_every_word_of_the_span_and_is_escaped():
    file = sample("webanno/harbour.tsv").relabel("entity", "Port Ellen", "a|b_[1]")
    assert file.text.count("ORG[2]|a\\|b\\_\\[1\\][3]\t") == 2
    assert ("Port Ellen", "a|b_[1]") in file.labels("entity")


def test_a_label_may_end_in_a_backslash():
    file = sample("webanno/harbour.tsv").relabel("entity", "Zoë Marsh", "a\\")
    assert ("Zoë Marsh", "a\\") in file.labels("entity")


def test_a_removed_span_takes_its_features_and_relations_along():
    file = sample("webanno/harbour.tsv").remove("entity", "Port Ellen Ferry")
    assert "1-5\t19-23\tPort\tNNP\tLOC[3]\t*[3]\t_\t_\t\n" in file.text


def test_a_further_feature_is_removed_and_added_without_its_span():
    file = sample("webanno/harbour.tsv")
    without = file.remove("status", "Zoë Marsh")
    assert "PER[1]\t*[1]" in without.text
    assert without.add("status", "Zoë Marsh", "new").text == file.text


def test_stacking_gives_the_span_below_an_id_that_its_relations_then_name():
    text = sample("webanno/harbour.tsv").add("entity", "Zoë left", "X").text
    assert "\tPER[5]|X[6]\tgiven[5]|*[6]\tsame\\_as\t1-1[1_5]\t\n" in text
    assert "\theads\\_for\t2-1[5_0]\t\n" in text


def dependencies():
    header = (
        f"#T_SP={DKPRO}.lexmorph.type.pos.POS|PosValue\n"
        f"#T_RL={DKPRO}.syntax.type.dependency.Dependency|DependencyType|flavor|BT_{DKPRO}.POS"
    )
    return opened(tsv(header, "a DT det basic 1-3", "b NN nsubj basic 1-3", "c VB root basic 1-3"))


@pytest.mark.parametrize(("word", "head", "cause"), [(2, 0, "cycle"), (0, None, "one root")])
def test_dependencies_that_are_no_tree_are_a_problem(word, head, cause):
    file = dependencies().apply(0, Edit(Operation.REATTACH, "deprel", (word,), "dep", head))
    assert [cause in problem for problem in file.problems] == [True]


def test_a_dependency_can_be_reattached():
    file = dependencies()
    assert [one.anchor for one in file.found if one.layer == "deprel"] == [2, 2, None]
    moved = file.apply(0, Edit(Operation.REATTACH, "deprel", (0,), "det", anchor=1))
    assert moved.text == file.text.replace("det\tbasic\t1-3", "det\tbasic\t1-2")


def test_a_chain_gives_spans_and_links_that_can_only_be_relabelled():
    header = "#T_CH=my.Chain|referenceRelation|referenceType"
    file = opened(tsv(header, "a ana->1-1 nam[1]", "b ana->1-1 nam[1]", "c *->1-2 pro[1]"))
    assert file.labels("Chain") == [("a b", "nam"), ("c", "pro")]
    assert file.relabel("referenceRelation", "c", "coref").text.count("coref->1-1") == 2
    with pytest.raises(Refused, match="only be relabelled"):
        file.remove("Chain", "c")


def test_a_span_that_fills_a_slot_is_not_removed():
    header = "#T_SP=my.Arg|\n#T_SP=my.Frame|ROLE_my.Frame:args_my.Link|my.Arg|value"
    file = opened(tsv(header, "a _ agent 1-2 Go", "b * _ _ _"))
    assert (file.labels("Frame"), file.labels("Arg")) == ([("a", "Go")], [("b", "unlabelled")])
    with pytest.raises(Refused, match="fills a slot"):
        file.remove("Arg", "b")


def test_a_relation_to_nowhere_is_a_problem():
    file = opened(tsv("#T_SP=my.S|value\n#T_RL=my.R|value|BT_my.S", "a X r 1-2", "b _ _ _"))
    assert file.problems == ["A relation refers to a span that does not exist."]


def test_a_row_of_the_wrong_width_is_refused():
    text = tsv("#T_SP=my.S|value", "a X", "b")
    assert refusal(text) == "corpus:7: 3 columns here, but the header makes 4."


def test_a_stack_past_the_limit_is_refused():
    assert "stacked in one cell" in refusal(tsv("#T_SP=my.S|value", "a " + "|".join("X" * 300)))


def cells(file):
    """The rows as `tsv` takes them."""
    return [" ".join(line.split()[2:]) for line in file.text.split("\n") if line[:1].isdigit()]


@pytest.mark.parametrize("layer", ["entity", "status"])
def test_a_resized_span_takes_along_its_features_its_id_and_its_relations(layer):
    file = sample("webanno/harbour.tsv")
    resized = file.resize(layer, "Port Ellen Ferry", "the Port")
    assert cells(resized)[3:7] == [
        "the DT ORG[2] new[2] runs 1-1[1_2]",
        "Port NNP ORG[2]|LOC[3] new[2]|*[3] _ _",
        "Ellen NNP LOC[3] *[3] _ _",
        "Ferry NN _ _ _ _",
    ]
    assert resized.resize(layer, "the Port", "Port Ellen Ferry").found == file.found


def test_relations_follow_the_first_word_of_their_head():
    file = sample("webanno/harbour.tsv").resize("entity", "Zoë Marsh", "Marsh")
    assert "\truns\t1-2[1_2]\t" in file.text and "\tsame\\_as\t1-2[1_0]\t" in file.text


def test_spans_get_ids_when_a_resize_makes_them_long_or_stacked():
    header = "#T_SP=my.S|value\n#T_RL=my.R|value|BT_my.S"
    file = opened(tsv(header, "a X r 1-2", "b Y _ _"))
    assert cells(file.resize("S", "b", "a b")) == ["a X[1]|Y[2] r 1-1[2_1]", "b Y[2] _ _"]
    swapped = file.apply(0, file.resizing("S", "a", "b"), file.resizing("S", "b", "a"))
    assert cells(swapped) == ["a Y _ _", "b X r 1-1"]


def test_the_features_of_one_span_are_not_resized_apart():
    file = sample("webanno/harbour.tsv")
    one, same = (file.resizing(layer, "Zoë Marsh", "Marsh") for layer in ("entity", "status"))
    assert file.apply(0, one, same).text == file.apply(0, one).text
    with pytest.raises(Refused, match="different words"):
        file.apply(0, one, file.resizing("status", "Zoë Marsh", "runs"))
    with pytest.raises(Refused, match="resized and removed"):
        file.apply(0, same, file.find("entity", "Zoë Marsh").edit(Operation.REMOVE))
    with pytest.raises(Refused, match="Only a span"):
        file.resize("pos", "runs", "runs the")


def test_a_resized_link_keeps_its_place_in_its_chain():
    header = "#T_CH=my.Chain|referenceRelation|referenceType"
    file = opened(tsv(header, "a _ _", "b ana->1-1 nam[1]", "c *->1-2 pro[1]"))
    assert cells(file.resize("Chain", "c", "b c")) == [
        "a _ _",
        "b ana->1-1|*->1-2 nam[1]|pro[1]",
        "c *->1-2 pro[1]",
    ]


def test_a_span_that_fills_a_slot_for_any_type_is_not_removed_and_the_slot_follows_it():
    file = case("webanno-anyslot.tsv")
    with pytest.raises(Refused, match="fills a slot"):
        file.remove("NamedEntity", "Ann")
    moved = file.resize("NamedEntity", "Ann", "left")
    assert cells(moved) == ["Ann _ _ _ _", "left PER[1] go agent 1-2[1]"]


FRAMES = "#T_SP=my.Arg|value\n#T_SP=my.Frame|value|ROLE_my.Frame:args_my.Link|my.Arg"


def test_a_resized_span_takes_its_own_slots_along():
    file = opened(tsv(FRAMES, "a _ Go who;to 1-3;1-3", "b _ Be _ *", "c X _ _ _"))
    assert cells(file.resize("Frame", "a", "a b")) == [
        "a _ Go[1] who;to[1] 1-3;1-3",
        "b _ Be[2]|Go[1] _[2]|who;to[1] *|1-3;1-3",
        "c X _ _ _",
    ]


def test_a_slot_names_the_id_that_its_target_gets():
    file = opened(tsv(FRAMES, "a _ Go who 1-3", "b _ _ _ _", "c X _ _ _"))
    assert cells(file.add("Arg", "c", "Y"))[0] == "a _ Go who 1-3[1]"
    assert cells(file.resize("Arg", "c", "b c"))[0] == "a _ Go who 1-2[1]"


def test_a_new_id_is_not_that_of_a_span_with_only_slots():
    header = "#T_SP=my.Arg|value\n#T_SP=my.Frame|ROLE_my.Frame:args_my.Link|my.Arg"
    file = opened(tsv(header, "a _ who[1] 1-2", "b X who[1] 1-2"))
    assert cells(file.resize("Arg", "b", "a b")) == ["a X[2] who[1] 1-1[2]", "b X[2] who[1] 1-1[2]"]


def test_a_relation_between_spans_of_any_type_follows_them():
    header = "#T_SP=my.A|value\n#T_SP=my.B|value\n#T_RL=my.R|value|BT_uima.tcas.Annotation"
    file = opened(tsv(header, "a X[1] _ _ _", "b _ Y[2] r 1-1[1_2]"))
    assert (file.labels("R"), file.problems) == ([("b", "r")], [])
    assert cells(file.remove("A", "a")) == ["a _ _ _ _", "b _ Y[2] _ _"]

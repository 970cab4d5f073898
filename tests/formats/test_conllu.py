import random

import conllu
import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from tests.formats.edited_files import opened, refusal, sample


def tree(*edges):
    rows = (f"{n}\tw{n}\t_\tX\t_\t_\t{h}\t{label}\t_\t_\n" for n, (h, label) in enumerate(edges, 1))
    return opened("".join(rows))


def column(file, number):
    return [line.split("\t")[number - 1] for line in file.text.split("\n") if line[:1].isdigit()]


def cell(file, word, number):
    return column(file, number)[column(file, 2).index(word)]


@pytest.fixture(scope="module")
def harbour():
    return sample("conllu/harbour.conllu")


def test_ranges_and_empty_nodes_are_not_words(harbour):
    assert harbour.sentences == ["Zoë did n't sail to Port Ellen .", "Gulls wait and crabs too"]
    assert harbour.reading.sentences.rows() == [("h1", True), ("h2", False)]
    assert not harbour.problems


@pytest.mark.parametrize(
    ("word", "label", "deps"),
    [
        ("Zoë", "obj", "4:obj"),
        ("Port", "nmod", "4:nmod:to"),
        ("Port", "obj", "4:obj"),
        ("crabs", "appos", "2:appos|5.1:nsubj"),
        ("too", "advmod", "5.1:advmod"),
    ],
)
def test_deps_follows_a_relabelled_dependency(harbour, word, label, deps):
    assert cell(harbour.relabel("deprel", word, label), word, 9) == deps


def test_the_root_can_be_moved_in_one_step():
    edits = (
        Edit(Operation.REATTACH, "deprel", (0,), "root", None),
        Edit(Operation.REATTACH, "deprel", (1,), "obj", 0),
    )
    moved = tree((2, "nsubj"), (0, "root")).apply(0, *edits)
    assert moved.text == tree((0, "root"), (1, "obj")).text


@pytest.mark.parametrize(
    ("edges", "problem"),
    [
        ([(0, "root"), (3, "a"), (4, "a"), (2, "a"), (4, "a")], "cycle"),
        ([(0, "root"), (0, "root")], "more than one root"),
        ([(0, "root"), (9, "a")], "not a word of its sentence"),
        ([(0, "root"), (1, "root")], "labelled root, but has a head"),
    ],
)
def test_a_broken_tree_is_read_with_one_problem(edges, problem):
    (cause,) = tree(*edges).problems
    assert problem in cause


def test_an_older_treebank_may_hang_any_words_on_0():
    assert not tree((0, "Pred"), (0, "AuxK")).problems


def test_deps_can_be_edited_as_a_whole(harbour):
    assert cell(harbour.relabel("deps", "too", "4:dep|2:advmod"), "too", 9) == "2:advmod|4:dep"
    with pytest.raises(Refused, match="no edge"):
        harbour.relabel("deps", "too", "12:dep")


def test_features_stay_sorted(harbour):
    assert cell(harbour.add("Number", "did", "Sing"), "did", 6) == "Mood=Ind|Number=Sing|Tense=Past"
    assert cell(harbour.relabel("feats", "to", "B=1|A=2"), "to", 6) == "A=2|B=1"
    assert cell(harbour.remove("Number", "Zoë"), "Zoë", 6) == "_"


def test_spans_in_misc_leave_the_other_keys_alone(harbour):
    assert cell(harbour.remove("NE", "Port Ellen"), "Ellen", 10) == "SpaceAfter=No"
    assert cell(harbour.add("NE", "Gulls", "ORG"), "Gulls", 10) == "Gloss=Möwen|NE=U-ORG"


def test_the_conllu_library_sees_the_intended_labels_after_random_edits(harbour):
    def seen(file):
        words = [w for s in conllu.parse(file.text) for w in s if isinstance(w["id"], int)]
        return [{**word, **(word["feats"] or {}), "feats": None, "deps": None} for word in words]

    file, intended, chance = harbour, seen(harbour), random.Random(0)
    for _ in range(40):
        layer = chance.choice(["upos", "xpos", "lemma", "deprel", "Tense"])
        label = chance.choice(["obj", "dep"] if layer == "deprel" else ["X", "SYM"])
        token = chance.randrange(len(intended))
        block, _, place, _ = harbour.tokens[token]
        file = file.apply(block, Edit(Operation.RELABEL, layer, (place,), label))
        intended[token][layer] = label
        assert seen(file) == intended


def test_a_line_that_is_no_word_is_refused():
    assert "corpus:2: This line does not begin" in refusal(
        tree((0, "root"), (1, "a"), (1, "a")).text.replace("2\t", "two\t", 1)
    )


def test_words_that_look_like_headings_do_not_make_a_spreadsheet():
    assert opened("1\twords\tword\tX\tPOS\t_\t0\troot\t_\t_\n").file.format == "conllu"


def test_overlapping_expressions_are_renumbered():
    file = sample("conllu/overlaps.cupt")
    assert [words for words, _ in file.labels("mwe")] == ["took walk", "took bath", "set off"]
    assert column(file.remove("mwe", "took walk"), 11)[:6] == ["*", "1:LVC.full", *"***1"]
    added = file.add("mwe", "Zoë took", "VID")
    assert column(added, 11)[:6] == ["1:VID", "1;2:LVC.full;3:LVC.full", *"*2*3"]


def roles(file):
    return [(one.words, one.anchor, one.label) for one in file.found if one.layer == "role"]


def test_roles_in_columns_belong_to_their_predicates():
    file = sample("conllu/propositions.conllu")
    expected = [("Zoë", 1, "ARG0"), ("Zoë", 3, "ARG0"), ("mend", 1, "ARG1"), ("nets", 3, "ARG1")]
    assert (roles(file), file.problems) == (expected, [])
    assert cell(file.add("role", "to", "ARG2", anchor="hopes"), "to", 12) == "ARG2"
    with pytest.raises(Refused, match="needs a predicate"):
        file.add("role", "to", "ARG2", anchor="nets")


def test_roles_in_deps_leave_the_other_edges_alone():
    file = sample("conllu/edges.conllu")
    assert cell(file.remove("role", "Zoë"), "Zoë", 9) == "4:PBArg_0|4:nsubj"
    added = file.add("role", "verkkoja", "PBArg_1", anchor="korjaa")
    assert cell(added, "verkkoja", 9) == "2:PBArg_1|4:PBArg_1"


@pytest.mark.parametrize(
    "row",
    [
        "{n} {w} {w} X X _ {h} {d} {p} {s} {a}",
        "{n} {w} {w} {w} X X _ _ {h} {h} {d} {d} {p} {s} {a}",
    ],
)
def test_older_layouts_of_roles_are_read(row):
    text = row.format(n=1, w="Ana", h=2, d="nsubj", p="_", s="_", a="A0") + "\n"
    text += row.format(n=2, w="rows", h=0, d="root", p="Y", s="row.01", a="_") + "\n"
    assert roles(opened(text.replace(" ", "\t"))) == [("Ana", 1, "A0")]


def test_a_declared_column_of_numbered_spans_is_a_span_layer():
    text = "# global.columns = ID FORM MY:CLASS\n1\tPort\t1:LOC\n2\tEllen\t1\n3\tnow\t*\n"
    assert opened(text).labels("MY:CLASS") == [("Port Ellen", "LOC")]

import pytest

from adjudica.corpus.errors import Refused
from adjudica.detection.counting import Counting
from adjudica.detection.ngrams.contexts import WIDEST_CONTEXT
from tests.detection.made_up import (
    CONSTITUENT,
    DEPREL,
    corpus,
    listed,
    rank,
    suspects,
    tagged,
    trees,
)

PARTICLE = "to/TO ward/VB off/RP a/DT hostile/JJ bid/NN"
PREPOSITION = PARTICLE.replace("RP", "IN")


def variation(tables, layer="pos", **options):
    return listed(rank(tables, layer, "variation", **options))


def test_a_long_ngram_is_listed_once_and_before_a_short_one():
    tables = tagged("a/DT light/JJ meal/NN", "a/DT light/NN meal/NN", PARTICLE, PREPOSITION)
    assert variation(tables) == [
        ("to ward [off] a hostile bid", {"IN": 1, "RP": 1}),
        ("a [light] meal", {"JJ": 1, "NN": 1}),
    ]


def test_a_nucleus_at_the_fringe_is_listed_only_on_request():
    tables = tagged("took/VBD off/RP today/NN", "took/VBD off/IN")
    assert variation(tables) == []
    assert variation(tables, fringe="yes") == [("took [off]", {"IN": 1, "RP": 1})]


def test_one_slip_in_boilerplate_of_many_lengths_is_one_type():
    words = [f"w{number}/X" for number in range(15)]
    lines = [" ".join(words[:end]) for end in range(3, 16)] * 3
    ranking = variation(tagged(*lines, lines[-1].replace("w1/X", "w1/Y")))
    assert [counts for _, counts in ranking] == [{"X": 3, "Y": 1}]


def test_context_is_followed_only_so_far():
    line = " ".join(f"w{number}/X" for number in range(200))
    ranking = rank(tagged(line, line.replace("w99/X", "w99/Y")), "pos", "variation")
    assert ranking.types["score"].to_list() == [2 * WIDEST_CONTEXT]


def test_a_string_that_is_no_constituent_elsewhere_is_nil_there():
    tables = trees("(PP until/IN (NP next/JJ week/NN) ./.)", "(PP until/IN next/JJ week/NN ./.)")
    assert variation(tables, "constituent") == [("until [next week] .", {"NIL": 1, "NP": 1})]


def test_a_unary_chain_is_one_label():
    tables = trees("(S we/PRP (S (VP go/VB)) ./.)", "(S we/PRP (VP go/VB) ./.)")
    assert variation(tables, "constituent") == [("we [go] .", {"S/VP": 1, "VP": 1})]


def test_a_discontinuous_constituent_is_compared_across_gaps_of_different_widths():
    sentences = ["er ruft die alte Frau an .", "er ruft die sehr alte Frau an ."]
    nodes = [(1, "VP", [1, 5], 0), (8, "AP", [8, 13], 0)]
    tables = corpus([line.split() for line in sentences], {CONSTITUENT: nodes})
    assert variation(tables, "constituent") == [("er [ruft] die … frau [an] .", {"AP": 1, "VP": 1})]


def test_a_nil_dependency_is_shown_by_the_dependency_that_its_word_has_instead():
    low = "I/P/nsubj/2 saw/V/root/0 men/N/obj/2 there/A/advmod/3 ./X/punct/2"
    ranking = rank(tagged(low, low.replace("advmod/3", "obl/2")), "deprel", "variation")
    members = ranking.members.filter(type="i saw [men there] .")
    assert members.select("token", "anchor", "label", "compared").rows() == [
        (3, 2, "advmod", "advmod →"),
        (8, 6, "obl", "NIL"),
    ]


def test_pos_context_finds_what_word_context_misses():
    tables = tagged("a/DT light/JJ meal/NN", "the/DT light/NN snack/NN")
    assert variation(tables) == []
    assert variation(tables, context="pos") == [("DT [light] NN", {"JJ": 1, "NN": 1})]


def test_pos_nuclei_compare_constituents_of_different_words():
    tables = trees("(S by/IN (NP next/JJ week/NN) ./.)", "(S by/IN (PP last/JJ year/NN) ./.)")
    assert variation(tables, "constituent", nucleus="pos") == [("by [JJ NN] .", {"NP": 1, "PP": 1})]


def test_words_of_one_ambiguity_class_are_one_nucleus():
    tables = tagged("to/TO run/VB it/PRP", "to/TO walk/NN it/PRP", "run/NN walk/VB")
    assert variation(tables, nucleus="ambiguity-class") == [("to [NN|VB] it", {"NN": 1, "VB": 1})]


def test_a_role_can_be_compared_by_the_context_of_its_argument_alone():
    lines = "we/X gave/X it/X to/X him/X today/X", "they/X gave/X money/X to/X him/X today/X"
    tables = tagged(*lines, role=[(4, "ARG2", 1, 0), (10, "ARG1", 7, 0)])
    assert variation(tables, "role") == []
    assert variation(tables, "role", around="argument") == [
        ("gave → to [him] today", {"ARG1 →": 1, "ARG2 →": 1})
    ]


def test_an_argument_is_not_compared_with_itself():
    line = "so/X it/X now/X is/X and/X is/X"
    tables = tagged(line, role=[(1, "ARG1", 3, 0), (1, "ARG2", 5, 0)])
    assert variation(tables, "role", around="argument") == []


def test_files_out_of_scope_give_no_nils():
    tables = trees("(S a/X (NP b/X) c/X)", "(S a/X b/X c/X)")
    assert rank(tables, "constituent", "variation", Counting(files=("0",))).types.is_empty()


def test_the_outvoted_occurrence_is_the_suspect():
    tables = tagged(PARTICLE, PREPOSITION, PARTICLE)
    assert suspects(tables, "pos", "variation") == [("off", "IN", "RP")]


@pytest.mark.parametrize("options", [{"nucleus": "pos"}, {"around": "argument"}])
def test_an_option_for_another_kind_of_layer_is_refused(options):
    with pytest.raises(Refused, match="not for layer 'pos'"):
        variation(tagged(PARTICLE), **options)


def test_two_pairs_that_share_a_word_do_not_share_context_with_each_other():
    words = "i have often have been following links all day"
    heads = [(1, "conj", 7, 0), (3, "aux", 5, 0), (5, "conj", 1, 0)]
    assert variation(corpus([words.split()], {DEPREL: heads}), "deprel", fringe="yes") == []


def test_a_list_is_not_compared_with_itself_one_item_further_on():
    heads = [(4, "parataxis", 1, 0), (7, "parataxis", 1, 0), (10, "parataxis", 1, 0)]
    tables = corpus([["(", "see", ")"] * 4], {DEPREL: heads})
    assert variation(tables, "deprel", fringe="yes") == []

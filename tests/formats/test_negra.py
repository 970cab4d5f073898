import pytest

from tests.formats.edited_files import opened, refusal, sample


def export(*lines):
    return "#BOS 1\n" + "".join(line.replace(" ", "\t") + "\n" for line in lines) + "#EOS 1\n"


def test_a_constituent_may_have_a_gap():
    file = sample("negra/hafen.export")
    assert file.find("constituent", "Darüber gelacht").places == (0, 4)
    assert ("hat", "haben") in file.labels("lemma")


def test_version_3_has_no_lemmas_and_may_be_aligned_with_spaces():
    assert sample("negra/spaced.export").counts() == {"pos": 3, "constituent": 2}


def test_a_word_may_be_a_hash_or_hold_a_space():
    text = export("# XY -- -- 0") + "#BOS 2\nNew York\t\tNE\t--\t--\t0\n#EOS 2\n"
    assert opened(text).words == ["#", "New York"]


def test_a_new_constituent_takes_the_next_number_and_may_have_a_gap():
    file = opened(export("a A -- X 500", "b B -- Y 500", "c C -- Z 500", "#500 S -- -- 0"))
    assert file.add("constituent", "a _ c", "VP").text == export(
        "a A -- X 501", "b B -- Y 500", "c C -- Z 501", "#500 S -- -- 0", "#501 VP -- -- 500"
    )


def test_secondary_edges_go_with_the_constituent_that_they_lead_to():
    file = sample("negra/hafen.export").remove("constituent", "Darüber gelacht")
    assert "#500\t--\tNP\t--\tSB\t502\t%% shared\n#502" in file.text
    assert "gelacht\tlachen\tVVPP\t--\tHD\t502\n" in file.text


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["a A -- -- 507"], "does not exist"),
        (["a A -- -- 500", "#500 S -- -- 501", "#501 S -- -- 500"], "inside itself"),
        (["a A -- -- 0", "#500 S -- -- 0"], "no words"),
    ],
)
def test_a_broken_graph_is_read_and_listed_as_a_problem(lines, cause):
    file = opened(export(*lines))
    assert file.words == ["a"]
    assert cause in file.problems[0]


def test_a_short_line_and_a_missing_end_are_refused():
    assert refusal(export("a A -- -- 0", "b B")).startswith("corpus:3: This line does not have")
    assert refusal("#BOS 1\na\tA\t--\t--\t0\n").startswith("corpus:1: The sentence that starts")


def test_a_tree_past_the_limit_of_nesting_is_refused():
    chain = [f"#{number} S -- -- {number + 1}" for number in range(500, 2500)]
    assert "nested more than" in refusal(export("a A -- -- 500", *chain, "#2500 S -- -- 0"))


def test_a_resize_changes_only_the_parents_of_the_words_that_come_and_go():
    file = sample("negra/hafen.export")
    resized = file.resize("constituent", "Darüber gelacht", "hat _ _ gelacht")
    assert resized.text == file.text.replace("MO\t501", "MO\t502", 1).replace("HD\t502", "HD\t501")

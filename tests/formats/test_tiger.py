import pytest

from adjudica.corpus.errors import Refused
from tests.formats.edited_files import opened, refusal, sample

SENTENCE = '<s id="1"><graph><terminals><t id="a" word="%s" pos="X"/></terminals></graph></s>'


def test_the_head_comments_and_the_virtual_root_are_no_annotation():
    file = sample("tiger/hafen.xml")
    assert file.sentences == ['Darüber hat die Fähre gelacht "', "Die Fähre", "Ahoi"]
    assert [label for _, label in file.labels("constituent")] == ["S", "VP", "NP", "PP"]


def test_a_label_is_escaped_for_the_quotes_that_the_file_has():
    file = sample("tiger/hafen.xml").relabel("pos", "Die", "<'&\">")
    assert "pos='&lt;&apos;&amp;\"&gt;'/>" in file.text
    assert ("Die", "<'&\">") in file.labels("pos")


def test_a_new_node_is_laid_out_like_its_neighbours_and_its_children_keep_their_functions():
    file = sample("tiger/hafen.xml").add("constituent", "hat die Fähre", "X")
    assert (
        """
            <nt id="s1_503" cat="X">
              <edge label="HD" idref="s1_2" />
              <edge label="SB" idref="s1_500" />
            </nt>
            <nt id="s1_502" cat="S">
              <edge label="OC" idref="s1_501" />
              <edge label="--" idref="s1_503"/>
            </nt>
"""
        in file.text
    )


def test_the_root_of_the_graph_follows_an_edit():
    file = sample("tiger/hafen.xml").add("constituent", "Ahoi", "S")
    assert '<graph root="s3_500">' in file.text
    assert '<graph root="s3_1">' in file.remove("constituent", "Ahoi").text
    with pytest.raises(Refused, match="root of its graph"):
        file.remove("constituent", "Die Fähre")


def test_secondary_edges_go_with_the_node_that_they_lead_to():
    assert "s1_501" not in sample("tiger/hafen.xml").remove("constituent", "Darüber gelacht").text


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE corpus [<!ENTITY e "ha">]>',
        '<!DOCTYPE corpus [<!ENTITY e SYSTEM "secret.txt">]>',
        '<!DOCTYPE corpus SYSTEM "corpus.dtd">',
    ],
)
def test_entities_are_never_expanded_or_fetched(doctype):
    assert "entity" in refusal(f"{doctype}\n<corpus>{SENTENCE % '&e;'}</corpus>")


def test_xml_that_is_broken_or_too_deep_is_refused_with_its_line():
    start = f"<corpus>{SENTENCE % 'a'}\n"
    assert refusal(start + "<s></corpus>").startswith("corpus:2: This is not well-formed XML")
    assert refusal(start + "<a>" * 300).startswith("corpus:2: This is nested more than 200")


def test_an_edge_to_nowhere_is_a_problem():
    text = sample("tiger/hafen.xml").text.replace('idref="s1_3"', 'idref="s9"')
    assert opened(text).problems == ["An edge leads to a node that does not exist."]


def test_a_resize_moves_edges_with_their_functions_and_keeps_ids_and_secondary_edges():
    file = sample("tiger/hafen.xml")
    resized = file.resize("constituent", "Darüber gelacht", "Darüber hat _ _ gelacht")
    edge, last = (f'              <edge label="HD" idref="s1_{word}" />\n' for word in (2, 5))
    assert resized.text == file.text.replace(edge, "").replace(last, edge + last)
    assert (
        resized.resize("constituent", "Darüber hat gelacht", "Darüber _ _ _ gelacht").text
        == file.text
    )


def test_a_word_with_a_function_does_not_leave_the_graph():
    with pytest.raises(Refused, match="outside the graph"):
        sample("tiger/hafen.xml").resize("constituent", "Die Fähre", "Die")

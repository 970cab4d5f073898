"""Giving an MWE or a supersense other words, in the three formats that spell them."""

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from tests.formats.edited_files import sample

LEXICAL = ["conllulex/harbour.conllulex", "conllu/streusle.conllu"]
TAGS = "tags/streusle.tags"


def resizing(file, layer, old, new, label=None):
    one = file.find(layer, old)
    return Edit(
        Operation.RESIZE, layer, one.places, label or one.label, new_places=file.locate(new)[1]
    )


def resized(file, layer, old, new, label=None):
    file = file.apply(file.find(layer, old).block, resizing(file, layer, old, new, label))
    assert not file.problems
    return file


@pytest.mark.parametrize("layer", ["mwe", "supersense"])
@pytest.mark.parametrize("name", LEXICAL)
def test_an_mwe_and_its_supersense_are_resized_together(name, layer):
    file = resized(sample(name), layer, "fish market", "the fish market")
    assert file.find("mwe", "the fish market").label == "strong"
    assert file.find("supersense", "the fish market").label == "n.LOCATION"
    assert "at the_fish_market\n" in file.text
    assert resized(file, layer, "the fish market", "fish market").text == sample(name).text


@pytest.mark.parametrize("layer", ["mwe", "supersense"])
@pytest.mark.parametrize("name", LEXICAL)
def test_an_mwe_shrunk_to_one_word_leaves_it_the_supersense(name, layer):
    file = resized(sample(name), layer, "fish market", "market")
    assert "fish market" not in dict(file.labels("mwe"))
    assert file.find("supersense", "market").label == "n.LOCATION"


@pytest.mark.parametrize("layer", ["supersense", "function"])
@pytest.mark.parametrize("name", LEXICAL)
def test_a_word_grows_into_an_mwe_with_its_scene_role_and_function(name, layer):
    file = resized(sample(name).relabel("function", "at", "p.Goal"), layer, "at", "at the")
    labels = [file.find(own, "at the").label for own in ("mwe", "supersense", "function")]
    assert labels == ["strong", "p.Locus", "p.Goal"]


@pytest.mark.parametrize("name", LEXICAL)
def test_a_resize_comes_with_a_relabel_of_the_old_words(name):
    file = sample(name)
    relabel = file.find("supersense", "fish market").edit(Operation.RELABEL, "n.GROUP")
    together = file.apply(0, resizing(file, "mwe", "fish market", "the fish market"), relabel)
    assert together.find("supersense", "the fish market").label == "n.GROUP"
    alone = resized(file, "supersense", "fish market", "the fish market", "n.GROUP")
    assert alone.text == together.text


def test_an_mwe_and_its_supersense_may_both_be_named_but_must_agree():
    file = sample(TAGS)
    mwe = resizing(file, "mwe", "rowing boat", "her rowing boat")
    same = resizing(file, "supersense", "rowing boat", "her rowing boat")
    assert file.apply(0, mwe, same).text == file.apply(0, mwe).text
    with pytest.raises(Refused, match="different words"):
        file.apply(0, mwe, resizing(file, "supersense", "rowing boat", "boat"))


def test_a_supersense_moves_to_a_word_that_has_none():
    file = resized(sample(TAGS), "supersense", "Zoë", "her")
    assert file.labels("supersense")[:2] == [("tied up", "contact"), ("her", "PERSON")]
    with pytest.raises(Refused, match="of its own"):
        resized(file, "supersense", "today", "have")
    with pytest.raises(Refused, match="overlap"):
        resized(file, "supersense", "today", "bass")


def test_two_units_trade_a_word():
    file = sample(TAGS)
    file = file.apply(
        1,
        resizing(file, "supersense", "today", "bass today"),
        resizing(file, "mwe", "sea bass", "fresh sea"),
        file.find("mwe", "fresh sea bass").edit(Operation.REMOVE),
    )
    assert file.labels("supersense")[-2:] == [("fresh sea", "FOOD"), ("bass today", "TIME")]


@pytest.mark.parametrize(
    ("old", "new", "expressions"),
    [
        (
            "sea bass",
            "sea bass today",
            {"fresh sea bass today": "weak", "sea bass today": "strong"},
        ),
        ("sea bass", "fresh sea", {"fresh sea bass": "weak", "fresh sea": "strong"}),
        ("sea bass", "bass", {"fresh sea bass": "weak"}),
        ("sea bass", "fresh sea bass", {"fresh sea bass": "strong"}),
        ("fresh sea bass", "sea bass today", {"sea bass today": "weak", "sea bass": "strong"}),
        ("fresh sea bass", "sea bass", {"sea bass": "strong"}),
    ],
)
def test_a_weak_expression_stays_around_its_strong_part(old, new, expressions):
    assert dict(resized(sample(TAGS), "mwe", old, new).labels("mwe")[2:]) == expressions


def test_a_weak_expression_cannot_cut_a_strong_one():
    with pytest.raises(Refused, match="overlap"):
        resized(sample(TAGS), "mwe", "fresh sea bass", "fresh sea")


def test_a_resize_may_change_the_strength():
    file = resized(sample(TAGS), "mwe", "rowing boat", "her rowing boat", "weak")
    assert file.find("mwe", "her rowing boat").label == "weak"


@pytest.mark.parametrize(
    ("layer", "old", "new", "cause"),
    [
        ("mwe", (3, 4), (4, 9), "not in this sentence"),
        ("mwe", (0,), (0, 2), "no expression"),
        ("supersense", (2,), (0,), "no supersense"),
    ],
)
def test_a_resize_of_nothing_or_to_nowhere_is_refused(layer, old, new, cause):
    with pytest.raises(Refused, match=cause):
        sample(TAGS).apply(0, Edit(Operation.RESIZE, layer, old, "strong", new_places=new))

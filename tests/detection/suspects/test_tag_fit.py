from polars.testing import assert_frame_equal

from adjudica.detection.suspects.model import find_suspects
from adjudica.detection.suspects.tags import fit
from tests.detection.made_up import tagged

NOUNS = ["dog", "cat", "bird", "horse", "goat", "lamb"]
VERBS = ["walk", "jump", "bark", "look", "wait"]


def clauses(first_word):
    return [
        f"{first_word}/det/2 {noun}/NOUN/nsubj/3 {verb}ed/VERB/root/0"
        for noun in NOUNS
        for verb in VERBS
    ]


def with_a_habit():
    """*my* is always a pronoun, but stands only where other words are determiners."""
    determiners = (clauses(f"{word}/DET") for word in ("the", "a", "this", "each"))
    pronouns = [
        f"{word}/PRON/nsubj/2 {verb}ed/VERB/root/0"
        for word in ("she", "he", "we", "they", "you")
        for verb in VERBS * 3
    ]
    return tagged(*clauses("my/PRON"), *(one for own in determiners for one in own), *pronouns)


def test_a_mistake_that_a_word_always_makes_comes_first():
    tables = with_a_habit()
    first = find_suspects(tables, "pos").head(30)
    assert set(tables.tokens["word"].gather(first["token"])) == {"my"}
    assert set(first["suggestion"]) == {"DET"}


def test_a_mistyped_tag_is_not_suggested_for_its_rarity():
    tables = tagged(*clauses("the/DET") * 5, "ouch/NUON/root/0", clauses("the/VERB")[0])
    assert "NUON" not in find_suspects(tables, "pos").head(20)["suggestion"]


def test_the_result_does_not_depend_on_how_many_rows_are_weighed_at_once(monkeypatch):
    tables = with_a_habit()
    whole = find_suspects(tables, "pos").sort("token").select("options", "score")
    monkeypatch.setattr(fit, "ROWS_AT_ONCE", 50)
    in_parts = find_suspects(tables, "pos").sort("token").select("options", "score")
    assert_frame_equal(whole, in_parts)

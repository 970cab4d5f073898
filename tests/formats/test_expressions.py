"""Strong and weak MWEs with supersenses, in the three formats that spell them."""

import random

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from tests.formats.edited_files import from_disk, sample
from tests.formats.streusle_checks import read_lex, read_misc, read_tags, rows

LEXICAL = ["conllulex/harbour.conllulex", "conllu/streusle.conllu"]


def cells(file, word, first, last):
    return next(row for row in rows(file.text) if row[1] == word)[first - 1 : last]


def tags(file, block=0):
    return " ".join(row[4] for row in rows(file.file.blocks[block]))


@pytest.fixture(scope="module")
def streusle():
    return sample("tags/streusle.tags")


def test_a_weak_expression_takes_in_its_strong_parts(streusle):
    assert streusle.labels("mwe") == [
        ("tied up", "strong"),
        ("rowing boat", "strong"),
        ("fresh sea bass", "weak"),
        ("sea bass", "strong"),
    ]
    assert ("sea bass", "FOOD") in streusle.labels("supersense")


def test_removing_an_expression_frees_the_words_in_its_gap(streusle):
    assert tags(streusle.remove("mwe", "tied up")) == "O-PERSON O-contact O B-ARTIFACT Ī O"


def test_a_change_of_strength_rewrites_tag_and_strength(streusle):
    assert cells(streusle.relabel("mwe", "tied up", "weak"), "up", 5, 8) == ["Ĩ", "2", "~", ""]
    assert (
        tags(streusle.relabel("mwe", "fresh sea bass", "strong"), 1) == "O O-`a B-FOOD Ī Ī O-TIME"
    )


@pytest.mark.parametrize("words", ["Zoë _ her", "Zoë tied", "her rowing"])
def test_expressions_that_cross_or_overlap_are_refused(streusle, words):
    with pytest.raises(Refused):
        streusle.add("mwe", words, "strong")


def test_dimsum_has_plain_tags_and_no_weak_expressions():
    file = sample("tags/dimsum.train")
    assert cells(file.add("mwe", "sea bass", "strong"), "bass", 5, 8) == ["I", "1", "", ""]
    with pytest.raises(Refused, match="strong expressions only"):
        file.add("mwe", "sea bass", "weak")


@pytest.mark.parametrize("name", LEXICAL)
def test_a_preposition_has_a_scene_and_a_function(name):
    file = sample(name).relabel("supersense", "at", "p.Goal")
    assert file.find("function", "at").label == "p.Goal"
    construed = file.relabel("function", "at", "p.Locus").relabel("supersense", "at", "p.Time")
    assert construed.find("function", "at").label == "p.Locus"
    assert file.relabel("supersense", "at", "p.Locus").text == sample(name).text
    assert "at" not in dict(file.remove("supersense", "at").labels("function"))


@pytest.mark.parametrize("name", LEXICAL)
def test_the_mwe_comment_follows_an_edit(name):
    file = sample(name).remove("mwe", "tied up").add("mwe", "at _ fish market", "weak")
    assert "# mwe = Zoë tied her boat up at~ the ~fish_market\n" in file.text


def test_misc_spells_a_gap_in_the_lemma_and_the_length():
    file = sample("conllu/streusle.conllu").remove("mwe", "tied up")
    assert cells(file, "tied", 10, 10) == ["Supersense=v.contact"]
    assert file.add("mwe", "tied _ _ up", "strong").text == sample("conllu/streusle.conllu").text


def test_a_freed_word_gets_the_corpus_s_commonest_category_and_supersense():
    file = sample("conllulex/harbour.conllulex").remove("mwe", "fish market")
    assert cells(file, "market", 11, 14) == ["_", "N", "market", "n.GROUP"]
    assert cells(file, "fish", 11, 14) == ["_", "N", "fish", "n.LOCATION"]


def test_a_new_lemma_reaches_the_lemma_of_its_expression():
    file = sample("conllulex/harbour.conllulex").relabel("lemma", "market", "mart")
    assert cells(file, "fish", 13, 13) == ["fish mart"]


def check_random_edits(file, read, rounds):
    chance, made = random.Random(0), 0
    for _ in range(rounds):
        block = chance.randrange(min(len(file.file.blocks), 40))
        sentence = rows(file.file.blocks[block])
        intended, label = read(sentence), chance.choice(["strong", "weak"])
        start = chance.randrange(len(sentence))
        places = tuple(
            range(start, len(sentence), chance.choice([1, 1, 2]))[: chance.randint(2, 3)]
        )
        operation = Operation.ADD
        if intended and chance.random() < 0.5:
            operation = chance.choice([Operation.RELABEL, Operation.REMOVE])
            places = chance.choice(sorted(intended))
        try:
            file = file.apply(block, Edit(operation, "mwe", places, label))
        except Refused:
            continue
        intended[places] = label
        if operation == Operation.REMOVE:
            del intended[places]
        elif label == "strong":
            intended = {w: s for w, s in intended.items() if not set(w) < set(places)}
        assert read(rows(file.file.blocks[block])) == intended
        made += 1
    assert made > rounds / 4
    assert not file.problems


@pytest.mark.parametrize(
    ("name", "read"),
    [("tags/streusle.tags", read_tags), (LEXICAL[0], read_lex), (LEXICAL[1], read_misc)],
)
def test_all_columns_agree_after_random_edits(name, read):
    check_random_edits(sample(name), read, 120)


def test_they_do_so_in_streusle_itself(shared):
    folder = shared / "corpora/conllulex/streusle-4.7.1"
    check_random_edits(from_disk(folder / "streusle.ud_dev.conllulex"), read_lex, 120)

"""No edit writes a sentence that STREUSLE's loader would reject."""

import json
import random
from dataclasses import replace

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from tests.formats.edited_files import File, from_disk, opened, sample
from tests.formats.streusle_checks import read_lex, read_misc, read_tags, rows

CASE = "../cases/streusle.conllulex"
LEXICAL = ["conllulex/harbour.conllulex", "conllu/streusle.conllu"]


def entry(file, word):
    """LEXCAT, SS and SS2, once the word's sentence has passed the checks."""
    sentence = rows(file.file.blocks[file.locate(word)[0]])
    read_lex(sentence)
    return next(" ".join((row[11], *row[13:15])) for row in sentence if row[1] == word)


def misc(file, word):
    return next(row[9] for row in rows(file.text) if row[1] == word)


def relabel(layer, place, label):
    return Edit(Operation.RELABEL, layer, (place,), label)


def changed(name, old, new):
    assert old in sample(name).text
    return opened(sample(name).text.replace(old, new))


def as_stored_by_the_first_release(file):
    fields = [
        {key: value for key, value in field.items() if key != "own_labels"}
        for field in file.file.dialect["fields"]
    ]
    return File(replace(file.file, dialect={**file.file.dialect, "fields": fields}))


def test_a_verbal_mwe_gets_the_corpus_s_commonest_subtype():
    assert entry(sample(CASE).add("mwe", "take care", "strong"), "take") == "V.VID v.social _"
    file = sample(LEXICAL[0]).remove("mwe", "warmly thank").add("mwe", "thank _ market", "strong")
    assert entry(file, "thank") == "V.VPC.full v.communication _"


@pytest.mark.parametrize(
    ("edits", "word", "expected"),
    [
        ([Edit(Operation.REMOVE, "supersense", (2,))], "care", "N ?? _"),
        ([Edit(Operation.REMOVE, "supersense", (1,))], "take", "V ?? _"),
        ([Edit(Operation.REMOVE, "supersense", (3,))], "of", "P ?? _"),
        ([Edit(Operation.REMOVE, "supersense", (4, 5))], "Acme", "N ?? _"),
        ([Edit(Operation.REMOVE, own, (3,)) for own in ("function", "supersense")], "of", "P ?? _"),
        ([relabel("supersense", 3, "p.Topic")], "of", "P p.Topic p.Topic"),
        ([relabel("supersense", 3, "p.Stimulus")], "of", "P p.Stimulus p.Theme"),
        ([relabel("upos", 2, "VERB")], "care", "V ?? _"),
        ([relabel("upos", 2, "PROPN")], "care", "N n.ACT _"),
        ([relabel("upos", 2, "ADJ")], "care", "ADJ _ _"),
        ([relabel("upos", 3, "SCONJ")], "of", "P p.Theme p.Theme"),
        ([relabel("upos", 0, "NOUN")], "We", "N ?? _"),
        ([relabel("upos", 4, "VERB")], "Acme", "N n.GROUP _"),
        ([relabel("upos", 2, "VERB"), relabel("supersense", 2, "v.body")], "care", "V v.body _"),
        ([relabel("upos", 1, "AUX")], "take", "AUX _ _"),
        ([relabel("upos", 1, "AUX"), relabel("lemma", 1, "be")], "take", "V v.social _"),
        ([relabel("xpos", 0, "PRP$")], "We", "PRON.POSS ?? _"),
        ([relabel("xpos", 3, "TO")], "of", "INF.P p.Theme p.Theme"),
        ([relabel("lexcat", 2, "DISC")], "care", "DISC _ _"),
        ([relabel("lexcat", 4, "V.IAV")], "Acme", "V.IAV ?? _"),
        ([Edit(Operation.RELABEL, "supersense", (4, 5), "p.Time")], "Acme", "PP p.Time p.Time"),
    ],
)
def test_category_and_supersenses_follow_an_edit(edits, word, expected):
    assert entry(sample(CASE).apply(0, *edits), word) == expected


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([relabel("supersense", 2, "v.social")], "'care': With UPOS NOUN.*Change the UPOS"),
        ([Edit(Operation.ADD, "supersense", (0,), "n.GROUP")], "'We': With UPOS PRON"),
        ([relabel("supersense", 2, "n.NOVELTY")], "no supersense n.NOVELTY"),
        ([relabel("supersense", 3, "`$")], "Only a possessive"),
        ([relabel("function", 3, "p.Recipient")], "not a function"),
        ([relabel("function", 3, "p.Topic")], "one is a kind of the other"),
        ([relabel("lexcat", 2, "V")], "V does not go with UPOS NOUN"),
        ([relabel("lexcat", 3, "PP")], "Only a strong MWE"),
        ([relabel("lexcat", 4, "V")], "A verbal MWE needs"),
        ([relabel("lexcat", 4, "PROPN")], "no category"),
        ([relabel("lexcat", 5, "N")], "The first word"),
        ([relabel("lexcat", 2, "PRON"), relabel("supersense", 2, "n.TIME")], "cannot have"),
        ([relabel("upos", 5, "_")], "UPOS"),
        ([relabel("lemma", 5, "_")], "goeswith"),
        ([relabel("lemma", 6, "_")], "must be in a strong MWE"),
    ],
)
def test_an_edit_with_no_valid_result_is_refused(edits, cause):
    with pytest.raises(Refused, match=cause):
        sample(CASE).apply(0, *edits)


def test_a_noun_cannot_lose_its_unknown_supersense():
    with pytest.raises(Refused, match="needs a supersense"):
        sample(CASE).remove("supersense", "care").remove("supersense", "care")


def test_a_copula_without_its_supersense_is_an_auxiliary():
    file = sample(CASE).apply(0, relabel("upos", 1, "AUX"), relabel("lemma", 1, "be"))
    assert entry(file.remove("supersense", "take"), "take") == "AUX _ _"


def test_a_word_that_a_resize_frees_gets_a_valid_entry():
    resize = Edit(Operation.RESIZE, "mwe", (4, 5, 6), "strong", new_places=(5, 6))
    file = sample("../cases/streusle-resize.conllulex").apply(0, resize)
    assert [entry(file, "Acme"), entry(file, "Tools")] == ["N ?? _", "N n.GROUP _"]


def test_a_function_that_the_new_scene_role_cannot_have_follows_it():
    file = sample(CASE).relabel("function", "of", "p.Gestalt")
    assert entry(file.relabel("supersense", "of", "p.Whole"), "of") == "P p.Whole p.Gestalt"
    file = file.relabel("supersense", "of", "p.Possessor")
    assert entry(file, "of") == "P p.Possessor p.Possessor"


def test_a_word_typed_with_a_space_stays_a_goeswith_in_its_mwe():
    edits = [relabel("lemma", 5, "_"), relabel("upos", 5, "X"), relabel("deprel", 5, "goeswith")]
    file = sample(CASE).apply(0, *edits).add("mwe", "of Acme Tools", "weak")
    assert [rows(file.text)[4][12], rows(file.text)[3][17]] == ["Acme", "of Acme _"]
    for edit in (relabel("deprel", 5, "flat"), Edit(Operation.REMOVE, "mwe", (4, 5))):
        with pytest.raises(Refused, match="without a lemma"):
            file.apply(0, edit)


def test_a_weak_expression_s_category_stays_in_its_lextag():
    file = changed(LEXICAL[0], "_\twarmly thank\tB-ADV", "V\twarmly thank\tB-ADV+V")
    file = file.apply(1, Edit(Operation.RESIZE, "mwe", (1, 2), "weak", new_places=(2, 4)))
    assert "\tV\tthank market\tB-V-v.communication+V\n" in file.text
    assert not file.problems


def test_old_faults_stay_and_do_not_block_an_edit():
    file = changed(CASE, "care\tNOUN", "care\tADJ")
    assert rows(file.relabel("lemma", "care", "cure").text)[2][11:14] == ["N", "cure", "n.ACT"]
    assert rows(file.relabel("supersense", "care", "n.TIME").text)[2][18] == "O-N-n.TIME"
    assert rows(file.add("mwe", "We take", "weak").text)[2] == rows(file.text)[2]
    assert entry(file.relabel("upos", "care", "NOUN"), "care") == "N n.ACT _"
    with pytest.raises(Refused):
        file.relabel("supersense", "care", "v.social")


@pytest.mark.parametrize("stored", [lambda file: file, as_stored_by_the_first_release])
def test_a_corpus_s_own_labels_are_allowed(stored):
    file = stored(changed(CASE, "p.Theme", "p.Co-Theme")).relabel("supersense", "of", "p.Topic")
    assert "\tO-P-p.Co-Theme\n" in file.relabel("supersense", "of", "p.Co-Theme").text


def test_misc_follows_the_same_rules():
    file = sample(LEXICAL[1])
    assert misc(file.remove("supersense", "boat"), "boat") == "Supersense=??"
    assert misc(file.relabel("upos", "boat", "VERB"), "boat") == "Supersense=??"
    assert misc(file.relabel("upos", "boat", "ADJ"), "boat") == "_"
    assert misc(file.relabel("upos", "you", "NOUN"), "you") == "Supersense=??"
    assert "MWECat=V.VPC.full|" in misc(file.relabel("supersense", "fish market", "v.body"), "fish")
    with pytest.raises(Refused, match="Change the UPOS"):
        file.relabel("supersense", "boat", "v.motion")
    with pytest.raises(Refused, match="can have a space"):
        file.relabel("lemma", "market", "market hall")


def test_in_misc_not_stays_an_adverb_even_if_tagged_as_a_possessive():
    file = changed(LEXICAL[1], "the\tthe\tDET\tDT", "not\tnot\tPART\tRB")
    assert misc(file.relabel("xpos", "not", "POS"), "not") == "_"


def test_in_misc_a_stand_in_gives_a_single_word_its_category():
    file = sample(LEXICAL[1]).relabel("supersense", "thank", "`j")
    assert misc(file, "thank") == "Supersense=`j"
    for words in ("boat", "tied up"):
        with pytest.raises(Refused):
            opened(file.text).relabel("supersense", words, "`j")


def test_a_treebank_s_sentences_without_streusle_s_annotation_are_left_alone():
    plain = "1\tFine\tfine\tADJ\tJJ\t_\t0\troot\t_\t_\n\n"
    file = opened(sample(LEXICAL[1]).text + plain)
    for upos in ("NOUN", "PART"):
        assert file.relabel("upos", "Fine", upos).file.blocks[2] == plain.replace("ADJ", upos)
    assert misc(file.add("supersense", "Fine", "adj.all"), "Fine") == "Supersense=adj.all"


LABELS = {
    "upos": ["NOUN", "PROPN", "VERB", "AUX", "ADP", "ADV", "ADJ", "SCONJ", "PART", "PRON", "_"],
    "xpos": ["TO", "POS", "PRP$", "NN"],
    "lemma": ["be", "boat", "_"],
    "lexcat": ["N", "V", "V.IAV", "P", "PP", "INF", "PRON", "PRON.POSS", "DISC", "ADJ", "NOUN"],
    "supersense": ["n.TIME", "v.body", "p.Goal", "p.Recipient", "??", "`$"],
    "function": ["p.Locus", "p.Recipient", "n.TIME"],
    "mwe": ["strong", "weak"],
}


def random_edit(file, chance):
    one = chance.choice([one for one in file.found if one.layer in LABELS])
    label = chance.choice(LABELS[one.layer])
    start = max(0, one.places[0] + chance.randint(-1, 1))
    places = tuple(range(start, start + chance.randint(1, 4), chance.choice([1, 1, 2])))
    edits = [one.edit(Operation.RELABEL, label), Edit(Operation.ADD, "mwe", places, "strong")]
    if one.layer in ("mwe", "supersense", "function"):
        edits += [
            one.edit(Operation.REMOVE),
            Edit(Operation.ADD, one.layer, places, label),
            Edit(Operation.RESIZE, one.layer, one.places, one.label, new_places=places),
        ]
    return chance.choice(edits)


def check_random_edits(file, read, rounds):
    """On one sentence at a time, with a dialect whose keys a database has put in another order."""
    chance, made = random.Random(0), 0
    reordered = json.loads(json.dumps(file.file.dialect, sort_keys=True))
    for number in range(rounds):
        if number % 8 == 0:
            sentence = File(replace(file.file, blocks=[chance.choice(file.file.blocks[:40])]))
        edits = [random_edit(sentence, chance) for _ in range(chance.choice([1, 1, 2]))]
        try:
            edited = sentence.apply(0, *edits)
        except Refused:
            continue
        seen = {one.places: one.label for one in edited.found if one.layer == "mwe"}
        assert read(rows(edited.text)) == seen, edits
        assert not edited.problems
        assert File(replace(sentence.file, dialect=reordered)).apply(0, *edits).text == edited.text
        sentence, made = edited, made + 1
    assert made > rounds / 4


@pytest.mark.parametrize(
    ("name", "read"),
    [(LEXICAL[0], read_lex), (LEXICAL[1], read_misc), ("tags/streusle.tags", read_tags)],
)
def test_random_edits_of_every_layer_leave_a_valid_sentence(name, read):
    check_random_edits(sample(name), read, 150)


def test_they_do_so_in_streusle_itself_as_the_first_release_stored_it(shared):
    file = from_disk(shared / "corpora/conllulex/streusle-4.7.1/streusle.ud_dev.conllulex")
    check_random_edits(as_stored_by_the_first_release(file), read_lex, 150)

"""No edit of a UD treebank adds an error at levels 1 and 2 of UD's validator."""

import random
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.formats.registry import format_named
from tests.formats.edited_files import File, from_disk, opened
from tests.formats.test_conllu import cell, column
from tests.formats.ud_validator import check_random_repairs, errors, reattachment

CASES = Path(__file__).parent / "cases"
MARKER = (CASES / "ud-marker.conllu").read_text(encoding="utf-8")
GAP = (CASES / "ud-root-gap.conllu").read_text(encoding="utf-8")
COLUMN_OF = {"lemma": 3, "upos": 4, "xpos": 5, "feats": 6, "Case": 6, "deprel": 8, "deps": 9}


def as_stored_by_0_1_0(file):
    dialect = {key: value for key, value in file.file.dialect.items() if key != "ud"}
    return File(replace(file.file, dialect=dialect))


@pytest.fixture(params=[lambda file: file, as_stored_by_0_1_0], ids=["new", "stored"])
def treebank(request):
    return lambda text: request.param(opened(text))


def rows(*lines):
    return "".join(f"{n} {line}\n".replace(" ", "\t") for n, line in enumerate(lines, 1)) + "\n"


def test_a_word_under_an_empty_node_becomes_the_root_in_deps_too(treebank):
    file = treebank(GAP)
    edited = file.apply(0, *reattachment(file, 3, None, "conj"))
    assert column(edited, 9)[1:5] == ["4:conj", "2:obj", "0:root|4.1:nsubj", "2:conj"]
    assert not errors(edited.text)


def test_a_word_whose_old_edge_now_leads_in_a_circle_gets_its_basic_edge():
    file = opened(
        rows(
            "Look look VERB _ _ 0 root 0:root _",
            "nets net NOUN _ _ 1 obj 1:obj|4:nsubj _",
            "that that PRON _ _ 4 nsubj 2:ref _",
            "tore tear VERB _ _ 2 acl:relcl 2:acl:relcl _",
        )
    )
    edited = file.apply(0, *reattachment(file, 1, 2, "appos"))
    assert column(edited, 9) == ["0:root", "3:appos|4:nsubj", "1:obj|2:ref", "2:acl:relcl"]


@pytest.mark.parametrize(
    ("word", "label", "deps"),
    [
        ("danced", "advcl", "2:advcl"),
        ("town", "conj", "4:conj"),
        ("town", "nmod", "4:nmod:in"),
        ("town", "orphan", "4:obl:in"),
    ],
)
def test_no_marker_passes_to_or_from_conj_and_no_orphan_enters_deps(treebank, word, label, deps):
    assert cell(treebank(MARKER).relabel("deprel", word, label), word, 9) == deps


def test_deps_follows_a_word_that_is_an_orphan_no_longer():
    orphan = opened(MARKER).relabel("deprel", "town", "orphan")
    assert orphan.relabel("deprel", "town", "obl").text == MARKER
    assert cell(orphan.relabel("deprel", "town", "obj"), "town", 9) == "4:obj"


@pytest.mark.parametrize(
    ("layer", "typed", "written"),
    [
        ("Case", "Nom,Acc,Nom", "Case=Acc,Nom|Number=Sing"),
        ("feats", "Number=Sing|Case=Nom,Acc|Number=Sing", "Case=Acc,Nom|Number=Sing"),
        ("feats", "Case=Nom|Case2=Acc", "Case2=Acc|Case=Nom"),
        ("lemma", unicodedata.normalize("NFD", "hän"), "hän"),
        ("lemma", "a  b", "a b"),
        ("deps", "4:nsubj|2:obj|2:nsubj|2:obj", "2:nsubj|2:obj|4:nsubj"),
        ("deps", "2:obl:über", "2:obl:über"),
    ],
)
def test_a_label_is_tidied_where_one_result_is_plainly_right(treebank, layer, typed, written):
    edited = treebank(MARKER).relabel(layer, "She", typed)
    assert cell(edited, "She", COLUMN_OF[layer]) == written
    assert not errors(edited.text)


@pytest.mark.parametrize(
    ("layer", "word", "typed", "cause"),
    [
        ("Case", "She", "a b", "cannot hold a space"),
        ("Case", "She", "nom", "no UD feature"),
        ("feats", "She", "Number=Sing|Number=Plur", "Number stands twice"),
        ("feats", "She", "Case=Nom|Number=Sing|Number=Plur", "Number stands twice"),
        ("feats", "and", "_|Case=Nom", "no UD feature"),
        ("upos", "She", "PR ON", "cannot hold a space"),
        ("upos", "She", "pron", "no UPOS tag"),
        ("upos", "She", "_", "no UPOS tag"),
        ("xpos", "She", "PR\u00a0P", "cannot hold a space"),
        ("deprel", "She", "nsubj:a:b", "no UD relation"),
        ("deps", "She", "2.7:obj", "no edge of this sentence"),
        ("deps", "She", "02:obj", "no edge of this sentence"),
        ("deps", "She", "1:obj|2:obj", "its own head"),
        ("deps", "She", "2:Obj", "no UD relation"),
        ("deps", "She", "0:obj", "labelled root if its head is 0"),
        ("deps", "She", "_", "from the root to 1"),
        ("deps", "danced", "6:conj", "from the root to 3, 4, 5, 6"),
    ],
)
def test_any_other_label_that_the_validator_rejects_is_refused(treebank, layer, word, typed, cause):
    with pytest.raises(Refused, match=cause):
        treebank(MARKER).relabel(layer, word, typed)


@pytest.mark.parametrize(("layer", "label"), [("upos", "CONJ"), ("deprel", "dobj")])
def test_a_label_outside_the_universal_set_is_refused_unless_the_treebank_may_have_it(layer, label):
    with pytest.raises(Refused, match=f"'{label}' is no"):
        opened(MARKER).relabel(layer, "She", label)
    first_version = MARKER.replace("CCONJ", "CONJ").replace("\tobl", "\tdobj")
    for file in (opened(MARKER + first_version * 2), as_stored_by_0_1_0(opened(MARKER))):
        assert file.relabel(layer, "She", label).labels(layer)[0] == ("She", label)


def test_an_edge_may_hang_on_an_empty_node_but_be_no_orphan_beside_one(treebank):
    assert cell(treebank(GAP).relabel("deps", "rice", "4.1:obj"), "rice", 9) == "4.1:obj"
    with pytest.raises(Refused, match="beside an empty node"):
        treebank(GAP).relabel("deps", "beans", "4:orphan")


def test_a_treebank_with_no_enhanced_graphs_gets_none():
    file = opened(rows("Sail sail VERB _ _ 0 root _ _") * 2)
    with pytest.raises(Refused, match="no enhanced graphs"):
        file.relabel("deps", "Sail", "0:root")


def test_a_treebank_that_lists_only_further_edges_may_get_more(treebank):
    only_further = re.sub(r"\t\d:[a-z:]+\t", "\t_\t", MARKER).replace("2:nsubj|", "")
    edited = treebank(only_further * 2).relabel("deps", "town", "2:obl")
    assert column(edited, 9)[:6] == ["4:nsubj", *"____", "2:obl"]


def test_old_faults_block_no_edit():
    faulty = MARKER.replace("Case=Nom|", "Case=nom|").replace("2:nsubj|", "1:Self|9:lost|")
    file = opened(faulty + MARKER * 4)
    assert file.file.dialect["ud"] == ["upos", "feats", "deprel", "deps"]
    assert cell(file.relabel("Number", "She", "Plur"), "She", 6) == "Case=nom|Number=Plur"
    edited = file.relabel("deps", "She", "1:Self|2:obj|9:lost")
    assert cell(edited, "She", 9) == "1:Self|2:obj|9:lost"


@pytest.mark.parametrize(
    ("features", "typed"),
    [("sg|nom", "pl|acc"), ("num=s|gen=f", "num=p|gen=m,f"), ("Num=S|Gen=F", "Num=P|Gen=M,F")],
)
def test_another_treebank_keeps_its_own_conventions(treebank, features, typed):
    file = treebank(rows(f"Sie sie PPER _ {features} 2 SB _ _", "ruht ruhen VVFIN _ _ 0 -- _ _"))
    for layer, label in {"upos": "$,", "deprel": "OA2", "feats": typed, "deps": "2:A0"}.items():
        assert cell(file.relabel(layer, "Sie", label), "Sie", COLUMN_OF[layer]) == label


def test_plain_columns_are_not_held_to_ud():
    file = opened("word\tupos\tfeats\nOban\tPROPN\tCase=Nom\n")
    assert file.relabel("upos", "Oban", "Place name").labels("upos") == [("Oban", "Place name")]
    assert file.relabel("feats", "Oban", "b=1|a=2").labels("feats") == [("Oban", "a=2|b=1")]


def test_many_sentences_are_edited_together_as_each_is_alone(treebank):
    file = treebank(MARKER + GAP + GAP).file
    format = format_named(file.format)
    edits = [
        [Edit(Operation.RELABEL, "Case", (0,), "Nom,Acc")],
        reattachment(opened(GAP), 3, None, "conj"),
        reattachment(opened(GAP), 1, 4, "orphan"),
    ]
    pairs = zip(file.blocks, edits, strict=True)
    alone = [format.apply(block, file.dialect, own) for block, own in pairs]
    assert format.apply_together(file.blocks, file.dialect, edits) == alone


def check_treebank(file, count):
    """On random sentences, and on some with an empty node or a relative pronoun."""
    chance, blocks = random.Random(0), file.file.blocks
    hard = [block for block in blocks if re.search(r"\n\d+\.1\t", block)][:8]
    hard += [block for block in blocks if ":ref\t" in block][:4]
    tried, refused = check_random_repairs(file, hard + chance.sample(blocks, count), chance)
    assert not any(refused[kind] for kind in ("relation", "head", "root"))
    assert refused.total() - refused["typo"] < (tried.total() - tried["typo"]) / 10
    assert 0 < refused["typo"] < tried["typo"]


def test_random_repairs_of_finnish_add_no_error(shared):
    check_treebank(from_disk(shared / "corpora/conllu/fi-pud/fi_pud-ud-test.conllu"), 30)


def test_random_repairs_of_english_add_no_error(shared):
    paths = sorted((shared / "real-errors/en-ewt/corpus/answers").glob("*.conllu"))
    check_treebank(opened("".join(path.read_text(encoding="utf-8") for path in paths)), 20)

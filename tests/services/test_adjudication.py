import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudica.corpus.errors import Conflict, NotFound, Refused
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.adjudication.annotations import import_annotations, layers_to_compare
from adjudica.services.adjudication.report import ReportChoices, findings
from adjudica.services.adjudication.settling import Rule, apply_rule, preview_rule, settle
from adjudica.services.adjudication.worklist import Listing, Show, worklist
from adjudica.services.changes.correcting import UnconfirmedLabel, correct
from adjudica.services.changes.undo import undo
from adjudica.services.corpora import change_settings, list_corpora, open_corpus
from adjudica.services.imports.importing import import_files
from adjudica.services.updates.update import update_corpus
from adjudica.services.workspace import open_workspace
from adjudica.store.blocks import blocks_where
from tests.agreement.texts import conllu, label_studio, values
from tests.corpora import columns, opened

A = columns("Oslo/B-LOC won", "see Oslo/B-LOC", "New/B-LOC York/I-LOC Times", "Oslo/B-ORG lost")
B = columns("Oslo/B-ORG won", "see Oslo/B-LOC", "New/B-ORG York/I-ORG Times/I-ORG", "Oslo lost")
C = columns("Oslo/B-ORG won", "see Oslo/B-LOC", "New York Times", "Oslo/B-ORG lost")


def imported(workspace, *texts, format="columns"):
    named = [(name, opened(text, format=format)) for name, text in zip("abc", texts, strict=False)]
    return import_annotations(workspace, "team", named)


def fresh(corpus):
    return open_corpus(corpus.workspace, corpus.name)


def text_of(corpus):
    with corpus.read() as session:
        return "".join(block.text for block in blocks_where(session, corpus.edition.id))


def listed(corpus, layer="col2", **listing):
    types = worklist(fresh(corpus), layer, Listing(**listing)).types
    return [case for type in types for case, _ in type.cases]


def test_the_corpus_starts_as_the_first_annotation(workspace):
    corpus = imported(workspace, A, B, C)
    assert (text_of(corpus), layers_to_compare(corpus)) == (A, ["col2"])


def test_unrelated_texts_import_nothing(workspace):
    with pytest.raises(Refused, match="same text"):
        imported(workspace, A, columns("Quite/B-X another story"))
    assert list_corpora(workspace) == []


def test_disagreements_come_by_type_with_what_the_rest_of_the_corpus_does(workspace):
    types = worklist(imported(workspace, A, B, C), "col2", Listing()).types
    assert [(type.type, type.open) for type in types] == [("oslo", 2), ("new york times", 1)]
    assert types[0].elsewhere == {"oslo": {"LOC": 1}}


def test_words_that_only_another_annotator_labelled_show_their_nils(workspace):
    rest = ("see Bern", "ask Bern", "in Oslo/B-LOC")
    corpus = imported(workspace, columns("Bern won", *rest), columns("Bern/B-LOC won", *rest))
    assert worklist(corpus, "col2", Listing()).types[0].elsewhere == {"bern": {"NIL": 2}}


def test_choosing_a_version_edits_the_corpus_and_undo_reopens_it(workspace):
    corpus = imported(workspace, A, B, C)
    action = settle(corpus, "col2", listed(corpus)[2].id, version="ORG")
    assert text_of(corpus) == A.replace(
        "-LOC\nYork\tI-LOC\nTimes\tO", "-ORG\nYork\tI-ORG\nTimes\tI-ORG"
    )
    assert [case.settled for case in listed(corpus, show=Show.SETTLED)] == ["ORG"]
    undo(corpus, action.id)
    assert (text_of(corpus), len(listed(corpus))) == (A, 3)


def test_choosing_what_stands_there_settles_without_an_edit(workspace):
    corpus = imported(workspace, A, B, C)
    action = settle(corpus, "col2", listed(corpus)[0].id, version="LOC")
    assert (fresh(corpus).revision, len(listed(corpus))) == (0, 2)
    assert len(listed(corpus, since=0)) == 3
    undo(corpus, action.id)
    assert len(listed(corpus)) == 3


def test_a_label_that_nobody_gave_needs_confirming_if_it_is_new(workspace):
    corpus = imported(workspace, A, B, C)
    case = listed(corpus)[0]
    with pytest.raises(UnconfirmedLabel):
        settle(corpus, "col2", case.id, label="TEAM")
    settle(corpus, "col2", case.id, label="TEAM", new_label=True)
    assert text_of(corpus).startswith("Oslo\tB-TEAM\n")


def test_what_someone_else_settled_is_overwritten_only_by_one_who_saw_it(workspace):
    corpus = imported(workspace, A, B, C)
    case = listed(corpus)[0]
    settle(corpus, "col2", case.id, version="ORG", stamp=case.stamp)
    for stamp in case.stamp, None:
        with pytest.raises(Conflict):
            settle(corpus, "col2", case.id, version="LOC", stamp=stamp)
    settle(corpus, "col2", case.id, version="LOC", stamp=listed(corpus, show=Show.ALL)[0].stamp)
    assert text_of(corpus) == A


def test_unknown_disagreements_and_versions_are_refused(workspace):
    corpus = imported(workspace, A, B)
    with pytest.raises(NotFound):
        settle(corpus, "col2", "9-9-9", version="ORG")
    with pytest.raises(Refused, match="LOC, ORG"):
        settle(corpus, "col2", listed(corpus)[0].id, version="PER")


def test_the_majority_is_accepted_in_one_step_after_a_preview(workspace):
    corpus = imported(workspace, A, B, C)
    preview = preview_rule(corpus, "col2", Rule())
    assert (preview.count, preview.edits, preview.skipped) == (2, 1, {"No majority.": 1})
    assert (len(preview.changes), text_of(corpus)) == (1, A)
    with pytest.raises(Conflict):
        apply_rule(corpus, "col2", Rule(), count=3)
    action = apply_rule(corpus, "col2", Rule(), count=2)
    assert text_of(corpus) == A.replace("B-LOC\nwon", "B-ORG\nwon")
    assert [case.type for case in listed(corpus)] == ["new york times"]
    undo(corpus, action.id)
    assert (text_of(corpus), len(listed(corpus))) == (A, 3)


def test_like_cases_are_settled_alike(workspace):
    corpus = imported(workspace, A, B, C)
    apply_rule(corpus, "col2", Rule(type="oslo", version="ORG"))
    assert [case.settled for case in listed(corpus, show=Show.ALL)] == ["ORG", "ORG", None]


def test_bulk_settling_leaves_alone_what_was_edited_or_is_locked(workspace):
    corpus = imported(workspace, A, B, C)
    correct(corpus, [Correction("col2", OccurrenceId(0, (0,)), "NIL")])
    assert preview_rule(fresh(corpus), "col2", Rule()).skipped["Edited since the import."] == 1
    change_settings(corpus, lambda settings: replace(settings, locked=["corpus.txt"]))
    preview = preview_rule(fresh(corpus), "col2", Rule(annotator="b"))
    assert (preview.count, preview.skipped["corpus.txt is locked against edits."]) == (0, 2)


def test_an_update_keeps_settlements_and_guards_the_words_that_it_changed(workspace):
    corpus = imported(workspace, A, B, C)
    settle(corpus, "col2", listed(corpus)[0].id, version="ORG")
    newer = columns("Extra news") + A.replace("Times\tO\n", "")
    update_corpus(fresh(corpus), opened(newer), force=True)
    oslo, times = listed(corpus)
    with pytest.raises(Conflict, match="changed these words"):
        settle(fresh(corpus), "col2", times.id, version="ORG", stamp=times.stamp)
    settle(fresh(corpus), "col2", oslo.id, version="NIL")
    expected = newer.replace("B-ORG\nlost", "O\nlost").replace("B-LOC\nwon", "B-ORG\nwon")
    assert text_of(fresh(corpus)) == expected


def test_a_head_is_not_set_in_a_sentence_that_an_update_has_lengthened(workspace):
    texts = (conllu(f"we/2/nsubj saw/0/root it/{head}/obj here/2/advmod") for head in (2, 4))
    corpus = imported(workspace, *texts, format="conllu")
    newer = conllu("we/2/nsubj saw/0/root it/2/obj right/5/advmod here/2/advmod")
    update_corpus(corpus, opened(newer), force=True)
    assert [case.now for case in listed(corpus, "deprel")] == [None]


def test_the_report_stays_that_of_the_annotations_as_imported(workspace):
    corpus = import_files(workspace, "wide", opened("a\tX\tY\nb\tX\tX\n"))
    apply_rule(corpus, "col2,col3", Rule(annotator="col3"))
    assert text_of(corpus) == "a\tY\tY\nb\tX\tX\n"
    assert layers_to_compare(corpus) == ["col2,col3"]
    assert values(findings(fresh(corpus), ReportChoices("col2,col3")).overall)["observed"] == 0.5


def test_a_root_can_be_moved(workspace):
    first, second = (
        conllu("it/2/nsubj is/0/root red/2/xcomp"),
        conllu("it/3/nsubj is/3/cop red/0/root"),
    )
    corpus = imported(workspace, first, second, format="conllu")
    for case in listed(corpus, "deprel"):
        (version,) = (one.text for one in case.versions if one.annotators == ["b"])
        settle(corpus, "deprel", case.id, version=version)
    assert text_of(corpus) == second


def test_brackets_are_replaced_by_those_that_cross_them(workspace):
    second = "(Q (N a) (B (C (N b) (N c))) (N d))"
    corpus = imported(workspace, "(S (A (N a) (N b)) (N c) (N d))", second, format="brackets")
    apply_rule(corpus, "constituent", Rule(annotator="b"))
    assert text_of(corpus) == second


def test_label_studio_annotations_are_adjudicated_into_each_task_s_first(workspace):
    text = label_studio(
        ("Oslo won", {7: "LOC", 8: "ORG"}), ("Rome lost", {8: "ORG", 7: None}), ("Bern", {7: "LOC"})
    )
    corpus = import_files(workspace, "tasks", opened(text))
    assert layers_to_compare(corpus) == ["label"]
    assert [case.type for case in listed(corpus, "label")] == ["oslo", "rome"]
    apply_rule(corpus, "label", Rule(annotator="8"))
    assert text_of(corpus) == text.replace("LOC", "ORG", 1)


TAGGINGS = st.lists(st.sampled_from(["O", "B-X", "I-X", "B-Y", "I-Y"]), min_size=8, max_size=8)


def tagged(tags):
    """Valid IOB2, which starts with a sentence that shows the scheme."""
    pairs = zip(["O", *tags], tags, strict=False)
    tags = ["B" + tag[1:] if tag[1:] != last[1:] and tag != "O" else tag for last, tag in pairs]
    return columns("in Oslo/B-X", " ".join(f"w{n % 3}/{tag}" for n, tag in enumerate(tags)))


@settings(max_examples=12)
@given(st.lists(TAGGINGS.map(tagged), min_size=3, max_size=3, unique=True))
def test_taking_one_annotator_s_version_everywhere_gives_that_annotation(
    tmp_path_factory, empty_database, texts
):
    db = shutil.copy(empty_database, tmp_path_factory.mktemp("db"))
    with closing(open_workspace(db)) as workspace:
        corpus = imported(workspace, *texts)
        apply_rule(corpus, "col2", Rule(annotator="c"))
        assert (text_of(corpus), listed(corpus)) == (texts[2], [])

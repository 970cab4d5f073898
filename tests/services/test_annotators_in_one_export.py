"""Exports that hold several annotations of each text: Label Studio's JSON-MIN, and INCEpTION's."""

import json

import pytest

from adjudica.corpus.errors import Unreadable
from adjudica.corpus.occurrences import OccurrenceId, locate
from adjudica.corpus.repairs import Correction
from adjudica.services.adjudication.annotations import import_annotations, layers_to_compare
from adjudica.services.adjudication.report import ReportChoices, findings
from adjudica.services.adjudication.settling import Rule, apply_rule
from adjudica.services.changes.correcting import correct
from adjudica.services.corpora import open_corpus
from adjudica.services.exports.exporting import exports
from adjudica.services.tables import current_tables
from adjudica.services.updates.update import update_corpus
from tests.agreement.texts import doccano, values, webanno
from tests.corpora import imported, opened, tables_of, text_of


def annotation(task, annotator, text, label):
    span = {"start": 0, "end": 4, "text": text[:4], "labels": [label]}
    return {"text": text, "id": task, "label": [span], "annotator": annotator}


MINIMAL = [
    annotation(1, 7, "Oslo won", "LOC"),
    annotation(1, 8, "Oslo won", "ORG"),
    annotation(2, 8, "Rome lost", "LOC"),
    annotation(2, 7, "Rome lost", "LOC"),
    annotation(3, 7, "Bern drew", "LOC"),
]


def document(word, label):
    return webanno(f"1-1 0-4 {word} {label}", "1-2 5-8 won _")


PROJECT = {
    "annotation/one.txt/INITIAL_CAS.tsv": document("Oslo", "_"),
    "annotation/one.txt/ann.tsv": document("Oslo", "LOC"),
    "annotation/one.txt/ben.tsv": document("Oslo", "ORG"),
    "annotation/two.txt/ann.tsv": document("Rome", "LOC"),
    "annotation/two.txt/ben.tsv": document("Rome", "LOC"),
    "curation/two.txt/CURATION_USER.tsv": document("Rome", "GPE"),
}


@pytest.mark.parametrize("indent", [None, 2])
def test_the_repeats_of_a_task_are_one_text_with_several_annotations(workspace, indent):
    text = json.dumps(MINIMAL, indent=indent)
    corpus = imported(workspace, text)
    tables = current_tables(corpus)
    assert locate(tables, tables.occurrences["label"]).select("text", "where").rows() == [
        ("Oslo", "/0/text:0-4"),
        ("Rome", "/2/text:0-4"),
        ("Bern", "/4/text:0-4"),
    ]
    found = findings(corpus, ReportChoices("label"))
    assert (found.annotators, values(found.overall)["span_f1"]) == (["7", "8"], 0.5)
    assert text_of(corpus) == text

    correct(corpus, [Correction("label.2", OccurrenceId(0, (0,)), "LOC")])
    corpus = open_corpus(workspace, "c")
    assert text_of(corpus) == text.replace("ORG", "LOC")
    update_corpus(corpus, opened(json.dumps([*MINIMAL[2:], *MINIMAL[:2]])))
    assert "ORG" not in text_of(open_corpus(workspace, "c"))


def test_repeats_that_stand_apart_are_refused():
    with pytest.raises(Unreadable, match="Sort it by id"):
        opened(json.dumps(sorted(MINIMAL, key=lambda one: one["annotator"])))


def test_of_a_project_one_file_of_each_document_is_read():
    tables = tables_of(PROJECT)
    assert locate(tables, tables.occurrences["Entity"]).select("file", "label").rows() == [
        ("annotation/one.txt/ann.tsv", "LOC"),
        ("curation/two.txt/CURATION_USER.tsv", "GPE"),
    ]


def test_different_texts_in_one_folder_are_no_project():
    files = {f"annotation/v1.2/{word}.tsv": document(word, "LOC") for word in ("Oslo", "Rome")}
    assert [file.dialect for file in opened(files)] == [{}, {}]


def test_a_projects_annotators_are_compared_and_adjudicated(workspace):
    corpus = imported(workspace, PROJECT)
    assert layers_to_compare(corpus) == ["Entity"]
    apply_rule(corpus, "Entity", Rule(annotator="ben"))
    corpus = open_corpus(workspace, "c")
    written = {one.current.path: "".join(one.current.blocks) for one in exports(corpus)}
    assert written == PROJECT | {"annotation/one.txt/ann.tsv": document("Oslo", "ORG")}
    found = findings(corpus, ReportChoices("Entity"))
    assert (found.annotators, values(found.overall)["span_f1"]) == (["ann", "ben"], 0.5)


def test_the_command_compares_a_projects_annotators(adjudica, tmp_path):
    for path, text in PROJECT.items():
        (tmp_path / "project" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "project" / path).write_text(text)
    result = adjudica("agreement", tmp_path / "project", "--layer", "Entity", "--output", "tsv")
    assert "Annotators: ann, ben." in result.stderr
    assert "span_f1\t0.5\t" in result.stdout


def test_a_span_over_a_word_that_the_first_annotator_split_can_be_taken(workspace):
    texts = {"a": doccano("in NewYork", (6, 10, "ORG")), "b": doccano("in NewYork", (3, 10, "LOC"))}
    corpus = import_annotations(workspace, "c", [(name, opened(texts[name])) for name in texts])
    apply_rule(corpus, "entity", Rule(annotator="b"))
    assert text_of(open_corpus(workspace, "c")) == texts["b"]

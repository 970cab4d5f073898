"""Whatever is edited, the caches equal a cold reading, and the undos restore the bytes."""

from contextlib import closing, suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import OccurrenceId, identify
from adjudica.corpus.repairs import Correction
from adjudica.detection.census import take_census
from adjudica.detection.counting import Compare, Counting, labels_of
from adjudica.formats.base import ReadOptions
from adjudica.formats.files import file_bytes, open_files
from adjudica.formats.loading import read_tables
from adjudica.formats.opening.sources import RawFile
from adjudica.resources import resource
from adjudica.services.changes.correcting import correct
from adjudica.services.changes.undo import undo
from adjudica.services.corpora import open_corpus
from adjudica.services.exports.exporting import exports
from adjudica.services.imports.importing import import_files
from adjudica.services.review.counts import current_census
from adjudica.services.tables import current_tables, tables_at
from adjudica.services.workspace import open_workspace
from tests.corpora import columns, conllu

BOTH = Counting(compare=Compare.BOTH)
NAMES = map(str, count())

DEMO = (resource("demo") / "reviews.tags").read_bytes()
CORPORA = {
    "tags": [RawFile("a.tags", b"\n\n".join(DEMO.split(b"\n\n")[:25]) + b"\n")],
    "columns": [
        RawFile(
            "a", columns("New/B-LOC York/I-LOC New York us", "York/B-PER in US/B-LOC").encode()
        ),
        RawFile("b", columns("in New York City", "us/B-x New/B-x").replace("\n", "\r\n").encode()),
    ],
    "conllu": [
        RawFile("a", conllu("a/X/2/det b/Y/0/root a/Y/2/obj", "a/X/2/obj b/X/0/root").encode())
    ],
    "brat": [
        RawFile("a.txt", b"Anti-Lima talk in Limaville. Lima won.\n"),
        RawFile("a.ann", b"T1\tLOC 5 9\tLima\nT2\tLOC 18 22\tLima\nT3\tORG 29 33\tLima\n"),
    ],
    "brackets": [
        RawFile("a", b"(S (NP (NN go)) (VP (VB go) (RB on)))\n(S (VP (VB go) (RP on)) (. .))\n")
    ],
}


def random_correction(data, corpus):
    tables = current_tables(corpus)
    layer = data.draw(st.sampled_from(list(tables.layers.values())))
    ids = identify(tables, layer, current_census(corpus, layer.name, BOTH).rows)
    labels = labels_of(tables, layer) or ["X"]
    if layer.kind == Kind.SPAN:
        labels.append(NIL)
        word = tables.tokens.row(data.draw(st.integers(0, tables.tokens.height - 1)), named=True)
        ids.append(OccurrenceId(word["block"], (word["place"],)))
    return Correction(
        layer.name, data.draw(st.sampled_from(ids)), data.draw(st.sampled_from(labels))
    )


def assert_same_tables(tables, cold):
    assert tables.tokens.equals(cold.tokens)
    assert tables.first_lines.equals(cold.first_lines)
    assert sorted(tables.problems.rows()) == sorted(cold.problems.rows())
    for name, rows in tables.occurrences.items():
        assert rows.equals(cold.occurrences.get(name, rows.clear()))


def exported(corpus):
    return [RawFile(one.path, file_bytes(one.current)) for one in exports(corpus)]


@pytest.mark.parametrize("kind", CORPORA)
@settings(max_examples=5)
@given(data=st.data())
def test_any_edits_read_back_from_the_export_and_are_undone_to_the_byte(workspace, db, kind, data):
    corpus = import_files(workspace, next(NAMES), open_files(CORPORA[kind], ReadOptions()).files)
    original = current_tables(corpus)
    with closing(open_workspace(db)) as other_process:
        for name in original.layers:
            current_census(open_corpus(other_process, corpus.name), name, BOTH)
        actions = []
        for _ in range(6):
            with suppress(Refused):
                actions.append(
                    correct(corpus, [random_correction(data, corpus)], new_label=True).action
                )
            corpus = open_corpus(workspace, corpus.name)

        cold = read_tables(open_files(exported(corpus), ReadOptions()).files)
        for seen in (corpus, open_corpus(other_process, corpus.name)):
            assert_same_tables(current_tables(seen), cold)
            for name in cold.layers:
                kept, fresh = current_census(seen, name, BOTH), take_census(cold, name, BOTH)
                assert kept.rows.equals(fresh.rows)
                assert (set(kept.counts.rows()), kept.type_count) == (
                    set(fresh.counts.rows()),
                    fresh.type_count,
                )

    assert_same_tables(tables_at(corpus, 0), original)
    for action in reversed(actions):
        undo(corpus, action.id)
    assert set(exported(corpus)) == set(CORPORA[kind])

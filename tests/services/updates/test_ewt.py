"""EWT is corrected, and then updated with a copy whose sentences were moved, edited and deleted."""

import random
from collections import Counter
from itertools import cycle

import polars as pl

from adjudica.corpus.occurrences import identify
from adjudica.corpus.repairs import Correction
from adjudica.formats.base import ReadOptions
from adjudica.formats.files import open_files
from adjudica.formats.opening.sources import RawFile, gather
from adjudica.services.changes.commit import commit, drafting
from adjudica.services.corpora import open_corpus
from adjudica.services.exports.exporting import exports
from adjudica.services.imports.importing import import_files
from adjudica.services.judgments.flags import count_flags
from adjudica.services.tables import current_tables
from adjudica.services.updates.report import Fate
from adjudica.services.updates.update import update_corpus

CORRECTIONS = 450
WORD, UPOS, XPOS, HEAD, DEPS = 1, 3, 4, 6, 8


def with_cell(sentence, place, column, value):
    lines = [line.split("\t") for line in sentence.split("\n")]
    [cells for cells in lines if cells[0].isdigit()][place][column] = value
    return "\n".join("\t".join(cells) for cells in lines)


def with_first_word(sentence):
    """Every other word's number goes up by one."""
    comments = [line for line in sentence.split("\n") if line.startswith("#")]
    words = [line.split("\t") for line in sentence.split("\n") if line.split("\t")[0].isdigit()]
    for cells in words:
        cells[0], cells[DEPS] = str(int(cells[0]) + 1), "_"
        cells[HEAD] = str(int(cells[HEAD]) + (cells[HEAD] != "0"))
    root = next(cells[0] for cells in words if cells[HEAD] == "0")
    first = ["1", "Well", "well", "INTJ", "UH", "_", root, "discourse", "_", "_"]
    return "\n".join([*comments, *map("\t".join, [first, *words]), "", ""])


def without_id(sentence):
    return "".join(line + "\n" for line in sentence.split("\n")[:-1] if "sent_id" not in line)


# What upstream does to a sentence whose word at `place` was corrected from NOUN to PROPN
UPSTREAM = {
    "untouched": (Fate.APPLIES, lambda text, place: text),
    "moved": (Fate.APPLIES, lambda text, place: text),
    "moved without its id": (Fate.APPLIES, lambda text, place: without_id(text)),
    "other cell edited": (Fate.APPLIES, lambda text, place: with_cell(text, place, XPOS, "FW")),
    "word inserted": (Fate.APPLIES, lambda text, place: with_first_word(text)),
    "same fix": (Fate.FIXED, lambda text, place: with_cell(text, place, UPOS, "PROPN")),
    "other fix": (Fate.CONFLICT, lambda text, place: with_cell(text, place, UPOS, "ADJ")),
    "word replaced": (Fate.ORPHANED, lambda text, place: with_cell(text, place, WORD, "zzz")),
    "deleted": (Fate.ORPHANED, lambda text, place: ""),
}


def test_every_correction_is_accounted_for(shared, workspace):
    files = open_files(gather([shared / "real-errors/en-ewt/corpus"]), ReadOptions()).files
    corpus = import_files(workspace, "ewt", files)
    tables = current_tables(corpus)
    nouns = tables.occurrences["upos"].filter(pl.col("label") == "NOUN")
    late = nouns.filter(tables.tokens["place"].gather(nouns["token"]) >= 2)
    one_in_each = {one.block: one for one in identify(tables, tables.layer("upos"), late)}
    chosen = random.Random(0).sample(sorted(one_in_each.values()), CORRECTIONS)
    with drafting(corpus) as (session, now, draft):
        draft.apply_what_fits([(Correction("upos", one, "PROPN"),) for one in chosen])
        commit(session, now, draft)

    changes = {one.block: (one, change) for one, change in zip(chosen, cycle(UPSTREAM))}
    newer, wanted, expected = {}, {}, {}
    sentences = [(file.path, text) for file in files for text in file.blocks]
    for block, (path, text) in enumerate(sentences):
        corrected = text
        if block in changes:
            occurrence, change = changes[block]
            (place,), (fate, edit) = occurrence.places, UPSTREAM[change]
            expected[str(occurrence)] = fate
            path = "moved.conllu" if change.startswith("moved") else path
            ours = with_cell(text, place, UPOS, "PROPN") if fate == Fate.APPLIES else text
            text, corrected = edit(text, place), edit(ours, place)
        if text:
            newer[path] = text + newer.get(path, "")  # so every file is in reverse order
            wanted[path] = corrected + wanted.get(path, "")

    raw = [RawFile(path, text.encode()) for path, text in newer.items()]
    corpus = open_corpus(workspace, "ewt")
    report, _ = update_corpus(corpus, open_files(raw, ReadOptions()).files)

    assert {one.before.occurrence: one.fate for one in report.corrections} == expected
    corpus = open_corpus(workspace, "ewt")
    assert {one.path: "".join(one.current.blocks) for one in exports(corpus)} == wanted
    assert count_flags(corpus) == Counter(expected.values())[Fate.CONFLICT]

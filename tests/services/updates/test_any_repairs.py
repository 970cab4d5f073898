"""Random repairs of every kind, on a sample of every format, come through an update.

Upstream has none of them, the first few, or all. Its files are in another encoding, so that no
block is taken over as it is, and every correction has to be made again or recognised.
"""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from adjudica.corpus.errors import Conflict, Refused
from adjudica.services.actions import Dependent
from adjudica.services.changes.history import Search, history
from adjudica.services.changes.undo import redo, undo
from adjudica.services.exports.exporting import exports
from adjudica.services.imports.importing import import_files
from adjudica.services.judgments.decisions import decisions_where
from adjudica.services.updates.report import Fate
from adjudica.services.updates.update import preview_update, update_corpus
from tests.corpora import text_of
from tests.services.changes.random_repairs import make_random_repair
from tests.services.changes.test_any_sequence import SAMPLES, SEEDS, files_of
from tests.services.updates.updating import now

REPAIRS = 8


def in_encoding(files, encoding):
    return [replace(file, encoding=encoding) for file in files]


def repair_at_random(corpus, random):
    with suppress(Conflict, Refused):
        make_random_repair(now(corpus), random)


def trouble(report):
    return [one for one in report.outcomes() if one.fate in (Fate.CONFLICT, Fate.ORPHANED)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_corrected_text_comes_through_and_can_be_undone(workspace, sample, seed):
    random = Random(f"{sample.name} {seed}")
    corpus = import_files(workspace, "c", files_of(sample))
    versions = [files_of(sample)]
    for _ in range(REPAIRS):
        repair_at_random(corpus, random)
        versions.append([one.current for one in exports(corpus)])
    corrected, decisions = text_of(corpus), decisions_where(corpus).rows()

    report = preview_update(now(corpus), in_encoding(versions[-1], "gb18030"))
    assert {one.fate for one in report.outcomes()} <= {Fate.FIXED}

    report, first = update_corpus(now(corpus), in_encoding(versions[0], "gb18030"))
    assert (trouble(report), text_of(now(corpus))) == ([], corrected)

    # Words that were given a label twice can make a halfway state ambiguous, and so a conflict.
    halfway = in_encoding(random.choice(versions), "utf-16-le")
    report, second = update_corpus(now(corpus), halfway, force=True)
    assert trouble(report) or text_of(now(corpus)) == corrected
    undo(now(corpus), second.id)

    for _ in range(3):
        repair_at_random(corpus, random)
    edited, actions = text_of(corpus := now(corpus)), history(corpus, Search(), 0, 99).items
    change_sets = [one.id for one in actions if one.blocks and one.can_be_undone]
    with suppress(Dependent):  # the oldest first, below the later edits
        for action in change_sets[-1:]:
            undo(now(corpus), action)
            redo(now(corpus), action)
    assert text_of(corpus) == edited
    for action in change_sets:
        undo(now(corpus), action)
    assert text_of(corpus) == "".join(text for file in versions[0] for text in file.blocks)

    undo(now(corpus), first.id)
    assert (text_of(now(corpus)), decisions_where(now(corpus)).rows()) == (corrected, decisions)

"""A deleted corpus leaves nothing that was computed from its words."""

import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from adjudica.services.corpora import open_corpus
from adjudica.services.imports.deleting import delete_corpus
from adjudica.services.runtime.jobs import Pending
from adjudica.services.suspects import encoder, models
from adjudica.services.tables import current_tables
from adjudica.services.updates.update import update_corpus
from adjudica.services.workspace import open_workspace
from tests.corpora import columns, imported, opened

TEXT = columns(*["the/DT dog/NN"] * 5, "the/DT dog/VB")


def made_up_vectors(passages, count, *_):
    return np.random.default_rng(0).random((count, 3))


@pytest.fixture
def kept(workspace, tmp_path, monkeypatch):
    """Lists the vectors and the models on disk."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv(encoder.VARIABLE, "some")
    monkeypatch.setattr(encoder, "_encode", made_up_vectors)
    return lambda: {*tmp_path.rglob("*.npy"), *workspace.folder.rglob("*.arrow")}


def test_the_vectors_and_models_of_all_its_editions_go_and_no_others(workspace, kept, monkeypatch):
    models.trained(imported(workspace, TEXT.replace("dog", "cat"), "other"), "col2")
    others = kept()
    models.trained(corpus := imported(workspace, TEXT), "col2")
    update_corpus(corpus, opened(TEXT + columns("a/DT dog/NN")))
    models.trained(corpus := open_corpus(workspace, "c"), "col2")
    assert (len(others), len(kept())) == (2, 6)
    monkeypatch.delenv(encoder.VARIABLE)
    delete_corpus(corpus)
    assert kept() == others


def test_a_training_that_outlasts_it_in_another_process_leaves_nothing(
    workspace, db, kept, monkeypatch
):
    def delete_meanwhile(*arguments):
        with closing(open_workspace(db)) as other:
            delete_corpus(open_corpus(other, "c"))
        return made_up_vectors(*arguments)

    monkeypatch.setattr(encoder, "_encode", delete_meanwhile)
    models.trained(imported(workspace, TEXT), "col2")
    assert kept() == set()


def test_a_training_in_the_same_process_is_cancelled(workspace, kept, monkeypatch):
    def endless(*arguments):
        while True:
            arguments[-1](0.5)
            time.sleep(0.005)

    monkeypatch.setattr(encoder, "_encode", endless)
    current_tables(corpus := imported(workspace, TEXT))
    with pytest.raises(Pending) as pending:
        models.trained(replace(corpus, timeout=0), "col2")
    delete_corpus(corpus)
    assert pending.value.job.ended.wait(20)

"""Correcting and updating a small corpus, always at its latest revision."""

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.changes.correcting import correct
from adjudica.services.corpora import open_corpus
from adjudica.services.exports.exporting import export_file
from adjudica.services.updates.update import update_corpus
from tests.corpora import opened

SENTENCES = ("we saw Lima/B-PER today", "Oslo/B-PER is very cold", "they love Rome/B-LOC a lot")


def now(corpus):
    return open_corpus(corpus.workspace, corpus.name)


def fix(corpus, occurrence, label, layer="col2", head=None):
    correction = Correction(layer, OccurrenceId.parse(occurrence), label, head=head)
    return correct(now(corpus), [correction], new_label=True).action


def update(corpus, files, **settings):
    return update_corpus(now(corpus), opened(files), **settings)[0]


def text(corpus, path="corpus.txt"):
    return export_file(now(corpus), path).decode()


def fates(outcomes):
    return {one.words: one.fate for one in outcomes}

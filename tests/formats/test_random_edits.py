"""After random edits, an independent reader sees exactly the intended labels."""

import random
import re
from collections import Counter

import pytest

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind
from tests.formats import independent_readers
from tests.formats.edited_files import from_disk, sample

SAMPLES = [
    "brackets/harbour.mrg",
    "brackets/saga.psd",
    "negra/hafen.export",
    "negra/spaced.export",
    "tiger/hafen.xml",
    "brat/harbour.ann",
    "webanno/harbour.tsv",
    "json-tokens/harbour.jsonl",
    "prodigy/harbour.jsonl",
    "doccano/triples.jsonl",
    "doccano/relations.jsonl",
    "label-studio/full.json",
    "label-studio/minimal.json",
]
REAL = [
    "ptb/gum/GUM_news_iodine.ptb",
    "ptb/icepahc/1883.voggur.nar-fic.psd",
    "discontinuous/alpino/alpinosample.export",
    "discontinuous/pcc/maz-10205.xml",
    "brat/brat-tutorial/090-event_structures.ann",
    "webanno-tsv/gum/GUM_news_crane.tsv",
    "jsonl/doccano-multileg/216087_en.jsonl",
]


def squeezed(words):
    return re.sub(r"\s", "", words)


def seen_independently(file):
    reader = getattr(independent_readers, file.file.format.replace("-", "_"))
    found = reader(file.text, file.file.dialect)
    return Counter((layer, squeezed(words), label) for layer, words, label in found)


def seen(file, layers):
    return Counter((o.layer, squeezed(o.words), o.label) for o in file.found if o.layer in layers)


def random_edit(file, layers, chance):
    """Its block, the edit, and the occurrences that it should take away and bring."""
    one = chance.choice([one for one in file.found if one.layer in layers])
    label = chance.choice([other.label for other in file.found if other.layer == one.layer])
    old = (one.layer, squeezed(one.words), one.label)
    operation = chance.choice([Operation.RELABEL, Operation.REMOVE, Operation.ADD, Operation.ADD])
    if operation == Operation.REMOVE:
        return one.block, one.edit(operation), [old], []
    if operation == Operation.RELABEL:
        return one.block, one.edit(operation, label), [old], [(*old[:2], label)]
    if file.kinds[one.layer] == Kind.RELATION:
        spans = [s for s in file.found if s.block == one.block and file.kinds[s.layer] == Kind.SPAN]
        head, own = chance.choice(spans), chance.choice(spans)
        edit = Edit(operation, one.layer, own.places, label, head.places[-1])
        return one.block, edit, [], [(one.layer, squeezed(own.words), label)]
    start = chance.randrange(len(file.tokens))
    nearby = file.tokens[start : start + chance.randint(1, 4) : chance.choice([1, 1, 1, 2])]
    tokens = [token for token in nearby if token[1] == nearby[0][1]]
    edit = Edit(operation, one.layer, tuple(token[2] for token in tokens), label)
    words = squeezed("".join(token[3] for token in tokens))
    return tokens[0][0], edit, [], [(one.layer, words, label)]


def check_random_edits(file, rounds, seed=0):
    chance = random.Random(seed)
    layers = {layer for layer, _, _ in seen_independently(file)}
    assert seen(file, layers) == seen_independently(file)
    made = 0
    for _ in range(rounds):
        block, edit, taken, brought = random_edit(file, layers, chance)
        try:
            edited = file.apply(block, edit)
        except Refused:
            continue
        intended = seen(file, layers) - Counter(taken) + Counter(brought)
        independent = seen_independently(edited)
        assert seen(edited, layers) == independent, edit
        assert not independent - intended, edit
        # Only the relations of a removed span may go unasked
        for layer, _, _ in intended - independent:
            assert edit.operation == Operation.REMOVE and file.kinds[layer] == Kind.RELATION, edit
        assert not Counter(edited.problems) - Counter(file.problems), edit
        made += 1
        file = edited if edited.kinds == file.kinds and independent else file
    return made


@pytest.mark.parametrize("name", SAMPLES)
def test_an_independent_reader_sees_the_intended_labels(name):
    assert check_random_edits(sample(name), 50) > 10


@pytest.mark.parametrize("name", REAL)
def test_it_does_so_in_real_files_too(shared, name):
    assert check_random_edits(from_disk(shared / "corpora" / name), 15) > 3

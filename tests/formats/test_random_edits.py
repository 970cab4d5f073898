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
from tests.formats.test_conformance import each_sample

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


def nearby_words(file, span, chance):
    """The span's tokens, with its edges moved by up to two words, within its sentence."""
    own = [one for one in file.tokens if one[0] == span.block and one[2] in span.places]
    sentence = [one for one in file.tokens if one[1] == own[0][1]]
    at = [number for number, one in enumerate(sentence) if one in own]
    first, last = (edge + chance.choice([0, 0, 0, -1, 1, -2, 2]) for edge in (at[0], at[-1]))
    kept = (n for n in range(first, last + 1) if n in at or not at[0] < n < at[-1])
    return [sentence[number] for number in kept if 0 <= number < len(sentence)]


def random_edit(file, layers, chance):
    """Its block, the edit, and the occurrences that it should take away and bring."""
    one = chance.choice([one for one in file.found if one.layer in layers])
    label = chance.choice([other.label for other in file.found if other.layer == one.layer])
    old = (one.layer, squeezed(one.words), one.label)
    if file.kinds[one.layer] == Kind.SPAN and chance.random() < 0.4:
        tokens, label = nearby_words(file, one, chance), chance.choice([label, one.label])
        new = (one.layer, squeezed("".join(token[3] for token in tokens)), label)
        return one.block, one.resized([token[2] for token in tokens], label), [old], [new]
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
        assert edited.text == file.apply(block, edit).text
        intended = seen(file, layers) - Counter(taken) + Counter(brought)
        independent = seen_independently(edited)
        assert seen(edited, layers) == independent, edit
        if edit.operation == Operation.RESIZE:
            # The relations that pointed to the old words may point to the new ones
            for layer, words, label in (independent - intended).elements():
                assert file.kinds[layer] == Kind.RELATION and words == brought[0][1], edit
                intended.subtract([(layer, taken[0][1], label)])
                intended.update([(layer, words, label)])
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
    assert check_random_edits(sample(name), 60) > 10


@pytest.mark.parametrize("name", REAL)
def test_it_does_so_in_real_files_too(shared, name):
    assert check_random_edits(from_disk(shared / "corpora" / name), 15) > 3


def spans_of(file, layer):
    found = (one for one in file.found if one.layer == layer)
    return Counter((one.block, squeezed(one.words), one.label) for one in found)


def check_resizes_made_together(file, rounds, seed=0):
    """Two spans of a block are resized, or one while another is removed."""
    chance, made = random.Random(seed), 0
    # STREUSLE's expressions and supersenses absorb each other, and have tests of their own
    layers = file.reading.occurrences
    is_streusle = any(layer.labels_spans_of for layer in layers)
    names = {layer.name for layer in layers if layer.kind == Kind.SPAN and not is_streusle}
    spans = [one for one in file.found if one.layer in names]
    for _ in range(rounds if spans else 0):
        first = chance.choice(spans)
        others = [
            s for s in spans if (s.layer, s.block) == (first.layer, first.block) and s != first
        ]
        others.sort(key=lambda one: abs(one.places[0] - first.places[0]))
        edits, intended = [], spans_of(file, first.layer)
        for one in (first, *chance.sample(others[:3], min(len(others), chance.randint(0, 2)))):
            intended[one.block, squeezed(one.words), one.label] -= 1
            if edits and chance.random() < 0.3:
                edits.append(one.edit(Operation.REMOVE))
                continue
            tokens = nearby_words(file, one, chance)
            edits.append(one.resized([token[2] for token in tokens]))
            intended[one.block, squeezed("".join(token[3] for token in tokens)), one.label] += 1
        try:
            edited = file.apply(first.block, *edits)
        except Refused:
            continue
        assert spans_of(edited, first.layer) == +intended, edits
        assert squeezed("".join(edited.words)) == squeezed("".join(file.words)), edits
        assert not Counter(edited.problems) - Counter(file.problems), edits
        made += 1
    return made if spans else None


@each_sample
def test_resizes_made_together_name_the_block_as_it_was_in_every_format(path):
    assert check_resizes_made_together(from_disk(path), 30) != 0


@pytest.mark.parametrize("name", REAL)
def test_they_do_so_in_real_files_too(shared, name):
    assert check_resizes_made_together(from_disk(shared / "corpora" / name), 30) > 0

"""UD's own validator, as an oracle, and random repairs to try on it."""

import io
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cache

from udtools import Validator

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from tests.formats.edited_files import File

BADLY_TYPED = [
    *("a b", "PR ON", "a  b", "a\u00a0b", "_", "noun", "FOO", "foo", "Obl", "obl:", "obl:a:b"),
    *("Nom,Acc", "Nom,Nom", "Nom,", "Case", "Case=", "case=Nom", "Case=Nom|", "SpaceAfter=X"),
    *("Number=Sing|Number=Plur", "Number=Sing|Case=Nom,Acc", "Case=Nom|Case2=Acc|Case=Nom"),
    *("2.7:obj", "1:obj|1:obj", "3:obj|1:obl:x y", "2:obl|2:nmod|1:conj", "01:obj", "1:Obj"),
    *("0:root", "0:obj", "1:root", "1:foo", "1:", "2:obl:Über", "2:obl:über"),
    unicodedata.normalize("NFD", "päivä"),
]


@cache
def _validator():
    return Validator(lang="ud", level=2, output=None)


def errors(text):
    """How often each test of levels 1 and 2 fails."""
    state = _validator().validate_file_handle(io.StringIO(text))
    return Counter(one.testid for one in state.error_tracker if one.is_error())


def reattachment(sentence, word, head, label):
    """The edits that give a word another head (None for the root) and keep the tree a tree."""
    arcs = {one.places[0]: one for one in sentence.found if one.layer == "deprel"}

    def attached(dependent, to, label):
        return Edit(Operation.REATTACH, "deprel", (dependent,), label, to)

    if head is None:
        old = next(place for place, arc in arcs.items() if arc.anchor is None)
        return [attached(word, None, "root"), attached(old, word, label)]
    above = head
    while above not in (None, word):
        above = arcs[above].anchor
    turned = [attached(head, arcs[word].anchor, arcs[word].label)] if above == word else []
    return [attached(word, head, label), *turned]


def random_repair(sentence, labels, chance):
    """Its kind, and its edits. `labels` has those of each layer of the corpus."""
    size = len(sentence.tokens)
    word = chance.randrange(size)
    arc = next(one for one in sentence.found if (one.layer, one.places) == ("deprel", (word,)))
    relation = chance.choice([label for label in labels["deprel"] if label != "root"])
    kind = chance.choice(["label", "label", "relation", "head", "head", "root", "deps", "typo"])
    others = [place for place in range(size) if place != word]
    if kind in ("root", "relation") and arc.anchor is not None:
        head = None if kind == "root" else arc.anchor
        relabel = [Edit(Operation.RELABEL, "deprel", (word,), relation, head)]
        return kind, relabel if kind == "relation" else reattachment(sentence, word, head, relation)
    if kind == "head" and others:
        return kind, reattachment(sentence, word, chance.choice(others), relation)
    if kind == "deps" and others:
        old = next(one for one in sentence.found if (one.layer, one.places) == ("deps", (word,)))
        edges = [f"{chance.choice(others) + 1}:{relation}", *[old.label] * chance.randrange(2)]
        return kind, [Edit(Operation.RELABEL, "deps", (word,), "|".join(edges))]
    columns = ["upos", "xpos", "lemma", "feats"]
    if kind == "typo":
        layer = chance.choice([*columns, "deprel", "deps", chance.choice(list(labels))])
        return kind, [Edit(Operation.RELABEL, layer, (word,), chance.choice(BADLY_TYPED))]
    keys = [layer for layer in labels if layer not in (*columns, "deprel", "deps")]
    layer = chance.choice(chance.choice([columns, keys]))
    if layer in keys and chance.random() < 0.3:
        return "label", [Edit(Operation.REMOVE, layer, (word,))]
    return "label", [Edit(Operation.RELABEL, layer, (word,), chance.choice(labels[layer]))]


def check_random_repairs(file, blocks, chance, repairs_each=6):
    """Holds that no repair adds an error. Returns how many of each kind were tried and refused."""
    labels = {
        layer.name: sorted(rows["label"].unique())
        for layer, rows in file.reading.occurrences.items()
        if layer.kind != "span" and rows.height
    }
    tried, refused = Counter(), Counter()
    for block in blocks:
        sentence = File(replace(file.file, blocks=[block]))
        for _ in range(repairs_each):
            kind, edits = random_repair(sentence, labels, chance)
            tried[kind] += 1
            try:
                edited = sentence.apply(0, *edits)
            except Refused:
                edited = None
            if edited is None or Counter(edited.problems) - Counter(sentence.problems):
                refused[kind] += 1
                continue
            assert not errors(edited.text) - errors(sentence.text), (edits, sentence.text)
            assert sentence.apply(0, *reversed(edits)).text == edited.text
            sentence = edited
    return tried, refused

"""UD's own validator, as an oracle, and random repairs to try on it."""

import io
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cache

from udtools import Validator

from adjudica.corpus.annotations import look_up_one
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import ROOT, Correction
from adjudica.editing import reattaching
from adjudica.editing.draft import Draft
from adjudica.formats.loading import read_tables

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


def draft_of(file):
    return Draft(read_tables([file]), [file], lambda rows: {row: file.blocks[row] for row in rows})


def reattachment(sentence, word, head, label):
    """The edits with which the product gives a word another head, or None for the root."""
    draft, head = draft_of(sentence.file), ROOT if head is None else head
    correction = Correction("deprel", OccurrenceId(0, (word,)), label, head=head)
    draft.apply(reattaching.reattachment(draft.tables, correction))
    return [step.edit for step in draft.made[0]]


def random_repair(tables, labels, chance):
    """Its kind, and the repair of a sentence. `labels` has those of each layer of the corpus."""
    size = tables.tokens.height
    place = chance.randrange(size)
    word, others = OccurrenceId(0, (place,)), [other for other in range(size) if other != place]
    relation = chance.choice([label for label in labels["deprel"] if label != "root"])
    kind = chance.choice(["label", "label", "relation", "head", "head", "root", "deps", "typo"])
    is_root = look_up_one(tables, "deprel", word).is_root
    if kind == "relation" and not is_root:
        return kind, (Correction("deprel", word, relation),)
    if (kind == "root" and not is_root) or (kind == "head" and others):
        head = ROOT if kind == "root" else chance.choice(others)
        return kind, reattaching.reattachment(
            tables, Correction("deprel", word, relation, head=head)
        )
    if kind == "deps" and others:
        kept = [look_up_one(tables, "deps", word).label] * chance.randrange(2)
        edges = [f"{chance.choice(others) + 1}:{relation}", *kept]
        return kind, (Correction("deps", word, "|".join(edges)),)
    columns = ["upos", "xpos", "lemma", "feats"]
    if kind == "typo":
        layer = chance.choice([*columns, "deprel", "deps", chance.choice(list(labels))])
        return kind, (Correction(layer, word, chance.choice(BADLY_TYPED)),)
    keys = [layer for layer in labels if layer not in (*columns, "deprel", "deps")]
    layer = chance.choice(chance.choice([columns, keys]))
    is_removal = layer in keys and chance.random() < 0.3
    return "label", (Correction(layer, word, NIL if is_removal else chance.choice(labels[layer])),)


def check_random_repairs(file, blocks, chance, repairs_each=6):
    """Holds that no repair adds an error. Returns how many of each kind were tried and refused."""
    layers = {layer: rows for layer, rows in file.reading.occurrences.items() if rows.height}
    labels = {
        one.name: sorted(layers[one]["label"].unique()) for one in layers if one.kind != "span"
    }
    tried, refused = Counter(), Counter()
    for block in blocks:
        draft = draft_of(replace(file.file, blocks=[block]))
        for layer, rows in layers.items():  # one sentence has only some of the corpus's
            draft.tables.layers.setdefault(layer.name, layer)
            draft.tables.occurrences.setdefault(layer.name, rows.clear())
        for _ in range(repairs_each):
            before = draft.texts_of([0])[0]
            kind, repair = random_repair(draft.tables, labels, chance)
            tried[kind] += 1
            refused[kind] += len(draft.apply_what_fits([repair]))
            assert not errors(draft.texts_of([0])[0]) - errors(before), (repair, before)
    return tried, refused

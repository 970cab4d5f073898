"""Random repairs of every kind, made as the pages make them."""

from collections import Counter

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import OccurrenceId, identify
from adjudica.corpus.repairs import ROOT, Correction
from adjudica.services.changes.bulk import BulkEdit, apply_bulk
from adjudica.services.changes.correcting import correct, reattach, resize
from adjudica.services.tables import current_tables


def facts_of(tables):
    """All annotation, as a count of (layer, block, places, anchor, label, head)."""
    facts, places = Counter(), tables.tokens["place"]
    for name, layer in tables.layers.items():
        rows = tables.occurrences[name]
        for one, row in zip(identify(tables, layer, rows), rows.to_dicts(), strict=True):
            head = None
            if layer.is_dependency_tree:
                head = ROOT if row["anchor"] is None else places[row["anchor"]]
            facts[name, one.block, one.places, one.anchor, row["label"], head] += 1
    return facts


class Chooser:
    """Draws corrections in one sentence, so that they often meet."""

    def __init__(self, tables, random):
        self.tables, self.random = tables, random
        token = tables.tokens.row(random.randrange(tables.tokens.height), named=True)
        self.block = tables.blocks["id"][token["block"]]
        self.tokens = tables.tokens_of("sentence", token["sentence"])
        self.places = tables.tokens["place"][self.tokens.start : self.tokens.stop].to_list()

    def layer(self):
        """Each kind of layer is as likely as the others."""
        layers = list(self.tables.layers.values())
        kind = self.random.choice(sorted({layer.kind for layer in layers}))
        return self.random.choice([layer for layer in layers if layer.kind == kind])

    def label(self, layer):
        labels = sorted(self.tables.occurrences[layer.name]["label"].unique())
        return self.random.choice([*labels, *layer.labels] or ["X"])

    def annotated(self, layer):
        rows = self.tables.occurrences[layer.name]
        rows = rows.filter(rows["token"].is_between(self.tokens[0], self.tokens[-1]))
        if rows.is_empty():
            raise Refused("This sentence has nothing on that layer.")
        return self.random.choice(identify(self.tables, layer, rows))

    def words(self):
        start = self.random.randrange(len(self.places))
        words = self.places[start : start + self.random.randint(1, 3)]
        return tuple(words[::2] if self.random.random() < 0.15 else words)

    def other_words(self, span):
        """One more or fewer at an end."""
        first, last = (self.places.index(span.places[at]) for at in (0, -1))
        beside = self.places[max(first - 1, 0) : first] + self.places[last + 1 : last + 2]
        changed = self.random.choice([*beside, span.places[0], span.places[-1]])
        return tuple(sorted({*span.places} ^ {changed})) or self.words()

    def correction(self, layer):
        draw, label = self.random.random(), self.label(layer)
        if layer.is_dependency_tree or draw < 0.4:
            return Correction(layer.name, self.annotated(layer), label)
        if draw < 0.6:
            return Correction(layer.name, self.annotated(layer), NIL)
        words = self.words()
        if layer.kind == Kind.RELATION:
            anchor = self.random.choice(self.places)
            return Correction(layer.name, OccurrenceId(self.block, words[:1], anchor), label)
        if layer.kind == Kind.SPAN and draw < 0.75:
            span = self.annotated(layer)
            return Correction(layer.name, span, label, places=self.other_words(span))
        words = words if layer.kind == Kind.SPAN else words[:1]
        return Correction(layer.name, OccurrenceId(self.block, words), label)


def make_random_repair(corpus, random):
    """A relabel, an addition, a removal, a resize, a new head, several of them, or a bulk edit."""
    tables = current_tables(corpus)
    choose, draw = Chooser(tables, random), random.random()
    layer = choose.layer()
    if draw < 0.1:
        rows = tables.occurrences[layer.name]
        rows = rows.sample(min(rows.height, 5), seed=random.randrange(99)).sort("token")
        edit = BulkEdit(layer.name, lambda now: (tables, rows), choose.label(layer))
        return apply_bulk(corpus, edit, new_label=True)
    if draw < 0.25:
        corrections = [choose.correction(choose.layer()) for _ in range(2)]
        return correct(corpus, corrections, new_label=True)
    if draw < 0.65 and layer.is_dependency_tree:
        head = random.choice([ROOT, *choose.places])
        word = Correction(layer.name, choose.annotated(layer), choose.label(layer), head=head)
        return reattach(corpus, word, new_label=True)
    if draw < 0.5 and layer.kind == Kind.SPAN:
        span = choose.annotated(layer)
        return resize(corpus, layer.name, span, choose.other_words(span))
    return correct(corpus, [choose.correction(layer)], new_label=True)

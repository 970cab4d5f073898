"""`variation` against a version that tries every n-gram, on random corpora of a few words."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudica.detection.census import take_census
from tests.detection.made_up import CONSTITUENT, DEPREL, ENTITY, POS, ROLE, corpus, rank

LABELS = st.sampled_from("XY")


@st.composite
def texts(draw):
    """Near copies of one sentence, so that contexts recur."""
    word = st.sampled_from("abc")
    model = draw(st.lists(word, min_size=5, max_size=8))
    sentences = []
    for _ in range(draw(st.integers(2, 5))):
        copy = list(model)
        for _ in range(draw(st.integers(0, 2))):
            at = draw(st.integers(0, len(copy) - 1))
            copy[at : at + 1] = draw(st.lists(word, max_size=2))
        sentences.append(copy)
    return sentences


@st.composite
def corpora(draw, layer):
    sentences, rows, start = draw(texts()), [], 0
    for words in sentences:
        tokens = st.integers(start, start + len(words) - 1)
        if layer == DEPREL:
            for token in range(start, start + len(words)):
                head = draw(tokens)
                rows.append((token, draw(LABELS), None if head == token else head, 0))
        elif layer == ROLE:
            pairs = draw(st.sets(st.frozensets(tokens, min_size=1, max_size=2), max_size=4))
            for pair in sorted(sorted(pair) for pair in pairs if len(pair) == 2):
                token, anchor = draw(st.permutations(pair))
                rows.append((token, draw(LABELS), anchor, 0))
        else:
            spans = draw(st.lists(st.sets(tokens, min_size=1, max_size=3), min_size=1, max_size=4))
            for number, span in enumerate(spans):
                rows.append((min(span), draw(LABELS), sorted(span), spans[:number].count(span)))
        start += len(words)
    tags = [(token, draw(LABELS)) for token in range(start)]
    return corpus(sentences, {layer: rows} | {POS: tags})


class BruteForce:
    def __init__(self, tables, layer, options):
        self.layer, self.fringe = layer, options.get("fringe") == "yes"
        self.argument_only = options.get("around") == "argument"
        self.sentence = tables.tokens["sentence"].to_list()
        words, tags = tables.tokens["word"].to_list(), tables.labels_by_token("pos").to_list()
        classes = [{t for w, t in zip(words, tags, strict=True) if w == word} for word in words]
        streams = {"words": words, "pos": tags, "ambiguity-class": list(map(frozenset, classes))}
        self.words = streams[options.get("nucleus", "words")]
        self.context = streams[options.get("context", "words")]
        self.labels, self.arguments = {}, {}
        self.read(tables)
        if layer.tree or layer == ROLE:
            self.add_nils()
        if self.argument_only:
            self.keep_each_argument_once()
        else:
            self.drop_overlaps()

    def read(self, tables):
        stacks = defaultdict(list)
        if self.layer == ENTITY:
            rows = take_census(tables, "entity").rows.drop_nulls("compared")
        else:
            rows = tables.occurrences[self.layer.name]
        for row in rows.iter_rows(named=True):
            token, label = row["token"], row["label"]
            if "anchor" not in row:
                stacks[tuple(row.get("positions", [token]))].append(label)
            elif row["anchor"] is not None:
                pair = tuple(sorted((token, row["anchor"])))
                stacks[pair].append((label, token < row["anchor"]))
                self.arguments[pair] = pair.index(token)
        self.labels = {
            nucleus: tuple(stack) if self.layer == CONSTITUENT else frozenset(stack)
            for nucleus, stack in stacks.items()
        }

    def add_nils(self):
        for model in list(self.labels):
            for shift in range(-model[0], len(self.words) - model[-1]):
                moved = tuple(token + shift for token in model)
                whole = self.sentence[moved[0]] == self.sentence[moved[-1]]
                if whole and moved not in self.labels and self.key(moved) == self.key(model):
                    self.labels[moved] = "NIL"
                    self.arguments[moved] = self.arguments.get(model)

    def keep_each_argument_once(self):
        first = {}
        for nucleus in self.labels:
            side = self.arguments[nucleus]
            first.setdefault((self.key(nucleus), side, nucleus[side]), nucleus)
        self.labels = {nucleus: self.labels[nucleus] for nucleus in first.values()}

    def drop_overlaps(self):
        def is_nil(nucleus):
            return self.labels[nucleus] in ("NIL", {"NIL"})

        def gives_way(one, other):
            overlap = one != other and one[0] <= other[-1] and other[0] <= one[-1]
            alike = overlap and self.key(one) == self.key(other)
            return alike and (is_nil(one) or not is_nil(other))

        self.labels = {
            one: label
            for one, label in self.labels.items()
            if not any(gives_way(one, other) for other in self.labels)
        }

    def word(self, token, beside):
        inside = 0 <= token < len(self.words) and self.sentence[token] == self.sentence[beside]
        return self.context[token] if inside else None

    def key(self, nucleus):
        """Its words, where its gaps are, and by default the neighbours of its pieces."""
        key = [self.words[token] for token in nucleus]
        framed = not self.fringe and not self.argument_only
        for one, following in pairwise(nucleus):
            gap = following - one - 1
            inner = self.context[one + 1], self.context[following - 1], min(gap, 3)
            key.append(inner if gap and framed else bool(gap))
        if framed:
            key += [self.word(nucleus[0] - 1, nucleus[0]), self.word(nucleus[-1] + 1, nucleus[-1])]
        return tuple(key)

    def ngram(self, nucleus, left, right):
        first, last, side = nucleus[0], nucleus[-1], None
        if self.argument_only:
            side = self.arguments[nucleus]
            first = last = nucleus[side]
        around = [self.word(first - step, first) for step in range(1, left + 1)]
        around += [self.word(last + step, last) for step in range(1, right + 1)]
        return None if None in around else (self.key(nucleus), side, *around)

    def sets(self):
        widest = {}
        for left, right in product(range(not self.fringe, 11), repeat=2):
            groups = defaultdict(set)
            for nucleus in self.labels:
                groups[self.ngram(nucleus, left, right)].add(nucleus)
            for ngram, group in groups.items():
                if ngram and any(
                    self.labels[a] != self.labels[b] for a, b in combinations(group, 2)
                ):
                    widest[frozenset(group)] = left, right
        return self.without_echoes(widest)

    def without_echoes(self, widest):
        doubts = defaultdict(list)
        for group in widest:
            votes = Counter(self.labels[nucleus] for nucleus in group)
            most, second = (count for _, count in votes.most_common(2))
            for nucleus in group:
                outvoted = votes[self.labels[nucleus]] < most
                if outvoted or most == second:
                    doubts[nucleus, outvoted].append(group)
        kept = {
            group
            for groups in doubts.values()
            for group in groups
            if sum(widest[group]) == max(sum(widest[other]) for other in groups)
        }
        return Counter((self.shown(group), *widest[group]) for group in kept)

    def shown(self, group):
        if self.argument_only:
            return tuple(sorted((nucleus[self.arguments[nucleus]],) for nucleus in group))
        return tuple(sorted(group))


def found_sets(ranking):
    groups = defaultdict(list)
    for row in ranking.members.iter_rows(named=True):
        groups[row["type"], row["left"], row["right"]].append(tuple(row["nucleus"]))
    assert len(groups) == ranking.types.height
    return Counter((tuple(sorted(group)), *key[1:]) for key, group in groups.items())


CASES = [
    *((layer, {}) for layer in (POS, ENTITY, CONSTITUENT, DEPREL, ROLE)),
    *((layer, {"fringe": "yes"}) for layer in (POS, ENTITY, CONSTITUENT, DEPREL, ROLE)),
    (POS, {"nucleus": "ambiguity-class"}),
    (CONSTITUENT, {"nucleus": "pos"}),
    (CONSTITUENT, {"context": "pos"}),
    (DEPREL, {"context": "pos"}),
    (ROLE, {"around": "argument"}),
]


@pytest.mark.parametrize(("layer", "options"), CASES, ids=[f"{a.name}{b}" for a, b in CASES])
@given(data=st.data())
def test_variation_equals_brute_force(layer, options, data):
    tables = data.draw(corpora(layer))
    if layer.name in tables.layers:
        ranking = rank(tables, layer.name, "variation", **options)
        assert found_sets(ranking) == BruteForce(tables, layer, options).sets()
        assert ranking.types["score"].is_sorted(descending=True)

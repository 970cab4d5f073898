"""Tiny corpora for the detectors, built without a file format."""

import re

import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.reading import Reading
from adjudica.corpus.tables import Tables
from adjudica.detection.census import take_census
from adjudica.detection.ranked_suspects import suspects_of
from adjudica.detection.ranking import Inputs
from adjudica.detection.registry import method_for, options_with_defaults

POS = Layer("pos", Kind.TOKEN, pos_preference=0)
ENTITY = Layer("entity", Kind.SPAN)
CONSTITUENT = Layer("constituent", Kind.SPAN, tree=True)
DEPREL = Layer("deprel", Kind.RELATION, tree=True)
ROLE = Layer("role", Kind.RELATION)


def corpus(sentences, layers):
    """Each sentence is a file, named by its number. Each layer's rows are in schema order."""
    rows = [
        (number, number, place, place, word)
        for number, words in enumerate(sentences)
        for place, word in enumerate(words)
    ]
    numbers = range(len(sentences))
    occurrences = {
        layer: table(schemas.OCCURRENCES[layer.kind], own).sort("token", maintain_order=True)
        for layer, own in layers.items()
    }
    reading = Reading(
        len(sentences),
        table(schemas.TOKENS, rows),
        table(schemas.SENTENCES, [(None, False) for _ in numbers]),
        occurrences,
    )
    files = table(schemas.FILES, [(str(number), "made-up", None) for number in numbers])
    return Tables.of(files, table(schemas.BLOCKS, [(n, n, 1, 0) for n in numbers]), reading)


def table(schema, rows):
    return pl.DataFrame(rows, schema, orient="row")


def tagged(*lines, **more):
    """Words as `dog/NN`, or with a dependency as `dog/NN/nsubj/3`: heads count from 1."""
    sentences, tags, relations = [], [], []
    for line in lines:
        start = len(tags)
        sentences.append([])
        for word, tag, *relation in (item.split("/") for item in line.split()):
            if relation:
                head = int(relation[1])
                relations.append((len(tags), relation[0], start + head - 1 if head else None, 0))
            sentences[-1].append(word)
            tags.append((len(tags), tag))
    layers = {POS: tags} | ({DEPREL: relations} if relations else {})
    known = {layer.name: layer for layer in (ENTITY, ROLE)}
    return corpus(sentences, layers | {known[name]: rows for name, rows in more.items()})


def trees(*lines):
    """Trees as `(NP the/DT dog/NN)`."""
    sentences, tags, nodes = [], [], []
    for line in lines:
        sentences.append([])
        opened = []
        for item in re.findall(r"\)|[^\s)]+", line):
            if item.startswith("("):
                opened.append((len(tags), item[1:]))
            elif item == ")":
                start, label = opened.pop()
                nodes.append((start, label, list(range(start, len(tags)))))
            else:
                word, tag = item.split("/")
                sentences[-1].append(word)
                tags.append((len(tags), tag))
    stacked = [
        (*node, sum(later[2] == node[2] for later in nodes[number + 1 :]))
        for number, node in enumerate(nodes)
    ]
    return corpus(sentences, {POS: tags, CONSTITUENT: stacked})


def rank(tables, layer, method, counting=None, **options):
    census = take_census(tables, layer, counting)
    chosen = method_for(method, tables, census.layer)
    return chosen.rank(census, Inputs(pl.DataFrame, options_with_defaults(chosen, options)))


def listed(ranking):
    """Each type with its counts, best first."""
    texts = ranking.types["type"]
    return list(zip(texts, ranking.labels(texts), strict=True))


def suspects(tables, layer, method, **options):
    """Each suspect's first word, label and suggestion."""
    found = suspects_of(take_census(tables, layer), rank(tables, layer, method, **options))
    words = tables.tokens["word"].gather(found["token"])
    return list(zip(words, found["label"], found["suggestion"], strict=True))

"""Readers that share nothing with the product's. Each yields a layer, some words and a label."""

import json
import re
from collections import defaultdict
from xml.etree import ElementTree

from nltk import Tree
from nltk.tokenize import sexpr_tokenize
from seqeval.metrics.sequence_labeling import get_entities


def brackets(text, dialect):
    def leaves(node):
        for word, tag in node.pos():
            is_trace = dialect["historical"] and re.fullmatch(r"0|\*.*", word)
            if tag not in ("-NONE-", "ID", "CODE") and not is_trace:
                pieces = word.split("-")
                half = "-".join(pieces[: len(pieces) // 2]) or "-"
                yield half if dialect["lemmas"] else word, tag

    for source in sexpr_tokenize(re.sub(r"(?m)^\*x\*.*", "", text).strip()):
        tree = Tree.fromstring(source)
        yield from (("pos", word, tag) for word, tag in leaves(tree))
        for node in tree.subtrees(lambda node: node.height() > 2):
            words = "".join(word for word, _ in leaves(node))
            if words and node.label() not in ("", "ROOT"):
                yield "constituent", words, re.split("[-=]", node.label())[0]


def _graph(words, categories, parents):
    covered = defaultdict(str)
    for name, word, tag in words:
        yield "pos", word, tag
        while name := parents.get(name):
            covered[name] += word
    for name, category in categories.items():
        if category != "VROOT":
            yield "constituent", covered[name], category


def negra(text, dialect):
    for sentence in re.findall(r"(?s)#BOS[^\n]*\n(.*?)#EOS", text):
        rows = [line.split() for line in sentence.splitlines()]
        rows = [[row[0], *row[1 + dialect["lemmas"] :]] for row in rows]
        names = [row[0][1:] if row[0][0] == "#" else f"w{at}" for at, row in enumerate(rows)]
        named = dict(zip(names, rows, strict=True))
        assert all(parent in ("0", *names) for row in rows for parent in row[4:7:2])
        yield from _graph(
            [(name, row[0], row[1]) for name, row in named.items() if name[0] == "w"],
            {name: row[1] for name, row in named.items() if name[0] != "w"},
            {name: row[4] for name, row in named.items()},
        )


def tiger(text, dialect):
    for graph in ElementTree.fromstring(text.encode()).iter("graph"):
        ids = [node.get("id") for node in graph.iter() if node.get("id")]
        assert len(ids) == len(set(ids))
        assert all(node.get("idref", node.get("root")) in (None, *ids) for node in graph.iter())
        yield from _graph(
            [(word.get("id"), word.get("word"), word.get("pos")) for word in graph.iter("t")],
            {node.get("id"): node.get("cat") for node in graph.iter("nt")},
            {
                edge.get("idref"): nt.get("id")
                for nt in graph.iter("nt")
                for edge in nt.iter("edge")
            },
        )


def brat(text, dialect):
    lines = [line.split("\t") for line in text.splitlines()]
    words, types = {}, {}
    for name, middle, quoted in (line for line in lines if line[0][0] == "T"):
        types[name], offsets = middle.split(" ", 1)
        pieces = [slice(*map(int, piece.split())) for piece in offsets.split(";")]
        words[name] = " ".join(dialect["text"][piece] for piece in pieces)
        assert words[name] == quoted
        yield "entity", quoted, types[name]
    events = {line[0]: line[1].split() for line in lines if line[0][0] == "E"}
    for name, parts in events.items():
        label, trigger = parts[0].split(":")
        assert label == types[trigger]
        words[name] = words[trigger]
    triggers = {parts[0].split(":")[1] for parts in events.values()}
    entities = {label for name, label in types.items() if name not in triggers}
    assert entities.isdisjoint(types[name] for name in triggers)
    for parts in events.values():
        for role, target in (part.split(":") for part in parts[1:]):
            yield "role", words[target], role.rstrip("0123456789")
    for name, middle, *_ in lines:
        assert set(re.findall(r"\b[TE]\d+\b", middle)) <= set(words)
        if name[0] == "R":
            yield "relation", words[middle.rpartition(":")[2]], middle.split()[0]


def webanno(text, dialect):
    """For files whose last layers are spans with the feature `entity`, and their relations."""
    header = [line.split("|")[1:] for line in text.splitlines() if line.startswith("#T_")]
    features = [feature for line in header for feature in line]
    rows = [line.rstrip().split("\t") for line in text.splitlines() if line[:1].isdigit()]
    words, labels, addresses = defaultdict(str), {}, {}
    for row in rows:
        for item in row[3 + features.index("entity")].split("|"):
            label, _, name = item.rstrip("]").partition("[")
            assert name or "|" not in row[3 + features.index("entity")]
            if item != "_":
                words[name or row[0]] += row[2]
                addresses.setdefault(name or row[0], row[0])
                labels[name or row[0]] = label.replace("\\", "").replace("*", "unlabelled")
    yield from (("entity", words[name], label) for name, label in labels.items())
    relation = re.search(r"#T_RL=.*?(\w+)\|", text)[1]
    for row in (row for row in rows if row[-1] != "_"):
        for label, pointer in zip(row[-2].split("|"), row[-1].split("|"), strict=True):
            address, head, own = re.fullmatch(r"([^[]+)(?:\[(\d+)_(\d+)\])?", pointer).groups("0")
            assert addresses[address if head == "0" else head] == address
            assert addresses[row[0] if own == "0" else own] == row[0]
            yield relation, words[row[0] if own == "0" else own], label.replace("\\", "")


def json_tokens(text, dialect):
    for record in map(json.loads, text.splitlines()):
        words = record["tokens"]
        for key in ("ner_tags", "tags_skill", "tags_knowledge"):
            for label, first, last in get_entities(record.get(key, [])):
                yield key, "".join(words[first : last + 1]), "span" if label == "_" else label
        yield from (
            ("pos_tags", *pair) for pair in zip(words, record.get("pos_tags", []), strict=False)
        )


def prodigy(text, dialect):
    def words(record, span):
        tokens = record["tokens"][span["token_start"] : span["token_end"] + 1]
        assert (tokens[0]["start"], tokens[-1]["end"]) == (span["start"], span["end"])
        return record["text"][span["start"] : span["end"]]

    for record in map(json.loads, text.rstrip("\n").split("\n")):
        spans = record.get("spans", [])
        yield from (("entity", words(record, span), span["label"]) for span in spans)
        for relation in record.get("relations", []):
            assert relation["head_span"] in spans and relation["child_span"] in spans
            assert all(
                relation[end] == relation[f"{end}_span"]["token_end"] for end in ("head", "child")
            )
            yield "relation", words(record, relation["child_span"]), relation["label"]


def doccano(text, dialect):
    for record in map(json.loads, text.rstrip("\n").split("\n")):
        for start, end, label in record.get("label", []):
            yield "entity", record["text"][start:end], label
        words = {}
        for span in record.get("entities", []):
            words[span["id"]] = record["text"][span["start_offset"] : span["end_offset"]]
            yield "entity", words[span["id"]], span["label"]
        for relation in record.get("relations", []):
            assert relation["from_id"] in words
            yield "relation", words[relation["to_id"]], relation["type"]


def label_studio(text, dialect):
    for task in json.loads(text):
        for span in task.get("ner", []):
            yield "ner", task["body"][span["start"] : span["end"]], *span["labels"]
        for number, annotation in enumerate(task.get("annotations", []), 1):
            suffix = f".{number}" if number > 1 else ""
            words = {}
            for result in (one for one in annotation["result"] if one["type"] == "labels"):
                span = result["value"]
                words[result["id"]] = task["data"]["text"][span["start"] : span["end"]]
                assert words[result["id"]] == span["text"]
                yield result["from_name"] + suffix, span["text"], *span["labels"]
            for result in (one for one in annotation["result"] if one["type"] == "relation"):
                assert result["from_id"] in words
                yield "relation" + suffix, words[result["to_id"]], *result["labels"]

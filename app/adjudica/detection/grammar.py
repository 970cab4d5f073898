"""The rules that a treebank uses, and how far one rule is from another."""

from itertools import groupby

import numpy as np
import polars as pl

from adjudica.corpus.layers import Kind
from adjudica.corpus.tables import Tables
from adjudica.detection.census import Census, in_scope
from adjudica.detection.trees import daughters

_RULES_AT_ONCE = 2_000


def rules_in_use(census: Census) -> tuple[pl.DataFrame, set[str]]:
    """The layer's rows, each with the `category` and `daughters` of the rule below it, and the
    daughters that stand for punctuation.

    A dependency's rule is its word's frame: `obj → det amod [NOUN] nmod`.
    """
    tables, rows = census.tables, census.annotated
    below = _frames(tables, rows) if census.layer.kind == Kind.RELATION else _phrases(tables, rows)
    symbols = below.select(pl.col("mother").set_sorted(), pl.col("symbol").cast(pl.String))
    lists = symbols.group_by("mother", maintain_order=True).agg("symbol")
    uses = rows.with_row_index("mother").filter(
        in_scope(tables, census.counting, rows),
        ~pl.col("label").is_in(list(census.counting.set_aside)),
    )
    uses = uses.join(lists.select("mother", daughters=pl.col("symbol").list.join(" ")), on="mother")
    uses = uses.with_columns(category=pl.col("label").cast(pl.String), compared="label")
    return uses.drop("mother", "type"), _punctuation(tables, below)


def core(daughters: str, punctuation: set[str]) -> str:
    """A rule's daughters without punctuation and repeats, so that long lists equal short ones."""
    kept = (name for name in daughters.split(" ") if name not in punctuation)
    return " ".join(name for name, _ in groupby(kept))


def _punctuation(tables: Tables, below: pl.DataFrame) -> set[str]:
    """The daughters' symbols that mostly stand over punctuation marks."""
    words = tables.tokens["word"].gather(below["token"])
    vocabulary = words.unique()
    marks = vocabulary.filter(vocabulary.cast(pl.String).str.contains(r"^\p{P}+$"))
    shares = below.select("symbol", is_mark=words.is_in(marks.implode()) & below["is_word"])
    return set(shares.group_by("symbol").mean().filter(pl.col("is_mark") > 0.5)["symbol"])


def _phrases(tables: Tables, nodes: pl.DataFrame) -> pl.DataFrame:
    found = daughters(nodes)
    symbol = pl.coalesce(nodes["label"].gather(found["node"]), _tags(tables).gather(found["token"]))
    return found.select("mother", "token", symbol=symbol, is_word=pl.col("node").is_null())


def _frames(tables: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    rows = rows.with_row_index("mother")
    tags = _tags(tables)
    bracketed = {tag: f"[{tag}]" for tag in tags.unique()}
    own = tags.gather(rows["token"]).replace_strict(bracketed, return_dtype=pl.Categorical)
    dependents = rows.select("token", "anchor", symbol="label").join(
        rows.select("mother", anchor="token"), on="anchor"
    )
    parts = [
        rows.select("mother", "token", symbol=own),
        dependents.select("mother", "token", "symbol"),
    ]
    return pl.concat(parts).sort("mother", "token").with_columns(is_word=True)


def _tags(tables: Tables) -> pl.Series:
    if tables.pos_layer is None:
        return pl.repeat("_", tables.tokens.height, dtype=pl.Categorical, eager=True)
    return tables.labels_by_token(tables.pos_layer).fill_null("_")


def nearest_rules(rules: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """Add the `nearest` accepted rule of the same category, its `uses` and the `distance` to it.

    That is the edit distance over the longer one's length. A tie goes to fewer edits, then to
    the commoner rule.
    """
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    letters: dict[str, str] = {}

    def as_strings(some: pl.DataFrame) -> list[str]:
        return [
            "".join(letters.setdefault(name, chr(len(letters))) for name in rule.split(" "))
            for rule in some["daughters"].to_list()
        ]

    ordered = accepted.sort("count", "daughters", descending=[True, False])
    choices = ordered.partition_by("category", as_dict=True)
    found = [rules.join(accepted, on="category", how="anti")]
    for category, group in rules.partition_by("category", as_dict=True).items():
        if category not in choices:
            continue
        strings = as_strings(choices[category])
        for some in group.iter_slices(_RULES_AT_ONCE):
            own = as_strings(some)
            edits = cdist(own, strings, scorer=Levenshtein.distance)
            distances = edits / np.maximum.outer(list(map(len, own)), list(map(len, strings)))
            nearest = choices[category][(distances + edits * 1e-9).argmin(axis=1)]
            found.append(
                some.with_columns(
                    nearest=nearest["daughters"],
                    uses=nearest["count"],
                    distance=distances.min(axis=1),
                )
            )
    added = pl.DataFrame(schema={"nearest": pl.String, "uses": pl.UInt32, "distance": pl.Float64})
    return pl.concat([*found, added], how="diagonal")

"""Rare rules that are unlike the others of their category (Dickinson and Foster 2009)."""

import re

import polars as pl

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind
from adjudica.detection.census import Census
from adjudica.detection.grammar import core, nearest_rules, rules_in_use
from adjudica.detection.own_types import rank_members
from adjudica.detection.ranking import Inputs, Method, Option, Ranking

LEAST_COMMON_COUNT = 3
"""A rule that is used this often is no longer rare."""
LEAST_DISTANCE = 1 / 3
"""The least share of a rule's daughters that must differ from every common rule's."""

_RULE = ["category", "daughters"]
_WRITTEN_RULE = re.compile(r"(\S+)\s+(?:->|→)\s+(\S.*)")


def rules(census: Census, inputs: Inputs) -> Ranking:
    uses, punctuation = rules_in_use(census)
    used = uses.group_by(_RULE).len("count")
    if grammar := inputs.options["grammar"].strip():
        doubted = _not_allowed(used, _read_grammar(grammar))
    else:
        doubted = _unlike_others(used, punctuation)
    members = uses.join(doubted, on=_RULE)
    members = members.with_columns(type=pl.format("{} → {}", *_RULE), doubt="score")
    return rank_members(members.drop(_RULE))


def _unlike_others(used: pl.DataFrame, punctuation: set[str]) -> pl.DataFrame:
    """The rare rules that are far from every common rule of their category.

    Rules are compared by their `core`. They score higher in a large category, which is better
    evidence than a small one.
    """
    count = pl.col("count")
    reduced = [core(daughters, punctuation) for daughters in used["daughters"].to_list()]
    used = used.with_columns(core=pl.Series(reduced, dtype=pl.String)).filter(pl.col("core") != "")
    cores = used.group_by("category", daughters="core").agg(count.sum())
    cores = cores.with_columns(evidence=count.sum().over("category").log10())
    common = cores.filter(count >= LEAST_COMMON_COUNT)
    rare = nearest_rules(cores.filter(count < LEAST_COMMON_COUNT), common).filter(
        pl.col("distance") >= LEAST_DISTANCE
    )
    rare = _with_other_category(rare, common).select(
        "category",
        "suggestion",
        core="daughters",
        score=pl.col("distance") * pl.col("evidence"),
        note=pl.format("Nearest common rule: {} → {} ({} times)", "category", "nearest", "uses"),
    )
    return used.join(rare, on=["category", "core"]).drop("core", "count")


def _not_allowed(used: pl.DataFrame, grammar: pl.DataFrame) -> pl.DataFrame:
    allowed = grammar.join(used, on=_RULE, how="left").fill_null(0)
    found = nearest_rules(used.join(grammar, on=_RULE, how="anti"), allowed)
    note = pl.format("Nearest allowed rule: {} → {}", "category", "nearest")
    return _with_other_category(found, allowed).select(
        *_RULE,
        "suggestion",
        score=pl.col("distance").fill_null(1),
        note=note.fill_null(pl.format("The grammar has no rule for {}", "category")),
    )


def _with_other_category(doubted: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """Suggest the category that usually has these very daughters."""
    usual = accepted.sort("count", "category").unique("daughters", keep="last")
    usual = usual.select("daughters", suggestion=pl.col("category").cast(pl.Categorical))
    return doubted.join(usual, on="daughters", how="left")


def _read_grammar(text: str) -> pl.DataFrame:
    found = set()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if rule := _WRITTEN_RULE.fullmatch(line):
            found.add((rule[1], " ".join(rule[2].split())))
        elif line and not line.startswith("#"):
            raise Refused(f"Line {number} of the grammar is not a rule such as 'NP -> DT NN'.")
    return pl.DataFrame(list(found), dict.fromkeys(_RULE, pl.String), orient="row")


METHOD = Method(
    "rules",
    "Odd rules",
    "Grammar rules and dependency frames that are rare, and unlike the others of their category.",
    rules,
    applies=lambda tables, layer: (
        layer.tree and (layer.kind == Kind.RELATION or tables.pos_layer is not None)
    ),
    options=(Option("grammar", "The allowed rules, one on a line: NP -> DT NN."),),
)

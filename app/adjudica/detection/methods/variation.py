"""Variation n-grams (Dickinson and Meurers 2003, 2005; Boyd, Dickinson and Meurers 2008)."""

from collections.abc import Mapping

import polars as pl

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import has_named_anchor, positions
from adjudica.detection.census import Census, in_scope
from adjudica.detection.ngrams.contexts import Places, variation_sets
from adjudica.detection.ngrams.nuclei import NgramText, Nuclei, codes, hash_rows
from adjudica.detection.ngrams.occurrences import (
    arrow,
    as_nils,
    needs_own_nils,
    one_label_per_place,
    with_nuclei,
)
from adjudica.detection.ngrams.overlaps import overlapping
from adjudica.detection.ngrams.recurrences import unannotated_recurrences
from adjudica.detection.ngrams.spelling import spell
from adjudica.detection.own_types import rank_members
from adjudica.detection.ranking import Inputs, Method, Option, Ranking


def variation(census: Census, inputs: Inputs) -> Ranking:
    options = inputs.options
    _check_options(census, options)
    text = _text(census, options)
    least_context = int(options["fringe"] == "no")
    argument_only = options["around"] == "argument"
    with_neighbours = bool(least_context) and not argument_only

    rows = with_nuclei(census)
    places, origins = _places(census, text, rows, with_neighbours, argument_only)
    sets = variation_sets(text, places, least_context)
    sets = sets.hstack(origins[sets["place"]])
    members = rows[sets["row"]].with_columns(sets["set", "left", "right", "compared"])
    if argument_only:
        members = members.with_columns(nucleus=positions(members))
    if needs_own_nils(census.layer):
        is_nil = sets["shift"] != 0
        nils = as_nils(census, members.filter(is_nil), sets["shift"].filter(is_nil))
        members = pl.concat([members.filter(~is_nil), nils])
    members = _with_type_names(text, members, with_neighbours, argument_only)
    return rank_members(members.with_columns(score=pl.col("left") + pl.col("right")))


def _places(
    census: Census, text: NgramText, rows: pl.DataFrame, with_neighbours: bool, argument_only: bool
) -> tuple[Places, pl.DataFrame]:
    """The counted occurrences and NILs to compare, and where each comes from.

    The second result has a `row` of `rows` for each place. A NIL has the shape of that row, `shift`
    tokens further on.
    """
    nuclei = Nuclei.of(rows["nucleus"])
    keys = nuclei.keys(text, with_neighbours)
    origins = one_label_per_place(census.layer, rows, nuclei)
    origins = origins.select(pl.col("row").cast(pl.Int64), "compared", shift=pl.lit(0, pl.Int64))
    if needs_own_nils(census.layer):
        row, shift = unannotated_recurrences(
            text, nuclei, keys, origins["row"].to_numpy(), with_neighbours
        )
        nils = pl.DataFrame({"row": row, "shift": shift, "token": nuclei.first[row] + shift})
        nils = nils.filter(in_scope(census.tables, census.counting, nils))
        nils = nils.with_columns(compared=pl.lit(NIL, pl.Categorical))
        origins = pl.concat([origins, nils.sort("token", "row").select(origins.columns)])
    centre = nuclei
    if argument_only:
        centre = Nuclei.of(rows.select(positions(rows)).to_series())
        keys = hash_rows(
            keys, centre.keys(text, False), (rows["anchor"] > rows["token"]).to_numpy()
        )
        # An argument shares all its context with itself, if its predicate's word stands twice.
        row, shift = origins["row"].to_numpy(), origins["shift"].to_numpy()
        argument = pl.Series(hash_rows(keys[row], centre.first[row] + shift))
        origins = origins.filter(argument.is_first_distinct())
    row, shift = origins["row"].to_numpy(), origins["shift"].to_numpy()
    first, last = centre.first[row] + shift, centre.last[row] + shift
    places = Places(keys[row], codes(origins["compared"]), first, last)
    if argument_only or census.layer.kind == Kind.TOKEN:
        return places, origins
    apart = ~overlapping(text, places, (origins["compared"] == NIL).to_numpy())
    return places.where(apart), origins.filter(apart)


def _with_type_names(
    text: NgramText, members: pl.DataFrame, with_neighbours: bool, argument_only: bool
) -> pl.DataFrame:
    """Replace the number of each member's `set` with the text of its n-gram, as `type`."""
    examples = members.sort("token", "left", "right", pl.col("nucleus").list.last())
    examples = examples.unique("set", keep="first", maintain_order=True)
    name = pl.lit(pl.Series(spell(text, examples, with_neighbours), dtype=pl.String))
    if argument_only:
        predicate = pl.lit(text.words.gather(examples["anchor"]).cast(pl.String))
        after, before = name + arrow() + " " + predicate, predicate + arrow() + " " + name
        name = pl.when(pl.col("anchor") > pl.col("token")).then(after).otherwise(before)
    # Words that have spaces or brackets in them can spell two n-grams alike.
    number = pl.int_range(1, pl.len() + 1).over("type")
    distinct = pl.when(number > 1).then(pl.format("{} ({})", "type", number)).otherwise("type")
    names = examples.with_columns(type=name).select("set", type=distinct)
    return members.join(names, on="set").drop("set")


def _text(census: Census, options: Mapping[str, str]) -> NgramText:
    def tokens_as(choice: str) -> pl.Series:
        if choice == "words":
            return census.words
        if choice == "ambiguity-class":
            return _ambiguity_classes(census)
        if census.tables.pos_layer is None:
            raise Refused("This corpus has no POS layer. Name that column 'pos' with --columns.")
        return census.tables.labels_by_token(census.tables.pos_layer).fill_null("_")

    sentence = census.tables.array("sentence")
    return NgramText(tokens_as(options["nucleus"]), tokens_as(options["context"]), sentence)


def _ambiguity_classes(census: Census) -> pl.Series:
    """For each token, all the labels that its word has anywhere: `NN|VB`."""
    counted = census.annotated.drop_nulls("compared")
    pairs = counted.select("compared", word=census.words.gather(counted["token"])).unique()
    classes = pairs.group_by("word").agg(pl.col("compared").cast(pl.String).sort().str.join("|"))
    found = census.words.to_frame("word").join(
        classes, on="word", how="left", maintain_order="left"
    )
    return found["compared"].fill_null("_").cast(pl.Categorical)


def _check_options(census: Census, options: Mapping[str, str]) -> None:
    layer = census.layer
    needs = {
        ("nucleus", "pos"): ("constituents", layer.is_constituent_tree),
        ("nucleus", "ambiguity-class"): ("token layers", layer.kind == Kind.TOKEN),
        ("around", "argument"): ("semantic roles", has_named_anchor(layer)),
    }
    for (name, value), (layers, met) in needs.items():
        if options[name] == value and not met:
            raise Refused(f"{name}={value} is for {layers}, not for layer '{layer.name}'.")


METHOD = Method(
    "variation",
    "Variation n-grams",
    "The same words in the same context with different labels, longest context first.",
    variation,
    options=(
        Option("fringe", "Also list nuclei with no shared word on one side.", ("no", "yes")),
        Option("context", "What must be the same around the nucleus.", ("words", "pos")),
        Option(
            "nucleus",
            "What must be the same in the nucleus: its words, its POS tags (for constituents), "
            "or the labels that its word can have (for token layers).",
            ("words", "pos", "ambiguity-class"),
        ),
        Option(
            "around",
            "For semantic roles: context around both words, or around the argument only.",
            ("both", "argument"),
        ),
    ),
)

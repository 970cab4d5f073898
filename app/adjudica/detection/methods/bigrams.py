"""Pairs of neighbouring tags that should not occur (Květoň and Oliva 2002)."""

import polars as pl

from adjudica.corpus.errors import Refused, unknown
from adjudica.corpus.layers import Kind
from adjudica.detection.census import Census
from adjudica.detection.label_model import END, START, LabelModel, fit_labels
from adjudica.detection.own_types import rank_members
from adjudica.detection.ranking import Inputs, Method, Option, Ranking

TIMES_RARER = 10
"""How many times rarer than its tags predict a bigram must be."""

_PAIR = ["first", "second"]


def bigrams(census: Census, inputs: Inputs) -> Ranking:
    model = fit_labels(census)
    places = _places(model.rows)
    trusted, invalid = (inputs.options[name].strip() for name in ("trusted", "invalid"))
    pairs = _with_expectation(places)
    found = []
    if invalid:
        listed = pairs.join(_listed(invalid, places), on=_PAIR, how="semi")
        found.append(listed.with_columns(note=pl.lit("Listed as invalid")))
    if trusted:
        found.append(_absent(census, places, pairs, trusted))
    doubted = pl.concat(found or [_rare(pairs)]).unique(_PAIR, keep="first")
    return rank_members(_less_probable_words(model, places.join(doubted, on=_PAIR)))


def _places(rows: pl.DataFrame) -> pl.DataFrame:
    """Every bigram, with the rows of its two words. A sentence's edge has none."""
    row, token, nothing = pl.col("row"), pl.col("token"), pl.lit(None, pl.UInt32)
    ends = pl.col("after") == END
    opening = rows.filter(pl.col("before") == START).select(
        "token", first="before", second="compared", first_row=nothing, second_row=row
    )
    others = rows.with_columns(second_row=pl.when(~ends).then(row + 1))
    others = others.filter(ends | (token.shift(-1) == token + 1)).select(
        "token", first="compared", second="after", first_row=row, second_row="second_row"
    )
    return pl.concat([opening, others])


def _with_expectation(places: pl.DataFrame) -> pl.DataFrame:
    count = pl.col("count").cast(pl.Float64)
    expected = count.sum().over("first") * count.sum().over("second") / count.sum()
    pairs = places.group_by(_PAIR).len("count").with_columns(expected=expected)
    return pairs.with_columns(score=(pl.col("expected") / count).log(2))


def _rare(pairs: pl.DataFrame) -> pl.DataFrame:
    expected = pl.col("expected").round().cast(pl.Int64)
    note = pl.format("{} here, where the two tags alone predict {}", "count", expected)
    return pairs.filter(pl.col("expected") >= TIMES_RARER * pl.col("count")).with_columns(note=note)


def _absent(census: Census, places: pl.DataFrame, pairs: pl.DataFrame, paths: str) -> pl.DataFrame:
    tables = census.tables
    files = tables.files_under([path.strip() for path in paths.split("\n") if path.strip()])
    trusted = places.filter(files.gather(tables.file_of(places["token"])))
    absent = pairs.join(trusted, on=_PAIR, how="anti")
    return absent.with_columns(note=pl.lit("Never in the trusted files"))


def _listed(text: str, places: pl.DataFrame) -> pl.DataFrame:
    tags = sorted({START, END, *places["second"].unique().to_list()})
    pairs = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (pair := line.split()):
            continue
        if len(pair) != 2:
            raise Refused(f"Line {number} of the invalid bigrams is not two tags, as in 'DT VBD'.")
        pairs.append(pair)
    # A list for a whole tagset may name tags that this corpus lacks; a list for another is a slip.
    if not any(first in tags and second in tags for first, second in pairs):
        raise unknown("tag", next(tag for tag in pairs[0] if tag not in tags), tags)
    return pl.DataFrame(pairs, dict.fromkeys(_PAIR, pl.Categorical), orient="row")


def _less_probable_words(model: LabelModel, places: pl.DataFrame) -> pl.DataFrame:
    """Of each bigram's two words, the one whose tag is less probable."""
    places = places.with_row_index("place").with_columns(type=pl.format("{} {}", *_PAIR))
    has_first, has_second = pl.col("first_row").is_not_null(), pl.col("second_row").is_not_null()
    firsts = places.filter(has_first).with_columns(row="first_row", left=False, right=has_second)
    seconds = places.filter(has_second).with_columns(row="second_row", left=has_first, right=False)
    words = pl.concat([firsts, seconds])
    words = words.with_columns(doubt=1 - model.probabilities(words["row"]))
    chosen = words.sort("doubt", "row").unique("place", keep="last").unique(["type", "row"])
    own = model.rows[chosen["row"]].select("token", "label", "compared", "overlaps")
    return own.with_columns(
        chosen.select("type", "score", "note", "doubt", pl.col("left", "right").cast(pl.Int64)),
        suggestion=model.best_rivals(chosen["row"])["suggestion"],
    )


METHOD = Method(
    "bigrams",
    "Invalid bigrams",
    "Neighbouring tags that are far rarer together than apart, or that you rule out.",
    bigrams,
    applies=lambda tables, layer: layer.kind == Kind.TOKEN and not layer.derived_from_word,
    options=(
        Option("trusted", "Files or folders, one on a line: list the bigrams that they lack."),
        Option("invalid", "Bigrams to list, one on a line: DT VBD. START and END are the edges."),
    ),
)

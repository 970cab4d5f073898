"""The blind evaluation: the first types of every method, as one shuffled list.

Some methods rank types of their own, such as `to ward [off] a`, whose spelling and occurrences
would give the method away. Each is listed as the ordinary type of its most doubted occurrence.
"""

from collections.abc import Sequence

import polars as pl

from adjudica.corpus.layers import NIL
from adjudica.detection.census import Census
from adjudica.detection.methods.random import draw
from adjudica.detection.ngrams.occurrences import needs_own_nils
from adjudica.detection.ranking import Ranking
from adjudica.detection.types import types_of


def listed_as(census: Census, ranking: Ranking, k: int) -> dict[str, str]:
    """For each of a ranking's first k types, the type that stands for it in an evaluation."""
    first = ranking.types["type"].head(k).to_list()
    if ranking.members is None:
        return dict(zip(first, first, strict=True))
    members = ranking.members.filter(pl.col("type").is_in(first))
    doubt = pl.col("doubt") if "doubt" in members else pl.col("compared") != NIL
    leading = members.sort(doubt, descending=True, nulls_last=True, maintain_order=True)
    leading = leading.unique("type", keep="first")
    types = types_of(census.tables, census.layer, census.counting, census.words, leading)
    return dict(zip(leading["type"], types, strict=True))


def pooled(census: Census, rankings: Sequence[Ranking], k: int) -> Ranking:
    """Each type once, without the scores and notes that would tell which method ranked it.

    Its `members` are only the NILs of trees and relations, which the census does not have.
    """
    texts: set[str] = set()
    nils = [census.annotated.clear()]
    for ranking in rankings:
        names = listed_as(census, ranking, k)
        texts.update(names.values())
        if names and ranking.members is not None and needs_own_nils(census.layer):
            own = ranking.members.filter(pl.col("type").is_in(list(names)), compared=NIL)
            renamed = pl.col("type").replace_strict(names, return_dtype=pl.Categorical)
            nils.append(own.with_columns(renamed).select(census.annotated.columns))
    members = pl.concat(nils, how="vertical_relaxed").unique(maintain_order=True)
    rows = pl.concat([census.of_types(list(texts)), members]).drop_nulls("compared")
    shuffled = sorted(texts, key=lambda text: (draw(~census.counting.seed, text), text))
    totals = rows.group_by(pl.col("type").cast(pl.String)).len("total")
    types = pl.DataFrame({"type": shuffled}, {"type": pl.String})
    types = types.join(totals, on="type", how="left", maintain_order="left")
    counts = rows.group_by("type", label="compared").len("count")
    return Ranking(types.with_columns(score=pl.lit(None, pl.Float64)), counts, members)

"""A variation n-gram as text: `to ward [off] a hostile`, `and [picked] the … book [up] .`"""

from itertools import chain

import polars as pl

from adjudica.detection.ngrams.nuclei import NgramText


def spell(text: NgramText, ngrams: pl.DataFrame, with_neighbours: bool) -> list[str]:
    """The text of each row, from its `nucleus` (a list of tokens), `left` and `right`.

    If `with_neighbours`, the neighbours of every piece are part of the n-gram.
    """
    rows = ngrams.select("nucleus", "left", "right").rows()
    shown = [_shown(nucleus, left, right, with_neighbours) for nucleus, left, right in rows]
    everything = pl.Series(chain.from_iterable(shown), dtype=pl.UInt32)
    inside, outside = (tokens.gather(everything).to_list() for tokens in (text.words, text.context))
    words = zip(inside, outside, strict=True)
    spelt = []
    for row, tokens in zip(rows, shown, strict=True):
        nucleus, parts, previous = set(row[0]), [], tokens[0] - 1
        for token, (word, as_context) in zip(tokens, words, strict=False):
            if token > previous + 1:
                parts.append("…")
            if token in nucleus:
                opening = "" if token - 1 in nucleus else "["
                closing = "" if token + 1 in nucleus else "]"
                parts.append(opening + word + closing)
            else:
                parts.append(as_context)
            previous = token
        spelt.append(" ".join(parts))
    return spelt


def _shown(nucleus: list[int], left: int, right: int, with_neighbours: bool) -> list[int]:
    first, last = nucleus[0], nucleus[-1]
    tokens = {*range(first - left, first), *nucleus, *range(last + 1, last + 1 + right)}
    if with_neighbours:
        tokens.update(token + step for token in nucleus for step in (-1, 1))
    return sorted(tokens)

"""Whole words, each with its labels on all the layers that go with a part of speech."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.tables import Tables

SAMPLE_SIZE = 30_000
"""What is usual for a tag is counted on about so many words, since it is asked at every click."""


@dataclass(frozen=True)
class Words:
    tables: Tables
    layer: Layer
    """A layer of parts of speech. Its label is a word's `tag`."""

    @cached_property
    def layers(self) -> dict[str, str]:
        """The layer behind each of the other columns, as far as the corpus has one."""
        tables = self.tables
        names = {
            "other_tag": next((one for one in tables.pos_layers if one != self.layer.name), None),
            "features": tables.layer_where(lambda layer: layer.bundle),
            "lemma": tables.lemma_layer,
            "relation": tables.dependency_layer,
        }
        return {column: name for column, name in names.items() if name}

    @property
    def analysis(self) -> list[str]:
        """The columns that must fit each other and the tag."""
        return [column for column in ("other_tag", "features") if column in self.layers]

    @cached_property
    def sample(self) -> pl.DataFrame:
        """Words from all over the corpus."""
        count = self.tables.tokens.height
        return self.at(pl.int_range(0, count, max(1, count // SAMPLE_SIZE), eager=True))

    def like(self, wanted: pl.DataFrame) -> pl.DataFrame:
        """At least all the words that have the `folded` form and the `tag` of one of these."""
        forms = wanted["folded"].to_physical().to_numpy()
        is_wanted = np.zeros(forms.max(initial=0) + 2, bool)
        is_wanted[forms] = True
        tokens = pl.Series(np.flatnonzero(is_wanted.take(self.tables.array("folded"), mode="clip")))
        tags = self._labels["tag"].gather(tokens)
        return self.at(tokens.filter(tags.is_in(wanted["tag"].implode())))

    def at(self, tokens: pl.Series) -> pl.DataFrame:
        """In a treebank, these words also get `head_tag`, `before_head` and `is_head`."""
        rows = self._labels[tokens].with_columns(token=tokens.cast(pl.UInt32))
        if "relation" not in self.layers:
            return rows
        return rows.with_columns(
            head_tag=self._labels["tag"].gather(rows["anchor"]),
            before_head=pl.col("token") < pl.col("anchor"),
            is_head=pl.Series(self._is_head[tokens.to_numpy()]),
        )

    @cached_property
    def _labels(self) -> pl.DataFrame:
        layers = {"tag": self.layer.name, **self.layers}
        labels = {column: self.tables.labels_by_token(name) for column, name in layers.items()}
        if "relation" in layers:
            edges, count = self.tables.occurrences[layers["relation"]], self.tables.tokens.height
            labels["anchor"] = edges["anchor"]
            if edges.height < count:
                unattached = pl.repeat(None, count, dtype=pl.UInt32, eager=True)
                labels["anchor"] = unattached.scatter(edges["token"], edges["anchor"])
        return self.tables.tokens.select("word", "folded", **labels)

    @cached_property
    def _is_head(self) -> np.ndarray:
        count = self.tables.tokens.height
        is_head = np.zeros(count + 1, bool)
        is_head[self._labels["anchor"].fill_null(count).to_numpy()] = True
        return is_head

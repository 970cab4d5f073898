"""Which of a corpus's many layers to begin with."""

import re

from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.tables import Tables

_OPEN_ENDED = ("lemma", "feats")


def main_layers(tables: Tables) -> list[str]:
    """The likeliest to be reviewed first, without those that only repeat or keep the books."""
    has_keys = tables.files["format"].str.starts_with("conllu").any()  # of FEATS and MISC

    def is_minor(layer: Layer) -> bool:
        is_key = has_keys and layer.kind == Kind.TOKEN and layer.name[:1].isupper()
        return is_key or bool(layer.bookkeeping and re.search(layer.bookkeeping, "any label"))

    def order(layer: Layer) -> tuple[bool, bool]:
        is_flat_span = layer.kind == Kind.SPAN and not layer.tree
        # In a treebank, bare B and I tags tend to segment the text rather than to annotate it.
        segments = (
            has_keys and is_flat_span and layer.name != "mwe" and _has_one_label(tables, layer)
        )
        return layer.name in _OPEN_ENDED or segments, not is_flat_span

    layers = sorted(tables.layers.values(), key=order)
    return [layer.name for layer in layers if not is_minor(layer)] or list(tables.layers)


def _has_one_label(tables: Tables, layer: Layer) -> bool:
    return tables.vocabulary("label", layer.name).height == 1

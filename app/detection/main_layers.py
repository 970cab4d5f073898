"""Which of a corpus's many layers to begin with."""

import re

from app.corpus.layers import Kind, Layer
from app.corpus.tables import Tables

_OPEN_ENDED = ("lemma", "feats")


def main_layers(tables: Tables) -> list[str]:
    """The likeliest to be reviewed first, without those that only repeat or keep the books."""
    has_keys = tables.files["format"].str.starts_with("conllu").any()  # of FEATS and MISC

    def is_minor(layer: Layer) -> bool:
        is_key = has_keys and layer.kind == Kind.TOKEN and layer.name[:1].isupper()
        return is_key or bool(layer.bookkeeping and re.search(layer.bookkeeping, "any label"))

    def order(layer: Layer) -> tuple[bool, bool]:
        return layer.name in _OPEN_ENDED, layer.kind != Kind.SPAN or layer.tree

    layers = sorted(tables.layers.values(), key=order)
    return [layer.name for layer in layers if not is_minor(layer)] or list(tables.layers)

"""Which of a corpus's many layers to begin with."""

import re

from adjudica.corpus.layers import Layer
from adjudica.corpus.tables import Tables


def main_layers(tables: Tables) -> list[str]:
    """The layers worth reviewing: flat spans first, and lemmas, FEATS and segmentation last."""

    def order(layer: Layer) -> tuple[bool, bool]:
        is_segmentation = layer.may_be_segmentation and _has_one_label(tables, layer)
        return layer.has_open_labels or is_segmentation, not layer.is_flat_span

    layers = sorted(tables.layers.values(), key=order)
    main = [one.name for one in layers if not one.secondary and not _is_all_bookkeeping(one)]
    return main or list(tables.layers)


def _is_all_bookkeeping(layer: Layer) -> bool:
    return bool(layer.bookkeeping and re.search(layer.bookkeeping, "any label"))


def _has_one_label(tables: Tables, layer: Layer) -> bool:
    return tables.vocabulary("label", layer.name).height == 1

"""The ways in which two occurrences can be alike, for learning from decisions."""

import numpy as np
import polars as pl

from adjudica.detection.suspects.cues import Cues
from adjudica.detection.suspects.facets import Facet
from adjudica.detection.suspects.values import Codes

NEARBY_WORDS = 8


def likenesses(cues: Cues, facet: Facet, suggestion: Codes) -> pl.DataFrame:
    """A column for each of `learning.VARIANCES`: a hash, the same in every facet and stretch."""
    text, first, last, anchor = cues.text, cues.first, cues.last, cues.anchor
    before, after = text.beside(first, -1), text.beside(last, 1)
    [words] = cues.word.parts.values()
    word = words.names.hash().gather(words.codes)
    lemmas = text.other_layers.get(text.tables.lemma_layer or "", text.word)
    class_layers = (*text.tables.pos_layers, text.class_layer)
    tag_layers = (name for name in text.other_layers if name in class_layers)
    tags = [cues.word_class.codes, *(text.other_layers[name].codes[last] for name in tag_layers)]
    head = [text.classes.at(anchor).codes, anchor < first]
    role = head if text.tree_layer in (None, text.layer.name) else [text.edges.codes[last]]
    label = facet.named(facet.labels.codes).hash()
    return pl.DataFrame(
        {
            "label": label,
            "suggestion": _together(label, facet.named(suggestion).hash()),
            "word": _together(label, word),
            "word's lemma": _together(label, lemmas.codes[last]),
            "ending": _together(label, text.ending(2).codes[last]),
            "shape": _together(label, text.shape.codes[first], text.script.codes[first]),
            "tags": _together(label, *tags),
            "tags and role": _together(label, *tags, *role),
            "previous word": _together(label, text.word.at(before).codes),
            "next word": _together(label, text.word.at(after).codes),
            "previous class": _together(label, text.classes.at(before).codes),
            "next class": _together(label, text.classes.at(after).codes),
            "head": _together(label, lemmas.at(anchor).codes),
            "head's class": _together(label, *head),
            "word, any label": word,
            "script, any label": text.script.codes[first],
            "nearby, any label": first // NEARBY_WORDS,
        }
    )


def _together(*columns: pl.Series | np.ndarray) -> pl.Series:
    return pl.DataFrame({str(number): one for number, one in enumerate(columns)}).hash_rows()

"""The ways in which two occurrences can be alike, for learning from decisions."""

import numpy as np

from app.corpus.layers import POS_LAYERS
from app.detection.suspects.examining import Findings
from app.detection.suspects.text import LEMMA
from app.detection.suspects.values import Codes, pair

NEARBY_WORDS = 8


def likenesses(found: Findings) -> dict[str, Codes]:
    """By the names in `learning.VARIANCES`. Occurrences with the same code are alike."""
    cues, text = found.cues, found.cues.text
    first, last, anchor = cues.first, cues.last, cues.anchor
    tags = cues.word_class.codes
    for name in POS_LAYERS:
        if name in text.other_layers:
            tags = pair(tags, text.other_layers[name].codes[last])
    head = pair(text.classes.at(anchor).codes, (anchor < first).astype(np.int32))
    in_tree = text.tree_layer not in (None, text.layer)
    role = text.edges.codes[last] if in_tree else head
    lemmas = text.other_layers.get(LEMMA, text.word)
    with_label = {
        "label": np.zeros_like(first),
        "suggestion": found.suggestion,
        "word": cues.word.codes,
        "lemma": lemmas.codes[last],
        "ending": text.ending(2).codes[last],
        "shape": pair(text.shape.codes[first], text.script.codes[first]),
        "tags": tags,
        "tags and role": pair(tags, role),
        "previous word": text.word.at(text.beside(first, -1)).codes,
        "next word": text.word.at(text.beside(last, 1)).codes,
        "previous class": text.classes.at(text.beside(first, -1)).codes,
        "next class": text.classes.at(text.beside(last, 1)).codes,
        "head": lemmas.at(anchor).codes,
        "head's class": head,
    }
    return {
        **{name: pair(found.labels, codes) for name, codes in with_label.items()},
        "word, any label": cues.word.codes,
        "script, any label": text.script.codes[first],
        "nearby, any label": first // NEARBY_WORDS,
    }

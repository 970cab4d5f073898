"""How words are compared and joined."""

import re
import unicodedata
from collections.abc import Iterable

import polars as pl

# Thai, Lao, Tibetan, Myanmar, Khmer, Chinese and Japanese, with their punctuation
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
_SPACE_IN_UNSPACED_TEXT = re.compile(f"(?<=[{_UNSPACED}]) | (?=[{_UNSPACED}])")


def fold(word: str) -> str:
    return unicodedata.normalize("NFC", word.casefold())


def fold_all(words: pl.Series) -> pl.Series:
    """Fold a categorical column, at the cost of its vocabulary."""
    vocabulary = words.drop_nulls().unique()
    folded = pl.Series([fold(word) for word in vocabulary.to_list()], dtype=pl.Categorical)
    return words.to_physical().replace_strict(vocabulary.to_physical(), folded, default=None)


def running_text(words: Iterable[str]) -> str:
    """Words as a reader expects them: with spaces, unless their script has none."""
    text = " ".join(words)
    return text if text.isascii() else _SPACE_IN_UNSPACED_TEXT.sub("", text)

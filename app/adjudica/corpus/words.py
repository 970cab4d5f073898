"""How words are compared and joined."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import polars as pl

# Thai, Lao, Tibetan, Myanmar, Khmer, Chinese and Japanese, with their punctuation
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
_SPACE_IN_UNSPACED_TEXT = re.compile(f"(?<=[{_UNSPACED}]) | (?=[{_UNSPACED}])")


def fold(word: str) -> str:
    """A word as it is compared: case-folded and NFC-normalised."""
    return unicodedata.normalize("NFC", word.casefold())


def fold_all(words: pl.Series) -> pl.Series:
    """Fold a categorical column, once for each distinct word."""
    vocabulary = words.drop_nulls().unique()
    texts = vocabulary.cast(pl.String)
    # Polars has no case folding, but in ASCII that is just lower case.
    others = (texts.str.len_bytes() != texts.str.len_chars()).arg_true()
    folded = texts.str.to_lowercase()
    folded.scatter(others, pl.Series(list(map(fold, texts.gather(others))), dtype=pl.String))
    codes = vocabulary.to_physical().to_numpy()
    row = np.zeros(codes.max(initial=0) + 1, np.uint32)
    row[codes] = np.arange(len(codes))
    return folded.cast(pl.Categorical).gather(pl.Series(row).gather(words.to_physical()))


def running_text(words: Iterable[str]) -> str:
    """Words as a reader expects them: with spaces, unless their script has none."""
    text = " ".join(words)
    return text if text.isascii() else _SPACE_IN_UNSPACED_TEXT.sub("", text)

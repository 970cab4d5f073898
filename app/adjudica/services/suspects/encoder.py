"""Word vectors from an optional pretrained encoder, computed once and kept on disk."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np
import platformdirs
import polars as pl

from adjudica.corpus.errors import Refused
from adjudica.corpus.progress import Progress
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.factors import Vectors
from adjudica.store.whole_files import replacing

VARIABLE = "ADJUDICA_ENCODER"
WORDS_IN_A_PASSAGE = 80
PASSAGES_AT_ONCE = 16
MOST_PIECES = 512


def chosen_encoder() -> str | None:
    """A model's name on the Hugging Face hub, or its folder."""
    return os.environ.get(VARIABLE) or None


def word_vectors(tables: Tables, encoder: str, progress: Progress) -> Vectors:
    """A vector for each token. They depend only on the words, so they outlast every edit."""
    passages = _passages(tables)
    path = _folder() / f"{_digest(passages.write_json())}-{_digest(encoder)}.npy"
    with suppress(OSError, ValueError, EOFError):  # it is not there yet, or is damaged
        return _load(path)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    encoded = _encode(passages, tables.tokens.height, encoder, progress)
    with replacing(path) as draft, draft.open("wb") as file:
        np.save(file, encoded)
    return _load(path)


def any_vectors() -> bool:
    """Whether those of any text are on disk."""
    return any(_folder().glob("*.npy"))


def delete_vectors(tables: Tables) -> None:
    """Those of these words, from every encoder."""
    for path in _folder().glob(f"{_digest(_passages(tables).write_json())}-*.npy"):
        with suppress(OSError):  # Windows keeps a file that is in use
            path.unlink()


def _folder() -> Path:
    return platformdirs.user_cache_path("adjudica") / "vectors"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def _load(path: Path) -> Vectors:
    vectors: Vectors = np.load(path, mmap_mode="r")
    return vectors


def _passages(tables: Tables) -> pl.DataFrame:
    """The first `token` and the list of `word`s of each sentence, or of each part of a long one."""
    place = pl.int_range(pl.len()).over("sentence")
    words = tables.tokens.with_row_index("token").with_columns(pl.col("word").cast(pl.String))
    passages = words.group_by("sentence", part=place // WORDS_IN_A_PASSAGE, maintain_order=True)
    return passages.agg(pl.first("token"), "word").select("token", "word")


def _encode(passages: pl.DataFrame, count: int, encoder: str, progress: Progress) -> Vectors:
    """Average each word's subwords, two thirds of the way up: the top layers transfer worse."""
    try:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        tokenizer = transformers.AutoTokenizer.from_pretrained(encoder, add_prefix_space=True)
        settings = transformers.AutoConfig.from_pretrained(encoder)
        settings.num_hidden_layers = max(1, settings.num_hidden_layers * 2 // 3)
        model = transformers.AutoModel.from_pretrained(encoder, config=settings)
    except ModuleNotFoundError as error:
        raise Refused(
            f"{VARIABLE} needs '{error.name}'. Install Adjudica with its 'encoder' extra."
        ) from error
    except (OSError, ValueError) as error:
        raise Refused(f"Cannot load the encoder '{encoder}' of {VARIABLE}: {error}") from error

    vectors = np.zeros((count, settings.hidden_size), np.float16)
    passages = passages.sort(pl.col("word").list.join(" ").str.len_bytes(), "token")
    for number, batch in enumerate(passages.iter_slices(PASSAGES_AT_ONCE)):
        progress(number * PASSAGES_AT_ONCE / passages.height)
        pieces = tokenizer(
            batch["word"].to_list(),
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=MOST_PIECES,
            return_tensors="pt",
        )
        with torch.inference_mode():
            states = model(**pieces).last_hidden_state.float().numpy()
        for row, (start, words) in enumerate(batch.iter_rows()):
            shares = np.array(pieces.word_ids(row)) == np.arange(len(words))[:, None]
            shares = shares / np.maximum(shares.sum(axis=1, keepdims=True), 1)
            vectors[start : start + len(words)] = shares @ states[row]
    return vectors

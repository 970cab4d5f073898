"""Hashing passwords, and making the random secrets that stand in for them."""

import secrets
import threading
import unicodedata
from hashlib import sha256

from adjudica.corpus.errors import Refused

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 1000

_hashing = threading.Semaphore(2)
"""Each hash takes 64 MB, which a burst of logins would multiply."""


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refused(f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} characters.")
    return _hash(password)


def is_password(password: str, stored: str | None) -> bool:
    """With nothing stored it takes just as long, so that time does not tell who has an account."""
    from pwdlib import PasswordHash

    if stored is None:
        _hash(password)
        return False
    with _hashing:
        return PasswordHash.recommended().verify(_normalised(password), stored)


def new_secret() -> str:
    return secrets.token_hex(24)


def digest_of(secret: str) -> str:
    """A random secret cannot be guessed, so a quick hash is enough."""
    return sha256(secret.encode()).hexdigest()


def _hash(password: str) -> str:
    from pwdlib import PasswordHash

    with _hashing:
        return PasswordHash.recommended().hash(_normalised(password))


def _normalised(password: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password)

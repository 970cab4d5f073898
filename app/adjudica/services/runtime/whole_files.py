"""Replacing a user's file so that no one ever finds a part of it."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from adjudica.corpus.errors import Conflict

OWN_DESCRIPTORS = "/proc/self/fd"


def content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def replace_whole(target: Path, content: bytes, expected: bytes | None) -> None:
    """Unless the file has stopped being as `expected`, which is None for a new one."""
    real = target.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    draft = real.with_name(f".adjudica-{uuid4().hex}")
    try:
        _write_draft(draft, content)
        if content_of(real) != expected:
            raise Conflict(f"{target} was changed during the export, and was left as it is.")
        if expected is not None:
            draft.chmod(real.stat().st_mode)
        draft.replace(real)
    except OSError as error:
        advice = "This file was left as it was; those before it are written."
        raise OSError(error.errno, f"{error.strerror}. {advice}", str(target)) from error
    finally:
        draft.unlink(missing_ok=True)


def _write_draft(draft: Path, content: bytes) -> None:
    """Where the system allows, it gets its name only once it is whole: a kill leaves no part."""
    nameless = None
    if hasattr(os, "O_TMPFILE") and Path(OWN_DESCRIPTORS).is_dir():
        with suppress(OSError):  # not on every file system
            nameless = os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
    with draft.open("wb") if nameless is None else os.fdopen(nameless, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
        if nameless is not None:
            # Python follows the link only when given a descriptor, which an absolute path ignores.
            os.link(f"{OWN_DESCRIPTORS}/{nameless}", draft, src_dir_fd=nameless)

"""Writing a file atomically: a reader finds the old file or the new one, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

OWN_DESCRIPTORS = "/proc/self/fd"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields the path of a draft to write, which becomes `target` unless the block fails."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".adjudica-{uuid4().hex}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_draft(draft: Path, content: bytes) -> None:
    """Write and sync it. On Linux it gets its name only afterwards, so a kill leaves nothing."""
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

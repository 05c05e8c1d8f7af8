"""Writing a file so that it is always either the old one or the new one."""

import errno
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

MAX_BYTES = 100_000_000
"""Of a campaign file. A larger one is not read, and so must never be written."""


def encode(value: object) -> bytes:
    """As JSON. Half a character, from a clipboard or a file's name, becomes "?" and does not stop the saving."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside it, sync, then rename. The spare file has a fixed name, so that kills leave no litter."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    spare = path.with_name(f".{path.name}.saving")
    try:
        with spare.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, spare)
        spare.replace(path)
    except OSError:
        with suppress(OSError):
            spare.unlink()
        raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make the rename itself survive a power cut. Windows and some file systems cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def unused_path(path: Path) -> Path:
    """That path if it is free, or else the first free one of `name 2`, `name 3`…"""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem} {number}")
    return candidate

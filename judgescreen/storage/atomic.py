"""Writing a file so that it is always either the old one or the new one."""

import errno
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from judgescreen.system import flush_to_disk, may_be_held_open, patiently

MAX_BYTES = 100_000_000
"""Of a campaign file. A larger one is not read, and so must never be written."""


class HeldOpen(OSError):
    def __init__(self) -> None:
        super().__init__(
            errno.EBUSY, "another program has the file open, such as a virus scanner or a sync tool"
        )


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
            flush_to_disk(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, spare)
        _rename(spare, path)
    except OSError:
        with suppress(OSError):
            spare.unlink()
        raise
    _sync_folder(path.parent)


def _rename(spare: Path, path: Path) -> None:
    try:
        patiently(lambda: spare.replace(path))
    except OSError as error:
        # The folder took the spare and the file is not read-only, so permissions are not the cause.
        if may_be_held_open(error) and not path.is_dir():
            raise HeldOpen from error
        raise


def _sync_folder(folder: Path) -> None:
    """Make the rename itself survive a power cut. Windows and some file systems cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush_to_disk(descriptor)
        finally:
            os.close(descriptor)


def unused_path(path: Path) -> Path:
    """That path if it is free, or else the first free one of `name 2`, `name 3`…"""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem} {number}")
    return candidate

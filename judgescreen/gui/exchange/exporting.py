"""Saving an export. It is made first, so that a refusal comes before the file dialog."""

from pathlib import Path
from typing import NamedTuple

from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.storage.atomic import unused_path, write_atomically
from judgescreen.storage.places import legal_stem

_KINDS = {"txt": "Text", "csv": "CSV", "md": "Markdown", "pdf": "PDF", "adventure": "Adventure"}


class Export(NamedTuple):
    name: str
    suffix: str
    data: bytes
    holds: str
    """For the message afterwards: `3 creatures`."""


def save_as(desk: Desk, export: Export) -> None:
    stem = legal_stem(export.name, "Export")
    dialog_filter = f"{_KINDS[export.suffix]} (*.{export.suffix})"
    suggested = Path.home() / f"{stem}.{export.suffix}"
    path = desk.shell.choose_new_file("Export", dialog_filter, suggested)
    if path is None:
        return
    # The dialog asked about replacing the name as typed, and no other.
    write(desk, export, path if path.suffix else unused_path(path.with_suffix(f".{export.suffix}")))


def write(desk: Desk, export: Export, path: Path) -> None:
    if path.resolve() == desk.path.resolve():
        raise Refusal("That is the campaign's own file. Choose another name.")
    try:
        write_atomically(path, export.data)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from None
    desk.say(f"Saved {export.holds} as {path}")

"""The ways in to the import preview: paste, drop and file."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from judgescreen.core.fight.joining import MAX_NAME
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.pictures import offer_picture
from judgescreen.gui.desk.portraits import holds_picture
from judgescreen.storage.format import is_campaign

_FILES = "Adventures, creatures, tables (*.adventure *.pdf *.txt *.md *.csv *.tsv *.json *.xlsx *.ods);;All files (*)"


def is_stat_block(text: str) -> bool:
    """Whether the text is a stat block, as opposed to a name or a few words to search for."""
    return "\n" in text.strip() or ";" in text or len(text) > MAX_NAME or text.count(",") > 2


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def can_import(data: QMimeData) -> bool:
    return bool(_files(data)) or data.hasText() or data.hasImage()


def offer_import(desk: Desk, mime_data: QMimeData, on_party: bool = False) -> bool:
    """Preview what was pasted or dropped; a picture goes to the open room. A refusal becomes a message.

    Text that is put on the Party is characters, whatever it looks like.
    """
    return desk.attempt(lambda: _offer(desk, mime_data, on_party))


def _offer(desk: Desk, data: QMimeData, on_party: bool) -> None:
    files = _files(data)
    if desk.file is None:
        raise Refusal("Open a campaign first, and then import into it.")
    if len(files) > 1:
        raise Refusal("Import one file at a time.")
    if holds_picture(data):
        offer_picture(desk, data)
    elif files:
        preview_import(desk, files[0])
    elif data.text().strip():
        preview_import(desk, data.text(), on_party)
    else:
        raise Refusal(
            "There is no text or file to import. Copy some stat lines, characters or a table first."
        )


def import_clipboard(desk: Desk, on_party: bool = False) -> None:
    offer_import(desk, QApplication.clipboard().mimeData() or QMimeData(), on_party)


def choose_import(desk: Desk) -> None:
    if chosen := desk.shell.choose_file("Import", _FILES):
        preview_import(desk, chosen)


def preview_import(desk: Desk, source: str | Path, as_characters: bool = False) -> None:
    from judgescreen.gui.exchange.copying import CopyDialog
    from judgescreen.gui.exchange.import_preview import ImportPreview  # The readers are slow to load.

    if isinstance(source, Path) and is_campaign(source):
        desk.shell.show_dialog(CopyDialog(desk, source))
    else:
        desk.shell.show_dialog(ImportPreview(desk, source, as_characters))

"""Bringing pictures in, from a file, a drop or the clipboard, and showing one small."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QBuffer, QMimeData, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from judgescreen.core.model.adventure import LOOSE, Handout
from judgescreen.core.prep import adventures, encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import (
    finish_typing,
    need_encounter,
    open_adventure,
    open_encounter,
    show_encounter,
)
from judgescreen.gui.desk.portraits import PICTURE_SUFFIXES, picture_file
from judgescreen.gui.widgets.images import MAX_BYTES, checked_format
from judgescreen.gui.widgets.painter import Painter
from judgescreen.gui.widgets.theme import px
from judgescreen.storage.pictures import keep_picture

_QUICK_PIXELS = 6_000_000
"""A larger picture takes long enough to decode that moving between encounters would stutter."""


def take_picture(campaign_path: Path, source: Path) -> str:
    """Check that it is a picture that Qt can show, and copy it in. Returns its name in the campaign."""
    try:
        return keep_picture(campaign_path, source, f".{checked_format(source)}")
    except OSError as error:
        raise Refusal(f"Cannot read {source}: {error.strerror or error}.") from None


def take_bytes(campaign_path: Path, name: str, data: bytes) -> str:
    """The same for a picture that is not a file yet. `name` may be anything, and is only a hint."""
    with TemporaryDirectory() as folder:
        source = Path(folder) / (re.sub(r"[^\w -]+", " ", name).strip()[:60] or "picture")
        try:
            source.write_bytes(data)
        except OSError as error:
            raise Refusal(f"Cannot unpack {source.name}: {error.strerror or error}.") from None
        return take_picture(campaign_path, source)


def take_offered(desk: Desk, data: QMimeData) -> str:
    if file := picture_file(data):
        return take_picture(desk.path, file)
    image, buffer = QImage(data.imageData()), QBuffer()
    for kind in ("png", "jpeg"):
        buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)
        QImageWriter(buffer, kind.encode()).write(image)
        buffer.close()
        if buffer.size() <= MAX_BYTES:
            break
    return take_bytes(desk.path, "Pasted picture", bytes(buffer.data().data()))


def take_chosen(desk: Desk, title: str) -> str:
    """Empty if the Judge chose none."""
    chosen = desk.shell.choose_file(title, f"Pictures ({' '.join(f'*{one}' for one in PICTURE_SUFFIXES)})")
    return take_picture(desk.path, chosen) if chosen else ""


def add_picture(desk: Desk, name: str) -> None:
    """To the open room; or on the adventure's own page, as a handout."""
    room, adventure = open_encounter(desk), open_adventure(desk)
    if room:
        desk.run(
            "the picture", lambda play: encounters.change(play, room.id, pictures=(*room.pictures, name))
        )
    else:
        handouts = (*adventure.handouts, Handout(name=Path(name).stem, picture=name))
        desk.run("the handout", lambda play: adventures.change(play, adventure.id, handouts=handouts))
    show_encounter(desk, desk.encounter_id)


def offer_picture(desk: Desk, data: QMimeData) -> None:
    _need_a_page(desk)
    add_picture(desk, take_offered(desk, data))


def choose_picture(desk: Desk) -> None:
    _need_a_page(desk)
    if name := take_chosen(desk, "A picture for the players"):
        add_picture(desk, name)


def _need_a_page(desk: Desk) -> None:
    finish_typing(desk)
    if open_adventure(desk).id == LOOSE:
        need_encounter(desk)


class Thumbnail(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._path: Path | None = None
        self._image = QImage()
        self.setFixedSize(px(72), px(48))

    def show_file(self, path: Path) -> None:
        if path == self._path:
            return
        reader = QImageReader(str(path))
        reader.setAutoTransform(True)
        size = reader.size() if path.is_file() else QSize()
        reader.setScaledSize(size.scaled(self.size() * 2, Qt.AspectRatioMode.KeepAspectRatio))
        quick = not size.isEmpty() and size.width() * size.height() <= _QUICK_PIXELS
        self._path, self._image = path, reader.read() if quick else QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            if self._image.isNull():
                painter.icon(self.rect(), "image", "muted", 16)
                return
            place = QRect(self.rect())
            place.setSize(self._image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(self.rect().center())
            painter.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.qt.drawImage(place, self._image)

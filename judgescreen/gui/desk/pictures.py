"""Choosing a picture for the open encounter, and showing it small."""

from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from judgescreen.core.prep import encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import need_encounter, show_encounter
from judgescreen.gui.widgets.images import checked_format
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


def set_picture(desk: Desk, source: Path) -> None:
    encounter, name = need_encounter(desk), take_picture(desk.path, source)
    desk.run("the picture", lambda play: encounters.change(play, encounter.id, pictures=(name,)))
    show_encounter(desk, encounter.id)


def choose_picture(desk: Desk) -> None:
    need_encounter(desk)
    kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
    if chosen := desk.shell.choose_file("A picture for the players", kinds):
        set_picture(desk, chosen)


class Thumbnail(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._path: Path | None = None
        self._image = QImage()
        self.setFixedSize(px(44), px(28))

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

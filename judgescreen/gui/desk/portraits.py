"""Giving someone a face: a portrait that is dropped, pasted or chosen, or an emblem."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zlib import crc32

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QMenu, QWidget, QWidgetAction

from judgescreen.core.engine.play import World
from judgescreen.core.model.combatant import Combatant, Face
from judgescreen.core.model.emblems import emblem_of, emblems
from judgescreen.core.model.encounter import Creature
from judgescreen.core.prep import sheets
from judgescreen.core.prep.sheets import Subject
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import Button
from judgescreen.gui.widgets.faces import paint_face
from judgescreen.gui.widgets.images import read_image, squared
from judgescreen.gui.widgets.painter import Painter
from judgescreen.gui.widgets.theme import px
from judgescreen.storage.pictures import keep_picture

PORTRAIT_SIDE = 640
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_EMBLEMS_ACROSS = 10


class Likeness(NamedTuple):
    """What `paint_face` needs, for the Judge, who sees through any alias."""

    portrait: Path | None
    emblem: str
    side: str


def likeness(desk: Desk, who: Combatant) -> Likeness:
    portrait = desk.portrait(who.face.portrait) if who.face.portrait else None
    return Likeness(portrait, emblem_of(who, desk.rules.calling(who)), who.side)


def picture_file(data: QMimeData) -> Path | None:
    files = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next((file for file in files if file.suffix.lower() in PICTURE_SUFFIXES), None)


def holds_picture(data: QMimeData | None) -> bool:
    """A spreadsheet's cells are also copied as a picture, and are meant as text. A browser adds an address."""
    if data is None:
        return False
    words = data.text().split()
    return bool(picture_file(data)) or (
        data.hasImage() and len(words) <= 1 and all(":" in one for one in words)
    )


def take_portrait(desk: Desk, subjects: Sequence[Subject], source: QMimeData | Path) -> None:
    """A square copy of modest size is kept, whatever the size of the original."""
    if file := source if isinstance(source, Path) else picture_file(source):
        image = read_image(file)
    elif isinstance(source, QMimeData) and source.hasImage():
        image = QImage(source.imageData())
    else:
        image = QImage()
    if image.isNull():
        raise Refusal("There is no picture there. Copy one first, or drop a picture's file.")
    with TemporaryDirectory() as folder:
        copy = Path(folder) / ("portrait.png" if image.hasAlphaChannel() else "portrait.jpg")
        if not squared(image, PORTRAIT_SIDE).save(str(copy), quality=88):
            raise Refusal("The portrait could not be written. The disk may be full.")
        named = copy.rename(copy.with_stem(f"portrait {crc32(copy.read_bytes()):08x}"))
        _set_face(desk, subjects, Face(keep_picture(desk.path, named, named.suffix)), "portrait")


def paste_portrait(desk: Desk, subjects: Sequence[Subject]) -> None:
    take_portrait(desk, subjects, QApplication.clipboard().mimeData() or QMimeData())


def _set_face(desk: Desk, subjects: Sequence[Subject], face: Face, what: str) -> None:
    desk.run(f"the {what}", partial(sheets.set_face, subjects=subjects, face=face))


def _owner(world: World, subject: Subject | None) -> Combatant | None:
    owner = sheets.find(world, subject)
    return owner.as_combatant() if isinstance(owner, Creature) else owner


class FaceButton(Button):
    """Someone's face. It takes a dropped picture, and a click offers the other ways to change it."""

    def __init__(self, desk: Desk, size: int = 40) -> None:
        super().__init__("", self._offer, tip="Portrait or emblem")
        self.desk, self._size = desk, QSize(px(size), px(size))
        self.subject: Subject | None = None
        self.likeness: Likeness | None = None
        self.choices: QMenu | None = None
        self.setAcceptDrops(True)
        self.setFixedSize(self._size)

    def follow(self, subject: Subject | None) -> None:
        who = _owner(self.desk.world, subject)
        self.subject, seen = subject, likeness(self.desk, who) if who else None
        self.setVisible(who is not None)
        if seen != self.likeness:
            self.likeness = seen
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.likeness:
            with Painter(self) as painter:
                paint_face(painter, self.rect(), *self.likeness)
                if self.hasFocus() or self.underMouse():
                    painter.box(self.rect(), border="text", radius=self.width() / 2, weight=2)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        if self.subject:
            self.desk.attempt(partial(take_portrait, self.desk, [self.subject], event.mimeData()))

    def _offer(self) -> None:
        desk, subject, who = self.desk, self.subject, _owner(self.desk.world, self.subject)
        if subject is None or who is None:
            return
        if self.choices:
            self.choices.deleteLater()
        self.choices = menu = QMenu(self)
        menu.addAction("Choose a portrait…", lambda: desk.attempt(partial(self._choose, subject)))
        menu.addAction("Paste a portrait", lambda: desk.attempt(partial(paste_portrait, desk, [subject])))
        if who.face != Face():
            menu.addAction(
                "Go back to the usual emblem", lambda: _set_face(desk, [subject], Face(), "emblem")
            )
        if who.alias:
            unmask = partial(sheets.unmask, subject=subject, unmasked=not who.unmasked)
            action = menu.addAction(
                "Let the players see this face", lambda: desk.run("the face's showing", unmask)
            )
            action.setCheckable(True)
            action.setChecked(who.unmasked)
        menu.addSeparator()
        menu.addAction(self._emblems(menu, subject))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _emblems(self, menu: QMenu, subject: Subject) -> QWidgetAction:
        def pick(icon: str) -> None:
            menu.close()
            _set_face(self.desk, [subject], Face(emblem=icon), "emblem")

        action, board = QWidgetAction(menu), QWidget()
        grid = QGridLayout(board)
        grid.setSpacing(2)
        for index, icon in enumerate(emblems()):
            button = Button("", partial(pick, icon), icon=icon, tip=icon.replace("-", " ").capitalize())
            grid.addWidget(button, *divmod(index, _EMBLEMS_ACROSS), Qt.AlignmentFlag.AlignCenter)
        action.setDefaultWidget(board)
        return action

    def _choose(self, subject: Subject) -> None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURE_SUFFIXES)})"
        if chosen := self.desk.shell.choose_file("A portrait", kinds):
            take_portrait(self.desk, [subject], chosen)

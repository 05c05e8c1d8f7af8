"""The Judge's small copy of the players' display, which faces away, with what to show and the curtain."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize, QTimer
from PySide6.QtGui import QImage, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from judgescreen.core.engine.play import World
from judgescreen.core.explore.rooms import page_in_play
from judgescreen.core.model.scene import Scene, Showing
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.players.window import PlayersWindow
from judgescreen.gui.widgets.basics import Button, column, row
from judgescreen.gui.widgets.painter import Painter, muted
from judgescreen.gui.widgets.theme import px
from judgescreen.player_view.handouts import pages_of
from judgescreen.system import key_names

HEIGHT = 84
_LULL_MS = 350
"""It is redrawn once the keys have paused for this long, so that it holds none of them up."""


class Miniature(QWidget):
    def __init__(self, source: PlayersWindow) -> None:
        super().__init__()
        self.source, self.image = source, QImage()
        self.setAccessibleName("What the players see")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._lull = QTimer(self, singleShot=True, interval=_LULL_MS)
        self._lull.timeout.connect(self._copy)
        source.changed.connect(self._lull.start)

    def showEvent(self, event: QShowEvent) -> None:
        self._lull.start()

    def _copy(self) -> None:
        if self.isVisible():
            # Drawn large and then shrunk, since words this small would otherwise break up.
            self.image = self.source.miniature(
                QSize(px(HEIGHT * 2), px(HEIGHT)) * 2 * self.devicePixelRatioF()
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.source.isVisible():
            with Painter(self) as painter:
                painter.paragraph(self.rect(), muted(key_names("The players' display is off. F9 opens it.")))
        elif not self.image.isNull():
            scale = min(self.width() / self.image.width(), self.height() / self.image.height())
            place = QRect(self.rect().topLeft(), self.image.size() * scale)
            with Painter(self) as painter:
                painter.qt.setRenderHint(painter.qt.RenderHint.SmoothPixmapTransform)
                painter.qt.drawImage(place, self.image)
                painter.box(place, border="line", radius=0)


def page_count(scene: Scene) -> int:
    return len(pages_of(scene.showing.content)) if scene.showing.kind == "note" else 1


def _offers(world: World) -> Iterator[tuple[str, Showing]]:
    scene, page = world.scene, page_in_play(world)
    yield "The turn order" if scene.fight.round else "The party and the map", Showing()
    if page.read_aloud:
        yield "The read-aloud text", Showing("note", "", page.read_aloud)
    for picture in page.pictures[:1]:
        yield "The picture", Showing("picture", "", picture)
        if page.read_aloud:
            yield "The text beside the picture", Showing("note", "", page.read_aloud, picture)
    if scene.battle and scene.battle.phase != "setup":
        yield "The mass battle", Showing("battle")


class LiveView(Panel):
    def __init__(self, desk: Desk, source: PlayersWindow) -> None:
        super().__init__(desk)
        commands = desk.shell.commands
        self.miniature, self.menu = Miniature(source), QMenu(self)
        self.choose = Button("Show…", self._offer, tip="Choose what the players see")
        self.curtain = commands.button("curtain")
        self.curtain.setCheckable(True)
        self.back = Button(
            "",
            partial(commands.trigger, "page-back"),
            icon="chevron-left",
            tip=key_names("Page back (Shift+←)"),
        )
        self.on = Button(
            "",
            partial(commands.trigger, "page-on"),
            icon="chevron-right",
            tip=key_names("Next page (Shift+→)"),
        )
        self.fill(
            row(
                self.miniature,
                column(row(self.choose, self.back, self.on, None, spacing=2), self.curtain, None, spacing=3),
            )
        )
        self.setFocusProxy(self.choose)

    def refresh(self) -> None:
        scene = self.desk.scene
        self.curtain.setChecked(scene.curtain)
        for button, key in ((self.back, "page-back"), (self.on, "page-on")):
            button.setVisible(page_count(scene) > 1)
            button.setEnabled(can_turn_page(self.desk, -1 if key == "page-back" else 1))

    def caption(self) -> str:
        scene = self.desk.scene
        if scene.curtain:
            return "Curtain down"
        return f"Page {scene.showing.page + 1} of {page_count(scene)}" if page_count(scene) > 1 else ""

    def _offer(self) -> None:
        self.menu.clear()
        for words, showing in _offers(self.desk.world):
            action = self.menu.addAction(words)
            action.setCheckable(True)
            action.setChecked(showing == replace(self.desk.scene.showing, page=0))
            action.triggered.connect(lambda _=False, showing=showing: self.desk.show_players(showing))
        self.menu.popup(self.choose.mapToGlobal(self.choose.rect().bottomLeft()))


def can_turn_page(desk: Desk, step: int) -> bool:
    return 0 <= desk.scene.showing.page + step < page_count(desk.scene)


def turn_page(desk: Desk, step: int) -> None:
    if can_turn_page(desk, step):
        desk.show_players(replace(desk.scene.showing, page=desk.scene.showing.page + step))

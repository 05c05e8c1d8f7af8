"""The players' window."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QImage, QPaintEvent
from PySide6.QtWidgets import QWidget

from judgescreen.gui.players import handouts, order
from judgescreen.gui.players.poster import Poster
from judgescreen.gui.widgets.theme import colour
from judgescreen.player_view import PlayerView


class PlayersWindow(QWidget):
    closed = Signal()
    activated = Signal()
    """Some window managers give it the keyboard although it declines."""

    def __init__(self) -> None:
        # It never takes the keyboard, which stays the Judge's.
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.view = PlayerView()
        self.images: Mapping[str, QImage] = {}
        self.setWindowTitle("Players' display")
        self.setAccessibleName("Players' display")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 180)

    def show_view(self, view: PlayerView, images: Mapping[str, QImage]) -> None:
        """`images` are those of the view's pictures that could be read, by name."""
        if view != self.view or images != self.images:
            self.view, self.images = view, images
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.view
        with Poster(self) as poster:
            poster.qt.fillRect(self.rect(), colour("window"))
            page = poster.fit(self.size())
            picture = view.handout.picture if view.handout else ""
            if view.curtain or (picture and picture not in self.images):
                poster.icon(page, "dice-d20", "card", poster.size_for(220))
            elif view.battle:
                from judgescreen.gui.players.battle import paint_battle  # Not needed to start.

                paint_battle(poster, _margins(page), view.battle)
            elif picture:
                handouts.paint_picture(poster, page, self.images[picture])
            elif view.handout:
                handouts.paint_handout(poster, _margins(page), view.handout)
            else:
                order.paint_order(poster, _margins(page), view)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self.closed.emit()
        event.accept()


def _margins(page: QRect) -> QRect:
    return page.adjusted(48, 30, -48, -32)

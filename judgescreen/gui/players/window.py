"""The players' window."""

from functools import lru_cache

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRect, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QHideEvent,
    QImage,
    QPainter,
    QPaintEvent,
    QRadialGradient,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from judgescreen.gui.players.awake import Vigil
from judgescreen.gui.players.between import paint_between_fights
from judgescreen.gui.players.handouts import paint_handout
from judgescreen.gui.players.moment_card import paint_moment
from judgescreen.gui.players.order import Drawn, changed_places, paint_crowd, paint_fight
from judgescreen.gui.players.poster import Pictures, Poster
from judgescreen.gui.widgets.theme import colour, colours_of
from judgescreen.player_view import PlayerView

ENTRANCE_MS = 600


class PlayersWindow(QWidget):
    closed = Signal()
    activated = Signal()
    """Some window managers give it the keyboard although it declines."""
    changed = Signal()

    def __init__(self) -> None:
        # It never takes the keyboard, which stays the Judge's.
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.view = PlayerView()
        self.pictures = Pictures()
        self.theme, self.motion = "dark", True
        self.vigil = Vigil()
        self.entrance = QVariantAnimation(self)
        self.entrance.setStartValue(0.0)
        self.entrance.setEndValue(1.0)
        self.entrance.setDuration(ENTRANCE_MS)
        self.entrance.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.entrance.valueChanged.connect(self._redraw_card)
        self._drawn, self._to_window = Drawn(QRect()), QTransform()
        self._changed_tiles = QRegion()
        self.setWindowTitle("Players' display")
        self.setAccessibleName("Players' display")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 180)

    def show_view(self, view: PlayerView, pictures: Pictures) -> None:
        if (view, pictures) == (self.view, self.pictures):
            return
        if view.moment != self.view.moment:
            self.entrance.stop()
            if view.moment and self.motion and self.isVisible():
                self.entrance.start()
        few = changed_places(self._drawn, self.view, view) if pictures == self.pictures else None
        self.view, self.pictures = view, pictures
        if few is None:
            self.redraw()
            return
        for place in few:
            self._changed_tiles += self._to_window.mapRect(place)
        self.update(self._changed_tiles)
        self.changed.emit()

    def redraw(self) -> None:
        self._drawn = Drawn(QRect())
        self.update()
        self.changed.emit()

    def _redraw_card(self) -> None:
        self.update(self._to_window.mapRect(self._drawn.card))

    def paintEvent(self, event: QPaintEvent) -> None:
        moment, moving = self.view.moment, self.entrance.state() == QVariantAnimation.State.Running
        with Poster(self) as poster, colours_of(self.theme):
            page = self._prepare(poster)
            poster.stale, self._to_window = event.region(), poster.qt.transform()
            tiles, self._changed_tiles = self._changed_tiles, QRegion()
            if self._drawn.crowd and (event.region() - tiles).isEmpty():
                paint_crowd(poster, self._drawn, self.view)
            # A frame of the entrance draws the card alone, so that a key never waits for long.
            elif not (moment and self._to_window.mapRect(self._drawn.card).contains(event.rect())):
                self._drawn = self._paint_page(poster, page)
            if moment:
                paint_moment(poster, self._drawn.card, moment, self.entrance.currentValue() if moving else 1)

    def miniature(self, size: QSize) -> QImage:
        """What the window shows, as large as fits in that size."""
        image = QImage(
            self.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatio), QImage.Format.Format_RGB32
        )
        with Poster(image) as poster, colours_of(self.theme):
            poster.qt.scale(image.width() / self.width(), image.height() / self.height())
            card = self._paint_page(poster, self._prepare(poster)).card
            if self.view.moment:
                paint_moment(poster, card, self.view.moment, 1)
        return image

    def _prepare(self, poster: Poster) -> QRect:
        poster.pictures = self.pictures
        poster.qt.drawImage(
            self.rect(), _backdrop(self.size().toTuple(), colour("window").rgb(), colour("accent").rgb())
        )
        page = poster.fit(self.size())
        poster.sharpness = self.devicePixelRatioF() * self.width() / page.width()
        return page

    def _paint_page(self, poster: Poster, page: QRect) -> Drawn:
        view, inside = self.view, page.adjusted(42, 26, -42, -30)
        if view.battle:
            from judgescreen.gui.players.battle import paint_battle  # Not needed to start.

            paint_battle(poster, inside, view.battle)
        elif view.fighting:
            return paint_fight(poster, inside, view)
        elif view.heading:
            return Drawn(paint_between_fights(poster, inside, view))
        elif view.handout:
            paint_handout(poster, page, inside, view.handout)
        else:
            poster.icon(page, "dice-d20", "card", poster.size_for(220))
        return Drawn(QRect())

    def showEvent(self, event: QShowEvent) -> None:
        self.vigil.keep(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.vigil.keep(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.changed.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self.closed.emit()
        event.accept()


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int], ground: int, light: int) -> QImage:
    """Lamplight from the upper right. It is kept, since copying it is far quicker than shading it."""
    width, height = size
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(ground))
    glow, lit = QRadialGradient(QPointF(width * 0.78, height * 0.2), max(size) * 0.62), QColor(light)
    for stop, alpha in ((0, 30), (0.45, 11), (1, 0)):
        lit.setAlpha(alpha)
        glow.setColorAt(stop, lit)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), glow)
    return image

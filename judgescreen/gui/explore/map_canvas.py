"""The Judge's view of a map: all of it, with what is covered dimmed, and a pin for each room."""

from collections.abc import Mapping, Sequence
from typing import Literal

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from judgescreen.core.model.adventure import MAX_POINTS, MAX_RADIUS, Pin, Shape
from judgescreen.gui.desk.fog import Fog
from judgescreen.gui.widgets.painter import Painter, Span
from judgescreen.gui.widgets.theme import colour, px

Tool = Literal["move", "rectangle", "brush", "pin"]
BRUSH = 13
"""Its radius on the screen, so zooming in makes it finer."""
_ZOOM_STEP = 1.25
_MOST_ZOOM = 8
_DIMMING = 0.62
_ARROWS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class MapCanvas(QWidget):
    """The wheel zooms. The right or middle button drags the map, whatever the tool."""

    drawn = Signal(object)
    """A `Shape`."""
    pinned = Signal(object, int, int)
    """The room whose pin was dragged, or `None` for a click; and where."""
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.fog: Fog | None = None
        self.tool: Tool = "move"
        self.ink = "good"
        self.pins: Sequence[Pin] = ()
        self.keys: Mapping[int, str] = {}
        self.chosen: int | None = None
        self.outlines: Sequence[Shape] = ()
        self.scale, self.origin = 1.0, QPointF()
        self._fitted = True
        self._backdrop: tuple[object, QImage] = (None, QImage())
        self._pressed: QPointF | None = None
        self._pointer = QPointF()
        self._track: list[QPointF] = []
        """Of the stroke under way, in the picture's pixels."""
        self._held: Pin | None = None
        self._panning = False
        self.setAccessibleName("The map")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_fog(self, fog: Fog) -> None:
        resized = self.fog is None or fog.size != self.fog.size
        self.fog = fog
        if resized:
            self.fit()
        self.update()

    # The view

    def _whole_scale(self) -> float:
        size = self.fog.size if self.fog else self.size()
        return max(min(self.width() / size.width(), self.height() / size.height()), 1e-4)

    def fit(self) -> None:
        if self.fog:
            self.scale, self._fitted = self._whole_scale(), True
            spare = QSizeF(self.size()) - QSizeF(self.fog.size) * self.scale
            self.origin = QPointF(spare.width() / 2, spare.height() / 2)
            self.update()

    def zoom(self, steps: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        spot, scale = (
            self.on_map(about),
            min(self.scale * _ZOOM_STEP**steps, max(_MOST_ZOOM, self._whole_scale())),
        )
        if scale <= self._whole_scale():
            self.fit()
        else:
            self.scale, self._fitted = scale, False
            self._move_to(about - spot * scale)

    def _move_to(self, origin: QPointF) -> None:
        """Some of the map always stays under the middle of the view."""
        if self.fog:
            middle, size = QRectF(self.rect()).center(), QSizeF(self.fog.size) * self.scale
            x = min(max(origin.x(), middle.x() - size.width()), middle.x())
            self.origin = QPointF(x, min(max(origin.y(), middle.y() - size.height()), middle.y()))
            self.update()

    def bring_into_view(self, pin: Pin) -> None:
        if not self.rect().contains(self._pin_place(pin)):
            self._move_to(QRectF(self.rect()).center() - QPointF(pin.x, pin.y) * self.scale)

    def on_map(self, point: QPointF) -> QPointF:
        return (point - self.origin) / self.scale

    def on_screen(self, x: float, y: float) -> QPointF:
        return self.origin + QPointF(x, y) * self.scale

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 120, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            self._move_to(self.origin + QPointF(*step) * px(40))
        elif event.text() in ("+", "=", "-"):
            self.zoom(-1 if event.text() == "-" else 1)
        else:
            event.ignore()

    # The mouse

    def _pin_at(self, point: QPointF) -> Pin | None:
        return next(
            (pin for pin in reversed(self.pins) if self._pin_place(pin).contains(point.toPoint())), None
        )

    def _within(self, point: QPointF) -> tuple[int, int]:
        size = self.fog.size if self.fog else self.size()
        return min(max(round(point.x()), 0), size.width()), min(max(round(point.y()), 0), size.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        self._pressed = self._pointer = point
        self._panning = not left or self.tool == "move"
        self._held = self._pin_at(point) if left else None
        self._track = [self.on_map(point)] * (left and self.tool in ("rectangle", "brush"))
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, moved, self._pointer = event.position(), event.position() - self._pointer, event.position()
        if self._pressed is None:
            over_pin = self.tool in ("move", "pin") and self._pin_at(point)
            shape = Qt.CursorShape.OpenHandCursor if self.tool == "move" else Qt.CursorShape.CrossCursor
            self.setCursor(Qt.CursorShape.PointingHandCursor if over_pin else shape)
        elif self._panning:
            self._move_to(self.origin + moved)
        elif self._track and self.tool == "rectangle":
            self._track[1:] = [self.on_map(point)]
        elif (
            self._track
            and (self.on_map(point) - self._track[-1]).manhattanLength() * self.scale > px(BRUSH) / 2
        ):
            self._track.append(self.on_map(point))
        if self._pressed is not None:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, pressed, held, track = event.position(), self._pressed, self._held, self._track
        self._pressed, self._held, self._track = None, None, []
        self.update()
        if pressed is None or event.button() != Qt.MouseButton.LeftButton:
            return
        dragged = (point - pressed).manhattanLength() >= QApplication.startDragDistance()
        if self.tool == "pin" and (dragged or not held):
            self.pinned.emit(held and held.room, *self._within(self.on_map(point)))
        elif self.tool == "brush" or (self.tool == "rectangle" and dragged):
            self.drawn.emit(self._shape([*track, self.on_map(point)]))
        elif held and not dragged:
            self.opened.emit(held.room)

    def _shape(self, track: Sequence[QPointF]) -> Shape:
        if self.tool == "rectangle":
            return Shape((self._within(track[0]), self._within(track[-1])))
        radius = min(max(round(px(BRUSH) / self.scale), 1), MAX_RADIUS)
        return Shape(tuple(map(self._within, track[:MAX_POINTS])), radius)

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fog is None:
            return
        with Painter(self) as painter:
            painter.qt.drawImage(0, 0, self._picture(self.fog))
            for shape in self.outlines:
                self._paint_shape(painter, shape, "select", 45)
            if self._track:
                self._paint_shape(painter, self._shape(self._track), self.ink, 110)
            for pin in self.pins:
                if pin is self._held and self.tool == "pin":
                    self._paint_pin(painter, pin, "select", self._pointer)
                elif pin.room == self.chosen:
                    self._paint_pin(painter, pin, "select")

    def _picture(self, fog: Fog) -> QImage:
        """The map, its cover and its pins, which are drawn again only when one of them or the view has changed."""
        density = self.devicePixelRatioF()
        basis = (
            fog,
            fog.version,
            self.scale,
            QPointF(self.origin),
            self.size(),
            density,
            self.pins,
            self.keys,
        )
        if self._backdrop[0] != basis:
            image = QImage(self.size() * density, QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(density)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as qt:
                self._paint_map(qt, fog, self.scale * density)
            with Painter(image) as painter:
                self._paint_pins(painter)
            self._backdrop = (basis, image)
        return self._backdrop[1]

    def _paint_map(self, qt: QPainter, fog: Fog, sharpness: float) -> None:
        level = fog.level_for(sharpness)
        picture, size = fog.levels[level], QSizeF(fog.levels[level].size()) * level
        if level * sharpness < 0.5:
            picture = fog.overview((size * sharpness).toSize())
        qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        qt.drawImage(QRectF(self.origin, size * self.scale), picture)
        qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        qt.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        qt.setOpacity(_DIMMING)
        qt.drawImage(QRectF(self.origin, QSizeF(fog.cells.size()) * fog.cell * self.scale), fog.cover)

    def _paint_pins(self, painter: Painter) -> None:
        """Pins that would hide the map are dots, until the Judge zooms in."""
        spots = {pin: self.on_screen(pin.x, pin.y).toPoint() for pin in self.pins}
        seen = {pin: spot for pin, spot in spots.items() if self.rect().contains(spot)}
        crowded = len(seen) * px(56) ** 2 > self.width() * self.height() and len(seen) > 20
        for pin, spot in seen.items():
            if crowded:
                painter.capsule(QRect(spot.x() - 2, spot.y() - 2, 5, 5), "select")
            else:
                self._paint_pin(painter, pin, "button")

    def _paint_pin(self, painter: Painter, pin: Pin, fill: str, at: QPointF | None = None) -> None:
        place = self._pin_place(pin)
        if at is not None:
            place.moveCenter(at.toPoint())
        painter.capsule(place.adjusted(-1, -1, 1, 1), "field")
        painter.pill(
            place, Span(self.keys[pin.room], 11, True, "field" if fill == "select" else "text"), fill
        )

    def _pin_place(self, pin: Pin) -> QRect:
        place = QRect(0, 0, max(Span(self.keys[pin.room], 11, True).width + px(9), px(19)), px(19))
        place.moveCenter(self.on_screen(pin.x, pin.y).toPoint())
        return place

    def _paint_shape(self, painter: Painter, shape: Shape, token: str, alpha: int) -> None:
        points, wash = QPolygonF([self.on_screen(*point) for point in shape.points]), QColor(colour(token))
        wash.setAlpha(alpha)
        if shape.radius:
            painter.qt.setPen(
                QPen(
                    wash,
                    2 * shape.radius * self.scale,
                    Qt.PenStyle.SolidLine,
                    Qt.PenCapStyle.RoundCap,
                    Qt.PenJoinStyle.RoundJoin,
                )
            )
            points.append(points.last() + QPointF(0.1, 0))
            painter.qt.drawPolyline(points)
        else:
            painter.qt.setPen(QPen(colour(token), 1))
            painter.qt.setBrush(wash)
            painter.qt.drawRect(points.boundingRect())

"""What is uncovered of a map, and the only way by which its pixels reach the players.

The cover is made of square cells, and the picture is kept at each halving of its size down to one pixel for a cell.
A pixel of any of those is therefore wholly covered or wholly not, and scaling cannot smear a secret over the edge.
"""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPolygon, QPolygonF, QRegion
from shiboken6 import isValid

from judgescreen.core.model.adventure import Map, Shape, Stroke
from judgescreen.core.prep import adventures
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.images import read_image
from judgescreen.storage.pictures import picture_path

MAX_CELLS = 2048
"""Along a side."""
_KEPT = 2
"""The party's map, and the one that the Judge is looking at."""
_PATIENCE = 0.15
"""Seconds. A map that opens within them is there at once, with no flicker."""
_PIXELS = QImage.Format.Format_ARGB32_Premultiplied
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Fog:
    """One map's picture and its cover."""

    def __init__(self, image: QImage) -> None:
        self.size = image.size()
        self.cell = 1
        while max(image.width(), image.height()) > self.cell * MAX_CELLS:
            self.cell *= 2
        self.cells = QRect(0, 0, max(image.width() // self.cell, 1), max(image.height() // self.cell, 1))
        self.levels = _halvings(image, self.cells.size(), self.cell)
        """By how many of the picture's pixels one of theirs spans."""
        self.uncovered = QRegion()
        """In cells."""
        self.cover = QImage(self.cells.size(), QImage.Format.Format_Alpha8)
        """A pixel for each cell, which is opaque where that is covered."""
        self.cover.fill(255)
        self.version = 0
        self._overview = QImage()
        self._strokes: Sequence[Stroke] = ()
        self._earlier: list[QRegion] = []
        """The last few states of `uncovered`, so that undo need not draw every stroke again."""
        self._framed: tuple[QSize, QImage | None] | None = None

    def follow(self, strokes: Sequence[Stroke]) -> None:
        if strokes == self._strokes:
            return
        pairs = enumerate(zip(strokes, self._strokes, strict=False))
        shared = next((at for at, (new, old) in pairs if new != old), min(len(strokes), len(self._strokes)))
        if (undone := len(self._strokes) - shared) > len(self._earlier):
            shared, self.uncovered, self._earlier = 0, QRegion(), []
        elif undone:
            self.uncovered, self._earlier = self._earlier[-undone], self._earlier[:-undone]
        for stroke in strokes[shared:]:
            self._earlier = [*self._earlier[-19:], self.uncovered]
            touched = self.region(stroke.shape)
            self.uncovered = (
                self.uncovered.united(touched) if stroke.uncovers else self.uncovered.subtracted(touched)
            )
        self._strokes, self._framed, self.version = strokes, None, self.version + 1
        self.cover.fill(255)
        if not self.uncovered.isEmpty():
            with QPainter(self.cover) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.setClipRegion(self.uncovered)
                painter.fillRect(self.cells, Qt.GlobalColor.transparent)

    def overview(self, size: QSize) -> QImage:
        """For the Judge: the whole picture, far smaller than its smallest copy."""
        if self._overview.size() != (size := size.expandedTo(QSize(1, 1))):
            self._overview = self.levels[self.cell].scaled(
                size, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH
            )
        return self._overview

    def region(self, shape: Shape) -> QRegion:
        """The cells of a shape."""
        points = [QPointF(x / self.cell, y / self.cell) for x, y in shape.points]
        if shape.radius:
            return _track(points, max(shape.radius / self.cell, 1)).intersected(self.cells)
        box = QPolygonF([point.toPoint() for point in points]).boundingRect().toRect()
        return QRegion(box).intersected(self.cells)

    def level_for(self, scale: float) -> int:
        """The smallest copy that is sharp at so many screen pixels to one of the picture's."""
        return max((level for level in self.levels if level * scale <= 1.2), default=1)

    def framed(self, size: QSize) -> QImage | None:
        """What is uncovered, fitted into that size, and transparent elsewhere. `None` if nothing is."""
        if self._framed is None or self._framed[0] != size:
            self._framed = (
                QSize(size),
                None if self.uncovered.isEmpty() or size.isEmpty() else self._frame(size),
            )
        return self._framed[1]

    def _frame(self, size: QSize) -> QImage:
        box = self.uncovered.boundingRect()
        fitted = box.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        level = self.level_for(fitted.width() / box.width() / self.cell)
        per_cell = self.cell // level
        cut = self.levels[level].copy(QRect(box.topLeft() * per_cell, box.size() * per_cell))
        cut.convertTo(_PIXELS)
        with QPainter(cut) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.drawImage(cut.rect(), self.cover, box)
        return cut.scaled(fitted, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)


def _halvings(image: QImage, cells: QSize, cell: int) -> dict[int, QImage]:
    levels = {1: image}
    if cell > 1 and image.size() != cells * cell:
        image = image.copy(QRect(QPoint(), cells * cell))
    while (level := max(levels) * 2) <= cell:
        image = levels[level] = image.scaled(image.size() / 2, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)
    return levels


def _track(points: Sequence[QPointF], radius: float) -> QRegion:
    """A disc at each point, and a band from each to the next."""
    reach = round(radius)
    disc = QRegion(-reach, -reach, 2 * reach, 2 * reach, QRegion.RegionType.Ellipse)
    parts = [disc.translated(point.toPoint()) for point in points]
    for start, end in pairwise(points):
        along = end - start
        if length := QPointF.dotProduct(along, along) ** 0.5:
            side = QPointF(-along.y(), along.x()) * (reach / length)
            corners = (start + side, end + side, end - side, start - side)
            parts.append(QRegion(QPolygon([corner.toPoint() for corner in corners])))
    while len(parts) > 1:
        parts = [
            parts[at].united(parts[at + 1]) if at + 1 < len(parts) else parts[at]
            for at in range(0, len(parts), 2)
        ]
    return parts[0]


_fogs: dict[tuple[Path, int, int], Future[Fog]] = {}
"""By the picture's path and time of change, and the map's id. Newest last."""
_reading = ThreadPoolExecutor(1, "maps")


def _opening(desk: Desk, chart: Map) -> Future[Fog]:
    path = picture_path(desk.path, chart.picture)
    key = (path, path.stat().st_mtime_ns if path.is_file() else 0, chart.id)
    if key not in _fogs:
        _fogs[key] = _reading.submit(lambda: Fog(read_image(path)))
        if not wait([_fogs[key]], _PATIENCE).done:
            _fogs[key].add_done_callback(lambda _: desk.changed_elsewhere.emit() if isValid(desk) else None)
    _fogs[key] = _fogs.pop(key)
    while len(_fogs) > _KEPT:
        del _fogs[next(iter(_fogs))]
    return _fogs[key]


def fog_of(desk: Desk, chart: Map) -> Fog:
    """As the campaign now stands, or a `Refusal` that says what is wrong with the picture."""
    fog = _opening(desk, chart).result()
    fog.follow(adventures.strokes_on(desk.world, chart.id))
    return fog


def fog_if_open(desk: Desk, chart: Map) -> Fog | None:
    """`None` while a large picture is being read. `Desk.changed` follows when it has been."""
    return fog_of(desk, chart) if _opening(desk, chart).done() else None

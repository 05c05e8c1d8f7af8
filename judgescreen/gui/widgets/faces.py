"""A portrait or an emblem in a ring of its side's colour."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPainter, QPen, QRadialGradient

from judgescreen.gui.widgets.icons import glyph
from judgescreen.gui.widgets.images import load_portrait
from judgescreen.gui.widgets.painter import Painter
from judgescreen.gui.widgets.theme import colour

_SMALL = 160
"""Portraits are kept in memory at this size, so that rows which change their height need not read them again."""


def paint_face(painter: Painter, place: QRect, portrait: Path | None, emblem: str, side: str) -> None:
    """`place` is a square. A portrait that cannot be read gives way to the emblem."""
    qt, density = painter.qt, painter.qt.device().devicePixelRatioF()
    transform = qt.worldTransform()
    target = transform.mapRect(place)
    pixels = max(round(place.width() * transform.m11() * density), 1)
    draw = _small_medallion if pixels <= _SMALL else _large_medallion
    # Copied pixel for pixel, which is both quick and sharp.
    qt.setWorldMatrixEnabled(False)
    qt.drawImage(target.topLeft(), draw(portrait, emblem, colour(side).rgb(), pixels, density))
    qt.setWorldMatrixEnabled(True)


@lru_cache(maxsize=64)
def _small_portrait(portrait: Path) -> QImage:
    return load_portrait(portrait, _SMALL)


def _medallion(portrait: Path | None, emblem: str, rgb: int, pixels: int, density: float) -> QImage:
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    picture = QImage()
    if portrait:
        picture = _small_portrait(portrait) if pixels <= _SMALL else load_portrait(portrait, pixels)
    ring, weight = QColor.fromRgb(rgb), max(pixels / 32, 1.2)
    disc = QRectF(image.rect()).adjusted(weight / 2, weight / 2, -weight / 2, -weight / 2)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(ring, weight))
        if picture.isNull():
            shade = QRadialGradient(QPointF(pixels * 0.4, pixels * 0.3), pixels * 0.8)
            shade.setStops([(0, ring.darker(200)), (1, ring.darker(400))])
            painter.setBrush(shade)
            painter.drawEllipse(disc)
            _stamp(painter, disc, emblem, QColor.fromHsv(ring.hue(), 55, 255))
        else:
            smooth = Qt.TransformationMode.SmoothTransformation
            painter.setBrush(QBrush(picture.scaledToWidth(pixels, smooth)))
            painter.drawEllipse(disc)
    image.setDevicePixelRatio(density)
    return image


_small_medallion = lru_cache(maxsize=256)(_medallion)
_large_medallion = lru_cache(maxsize=16)(_medallion)


def _stamp(painter: QPainter, disc: QRectF, emblem: str, ink: QColor) -> None:
    font, character = glyph(emblem, round(disc.width() * 0.5))
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(disc.center() - QFontMetricsF(font).tightBoundingRect(character).center(), character)

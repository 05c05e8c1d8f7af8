"""Turning the pages of `printing` into PDF."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import QFont, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen, QTextDocument

from judgescreen.core.engine.game import Game
from judgescreen.core.model.adventure import Map
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.tables import Table
from judgescreen.exchange.adventure_file import Pack
from judgescreen.gui.widgets.theme import font
from judgescreen.printing import FONT_SIZES, adventure_html, encounter_html, insert_html

_LETTER_LANDS = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
_MARGIN_MM = 12
_INSERT_SIZES = (10, 9, 8, 7)
_ADVENTURE_SIZE = 9.5
_MAP_POINTS, _PICTURE_POINTS = QSize(660, 760), QSize(420, 320)
"""In the document's own units, of which an inch has about 96."""
_PIXELS_A_POINT = 3
_FITTED = Qt.AspectRatioMode.KeepAspectRatio


class Pdf(NamedTuple):
    data: bytes
    pages: int


def encounter_pdf(encounter: Encounter, rules: Game, seed: int) -> Pdf:
    return _fitted(
        encounter.name,
        lambda size: encounter_html(encounter, rules, size, seed),
        FONT_SIZES,
        QPageLayout.Orientation.Portrait,
    )


def adventure_pdf(pack: Pack, rules: Game, seed: int, load: Callable[[str], QImage]) -> Pdf:
    images: dict[str, QImage] = {}
    keys = {room.id: room.key or str(number) for number, room in enumerate(pack.rooms, start=1)}

    def picture(one: str | Map) -> str:
        image = load(one.picture if isinstance(one, Map) else one)
        shown = image.size().scaled(_MAP_POINTS if isinstance(one, Map) else _PICTURE_POINTS, _FITTED)
        fitted = image.scaled(shown * _PIXELS_A_POINT, _FITTED, Qt.TransformationMode.SmoothTransformation)
        if isinstance(one, Map):
            fitted = _keyed(fitted, one, keys, fitted.width() / image.width())
        images[address := f"picture{len(images)}"] = fitted
        return (
            f'<p align="center"><img src="{address}" width="{shown.width()}" height="{shown.height()}"></p>'
        )

    html = adventure_html(pack, rules, _ADVENTURE_SIZE, seed, picture)
    return _fitted(
        pack.adventure.name, lambda size: html, [_ADVENTURE_SIZE], QPageLayout.Orientation.Portrait, images
    )


def _keyed(image: QImage, chart: Map, keys: Mapping[int, str], scale: float) -> QImage:
    image, typeface = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), QFont(font(bold=True))
    typeface.setPixelSize(11 * _PIXELS_A_POINT)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(typeface)
        painter.setBrush(Qt.GlobalColor.white)
        painter.setPen(QPen(Qt.GlobalColor.black, _PIXELS_A_POINT))
        for pin in chart.pins:
            height = 20 * _PIXELS_A_POINT
            place = QRectF(
                0,
                0,
                max(painter.fontMetrics().horizontalAdvance(keys[pin.room]) + height / 2, height),
                height,
            )
            place.moveCenter(QPointF(pin.x, pin.y) * scale)
            painter.drawRoundedRect(place, height / 2, height / 2)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, keys[pin.room])
    return image


def insert_pdf(tables: Sequence[Table]) -> Pdf:
    return _fitted(
        "Screen insert",
        lambda size: insert_html(tables, size, columns=3),
        _INSERT_SIZES,
        QPageLayout.Orientation.Landscape,
    )


def _fitted(
    title: str,
    html: Callable[[float], str],
    sizes: Sequence[float],
    turned: QPageLayout.Orientation,
    images: Mapping[str, QImage] = {},
) -> Pdf:
    """The PDF at the largest font size that takes one page, or else at the smallest."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    paper = QPageSize.PageSizeId.Letter if QLocale().territory() in _LETTER_LANDS else QPageSize.PageSizeId.A4
    margins = QMarginsF(*[_MARGIN_MM] * 4)
    writer.setPageLayout(QPageLayout(QPageSize(paper), turned, margins, QPageLayout.Unit.Millimeter))
    writer.setResolution(300)
    writer.setTitle(title)
    for size in sizes:
        document, typeface = QTextDocument(), QFont(font())
        typeface.setPointSizeF(size)
        typeface.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        document.documentLayout().setPaintDevice(writer)
        document.setDefaultFont(typeface)
        document.setDocumentMargin(0)
        for address, image in images.items():
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(address), image)
        document.setHtml(html(size))
        document.setPageSize(QSizeF(writer.width(), writer.height()))
        if document.pageCount() == 1:
            break
    document.print_(writer)
    return Pdf(bytes(buffer.data().data()), document.pageCount())

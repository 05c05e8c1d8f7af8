"""Turning the pages of `printing` into PDF."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from judgescreen.core.engine.game import Game
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.tables import Table
from judgescreen.gui.widgets.theme import font
from judgescreen.printing import FONT_SIZES, encounter_html, insert_html

_LETTER_LANDS = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
_MARGIN_MM = 12
_INSERT_SIZES = (10, 9, 8, 7)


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


def insert_pdf(tables: Sequence[Table]) -> Pdf:
    return _fitted(
        "Screen insert",
        lambda size: insert_html(tables, size, columns=3),
        _INSERT_SIZES,
        QPageLayout.Orientation.Landscape,
    )


def _fitted(
    title: str, html: Callable[[float], str], sizes: Sequence[float], turned: QPageLayout.Orientation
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
        document.setHtml(html(size))
        document.setPageSize(QSizeF(writer.width(), writer.height()))
        if document.pageCount() == 1:
            break
    document.print_(writer)
    return Pdf(bytes(buffer.data().data()), document.pageCount())

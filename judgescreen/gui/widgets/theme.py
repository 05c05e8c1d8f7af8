"""Colours, fonts and sizes. Widgets ask for them as they paint, so a change of theme is only a repaint."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from string import Template

from msgspec import Struct, field
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette, QStaticText
from PySide6.QtWidgets import QApplication

from judgescreen.resources import shipped

BODY = 13
SMALL = 12
TEXT_PERCENTS = (85, 100, 115, 130, 150)
TONES = {"plain": "text", "good": "good", "bad": "bad", "warn": "accent_text"}
"""The colour token of each `Tone`."""


class _Current(Struct):
    look: object = None
    scale: float = 1.0
    text_percent: int = 100
    colours: dict[str, QColor] = field(default_factory=dict)


_current = _Current()


def tokens(theme: str) -> dict[str, str]:
    return tomllib.loads(shipped("ui", "themes", f"{theme}.toml").read_text(encoding="utf-8"))


def colour(token: str) -> QColor:
    return _current.colours[token]


@cache
def _colours(theme: str) -> dict[str, QColor]:
    return {token: QColor(value) for token, value in tokens(theme).items()}


@contextmanager
def colours_of(theme: str) -> Iterator[None]:
    """Paint in another theme than the Judge's."""
    judges, _current.colours = _current.colours, _colours(theme)
    try:
        yield
    finally:
        _current.colours = judges


@cache
def px(size: float) -> int:
    """A length that grows with the text size."""
    return round(size * _current.scale)


@cache
def font(size: float = BODY, bold: bool = False) -> QFont:
    _load_typeface()
    made = QFont("Inter")
    made.setPixelSize(max(px(size), 1))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # Inter's contextual alternates would redraw "x" between digits and "->" in what users type.
    made.setFeature(QFont.Tag("calt"), 0)
    return made


@cache
def metrics(size: float = BODY, bold: bool = False) -> QFontMetrics:
    return QFontMetrics(font(size, bold))


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = BODY, bold: bool = False) -> int:
    return metrics(size, bold).horizontalAdvance(text) + 1


@lru_cache(maxsize=1024)
def text_height(text: str, size: float, bold: bool, width: int) -> int:
    """When wrapped to that width."""
    bounds = QRect(0, 0, max(width, 1), 100_000)
    return metrics(size, bold).boundingRect(bounds, Qt.TextFlag.TextWordWrap.value, text).height()


@lru_cache(maxsize=1024)
def shaped(text: str, size: float, bold: bool, room: int) -> tuple[QStaticText, int, int]:
    """One line, elided to `room`, with its width and height. Shaping is most of the cost of drawing text."""
    measure, text = metrics(size, bold), " ".join(text.splitlines())
    if text_width(text, size, bold) > room:
        text = measure.elidedText(text, Qt.TextElideMode.ElideRight, room)
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, text_width(text, size, bold), measure.height()


def heading_font() -> QFont:
    heading = QFont(font(11.5, bold=True))
    # In large text, capitals would leave four tabs no room for their names.
    if _current.text_percent <= 100:
        heading.setCapitalization(QFont.Capitalization.AllUppercase)
        heading.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return heading


@cache
def _load_typeface() -> None:
    for file in sorted(shipped("assets", "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))


def apply_theme(theme: str, text_percent: int, roomy: bool = False) -> None:
    """In a `roomy` window everything is a size larger, whatever size the Judge has chosen."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if _current.look == (theme, text_percent, roomy):
        return
    if not _current.colours:
        application.setStyle("Fusion")
    values = tokens(theme)
    _current.look, _current.text_percent = (theme, text_percent, roomy), text_percent
    _current.scale = min(max(text_percent, TEXT_PERCENTS[0]), TEXT_PERCENTS[-1]) / 100 * (1.2 if roomy else 1)
    _current.colours = _colours(theme)
    for measured in (px, font, metrics, text_width, text_height, shaped):
        measured.cache_clear()
    application.setFont(font())
    application.setPalette(_palette())
    style = Template(shipped("ui", "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(style.substitute(values))
    # The first style sheet brings back the system's own fonts for menus and lists.
    application.setFont(font())


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("button"), colour("panel"))
    for roles, token in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), "text"),
        ((role.Window,), "panel"),
        ((role.Base,), "field"),
        ((role.AlternateBase, role.ToolTipBase), "card"),
        ((role.PlaceholderText,), "muted"),
        ((role.Highlight,), "select_wash"),
        ((role.Link, role.LinkVisited), "select"),
    ):
        for one in roles:
            palette.setColor(one, colour(token))
    return palette

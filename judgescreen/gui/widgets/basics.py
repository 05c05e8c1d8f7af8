"""Text, buttons, cards and layouts in the product's own look."""

import html
from collections.abc import Callable
from itertools import pairwise
from typing import Literal

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from judgescreen.gui.widgets.painter import Painter, Span, muted
from judgescreen.gui.widgets.theme import BODY, metrics, px
from judgescreen.system import key_names, keys_here

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
STRETCH = None
"""In `row` or `column`: the gap that takes up the spare room."""


def deletes(event: QKeyEvent) -> bool:
    """Whether it is Del, or what stands in for that on a Mac."""
    return event.key() == Qt.Key.Key_Delete or QKeySequence(event.keyCombination()).toString() in keys_here(
        ["Del"]
    )


def plain_tip(text: str) -> str:
    """A tooltip that shows exactly this text: Qt would otherwise guess whether it is HTML."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


class Line(QWidget):
    """One line of spans. It takes the width it is given and elides, unless it `hugs` its text."""

    def __init__(self, *spans: Span, right: bool = False, hugs: bool = False) -> None:
        super().__init__()
        self.spans: tuple[Span, ...] = ()
        self._right, self._hugs = right, hugs
        self._hint = QSize(0, metrics().height())
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Maximum if hugs else policy.Expanding, policy.Fixed)
        self.set(*spans)

    def set(self, *spans: Span) -> None:
        if spans == self.spans:
            return
        self.spans = spans
        self.setAccessibleName(self.text())
        height = metrics(max((span.size for span in spans), default=BODY)).height()
        hint = QSize(sum(span.width for span in spans) if self._hugs else 0, height)
        if hint != self._hint:
            self._hint = hint
            self.updateGeometry()
        self.update()

    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    def sizeHint(self) -> QSize:
        return self._hint

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self._hint.width(), px(120)), self._hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.spans(self.rect(), self.spans, self._right)


class Text(QWidget):
    """Wrapped paragraphs of plain text, a span each. It is as tall as they need, and hidden when empty."""

    def __init__(self, *spans: Span) -> None:
        super().__init__()
        self.spans: tuple[Span, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.set(*spans)
        if not self.spans:
            self.hide()

    def set(self, *spans: Span) -> None:
        spans = tuple(span for span in spans if span.text)
        if spans != self.spans:
            self.spans = spans
            self.setAccessibleName(self.text())
            if self.parentWidget():
                self.setVisible(bool(spans))
            self._fit()
            self.update()

    def text(self) -> str:
        return "\n".join(span.text for span in self.spans)

    def _fit(self) -> None:
        self.setFixedHeight(max(sum(span.height(self.width()) + 2 for span in self.spans) - 2, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            top = 0
            for span in self.spans:
                height = span.height(self.width())
                painter.paragraph(QRect(0, top, self.width(), height), span)
                top += height + 2


Look = Literal["plain", "primary", "quiet"]


class Button(QPushButton):
    """Shows its key beside its text. A click leaves the cursor where it was, so single-letter keys go on."""

    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        *,
        key: str = "",
        look: Look = "plain",
        icon: str = "",
        tip: str = "",
    ) -> None:
        super().__init__()
        self.look, self.key, self.icon_name, self.icon_colour = look, key_names(key), icon, ""
        self.set_text(text)
        self.setAccessibleName(text or tip)
        self.setToolTip(plain_tip(tip))
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if action:
            self.clicked.connect(lambda: action())

    def set_text(self, text: str) -> None:
        self.words = text
        # Doubling keeps an ampersand in a name from becoming a shortcut.
        self.setText(menu_text(text))
        self.setAccessibleName(text)

    def _spans(self) -> tuple[Span, ...]:
        primary = self.look == "primary" and self.isEnabled()
        faint = not self.isEnabled() or (
            self.look == "quiet" and not self.isChecked() and not self.underMouse()
        )
        words = Span(self.words, BODY, self.look == "primary", "muted" if faint else "text")
        spans = (words, muted(f"  {self.key}", 11)) if self.key else (words,)
        return tuple(span._replace(colour="on_accent") for span in spans) if primary else spans

    def _padding(self) -> int:
        return px(7 if self.look == "quiet" and not self.isCheckable() else 11 if self.words else 7)

    def _icon_room(self) -> int:
        return px(20 if self.words else 14) if self.icon_name else 0

    def sizeHint(self) -> QSize:
        width = sum(span.width for span in self._spans()) + self._icon_room() + 2 * self._padding()
        return QSize(width, px(28))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), px(110)), px(28))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        elif event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.look == "primary" and self.isEnabled():
            fill = "accent"
        elif self.isChecked() or (self.underMouse() and self.isEnabled()):
            fill = "chip"
        else:
            fill = "" if self.look == "quiet" else "button"
        with Painter(self) as painter:
            focused = self.hasFocus()
            painter.box(
                self.rect(),
                fill,
                "select" if focused else "line" if fill == "button" else "",
                weight=1 + focused,
            )
            inside, spans = self.rect().adjusted(self._padding(), 0, -self._padding(), 0), self._spans()
            if self.icon_name:
                place = QRect(inside.left(), 0, px(14), self.height())
                painter.icon(place, self.icon_name, self.icon_colour or spans[0].colour)
            painter.spans(inside.adjusted(self._icon_room(), 0, 0, 0), spans)


class Card(QWidget):
    def __init__(self, layout: QLayout | None = None, fill: str = "card", border: str = "") -> None:
        super().__init__()
        self.fill, self.border = fill, border
        if layout:
            layout.setContentsMargins(12, 8, 12, 8)
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.box(self.rect(), self.fill, self.border)


def _filled(layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: QWidget | QLayout | None, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: QWidget | QLayout | None, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """Scrolls up and down only: the content is made to fit the width."""
    widget = holder(content) if isinstance(content, QLayout) else content
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area


def bring_into_view(widget: QWidget) -> None:
    """Scroll to something that has only just been laid out."""
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        area.ensureWidgetVisible(widget, 0, px(40))


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)
            inner.deleteLater()


def chain_tabs(widgets: list[QWidget]) -> None:
    for first, second in pairwise(one for one in widgets if one.focusPolicy() != Qt.FocusPolicy.NoFocus):
        QWidget.setTabOrder(first, second)

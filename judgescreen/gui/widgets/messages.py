"""Telling the Judge something without stopping them."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from judgescreen.gui.widgets.basics import Card, Text, row
from judgescreen.gui.widgets.painter import CENTRE, Painter, Span
from judgescreen.gui.widgets.theme import BODY, px

TOAST_MS = 6000


class Toast(QWidget):
    """A passing message over the foot of the window. Clicks go through it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.message, self.complaint = "", False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def say(self, message: str, complaint: bool) -> None:
        self.message, self.complaint = message[:600], complaint
        self.setAccessibleName(self.message)
        self.place()
        self.show()
        self.raise_()
        self.update()
        self._timer.start(TOAST_MS + 30 * len(self.message))

    def take_back(self, message: str) -> None:
        if message == self.message:
            self.hide()

    def place(self) -> None:
        window, words = self.window(), Span(self.message, 14)
        width = min(words.width + 4, window.width() * 6 // 10)
        height = words.height(width) + 20
        self.setGeometry(
            (window.width() - width) // 2 - 18, window.height() - height - px(34), width + 36, height
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.box(
                self.rect(),
                *(("danger_wash", "danger_line") if self.complaint else ("select_wash", "select")),
                radius=8,
            )
            painter.paragraph(self.rect().adjusted(18, 10, -18, -10), Span(self.message, 14), CENTRE)


class Banner(Card):
    """A lasting warning, with buttons."""

    def __init__(self, *buttons: QWidget) -> None:
        self.words = Text()
        super().__init__(row(self.words, *buttons), "danger_wash", "danger_line")

    def set(self, message: str) -> None:
        self.words.set(Span(message, BODY, True, "danger_text"))

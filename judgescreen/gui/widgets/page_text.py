"""Text that looks like a page of a book, and is edited where it stands."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QLayout

from judgescreen.gui.widgets.basics import Card
from judgescreen.gui.widgets.entry import Entry, NoteEdit
from judgescreen.gui.widgets.painter import Painter
from judgescreen.gui.widgets.theme import BODY, colour, font, px

TALLEST = 1200
"""Past this it scrolls by itself, so that a whole chapter need not be laid out to show its start."""


def phrase_pattern(words: str) -> str:
    """Finds a phrase again, whatever brackets and spaces the text has between its words."""
    return r"\W+".join(map(re.escape, re.findall(r"\w+", words)))


class PageEntry(Entry):
    """It has no frame until it is pointed at."""

    def __init__(self, name: str, placeholder: str, size: float) -> None:
        super().__init__(name, placeholder)
        self.setProperty("page", True)
        self.setFont(font(size, bold=True))


class _Underliner(QSyntaxHighlighter):
    def __init__(self, edit: NoteEdit, phrases: Callable[[str], Iterable[str]]) -> None:
        super().__init__(edit.document())
        self._phrases = phrases

    def highlightBlock(self, text: str) -> None:
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SingleUnderline)
        look.setUnderlineColor(colour("good"))
        for phrase in self._phrases(text):
            for match in re.finditer(phrase_pattern(phrase), text, re.IGNORECASE):
                self.setFormat(match.start(), len(match[0]), look)


class PageEdit(NoteEdit):
    """As tall as its text."""

    def __init__(self, name: str, placeholder: str, size: float = BODY) -> None:
        super().__init__(name, placeholder)
        self.setProperty("page", True)
        self.setFont(font(size))
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(2)
        self.textChanged.connect(self._fit)
        self._fit()

    def underline(self, phrases: Callable[[str], Iterable[str]]) -> None:
        """Given a paragraph, `phrases` names what the app can roll in it."""
        self._underliner = _Underliner(self, phrases)

    def _fit(self) -> None:
        height, block = 0.0, self.document().firstBlock()
        while block.isValid() and height < px(TALLEST):
            height, block = height + self.blockBoundingRect(block).height(), block.next()
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if height >= px(TALLEST) else policy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(min(round(height), px(TALLEST)) + 7)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()


class AloudCard(Card):
    """A module's boxed text."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(layout)
        layout.setContentsMargins(12, 6, 8, 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with Painter(self) as painter:
            painter.box(QRect(0, 1, 3, self.height() - 2), "text", radius=1.5)

"""Fields to type in."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.numbers import whole_number
from judgescreen.gui.widgets.basics import ENTER_KEYS
from judgescreen.gui.widgets.painter import RIGHT, Painter, Span, muted
from judgescreen.gui.widgets.theme import px
from judgescreen.system import key_names

SAVE_TYPING_MS = 300
"""The longest that a letter waits to be handed to the campaign, however steady the typing."""


class TypingTimer(QTimer):
    """Fires soon after the first letter that is not yet saved. Later letters do not put it off."""

    def __init__(self, parent: QWidget, save: Callable[[], object]) -> None:
        super().__init__(parent, singleShot=True, interval=SAVE_TYPING_MS)
        self._save = save
        self.timeout.connect(save)

    @staticmethod
    def waits_on(field: QWidget) -> bool:
        """Whether the field, or the dialog that it is in, holds letters that have yet to be saved."""
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        owners = (field, field.window())
        return any(
            one.isActive() for owner in owners for one in owner.findChildren(TypingTimer, options=direct)
        )

    def typed(self) -> None:
        if not self.isActive():
            self.start()

    def flush(self) -> None:
        if self.isActive():
            self.stop()
            self._save()


class Entry(QLineEdit):
    """Until something is typed in it, Ctrl+Z is the campaign's undo and not the field's."""

    def __init__(self, name: str, placeholder: str = "", key: str = "") -> None:
        super().__init__()
        self.key = key_names(key)
        self.passes: Callable[[QKeyEvent], bool] = lambda event: False
        """Keys that go to the window's shortcuts although this field has the cursor."""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            undoes = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            # On X11 a line edit would take Ctrl+K, D, E and U for Emacs-style editing.
            emacs = event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _EMACS_KEYS
            if emacs or (undoes and not (self.isModified() and self.text())) or self.passes(event):
                event.ignore()
                return True
        return super().event(event)

    def show_text(self, text: str) -> None:
        """Follow the campaign, unless the Judge is in the middle of typing here."""
        if text != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(text)
            self.setCursorPosition(0)

    @property
    def unsaved(self) -> bool:
        """Whether it holds typing that the campaign gets only on Enter or on leaving, since half a figure is wrong."""
        return self.isModified() and bool(self.receivers("2editingFinished()"))

    def mark_wrong(self, wrong: bool) -> None:
        if bool(self.property("wrong")) != wrong:
            self.setProperty("wrong", wrong)
            self.style().polish(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        hint = muted(self.key, 11)
        room = self.width() - self.fontMetrics().horizontalAdvance(self.placeholderText()) - px(22)
        if self.key and not self.text() and hint.width < room:
            with Painter(self) as painter:
                painter.text(self.rect().adjusted(0, 0, -px(8), 0), hint, RIGHT)


_EMACS_KEYS = (Qt.Key.Key_K, Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_U)


class NumberEntry(Entry):
    """A short field for a whole number; ↑ and ↓ step it."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        self.setFixedWidth(px(54))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.passes = lambda event: event.text().lower() == "n"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.setText(str((whole_number(self.text()) or 0) + (1 if event.key() == Qt.Key.Key_Up else -1)))
            self.setModified(True)
            self.textEdited.emit(self.text())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, lambda: None if self.isModified() else self.selectAll())


class Menu(QComboBox):
    picked = Signal(str)
    submitted = Signal()

    def __init__(self, name: str, acts: bool = False) -> None:
        """Where picking `acts` at once, a key only opens the list: a half-typed name must not do anything."""
        super().__init__()
        self._acts = acts
        self.options: Sequence[Option] = ()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(lambda index: self.picked.emit(self.options[index].key))

    def set(self, options: Sequence[Option], chosen: str) -> None:
        if options != self.options:
            self.options = options
            self.clear()
            self.addItems([option.label for option in options])
        self.setCurrentIndex(next((index for index, one in enumerate(options) if one.key == chosen), -1))

    def event(self, event: QEvent) -> bool:
        # Letters find an item here; they must not also pass the turn.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(
                event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            )
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._acts and (event.text().isalnum() or event.key() in (Qt.Key.Key_Down, *ENTER_KEYS)):
            self.showPopup()
            self.view().keyboardSearch(event.text().strip())
        elif event.key() in ENTER_KEYS and self.receivers("2submitted()"):
            self.submitted.emit()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a menu must not change it."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own would cut a long choice off in mid-letter."""
        with Painter(self) as painter:
            painter.box(self.rect(), "field", "accent" if self.hasFocus() else "line")
            painter.text(
                self.rect().adjusted(8, 0, -19, 0), Span(self.currentText() or self.placeholderText())
            )
            painter.icon(QRect(self.width() - 22, 0, 18, self.height()), "chevron-down", "muted", 9)


class NoteEdit(QPlainTextEdit):
    """Long text that reports itself as it is typed, so there is nothing to save. Ctrl+Z in it undoes the typing."""

    written = Signal(str)

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self._timer = TypingTimer(self, lambda: self.written.emit(self.toPlainText()))
        self._text = ""
        self.textChanged.connect(self._changed)

    def _changed(self) -> None:
        """Qt says the same of a new margin or an underlining, and that must not be saved over the real text."""
        if (text := self.toPlainText()) != self._text:
            self._text = text
            self._timer.typed()

    def show_text(self, text: str) -> None:
        if not self._timer.isActive() and text != self.toPlainText():
            self.setPlainText(text)
            self._timer.stop()

    def flush(self) -> None:
        self._timer.flush()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.flush()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()
        super().hideEvent(event)

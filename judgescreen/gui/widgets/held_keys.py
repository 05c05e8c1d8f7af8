"""A key that is held down acts once, unless it only moves, erases or undoes."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

_MOVING = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Tab,
    Qt.Key.Key_Backtab,
)
_ERASING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class HeldKeys(QObject):
    """Drops the repeats that reach widgets. Those of shortcuts never do: `Command.repeats` decides for them.

    It watches only the widget with the cursor, since a filter in Python on the whole program slows every event.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        return event.isAutoRepeat() and not _may_repeat(watched, event)


def _may_repeat(widget: QObject, event: QKeyEvent) -> bool:
    if isinstance(widget, QPlainTextEdit):
        return event.key() != Qt.Key.Key_Escape
    undoes = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    # A letter does not repeat in a short field: the D that opened it would fill it, and an M would miss for all.
    return event.key() in _MOVING or (isinstance(widget, QLineEdit) and (undoes or event.key() in _ERASING))

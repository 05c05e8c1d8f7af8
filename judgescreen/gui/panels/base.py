"""What every panel is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from judgescreen.gui.desk import Desk


class Panel(QWidget):
    """Built for one campaign. The window calls `refresh` after each change while it is in view, and on showing it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def fill(self, layout: QLayout) -> None:
        layout.setContentsMargins(12, 4, 12, 10)
        self.setLayout(layout)

    def refresh(self) -> None:
        """Redraw from the desk, keeping selection and scroll position. It must not change the campaign."""

    def left_view(self) -> None:
        """Closed, or gone behind another tab, of which Qt's hide event says nothing."""

    def take_cursor(self) -> None:
        """The Judge came here by a key. Set a focus proxy, or override this."""
        self.setFocus()

    def caption(self) -> str:
        """A word or two for the right of the title bar."""
        return ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A floating dock would not pass Esc on to the main window.
        if event.key() == Qt.Key.Key_Escape:
            self.desk.window.escape()
        else:
            event.ignore()

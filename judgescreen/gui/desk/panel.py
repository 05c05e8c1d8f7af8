"""The base class of panels, and how a feature offers one to the window."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from judgescreen.gui.desk.desk import Desk


class Panel(QWidget):
    """Built for one campaign. The window calls `refresh` after each change while it is in view, and on showing it."""

    caption_menu = ""
    """The menu that a click on the caption opens."""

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

    def point_out(self, first_new_id: int) -> None:
        """A list selects whatever has that id or a later one: it has just been added."""

    def caption(self) -> str:
        """A word or two for the right of the title bar."""
        return ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A floating dock would not pass Esc on to the main window.
        if event.key() == Qt.Key.Key_Escape:
            self.desk.shell.escape()
        else:
            event.ignore()


class PanelSpec(NamedTuple):
    key: str
    title: str
    build: Callable[[Desk], Panel]
    """Called when the panel is first shown. One that Run does not open with imports its module only then."""
    late: bool = False
    """Slow to build, so the window paints once without it."""
    height: int = 0
    """For one that is always so tall."""

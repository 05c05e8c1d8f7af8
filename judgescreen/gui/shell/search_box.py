"""Ctrl+K."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent

from judgescreen.gui.desk.command import Commands
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.suggest import SuggestBox, Suggestion


class SearchBox(SuggestBox):
    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__(
            "Search", "Search rules and actions, or type 3d6+2 or vex +4", "Ctrl+K", self._suggest
        )
        self.desk, self.commands = desk, tuple(commands.by_key.values())
        self.list_width = 600
        self.taken.connect(lambda: desk.shell.go_home())

    def open(self) -> None:
        self.activateWindow()
        self.setFocus()
        self.selectAll()
        self.offer()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._prepare)

    def _prepare(self) -> None:
        """Build the indexes while the Judge reaches for the first letter."""
        if self.hasFocus() and not self.text():
            self._suggest("a")

    def _suggest(self, text: str) -> list[Suggestion]:
        from judgescreen.gui.shell.search_results import suggestions

        return suggestions(self.desk, self.commands, text)

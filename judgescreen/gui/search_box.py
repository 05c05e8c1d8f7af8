"""Ctrl+K."""

from functools import partial

from judgescreen.gui.commands import COMMANDS
from judgescreen.gui.desk import Desk
from judgescreen.gui.widgets.suggest import SuggestBox, Suggestion


class SearchBox(SuggestBox):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            "Search", "Search rules, tables, actions, or type 3d6+2 or vex +4", "Ctrl+K", self._suggest
        )
        self.desk = desk
        self.taken.connect(lambda: desk.window.go_home())

    def _suggest(self, text: str) -> list[Suggestion]:
        found = [one for one in COMMANDS.values() if text.casefold() in one.title.casefold()]
        return [
            Suggestion(one.title, act=partial(self.desk.window.commands.trigger, one.key)) for one in found
        ]

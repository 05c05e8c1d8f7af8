"""What the cards of a page share, and the card of a picture."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.pictures import Thumbnail
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import Button, Card, Line, column, row
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL
from judgescreen.storage.pictures import picture_path

T = TypeVar("T", bound=Struct)
Put = Callable[[str, Callable[[Any], Any]], bool]
"""Given a label and what makes the new group or trap from the old one. `None` removes it."""


def written(box: Box, text: str, frozen: T) -> T:
    """Boxes write to attributes, which a frozen struct does not allow."""
    draft = SimpleNamespace(**asdict(frozen))
    box.write(draft, text)
    return replace(frozen, **vars(draft))


def tab_stops(card: QWidget) -> list[QWidget]:
    """The fields first, since those are what one comes for."""
    parts = [
        one
        for one in card.findChildren(QWidget)
        if one.focusPolicy() & Qt.FocusPolicy.TabFocus and one.window() is card.window()
    ]
    return sorted(parts, key=lambda one: (isinstance(one, Button), one.accessibleName() != "How many"))


def icon_button(name: str, tip: str, action: Callable[[], object]) -> Button:
    return Button("", action, look="quiet", icon=name, tip=tip)


class Deck(QWidget):
    """A card for each of some things. Spare cards are kept, hidden, for the next room."""

    def __init__(self, make: Callable[[int], Any]) -> None:
        super().__init__()
        self.cards: list[Any] = []
        self._make, self._column = make, column()
        self.setLayout(self._column)

    def deal(self, things: Sequence[Any]) -> bool:
        """Says whether that took new cards."""
        had = len(self.cards)
        for index in range(had, len(things)):
            self.cards.append(self._make(index))
            self._column.addWidget(self.cards[-1])
        for index, card in enumerate(self.cards):
            card.setVisible(index < len(things))
            if index < len(things):
                card.follow(things[index])
        self.setVisible(bool(things))
        return len(self.cards) > had


class PictureCard(Card):
    def __init__(self, desk: Desk, put: Put) -> None:
        self.desk, self.thumbnail, self.name = desk, Thumbnail(), Line()
        remove = icon_button(
            "xmark", "Remove the picture", lambda: put("removing the picture", lambda old: None)
        )
        super().__init__(inside := row(self.thumbnail, self.name, remove))
        inside.setContentsMargins(12, 4, 6, 4)

    def follow(self, name: str) -> None:
        self.thumbnail.show_file(path := picture_path(self.desk.path, name))
        self.name.set(muted(path.name) if path.is_file() else Span(f"Missing: {name}", SMALL, False, "bad"))

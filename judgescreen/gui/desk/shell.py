"""What a feature may ask of the window around it. `gui.shell` implements this, and no feature imports that."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol, TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from judgescreen.core.model.combatant import Pick
from judgescreen.gui.widgets.basics import Button

FILE_FILTER = "Campaigns (*.json);;All files (*)"
W = TypeVar("W", bound=QWidget)


class CommandSet(Protocol):
    """Every command, by its key."""

    actions: dict[str, QAction]
    menus: dict[str, QMenu]

    def trigger(self, key: str) -> bool: ...

    def button(self, key: str, text: str = "", primary: bool = False) -> Button: ...

    def refresh(self) -> None: ...


class Shell(Protocol):
    @property
    def commands(self) -> CommandSet: ...

    @property
    def layout_key(self) -> str:
        """`run`, `prep` or `battle`; empty on the start page."""

    def show_layout(self, layout: str) -> None: ...

    # Panels

    def reveal(self, key: str) -> object:
        """Bring a panel into view, and leave the cursor where it is."""

    def go_to(self, key: str) -> None:
        """Bring a panel into view, with the cursor in it."""

    def panel(self, key: str, kind: type[W]) -> W:
        """A feature's own panel, brought into view."""

    def close_panel(self, key: str) -> None: ...

    def open_procedure(self, key: str, picks: Mapping[str, Pick]) -> None: ...

    def open_table(self, key: str, row: int | None = None, total: int | None = None) -> None: ...

    def point_out(self, first_new_id: int) -> None:
        """Select what has just been added, in each list that is in view."""

    # The cursor

    def focusWidget(self) -> QWidget | None: ...

    def go_home(self) -> None: ...

    def escape(self) -> None: ...

    # Dialogs

    def show_dialog(self, dialog: QWidget) -> None: ...

    def close_dialog(self) -> bool:
        """False if it stays, to warn of work that would be lost."""

    def choose_file(self, title: str, kinds: str, folder: Path | None = None) -> Path | None: ...

    def choose_new_file(self, title: str, kinds: str, suggested: Path) -> Path | None: ...

"""One thing that a Judge can do. The list of them feeds menus, buttons, shortcuts, search and the key reference."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import Button
from judgescreen.system import keys_here

MENUS = ("Campaign", "Edit", "Fight", "Explore", "Selection", "Prep", "Battle", "Players", "View", "Help")
RUN = ("run",)
AT_THE_TABLE = ("run", "battle")
ANY_LAYOUT = ("run", "prep", "battle")
ALWAYS = (*ANY_LAYOUT, "")
"""Also on the start page."""


class Command(Struct, frozen=True, eq=False):
    key: str
    title: str
    menu: str
    """`Fight`, or `View/Theme` for a submenu. Empty for one that only has keys."""
    run: Callable[[Desk], object]
    """A `Refusal` from it becomes a message."""
    keys: Sequence[str] = ()
    layouts: Sequence[str] = ANY_LAYOUT
    """Where its keys work. Two commands may share a key if they share no layout."""
    words: str = ""
    """What else a Judge might search for."""
    checked: Callable[[Desk], bool] | None = None
    enabled: Callable[[Desk], bool] | None = None
    sought: Callable[[Desk], object] | None = None
    """What finding it in the search box does, where that is not to switch it on or off."""
    starts_group: bool = False
    repeats: bool = False
    """Whether holding its key does it again and again. Only moving the selection, undo and redo may."""
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    """Its place in the application menu of macOS. Left to itself, Qt would guess that from the title."""

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return [QKeySequence(keys) for keys in keys_here(self.keys)]


class Commands:
    """The actions and menus that are made from the list of commands."""

    def __init__(self, window: QMainWindow, desk: Desk, commands: Sequence[Command]) -> None:
        self.window, self.desk = window, desk
        self.by_key = {command.key: command for command in commands}
        self.menus = {title: window.menuBar().addMenu(title) for title in MENUS}
        self.actions = {key: self._action(command) for key, command in self.by_key.items()}
        self._layout: str | None = None

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self.window, checkable=command.checked is not None)
        action.setShortcuts(command.shortcuts)
        action.setAutoRepeat(command.repeats)
        action.setMenuRole(command.role)
        action.triggered.connect(lambda: self.trigger(command.key))
        self.window.addAction(action)
        if command.menu:
            menu = self._menu(command.menu)
            if command.starts_group:
                menu.addSeparator()
            menu.addAction(action)
        return action

    def _menu(self, path: str) -> QMenu:
        if path not in self.menus:
            parent, _, title = path.rpartition("/")
            self.menus[path] = self.menus[parent].addMenu(title)
            self.menus[path].menuAction().setMenuRole(QAction.MenuRole.NoRole)
            self.menus[path].aboutToShow.connect(self.refresh)
        return self.menus[path]

    def trigger(self, key: str) -> bool:
        """From a menu or the search box in another layout, it first goes to one in which the command belongs."""
        command, shell = self.by_key[key], self.desk.shell
        if shell.layout_key not in command.layouts:
            shell.show_layout(command.layouts[0])
        done = self.desk.attempt(lambda: command.run(self.desk))
        if command.checked:
            self.refresh()
        return done

    def button(self, key: str, text: str = "", primary: bool = False) -> Button:
        command = self.by_key[key]
        hint = command.keys[0] if command.keys else ""
        return Button(
            text or command.title,
            partial(self.trigger, key),
            key=hint,
            look="primary" if primary else "plain",
        )

    def refresh(self) -> None:
        desk, layout = self.desk, self.desk.shell.layout_key
        moved, self._layout = layout != self._layout, layout
        for key, command in self.by_key.items():
            here = layout in command.layouts
            if moved and layout:
                self.actions[key].setShortcuts(command.shortcuts if here else [])
            if moved or command.enabled:
                reachable = here or bool(layout)
                self.actions[key].setEnabled(reachable and (command.enabled is None or command.enabled(desk)))
            if command.checked:
                self.actions[key].setChecked(command.checked(desk))

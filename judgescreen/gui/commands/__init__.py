"""The list of commands, a module per topic, and the actions and menus made from it."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from judgescreen.gui.commands import battle, campaign, fight, prep, reference, selection, view
from judgescreen.gui.commands.command import Command
from judgescreen.gui.desk import Desk
from judgescreen.gui.widgets.basics import Button

MENUS = ("Campaign", "Edit", "Fight", "Selection", "Prep", "Battle", "Players", "View", "Help")
COMMANDS = {
    command.key: command
    for topic in (campaign, fight, selection, prep, battle, reference, view)
    for command in topic.COMMANDS
}


def key_name(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


class Commands:
    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        self.window, self.desk = window, desk
        self.menus = {title: window.menuBar().addMenu(title) for title in MENUS}
        self.actions = {key: self._action(command) for key, command in COMMANDS.items()}
        self._layout: str | None = None

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self.window, checkable=command.checked is not None)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys])
        action.setMenuRole(QAction.MenuRole.NoRole)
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
        return self.menus[path]

    def trigger(self, key: str) -> bool:
        """From another layout, as the search box may, it first goes to one in which the command belongs."""
        command, window = COMMANDS[key], self.desk.window
        if window.docks.layout not in command.layouts:
            window.show_layout(command.layouts[0])
        done = self.desk.attempt(lambda: command.run(self.desk))
        self.refresh()
        return done

    def button(self, key: str, text: str = "", primary: bool = False) -> Button:
        command = COMMANDS[key]
        hint = key_name(command.keys[0]) if command.keys else ""
        return Button(
            text or command.title,
            partial(self.trigger, key),
            key=hint,
            look="primary" if primary else "plain",
        )

    def refresh(self) -> None:
        desk, layout = self.desk, self.desk.window.docks.layout
        moved, self._layout = layout != self._layout, layout
        for key, command in COMMANDS.items():
            if moved or command.enabled:
                here = layout in command.layouts
                self.actions[key].setEnabled(here and (command.enabled is None or command.enabled(desk)))
            if command.checked:
                self.actions[key].setChecked(command.checked(desk))

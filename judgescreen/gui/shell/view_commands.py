"""Layouts, themes and help."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction

from judgescreen.gui.desk.command import ALWAYS, Command
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import PanelSpec
from judgescreen.gui.shell.about import About
from judgescreen.gui.shell.layouts import LAYOUTS
from judgescreen.gui.shell.window import window_of
from judgescreen.gui.widgets.theme import TEXT_PERCENTS


def _layout(key: str, *keys: str) -> Command:
    return Command(
        f"layout-{key}",
        f"{LAYOUTS[key].title} layout",
        "View",
        lambda desk: desk.shell.show_layout(key),
        keys,
        checked=lambda desk: desk.shell.layout_key == key,
    )


def _panel(spec: PanelSpec) -> Command:
    def toggle(desk: Desk) -> None:
        in_view = window_of(desk).docks.all[spec.key].in_view
        (desk.shell.close_panel if in_view else desk.shell.go_to)(spec.key)

    return Command(
        f"panel-{spec.key}",
        f"{spec.title} panel",
        "View/Panels",
        toggle,
        checked=lambda desk: window_of(desk).docks.all[spec.key].in_view,
        sought=lambda desk: desk.shell.go_to(spec.key),
    )


def _toggle_theme(desk: Desk) -> None:
    desk.preferences.theme = "dark" if desk.preferences.theme == "light" else "light"
    desk.preferences.save()
    window_of(desk).restyle()


def _resize_text(desk: Desk, step: int) -> None:
    now = min(
        range(len(TEXT_PERCENTS)), key=lambda index: abs(TEXT_PERCENTS[index] - desk.preferences.text_percent)
    )
    desk.preferences.text_percent = TEXT_PERCENTS[min(max(now + step, 0), len(TEXT_PERCENTS) - 1)]
    desk.preferences.save()
    window_of(desk).restyle()
    desk.say(f"Text size {desk.preferences.text_percent}%")


def _reset_layout(desk: Desk) -> None:
    window_of(desk).docks.reset()
    window_of(desk).show_layout(desk.shell.layout_key)


def commands(panels: Sequence[PanelSpec]) -> list[Command]:
    return [
        _layout("run", "F5", "Ctrl+1"),
        _layout("prep", "F6", "Ctrl+2"),
        _layout("battle", "F7", "Ctrl+3"),
        *map(_panel, panels),
        *_OTHERS,
    ]


_OTHERS = [
    Command("reset-layout", "Reset this layout", "View", _reset_layout),
    Command(
        "lock-layout",
        "Lock the panels",
        "View",
        lambda desk: window_of(desk).docks.lock(not desk.preferences.locked),
        checked=lambda desk: desk.preferences.locked,
    ),
    Command(
        "theme",
        "Light theme",
        "View",
        _toggle_theme,
        layouts=ALWAYS,
        words="dark colours",
        checked=lambda desk: desk.preferences.theme == "light",
        starts_group=True,
    ),
    Command(
        "larger",
        "Larger text",
        "View",
        partial(_resize_text, step=1),
        ["Ctrl++", "Ctrl+="],
        ALWAYS,
        "zoom font size",
    ),
    Command(
        "smaller",
        "Smaller text",
        "View",
        partial(_resize_text, step=-1),
        ["Ctrl+-"],
        ALWAYS,
        "zoom font size",
    ),
    Command(
        "search",
        "Search and quick entry",
        "Help",
        lambda desk: window_of(desk).top_bar.search.open(),
        ["Ctrl+K"],
    ),
    Command(
        "help",
        "Keys and manual",
        "Help",
        lambda desk: window_of(desk).show_help(),
        ["F1"],
        ALWAYS,
        "shortcuts",
    ),
    Command(
        "about",
        "About Judge's Screen",
        "Help",
        lambda desk: desk.shell.show_dialog(About(desk)),
        layouts=ALWAYS,
        words="version credits",
        role=QAction.MenuRole.AboutRole,
    ),
]

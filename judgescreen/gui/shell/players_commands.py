"""The Players menu."""

from functools import partial

from judgescreen.core.model.scene import Showing
from judgescreen.gui.desk.command import Command
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.players.live_view import can_turn_page, turn_page
from judgescreen.gui.shell.window import window_of


def _page(key: str, title: str, shortcut: str, step: int) -> Command:
    return Command(
        key,
        title,
        "Players",
        partial(turn_page, step=step),
        [shortcut],
        enabled=partial(can_turn_page, step=step),
    )


def _switch(key: str, title: str, preference: str, words: str) -> Command:
    def flip(desk: Desk) -> None:
        setattr(desk.preferences, preference, not getattr(desk.preferences, preference))
        desk.preferences.save()
        window_of(desk).display.restyle()

    return Command(
        key, title, "Players", flip, words=words, checked=lambda desk: getattr(desk.preferences, preference)
    )


COMMANDS = [
    Command(
        "players",
        "Players' display",
        "Players",
        lambda desk: window_of(desk).display.toggle(),
        ["F9"],
        words="second monitor projector screen",
        checked=lambda desk: window_of(desk).display.wanted,
    ),
    Command(
        "players-screen",
        "Move the players' display to the next screen",
        "Players",
        lambda desk: window_of(desk).display.next_screen(),
        ["Shift+F9"],
    ),
    Command(
        "curtain",
        "Curtain",
        "Players",
        lambda desk: desk.set_curtain(not desk.scene.curtain),
        ["Shift+B"],
        words="blank black",
        checked=lambda desk: desk.scene.curtain,
    ),
    Command(
        "show-order",
        "Show the players the turn order again",
        "Players",
        lambda desk: desk.show_players(Showing()),
        ["Shift+O"],
        enabled=lambda desk: desk.scene.showing.kind != "order",
    ),
    _page("page-on", "Next page of the players' text", "Shift+Right", 1),
    _page("page-back", "Page back in the players' text", "Shift+Left", -1),
    _switch("players-light", "Light theme for the players", "players_light", "dark colours"),
    _switch("players-motion", "Motion on the players' display", "motion", "animation reduce"),
]

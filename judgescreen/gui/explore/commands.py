"""The commands of exploring."""

import time

from judgescreen.core.explore import news
from judgescreen.core.model.scene import START_OF_PLAY
from judgescreen.gui.desk.command import RUN, Command
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.explore import moves
from judgescreen.recap import HOURS_APART

MENU = "Explore"


def _treasure(desk: Desk) -> None:
    from judgescreen.gui.explore.treasure import TreasureDialog

    desk.shell.show_dialog(TreasureDialog(desk))


def _add_map(desk: Desk) -> None:
    from judgescreen.gui.explore.map_panel import MapPanel

    desk.shell.panel("map", MapPanel).choose()


def _large_map(desk: Desk) -> None:
    from judgescreen.gui.explore.map_panel import LargeMap

    desk.shell.show_dialog(LargeMap(desk))


def _last_time(desk: Desk) -> None:
    desk.shell.reveal("recap")


def greet(desk: Desk) -> None:
    """On opening a campaign that has been played, and then left for some hours."""
    if desk.file and desk.scene.party and time.time() - desk.file.last_written > HOURS_APART * 3600:
        trip = desk.scene.expedition
        if len(trip.news) > trip.told:
            desk.workspace.run_outside_undo(lambda play: news.begin_sitting(play.scene.expedition))
        if trip.news or trip.room or desk.scene.fight.round or desk.scene.clock != START_OF_PLAY:
            _last_time(desk)


COMMANDS = [
    Command(
        "explore", "A turn of exploring", MENU, moves.explore, ["G"], RUN, "ten minutes time wandering check"
    ),
    Command("next-room", "Go on to the next room", MENU, moves.go_on, ["Shift+G"], RUN, "enter area"),
    Command(
        "start-fight",
        "Start the room's fight, or the wanderers'",
        MENU,
        moves.start_fight,
        ["Shift+R"],
        RUN,
        "run",
    ),
    Command(
        "show-room",
        "Show the room's text, or take it down",
        MENU,
        moves.show_text,
        ["Shift+T"],
        RUN,
        "read aloud boxed",
        starts_group=True,
    ),
    Command(
        "uncover-room", "Uncover the room on the map", MENU, moves.uncover, ["Shift+M"], RUN, "reveal fog"
    ),
    Command("large-map", "Enlarge the map", MENU, _large_map, words="fog cover"),
    Command("add-map", "Add a map…", MENU, _add_map, layouts=("prep", "run"), words="picture dungeon"),
    Command(
        "light",
        "Light a torch or a lamp…",
        MENU,
        moves.ask_light,
        ["Shift+L"],
        RUN,
        "lantern candle",
        starts_group=True,
    ),
    Command("party-treasure", "The party's treasure…", MENU, _treasure, words="loot finds"),
    Command(
        "last-time", "Last time", MENU, _last_time, layouts=("run", "prep"), words="recap summary previously"
    ),
]

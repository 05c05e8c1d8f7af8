"""The mass battle."""

from functools import partial

from judgescreen.battle import muster
from judgescreen.battle.rulings import current
from judgescreen.core.model.scene import Showing
from judgescreen.gui.desk.command import Command
from judgescreen.gui.desk.desk import Desk

BATTLE = ("battle",)


def _carry_on(desk: Desk, by_app: bool) -> None:
    from judgescreen.gui.battle.actions import carry_on  # With its panel, which is loaded late.

    # A bonus that has been typed but not entered is meant for this roll.
    desk.shell.go_home()
    if desk.scene.battle is None:
        desk.shell.go_to("battle")
    else:
        carry_on(desk, by_app)


def _toggle_shown(desk: Desk) -> None:
    current(desk.world, "skills", "health", "over")
    desk.show_players(Showing() if desk.scene.showing.kind == "battle" else Showing("battle"))


COMMANDS = [
    Command(
        "battle-next",
        "Set up, begin or fight the next round",
        "Battle",
        partial(_carry_on, by_app=False),
        ["N"],
        BATTLE,
        "mass battle war army abstract",
    ),
    Command(
        "battle-auto",
        "Let the app roll the whole round",
        "Battle",
        partial(_carry_on, by_app=True),
        ["A"],
        BATTLE,
    ),
    Command(
        "battle-show", "Show the players the battle, or stop", "Battle", _toggle_shown, ["Shift+W"], BATTLE
    ),
    Command(
        "battle-close",
        "Put the battle away",
        "Battle",
        lambda desk: desk.run("putting the battle away", muster.close_battle),
        ["Shift+E"],
        BATTLE,
        "end",
    ),
]

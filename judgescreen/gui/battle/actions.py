"""The battle's steps as the window takes them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from judgescreen.battle import muster, rounds
from judgescreen.battle.rulings import current
from judgescreen.core.engine.play import Play, Rule
from judgescreen.core.model.battle import Battle
from judgescreen.core.model.scene import Showing
from judgescreen.gui.desk.desk import Desk


class Phase(QWidget):
    """The part of the panel for one phase of a battle."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def refresh(self, battle: Battle) -> None:
        raise NotImplementedError


def begin(desk: Desk, rule: Rule = muster.begin) -> None:
    def begin_in_view(play: Play) -> None:
        rule(play)
        play.scene.showing = Showing("battle")

    desk.run("beginning the battle", begin_in_view)


def carry_on(desk: Desk, by_app: bool) -> None:
    """Whatever comes next. With `by_app`, nobody is asked for real dice."""
    battle = current(desk.world, "setup", "skills", "health")
    if battle.phase == "setup":
        begin(desk)
    elif battle.phase == "skills":
        desk.run(f"round {battle.round} of the battle", partial(rounds.roll_round, by_app=by_app))
    else:
        desk.run("the Health checks", partial(rounds.settle_health, by_app=by_app))

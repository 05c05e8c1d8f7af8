"""The Mass battle panel: the two ladders, and beneath them whatever the battle needs next."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from judgescreen.battle import muster, reports
from judgescreen.core.engine.play import World
from judgescreen.core.model.battle import Battle
from judgescreen.gui.battle.fighting import BattleResult, HealthGrid, Round
from judgescreen.gui.battle.setting_up import Muster, QuickStart
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.desk.prompt_box import PromptBox
from judgescreen.gui.fight.turn_parts import LastAction
from judgescreen.gui.players.poster import Poster
from judgescreen.gui.players.strength_dice import DRAWN_SIZE, Army, StrengthDice, paint_strength_dice
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, column, row, scrolling
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.painter import Span


def _clash(world: World, battle: Battle) -> StrengthDice:
    if battle.phase == "setup":
        sides = zip(battle.forces, muster.opening_dice(world, battle), strict=True)
        ours, theirs = (
            Army(force.name, die, f"Rating {muster.rating_of(world, force):,}") for force, die in sides
        )
        return StrengthDice(ours, theirs, "Muster", "The stronger side starts on a d12.")
    totals = battle.history[-1].totals or (None, None)
    ours, theirs = (
        Army(one.name, one.die, f"Rating {one.rating:,}", total)
        for one, total in zip(battle.forces, totals, strict=True)
    )
    if battle.phase == "over":
        return StrengthDice(ours, theirs, battle.result.capitalize(), reports.last_round(battle))
    return StrengthDice(
        ours, theirs, f"Round {battle.round}", reports.last_round(battle), reports.chances(world, battle).win
    )


class Ladders(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.strength_dice = StrengthDice(Army("", 12), Army("", 12), "")

    def set(self, strength_dice: StrengthDice) -> None:
        if strength_dice != self.strength_dice:
            self.strength_dice, ours, theirs = strength_dice, strength_dice.ours, strength_dice.theirs
            chance = (
                "" if strength_dice.chance is None else f", {percent(strength_dice.chance)} chance of victory"
            )
            self.setAccessibleName(
                f"{strength_dice.heading}: {ours.name} d{ours.die}, {theirs.name} d{theirs.die}{chance}"
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / DRAWN_SIZE.width(), self.height() / DRAWN_SIZE.height())
        with Poster(self) as poster:
            poster.qt.translate((self.width() - DRAWN_SIZE.width() * scale) / 2, 0)
            poster.qt.scale(scale, scale)
            paint_strength_dice(poster, self.strength_dice)


class BattlePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title, self.ladders = Line(), Ladders()
        self.shown = desk.shell.commands.button("battle-show", "Show the players")
        self.put_away = Button("Put away", partial(desk.shell.commands.trigger, "battle-close"), look="quiet")
        self.quick, self.prompt, self.last = QuickStart(desk), PromptBox(desk), LastAction(desk)
        self.phases = {
            "setup": Muster(desk),
            "skills": Round(desk),
            "health": HealthGrid(desk),
            "over": BattleResult(desk),
        }
        self.area = scrolling(column(self.quick, *self.phases.values(), self.last, STRETCH, spacing=8))
        self.fill(
            column(
                row(self.title, self.shown, self.put_away), self.ladders, self.prompt, self.area, spacing=8
            )
        )
        self.quick.edited.connect(self.refresh)

    def take_cursor(self) -> None:
        if self.desk.asking:
            self.prompt.take_cursor()
        elif self.desk.scene.battle is None:
            self.quick.take_cursor()
        else:
            self.setFocus()

    def refresh(self) -> None:
        desk, battle = self.desk, self.desk.scene.battle
        phase = battle.phase if battle else ""
        self.title.set(Span(battle.name if battle else "No battle under way", 20, True))
        self.shown.setVisible(phase not in ("", "setup"))
        self.shown.set_text(
            "Take off the display" if desk.scene.showing.kind == "battle" else "Show the players"
        )
        self.put_away.setVisible(battle is not None)
        for key, part in (("", self.quick), *self.phases.items()):
            if key != phase and part.isAncestorOf(self.window().focusWidget()):
                self.setFocus()
            part.setVisible(key == phase)
        if battle:
            self.ladders.set(_clash(desk.world, battle))
            self.phases[phase].refresh(battle)
            self.last.refresh()
        else:
            self.quick.refresh()
            self.ladders.set(self.quick.strength_dice())
        if phase in ("", "setup"):
            self.last.hide()
        self.prompt.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        height = min(
            (self.width() - 24) * DRAWN_SIZE.height() // DRAWN_SIZE.width(),
            self.height() * 2 // 5,
        )
        QTimer.singleShot(0, self, lambda: self.ladders.setFixedHeight(max(height, 1)))

"""The Turn panel: who acts, what they do, and whatever the rules have to ask."""

from collections.abc import Mapping

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.procedure import Field, Option, Procedure
from judgescreen.core.fight import attacks, turns
from judgescreen.core.fight.initiative import members
from judgescreen.core.fight.targets import opponents
from judgescreen.core.model.combatant import Combatant, Pick
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.desk.procedure_form import ProcedureForm
from judgescreen.gui.desk.prompt_box import PromptBox
from judgescreen.gui.fight import targeting
from judgescreen.gui.fight.between_fights import BetweenFights, Guide
from judgescreen.gui.fight.turn_parts import LastAction, Nudge, Reminders, Specials
from judgescreen.gui.widgets.basics import STRETCH, Line, column, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY
from judgescreen.procedures import procedures

TARGETS_SHOWN = 5
ACTIONS_SHOWN = 6
MEMBERS_SHOWN = 4


class TurnPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chosen: Procedure | None = None
        self._turn: object = None
        self._basis: object = None
        self._news: tuple[object, ...] = (None,) * 4
        self._follow: QWidget | None = None
        self.heading = Line()
        self.pips = Chips("Actions left", follows=False)
        self.pips.setSizePolicy(self.pips.sizePolicy().Policy.Maximum, self.pips.sizePolicy().Policy.Fixed)
        self.pips.picked.connect(self._spend)
        self.mob = Chips("Who acts")
        self.mob.picked.connect(
            lambda key: desk.run("who acts", lambda play: turns.pick_actor(play, int(key)))
        )
        self.between, self.specials, self.guide = BetweenFights(desk), Specials(desk), Guide(desk)
        self.nudge = Nudge(desk)
        self.deeds = Chips("Action")
        self.deeds.picked.connect(lambda key: self.open(procedures(desk.rules)[key], {}))
        self.pack = desk.shell.commands.button("pack-attack")
        self.form = ProcedureForm(desk, self.go, beside=self.pack)
        self.form.picked.connect(self._picked)
        self.form.hide()
        self.prompt, self.reminders, self.last = PromptBox(desk), Reminders(desk), LastAction(desk)
        content = column(
            self.mob,
            self.between,
            self.deeds,
            self.form,
            self.prompt,
            self.last,
            self.specials,
            self.guide,
            STRETCH,
        )
        self.area = scrolling(content)
        self.area.verticalScrollBar().rangeChanged.connect(self._scroll)
        self.fill(column(row(self.heading, self.pips), self.area, self.nudge, self.reminders, spacing=4))

    @property
    def actor(self) -> Combatant | None:
        """Whoever's turn it is; between fights, whoever is selected."""
        return self.desk.scene.actor or next(iter(self.desk.selected), None)

    def open(self, procedure: Procedure | None, picks: Mapping[str, Pick]) -> None:
        self.chosen = procedure
        self.desk.shell.take_room_back()
        last = self.actor.last_attack if self.actor and procedure is self.desk.rules.attack else None
        self.form.reset({**(last.picks if last else {}), **picks})
        self.refresh()

    def take_cursor(self) -> None:
        if self.desk.asking:
            self.prompt.take_cursor()
        elif self.chosen:
            self.form.take_cursor()
        elif self.deeds.isVisible():
            self.deeds.setFocus()

    def refresh(self) -> None:
        desk, fight = self.desk, self.desk.scene.fight
        turn = (fight.round, fight.actor)
        if turn != self._turn:
            self._turn, self.chosen = turn, None
            if actor := desk.scene.actor:
                leading = (
                    one for one in desk.rules.procedures if one.leads and one.offered(desk.world, actor)
                )
                self.open(next(leading, desk.rules.attack), {})
                return
        # Opening or closing a question leaves the form as it is.
        basis = (
            desk.world,
            self.chosen,
            dict(self.form.picks),
            desk.selection,
            [who.id for who in desk.aimed_at()],
        )
        if basis != self._basis:
            self._basis = basis
            self._show_actor(desk.scene.actor)
            self._show_mob(desk.scene.actor)
            self._show_deeds()
            self._show_form()
        for part in (self.between, self.prompt, self.reminders, self.specials, self.last, self.nudge):
            part.refresh()
        self.guide.refresh(has_room=not (desk.asking or self.chosen))
        news = (desk.prompt, desk.workspace.pending, desk.workspace.last, self.chosen)
        if any(now is not before for now, before in zip(news, self._news, strict=True)):
            self._follow = self.prompt if desk.asking else self.last if news[3] is self._news[3] else None
            self._news = news
            QTimer.singleShot(0, self, self._scroll)

    def _scroll(self) -> None:
        """Keep the question in view, or else what came of the last action; but as much of the form as fits."""
        bar = self.area.verticalScrollBar()
        bottom = self._follow.geometry().bottom() + 4 if self._follow and self._follow.isVisible() else 0
        top = self._follow.y() if self._follow else 0
        needed = min(bottom - self.area.viewport().height(), top)
        # A row of chips is in view or out of it, and not cut in half.
        cut = (one for one in (self.mob, self.deeds) if one.isVisible() and one.y() < needed)
        bar.setValue(max([needed, *(one.geometry().bottom() + 1 for one in cut)]))

    def _show_actor(self, actor: Combatant | None) -> None:
        desk, fight = self.desk, self.desk.scene.fight
        if actor:
            self.heading.set(Span(actor.label, 22, True), muted(f"   {desk.rules.summary(actor)}", BODY))
            pips, spent = desk.rules.pips(actor), fight.seats[actor.id].spent
            self.pips.set(
                [Option(*pip, "Click to mark it spent") for pip in pips],
                [p.key for p in pips if p.key not in spent],
                spent,
            )
        else:
            self.heading.set(Span(self.between.title(), 22, True))
        self.pips.setVisible(bool(actor and self.pips.options))

    def _show_mob(self, actor: Combatant | None) -> None:
        """The actor and the next few, on one line: the Initiative panel shows them all."""
        world, slot = self.desk.world, self.desk.scene.fight.active_slot
        everyone = enumerate(members(world, slot) if slot else (), start=1)
        mob = [(key, who) for key, who in everyone if not who.out or who is actor]
        self.mob.setVisible(len(mob) > 1)
        if actor is None or len(mob) < 2:
            return
        place = next((index for index, (_, who) in enumerate(mob) if who is actor), 0)
        first = min(place, max(len(mob) - MEMBERS_SHOWN, 0))
        near = range(first, first + MEMBERS_SHOWN)
        options = [
            Option(str(who.id), f"{key}  {who.label}" if key <= 9 else who.label, rare=index not in near)
            for index, (key, who) in enumerate(mob)
        ]
        done = [str(who.id) for _, who in mob if world.rules.has_acted(world, who)]
        self.mob.set(options, [str(actor.id)], done)

    def _show_deeds(self) -> None:
        world, actor = self.desk.world, self.desk.scene.actor
        at_ease = world.scene.party and not self.between.has_foes()
        places = ("attack", "turn") if actor else ("party",) if at_ease else ()
        offered = [
            one
            for one in procedures(game_of(world)).values()
            if one is self.chosen or (one.place in places and one.offered(world, actor))
        ]
        offered.sort(key=lambda one: one.place != "attack")
        options = [
            Option(one.key, one.title, one.help, index >= ACTIONS_SHOWN) for index, one in enumerate(offered)
        ]
        self.deeds.set(options, [self.chosen.key] if self.chosen else [])
        self.deeds.setVisible(len(options) > 1 or (bool(options) and not actor))

    def _show_form(self) -> None:
        desk, chosen, actor = self.desk, self.chosen, self.actor
        self.form.setVisible(chosen is not None)
        if chosen is None:
            return
        self.form.button.key = "T" if chosen.place == "attack" else ""
        attacker = desk.scene.actor if chosen.place == "attack" else None
        pack = len(attacks.pack_of(desk.world, attacker)) if attacker else 0
        self.pack.setVisible(pack > 1)
        if pack > 1:
            self.pack.set_text(f"All {pack}")
        if chosen.place == "party":
            present = [who.id for who in desk.scene.characters if not who.absent]
            self.form.show_form(chosen, None, present)
            return
        targets = desk.aimed_at()
        own = [self._target_field(actor, targets)] if actor else []
        self.form.show_form(chosen, actor.id if actor else None, [who.id for who in targets], own, own_at=1)

    def _target_field(self, actor: Combatant, targets: list[Combatant]) -> Field:
        desk = self.desk
        likely = opponents(desk.world, actor)[:TARGETS_SHOWN]
        others = [who for who in desk.scene.fighters if who is not actor and not who.out]
        aimed, near = {who.id for who in targets}, {who.id for who in likely}
        options = [
            Option(str(who.id), f"{who.label} · {desk.rules.defence(who)}")
            if who.id in aimed
            else Option(str(who.id), who.label, rare=who.id not in near)
            for who in sorted(others, key=lambda who: not actor.opposes(who))
        ]
        if len(targets) == 1:
            return Field("@target", "Target", "one", options, str(targets[0].id))
        return Field(
            "@target", "Targets" if targets else "Target", "many", options, [str(who) for who in aimed]
        )

    def _picked(self, key: str, pick: Pick) -> None:
        desk = self.desk
        if key == "@target":
            desk.select([int(who) for who in (pick if isinstance(pick, list) else [pick])])
        self.refresh()
        pending, actor = desk.workspace.pending, self.actor
        # "Oh, and he's behind cover": a chip picked in mid-attack applies to it, and the dice stand.
        if (
            pending
            and actor
            and self.chosen is desk.rules.attack
            and isinstance(pending.rule, attacks.Attack)
            and pending.rule.request.actor == actor.id
        ):
            aimed = targeting.Aimed("chosen", desk.aimed_at())
            desk.attempt(
                lambda: desk.workspace.revise(*targeting.attack_rule([actor], aimed, dict(self.form.picks)))
            )

    def _spend(self, pip: str) -> None:
        who = self.desk.scene.fight.actor
        if who is not None:
            self.desk.run("the spent action", lambda play: turns.toggle_spent(play, who, pip))

    def ask_attack(self, as_pack: bool) -> None:
        if self.chosen is not self.desk.rules.attack:
            self.open(self.desk.rules.attack, {})
        self.desk.shell.take_room_back()
        targeting.ask_attack(self.desk, self.form.picks, as_pack, self.form.odds.preview.warning)

    def go(self) -> None:
        desk, actor = self.desk, self.actor
        desk.shell.go_home()
        if self.chosen is desk.rules.attack and actor:
            aimed = targeting.Aimed("chosen", desk.aimed_at())
            desk.attempt(lambda: desk.run(*targeting.attack_rule([actor], aimed, dict(self.form.picks))))
        elif desk.perform(self.form.request):
            self.open(desk.rules.attack if desk.scene.actor else None, {})

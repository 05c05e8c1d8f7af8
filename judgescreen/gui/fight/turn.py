"""The Turn panel: who acts, what they do, and whatever the rules have to ask."""

from collections.abc import Mapping

from judgescreen.core.engine.procedure import Field, Option, Procedure, Variant
from judgescreen.core.fight import attacks, turns
from judgescreen.core.fight.initiative import members
from judgescreen.core.fight.targets import opponents
from judgescreen.core.model.combatant import Combatant, Pick
from judgescreen.core.prep.sheets import Subject
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.desk.portraits import FaceButton
from judgescreen.gui.desk.procedure_form import ProcedureForm
from judgescreen.gui.desk.prompt_box import PromptBox
from judgescreen.gui.explore.explore_bar import ExploreBar, next_check
from judgescreen.gui.fight import targeting
from judgescreen.gui.fight.between_fights import BetweenFights, Guide
from judgescreen.gui.fight.deeds import Deed, deeds_on_offer
from judgescreen.gui.fight.specials import Specials
from judgescreen.gui.fight.turn_parts import LastAction, Nudge, Reminders
from judgescreen.gui.widgets.basics import STRETCH, Line, bring_into_view, column, plain_tip, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY

TARGETS_SHOWN = 5
ACTIONS_SHOWN = 6
MEMBERS_SHOWN = 4


class TurnPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chosen: Procedure | None = None
        self.variant: Variant | None = None
        self._turn: object = None
        self._basis: object = None
        self._under_way = ""
        """The key of the deed whose questions are being asked."""
        self._deeds: dict[str, Deed] = {}
        self._last_power: dict[int, str] = {}
        """By combatant: the key of the deed that U opens first."""
        self.face, self.heading = FaceButton(desk, 28), Line()
        self.pips = Chips("Actions left", follows=False)
        self.pips.setSizePolicy(self.pips.sizePolicy().Policy.Maximum, self.pips.sizePolicy().Policy.Fixed)
        self.pips.picked.connect(self._spend)
        self.mob = Chips("Who acts")
        self.mob.picked.connect(
            lambda key: desk.run("who acts", lambda play: turns.pick_actor(play, int(key)))
        )
        self.between, self.guide = BetweenFights(desk), Guide(desk)
        self.specials, self.notes = Specials(desk, of_actor=True), Specials(desk, of_actor=False)
        self.nudge = Nudge(desk)
        self.deeds = Chips("Action")
        self.deeds.picked.connect(self._open_deed)
        self.pack = desk.shell.commands.button("pack-attack")
        self.wait, self.act_now = (
            desk.shell.commands.button(*one) for one in (("wait", "Wait"), ("act-now", "Act now"))
        )
        self.wait.look = self.act_now.look = "quiet"
        self.form = ProcedureForm(desk, self.go, beside=self.pack)
        self.form.picked.connect(self._picked)
        self.form.hide()
        self.prompt, self.reminders, self.last = PromptBox(desk), Reminders(desk), LastAction(desk)
        content = column(
            self.mob,
            self.between,
            row(self.deeds, self.act_now, self.wait, spacing=0),
            self.specials,
            self.form,
            self.notes,
            self.guide,
            STRETCH,
        )
        self.area = scrolling(content)
        self.exploring = ExploreBar(desk)
        foot = (self.nudge, self.reminders, self.last, self.prompt, self.exploring)
        self.fill(column(row(self.face, self.heading, self.pips), self.area, *foot, spacing=4))

    @property
    def actor(self) -> Combatant | None:
        """Whoever's turn it is; between fights, whoever has the chosen power, or is selected."""
        if self.variant and self.variant.actor in self.desk.scene.people:
            return self.desk.scene.who(self.variant.actor)
        return self.desk.scene.actor or next(iter(self.desk.selected), None)

    def open(self, procedure: Procedure | None, picks: Mapping[str, Pick]) -> None:
        """A procedure that has variants opens on the one with those picks, or else on its first."""
        offered = [
            one.variant for one in deeds_on_offer(self.desk.world).values() if one.procedure is procedure
        ]
        self._open(
            procedure,
            next((one for one in offered if one and picks.items() <= one.picks.items()), None),
            picks,
        )

    def _open_deed(self, key: str) -> None:
        self._open(*self._deeds[key], {})

    def use_power(self) -> None:
        """Open their last power, or their first; and the next, each time that it is pressed again."""
        desk = self.desk
        keys = [key for key, deed in self._deeds.items() if deed.variant]
        if not keys:
            who = desk.scene.actor.label if desk.scene.actor else "The party"
            raise Refusal(f"{who} has no power to use, and nothing to reload. E opens the sheet, to add one.")
        now, last = self._chosen_key(), self._last_power.get(desk.scene.fight.actor or 0)
        if now in keys:
            self._open_deed(keys[(keys.index(now) + self.form.button.hasFocus()) % len(keys)])
        else:
            self._open_deed(last if last in keys else keys[0])
        self.form.button.setFocus()

    def _chosen_key(self) -> str:
        return Deed(self.chosen, self.variant).key if self.chosen else ""

    def _open(self, procedure: Procedure | None, variant: Variant | None, picks: Mapping[str, Pick]) -> None:
        self.chosen, self.variant, picks = procedure, variant, {**picks, **(variant.picks if variant else {})}
        last = self.actor.last_attack if self.actor and procedure is self.desk.rules.attack else None
        self.form.reset({**(last.picks if last else {}), **picks})
        self.refresh()
        if procedure and not self.desk.scene.actor:
            bring_into_view(self.form)  # The room's text may fill the panel.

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
            self._turn, self.chosen, self.variant = turn, None, None
            if actor := desk.scene.actor:
                leading = (
                    one for one in desk.rules.procedures if one.leads and one.offered(desk.world, actor)
                )
                self.open(next(leading, desk.rules.attack), {})
                return
        self._follow_deed()
        # Opening or closing a question leaves the form as it is.
        basis = (
            desk.world,
            self._chosen_key(),
            dict(self.form.picks),
            desk.selection,
            [who.id for who in self._targets()],
        )
        if basis != self._basis:
            self._basis = basis
            self._show_actor(desk.scene.actor)
            self._show_mob(desk.scene.actor)
            self._show_deeds()
            self._show_form()
        for part in (
            self.between,
            self.exploring,
            self.prompt,
            self.reminders,
            self.specials,
            self.notes,
            self.last,
            self.nudge,
        ):
            part.refresh()
        self._show_order_buttons()
        self.guide.refresh(has_room=not (desk.asking or self.chosen))

    def _targets(self) -> list[Combatant]:
        return self.desk.aimed_at(
            self.variant if self.variant and self.variant.actor in self.desk.scene.people else None
        )

    def _show_order_buttons(self) -> None:
        acting, other = self.desk.scene.actor is not None, targeting.next_to_interrupt(self.desk)
        self.wait.setVisible(acting)
        self.act_now.setVisible(acting)
        self.act_now.setToolTip(
            plain_tip(f"{other.label} acts out of order" if other else "Select someone first")
        )

    def _show_actor(self, actor: Combatant | None) -> None:
        desk, fight = self.desk, self.desk.scene.fight
        self.face.follow(Subject("combatant", actor.id) if actor else None)
        if actor:
            self.heading.set(
                Span(actor.label, 22, True),
                Span("  out of order" * (fight.interrupted is not None), BODY, False, "accent_text"),
                muted(f"   {desk.rules.summary(actor)}", BODY),
            )
            pips, spent = desk.rules.pips(actor), fight.seats[actor.id].spent
            self.pips.set(
                [Option(*pip, "Click to mark it spent") for pip in pips],
                struck=spent,
            )
        else:
            self.heading.set(Span(self.between.title(), 22, True), muted(f"   {next_check(desk)}", BODY))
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
        chosen = self._chosen_key()
        self._deeds = deeds_on_offer(self.desk.world)
        if self.chosen and chosen not in self._deeds:
            self._deeds[chosen] = Deed(self.chosen, self.variant)
        options = [
            deed.option(self.desk.world, at >= ACTIONS_SHOWN) for at, deed in enumerate(self._deeds.values())
        ]
        self.deeds.set(options, [chosen] if chosen else [])
        self.deeds.setVisible(bool(options))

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
        targets = self._targets()
        aim = self.variant.aim if self.variant else "foe" if chosen.place == "attack" else "nobody"
        own = [self._target_field(actor, targets, aim)] if actor and aim != "nobody" else []
        self.form.show_form(chosen, actor.id if actor else None, [who.id for who in targets], own, own_at=1)

    def _target_field(self, actor: Combatant, targets: list[Combatant], aim: str) -> Field:
        desk, heals = self.desk, aim == "friend"
        others = [who for who in desk.scene.fighters if (heals or who is not actor) and not who.out]
        friends = [who for who in others if not actor.opposes(who)]
        likely = (friends if heals else opponents(desk.world, actor))[:TARGETS_SHOWN]
        aimed, near = {who.id for who in targets}, {who.id for who in likely}
        options = [
            Option(
                str(who.id),
                f"{who.label} · {desk.rules.vitals(who.sheet).text if heals else desk.rules.defence(who)}",
            )
            if who.id in aimed and len(aimed) == 1
            else Option(str(who.id), who.label, rare=who.id not in near)
            for who in sorted(others, key=lambda who: actor.opposes(who) == heals)
        ]
        if len(targets) == 1 and "foes" not in aim:
            return Field("@target", "Target", "one", options, str(targets[0].id))
        return Field(
            "@target", "Targets" if targets else "Target", "many", options, [str(who.id) for who in targets]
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
        targeting.ask_attack(self.desk, self.form.picks, as_pack, self.form.odds.preview.warning)

    def go(self) -> None:
        desk, actor = self.desk, self.actor
        desk.shell.go_home()
        if self.chosen is desk.rules.attack and actor:
            aimed = targeting.Aimed("chosen", desk.aimed_at())
            desk.attempt(lambda: desk.run(*targeting.attack_rule([actor], aimed, dict(self.form.picks))))
            return
        chosen, variant, key = self.chosen, self.variant, self._chosen_key()
        if variant:
            self._last_power[desk.scene.fight.actor or 0] = key
        if desk.perform(self.form.request, variant.label.rstrip(" ●○") if variant else "") and chosen:
            self._under_way = key
            self.refresh()

    def _follow_deed(self) -> None:
        """A deed keeps its chip and its odds until its questions are answered, and then gives way to the attack."""
        desk, chosen = self.desk, self.chosen
        if self._under_way and not desk.workspace.pending:
            same, self._under_way = self._under_way == self._chosen_key(), ""
            if same and chosen and chosen.stays:
                self._open(chosen, self.variant, {})
            elif same:
                self.open(desk.rules.attack if desk.scene.actor else None, {})
        for part in (self.form.grid, self.form.button):
            part.setVisible(not self._under_way)

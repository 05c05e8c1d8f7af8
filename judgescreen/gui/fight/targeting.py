"""Attacking, and picking someone with a few letters."""

from collections.abc import Sequence

from msgspec import Struct

from judgescreen.core.engine.play import Rule
from judgescreen.core.engine.procedure import ATTACK_KEY
from judgescreen.core.fight import attacks
from judgescreen.core.fight.entries import match_people
from judgescreen.core.fight.targets import Targeting, pick_blindly
from judgescreen.core.model.combatant import Combatant, Pick, Request
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk, Prompt


class Aimed(Struct, frozen=True):
    aim: Targeting
    targets: Sequence[Combatant] = ()

    @property
    def words(self) -> str:
        if self.aim == "chosen":
            return ", ".join(who.label for who in self.targets)
        return "a random target" if self.aim == "random" else "the lowest Luck"


def read_aim(desk: Desk, text: str) -> Aimed:
    """Names, with commas between several. A name beats "random" and "lowest Luck"; opponents beat friends."""
    actor, targets = desk.scene.actor, []
    people = sorted(desk.scene.fighters, key=lambda who: (who is actor, not (actor and actor.opposes(who))))
    for part in filter(None, (part.strip().casefold() for part in text.split(","))):
        if found := match_people(people, part):
            targets.append(found[0])
        elif part == "?" or "random target".startswith(part):
            return Aimed("random")
        elif part == "!" or "lowest luck".startswith(part) or "luck".startswith(part):
            return Aimed("lowest luck")
        else:
            raise Refusal(f"Nobody in the fight matches “{part}”.")
    return Aimed("chosen", targets)


def need_actor(desk: Desk) -> Combatant:
    if desk.scene.actor is None:
        raise Refusal("It is nobody’s turn yet. Press N to start the fight.")
    return desk.scene.actor


def attack_rule(
    attackers: Sequence[Combatant], aimed: Aimed, picks: dict[str, Pick], as_pack: bool = False
) -> tuple[str, Rule]:
    ids, targets = [who.id for who in attackers], tuple(who.id for who in aimed.targets)
    if aimed.aim == "chosen" and not targets:
        raise Refusal("There is nobody to attack. Select a target first.")
    if len(ids) == 1 and aimed.aim == "chosen" and not as_pack:
        label = f"{attackers[0].label}’s attack"
        return label, attacks.Attack(Request(ATTACK_KEY, ids[0], targets, picks))
    label = f"{attackers[0].label}’s attack" if len(ids) == 1 else f"the attacks of {len(ids)}"
    return label, lambda play: attacks.attack_together(play, ids, aimed.aim, targets, picks)


def _hint(desk: Desk) -> str:
    anyone_has_luck = any(desk.rules.luck(who) is not None for who in desk.scene.fighters)
    return "A few letters pick another (r2); ? is a random target" + ", ! the lowest Luck" * anyone_has_luck


def ask_attack(desk: Desk, picks: dict[str, Pick], as_pack: bool, warning: str = "") -> None:
    actor = need_actor(desk)
    attackers = attacks.pack_of(desk.world, actor) if as_pack else [actor]
    if not attackers:
        raise Refusal(f"Nobody in {actor.label}’s pack has an attack left this round. T gives one anyway.")
    usual = Aimed("random") if as_pack else Aimed("chosen", desk.aimed_at())

    def aimed(text: str) -> Aimed:
        return read_aim(desk, text) if text.strip(" ,") else usual

    def typed(text: str) -> str:
        try:
            now = aimed(text)
        except Refusal as refusal:
            return str(refusal)
        if now.targets:
            desk.select([who.id for who in now.targets])
        if len(attackers) == 1 and len(now.targets) > 1:
            attack, ids = desk.rules.attack, tuple(who.id for who in now.targets)
            reached = attack.reaches(attack.fill(desk.world, Request(ATTACK_KEY, actor.id, ids, picks)))
            if len(reached) < len(ids):
                return f"Enter attacks only {Aimed('chosen', reached).words}. {_hint(desk)}"
        return f"Enter attacks {now.words or 'nobody'}. {_hint(desk)}"

    def submit(text: str, option: str) -> None:
        # A chip may have been clicked since the prompt opened.
        now = aimed(text) if text or as_pack else Aimed("chosen", desk.aimed_at())
        desk.workspace.run(*attack_rule(attackers, now, dict(picks), as_pack))

    title = (
        f"{attackers[0].label} attacks"
        if len(attackers) == 1
        else f"{attackers[0].label} and {len(attackers) - 1} more attack"
    )
    desk.ask(
        Prompt(
            f"{title}. {warning}" if warning else title,
            "Target",
            submit,
            "Attack",
            numeric=False,
            typed=typed,
        )
    )


def ask_selection(desk: Desk) -> None:
    def chosen(text: str) -> list[int]:
        aimed = read_aim(desk, text)
        if aimed.aim == "chosen":
            return [who.id for who in aimed.targets]
        who = pick_blindly(desk.world, aimed.aim, desk.workspace.generator)
        return [who.id] if who else []

    def typed(text: str) -> str:
        try:
            return f"Enter selects {read_aim(desk, text).words}" if text.strip(" ,") else _hint(desk)
        except Refusal as refusal:
            return str(refusal)

    desk.ask(
        Prompt(
            "Select", "Who", lambda text, _: desk.select(chosen(text)), "Select", numeric=False, typed=typed
        )
    )


def next_to_interrupt(desk: Desk) -> Combatant | None:
    """Whom O would let act: whoever has just been selected, or else the first who waits, or else the selection."""
    actor, seats = desk.scene.actor, desk.scene.fight.seats
    selected = [who for who in desk.selected if who is not actor and not who.out]
    waiting = [
        who
        for who in (*selected, *desk.scene.fighters)
        if seats[who.id].waiting is not None and who.state == "up"
    ]
    return next(iter(selected if desk.freshly_selected and selected else waiting or selected), None)

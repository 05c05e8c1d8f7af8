"""The one engine for "save or suffer": crits, fumbles, the Save form, powers, traps and charts all come here."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.rolls import GroupRow, Needed
from judgescreen.core.fight.condition_entry import Lasting
from judgescreen.core.fight.conditions import add_condition
from judgescreen.core.fight.joining import roll_call
from judgescreen.core.fight.targets import allies_of
from judgescreen.core.model.combatant import Condition, Duration
from judgescreen.core.model.tables import Effect
from judgescreen.core.powers.phrases import titled
from judgescreen.dice import Dice, dice_or_none
from judgescreen.games.shatterlands import abilities, harm, rolls
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS, is_helpless
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.powers.defences import Kinds, half_of
from judgescreen.games.shatterlands.powers.kinds import AFFLICTION_OF, BY_NAME_ALONE, MANNERS, kinds_in
from judgescreen.games.shatterlands.powers.saying import say_effect, say_roll
from judgescreen.games.shatterlands.powers.vocabulary import Ability
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES, Fighter, Sheet, Weapon

Stakes = Callable[[Fighter, bool], str]
"""What making the save, or missing it, would mean for someone."""


class Cause(NamedTuple):
    """Where some effects come from."""

    name: str
    by: Fighter | None = None
    """Whoever rolls its damage and keeps its holds. Left out, the Judge rolls."""
    kinds: Kinds = frozenset()
    """Of damage that names no kind of its own; and how it arrives, as `area`."""
    hurt: int = 0
    """Damage that has just been dealt, which an injury takes to heal."""
    subdual: bool = False
    fumbled: tuple[Weapon, Dice | None] | None = None
    """The weapon of a fumble, and its damage."""
    modifier: int = 0
    """On the saves."""
    lasting: Mapping[str, Lasting] = {}
    """Durations that the Judge has typed, by condition."""


def cause_of(who: Fighter, ability: Ability, name: str = "") -> Cause:
    kinds = kinds_in(ability.name) | ({"area"} if ability.catches != "one" else set())
    return Cause(titled(ability.name or name), who, kinds)


def apply_effects(
    play: Play[Sheet], cause: Cause, effects: Sequence[Effect], victims: Sequence[Fighter]
) -> list[Fighter]:
    """One save covers all the effects that name it. Returns those who were neither immune nor saved."""
    if not effects:
        return []
    behind: dict[tuple[str, int], list[Effect]] = {}
    for effect in effects:
        behind.setdefault((effect.save, effect.dc), []).append(effect)
    landing = _Landing(play, cause)
    caught = {who.id: who for group in behind.values() for who in landing.behind_one_save(group, victims)}
    return list(caught.values())


# Saves


def save_against(who: Fighter, save: str, modifier: int = 0) -> rolls.Check:
    """`save` is one of the three, or an ability."""
    check = rolls.save(who, save) if save in SAVES else rolls.skill(who, save)
    return check.plus(modifier, "situation") if modifier else check


def gets_a_save(who: Fighter, save: str) -> bool:
    """The helpless cannot dive aside."""
    return save not in ("ref", "agility") or not (who.state == "down" or is_helpless(who))


def chance_to_save(who: Fighter, effect: Effect) -> float:
    return (
        save_against(who, effect.save).chance(effect.dc)
        if effect.save and gets_a_save(who, effect.save)
        else 0.0
    )


def chance_to_escape(who: Fighter, effect: Effect) -> float:
    """That their save spares them this effect, or half of it."""
    return 1 - chance_to_save(who, effect) if effect.if_saved else chance_to_save(who, effect)


def saving_throws(
    play: Play[Sheet],
    save: str,
    dc: int,
    people: Sequence[Fighter],
    against: str = "",
    stakes: Stakes = lambda who, made: "",
    modifier: int = 0,
) -> set[int]:
    """Everyone's save, asked for together. Returns the ids of those who made it."""
    checks = [(who, save_against(who, save, modifier)) for who in people if gets_a_save(who, save)]
    if play.narrates and (helpless := [who for who in people if not gets_a_save(who, save)]):
        play.log(f"No save for the helpless: {roll_call(helpless)}")
    if not checks:
        return set()
    needed, told = Needed(dc, "DC {}"), stakes if play.narrates else lambda who, made: ""
    rows = [
        GroupRow(who.id, one.dice, one.modifiers, needed, told(who, True), told(who, False))
        for who, one in checks
    ]
    label = checks[0][1].name + (f" against {against}" if against else "")
    made = set()
    for (who, check), roll in zip(checks, play.roll_together(label, rows), strict=True):
        passed = roll.total >= dc
        rolls.report(play, who, check.name, roll, "success" if passed else "failure", passed, f"DC {dc}")
        made |= {who.id} if passed else set()
    return made


def say_taken(who: Fighter, damage: int, kinds: Kinds) -> str:
    taken = defences.likely(who, damage, kinds)
    return f"takes {taken}" + ", and goes down" * (0 < who.sheet.hp <= taken)


# Effects


def kinds_of(cause: Cause, effect: Effect) -> Kinds:
    return (cause.kinds & MANNERS) | {effect.damage_kind} if effect.damage_kind else cause.kinds


def shrugs_off(who: Fighter, cause: Cause, effect: Effect) -> bool:
    """Whether an immunity makes nothing of the effect, so that there is no need to roll."""
    if not defences.defences_of(who) or effect.kind == "heal":
        return False
    kinds = {*(cause.kinds & BY_NAME_ALONE), AFFLICTION_OF.get(effect.condition, "")}
    if effect.kind in ("damage", "ongoing"):
        kinds |= kinds_of(cause, effect)
    return any(defences.immune_to(who, kind) for kind in kinds)


def amount_of(play: Play[Sheet], dice: str, label: str, by: Fighter | None = None) -> int:
    """Dice from a table, which the Judge may have mistyped."""
    parsed = dice_or_none(dice or "1")
    if parsed is None:
        return play.number(f"{label} (the table’s “{dice[:20]}” is not dice)", 0)
    return max(play.roll(parsed, label, by=by).total, 0)


def _befalls(effect: Effect, saved: bool) -> bool:
    return effect.half or effect.if_saved == saved


class _Landing:
    def __init__(self, play: Play[Sheet], cause: Cause) -> None:
        self.play, self.cause = play, cause
        self.hurt: dict[int, int] = {}
        """The damage that each victim has had from these effects."""

    def behind_one_save(self, effects: Sequence[Effect], people: Sequence[Fighter]) -> list[Fighter]:
        victims = [who for who in people if who.state != "dead" and not self._immune(who, effects)]
        if not victims:
            return []
        # Damage that several share, or that a save only halves, is rolled first, so that the stakes can be shown.
        shared = len(victims) > 1 or any(effect.half for effect in effects)
        rolled = [self._roll_damage(one) if shared and one.kind == "damage" else None for one in effects]
        parts = list(zip(effects, rolled, strict=True))
        saved = self._saves(parts, victims) if effects[0].save else set()
        for who in victims:
            for effect, damage in parts:
                if who.state == "dead" or not _befalls(effect, who.id in saved):
                    continue
                if effect.kind == "damage":
                    damage = self._roll_damage(effect) if damage is None else damage
                    halved = effect.half and who.id in saved
                    self._wound(who, half_of(damage) if halved else damage, kinds_of(self.cause, effect))
                else:
                    self._apply(who, effect)
        return [who for who in victims if who.id not in saved]

    def _immune(self, who: Fighter, effects: Sequence[Effect]) -> bool:
        immune = bool(who.sheet.special) and all(shrugs_off(who, self.cause, effect) for effect in effects)
        if immune:
            self.play.log(f"{who.label} is immune to {self.cause.name.lower() or 'it'}")
        return immune

    def _saves(self, parts: Sequence[tuple[Effect, int | None]], victims: Sequence[Fighter]) -> set[int]:
        def stakes(who: Fighter, made: bool) -> str:
            return " and ".join(
                say_effect(effect)
                if damage is None
                else say_taken(
                    who, half_of(damage) if made and effect.half else damage, kinds_of(self.cause, effect)
                )
                for effect, damage in parts
                if _befalls(effect, made)
            )

        blows = [
            f"{damage} {effect.damage_kind or 'damage'}"
            for effect, damage in parts
            if damage is not None and not effect.if_saved
        ]
        against, first = " and ".join(blows) or self.cause.name.lower(), parts[0][0]
        return saving_throws(self.play, first.save, first.dc, victims, against, stakes, self.cause.modifier)

    def _roll_damage(self, effect: Effect) -> int:
        label = f"{self.cause.name} damage" if self.cause.name else "Damage"
        damage = amount_of(self.play, effect.dice, label, self.cause.by)
        if self.play.narrates and not effect.dice.isdecimal():
            self.play.log(f"{label}, {effect.dice}: {damage}")
        return damage

    def _wound(self, who: Fighter, damage: int, kinds: Kinds) -> None:
        harm.wound(self.play, who, damage, self.cause.subdual or "subdual" in kinds, kinds)
        self.hurt[who.id] = self.hurt.get(who.id, 0) + damage

    def _apply(self, who: Fighter, effect: Effect) -> None:
        play, cause = self.play, self.cause
        match effect.kind:
            case "dying" | "death" if cause.subdual:
                # A blow that is meant to subdue does not kill.
                harm.wound(play, who, who.sheet.hp, subdual=True)
            case "death":
                harm.die(play, who)
            case "dying":
                harm.drop(play, who)
            case "heal":
                harm.heal(play, who, amount_of(play, effect.dice, f"Healing for {who.label}", cause.by))
            case "fall":
                harm.fall(play, who, amount_of(play, effect.dice, "Feet"))
            case "drop" | "jam" | "break":
                self._spoil_weapon(who, effect)
            case "hit_self" | "hit_ally":
                self._stray_blow(who, [who] if effect.kind == "hit_self" else allies_of(play, who))
            case "ability" | "speed":
                self._injure(who, effect)
            case _ if condition := self._condition(effect):
                self._add(who, condition, effect)

    def _spoil_weapon(self, who: Fighter, effect: Effect) -> None:
        weapon = self.cause.fumbled[0] if self.cause.fumbled else who.sheet.weapon
        # A beast cannot drop its teeth, nor a machine its built-in gun.
        fixed = effect.kind == "drop" and who.sheet.nature != "humanoid" and not who.pc
        if (
            weapon
            and any(weapon is carried for carried in who.sheet.weapons)
            and weapon.state != "broken"
            and not fixed
        ):
            weapon.state = (
                "dropped" if effect.kind == "drop" else "jammed" if effect.kind == "jam" else "broken"
            )
            self.play.log(f"{who.label}’s {weapon.name} is {weapon.state}", "bad")

    def _stray_blow(self, who: Fighter, victims: Sequence[Fighter]) -> None:
        dice = self.cause.fumbled[1] if self.cause.fumbled else None
        if not victims or dice is None:
            self.play.log("It hurts nobody")
            return
        victim = rolls.at_random(self.play, "Which ally", victims)
        self._wound(
            victim, max(self.play.roll(dice, f"Damage to {victim.label}", by=who).total, 1), self.cause.kinds
        )

    def _injure(self, who: Fighter, effect: Effect) -> None:
        play, what = self.play, "speed" if effect.kind == "speed" else effect.ability.lower()
        if what != "speed" and what not in ABILITIES:
            play.log(f"The table names no ability that {who.label} has: “{effect.ability}”")
            return
        points = amount_of(play, effect.dice, f"{what.title()} lost")
        if what != "speed":
            points = abilities.lose(play, who, what, points, permanent=effect.lasts == "permanent")
        loss = f"−{points} ft of speed" if what == "speed" else f"−{points} {what.title()}"
        if effect.lasts == "permanent":
            who.sheet.scars.append(f"A lasting injury: {loss}")
            if what == "speed":
                who.sheet.speed = max(who.sheet.speed - points, 0)
                play.log(f"{who.label}: {loss}, for good", "bad")
        elif what == "speed" or effect.lasts == "healed":
            injury = CONDITION_KINDS["injury"].condition()
            injury.effect, injury.numbers = loss, {what: points}
            self._add(who, injury, effect)
            if what == "speed":
                play.log(f"{who.label}: {injury.effect}", "bad")

    def _condition(self, effect: Effect) -> Condition | None:
        cause = self.cause
        if effect.kind in ("ongoing", "penalty"):
            name = titled(effect.damage_kind) or cause.name or "Afflicted"
            condition = Condition(
                key=f"{effect.kind}:{name.casefold()}", name=name, danger=effect.kind == "ongoing"
            )
        elif effect.kind == "attack_penalty":
            name, figure = cause.name or "Afflicted", "attack steps" if "d" in effect.dice else "attack"
            condition = Condition(key=f"attacks {effect.dice}:{name.casefold()}", name=name)
            condition.effect, condition.numbers = f"−{effect.dice} to attacks", {figure: int(effect.dice[0])}
        elif key := {"armor": "corroded", "lose_actions": "recovering"}.get(effect.kind, effect.condition):
            known = CONDITION_KINDS.get(key)
            condition = (
                known.condition() if known else Condition(key=f"own:{key.casefold()}", name=titled(key))
            )
        else:
            return None
        if effect.kind == "armor":
            condition.name, condition.defence_loss = (
                "Armor damage",
                amount_of(self.play, effect.dice, "AC lost"),
            )
        elif effect.kind == "penalty":
            condition.penalty = int(effect.dice)
        elif effect.kind in ("ongoing", "hold"):
            condition.damage = effect.dice
            condition.damage_kind = min(kinds_of(cause, effect) - MANNERS, default="")
        if effect.kind == "hold":
            condition.source = cause.by.id if cause.by and cause.by.state == "up" else None
        if effect.escape:
            condition.escape, condition.numbers = effect.escape, {"dc": effect.escape_dc}
            condition.effect = f"{say_roll(effect.escape, effect.escape_dc)} to break free"
        return condition

    def _add(self, who: Fighter, condition: Condition, effect: Effect) -> None:
        play = self.play
        if effect.rounds or effect.kind == "lose_actions":
            count = max(
                amount_of(
                    play, effect.rounds, f"{'How long' if effect.unit else 'Rounds'}: {condition.name}"
                ),
                1,
            )
            condition.duration = (
                Duration("time", play.scene.clock + count * effect.unit)
                if effect.unit
                else Duration("rounds", count)
            )
        elif effect.lasts == "healed":
            condition.duration = Duration("healed", max(self.cause.hurt + self.hurt.get(who.id, 0), 1))
        elif effect.lasts == "permanent":
            who.sheet.scars.append(f"A lasting injury: {condition.name.lower()}")
        elif lasting := self.cause.lasting.get(condition.key):
            condition.duration = lasting.duration(play, f"{condition.name} on {who.label}")
        add_condition(play, who, condition)

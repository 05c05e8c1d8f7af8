"""An attack before any die is rolled: every complication, turned into dice, difficulty and damage.

The odds box and the roll both read the same `Plan`. A pick that is missing has its default here too.
"""

from dataclasses import dataclass

from msgspec import Struct, structs

from judgescreen.core.engine.play import World
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.engine.rolls import Modifier
from judgescreen.errors import Refusal
from judgescreen.games.scarterra import defence
from judgescreen.games.scarterra.house import REACH
from judgescreen.games.scarterra.pools import Pool, pool_of
from judgescreen.games.scarterra.rule_tables import AIMS, COMPLICATIONS, SIZES, Complication
from judgescreen.games.scarterra.sheet import SHIELD_BASH, UNARMED, Fighter, Sheet, Weapon

NOTICING = {"flank": 6, "rear": 8}
"""The difficulty of the reflexive roll that denies a blindside."""
_SIZE_STEPS = {size: step for step, size in enumerate(SIZES)}


@dataclass(slots=True)
class Blindside:
    bonus: Modifier
    reflex: Pool | None
    """Only an aware defender gets one."""
    needed: int

    @property
    def chance_denied(self) -> float:
        return self.reflex.chances.at_least(self.needed) if self.reflex else 0.0


class Plan(Struct):
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    pool: Pool
    """Without a blindside's dice, which the target may yet deny."""
    blindside: Blindside | None
    way: str
    defence: Pool
    damage: list[Modifier]
    automatic: bool
    sunder: bool

    def outcomes(self) -> list[tuple[Pool, float]]:
        """The pools that may come to be rolled, each with its chance."""
        if self.blindside is None:
            return [(self.pool, 1.0)]
        denied = self.blindside.chance_denied
        return [(self.pool.plus(self.blindside.bonus), 1 - denied), (self.pool, denied)]


def plain_facts(form: FilledForm[Sheet]) -> set[str]:
    """The situations that conditions have already settled, so that the Judge need not pick them."""
    facts = {"blind"} if form.actor.has("blinded") else set()
    if form.targets:
        target = form.target
        if target.conditions:
            facts.update(key for key in ("prone", "struggling") if target.has(key))
            facts.update(["blind"] if target.has("invisible") else [])
        if defence.helpless(target):
            facts.add("immobile")
        if defence.unaware(form.world, target):
            facts.add("unaware")
    return facts


def situation_of(form: FilledForm[Sheet]) -> set[str]:
    situation = plain_facts(form).union(form.many("situation"))
    if "immobile" in situation:
        situation -= {"struggling", "flank", "rear"}
    if "rear" in situation:
        situation.discard("flank")
    return situation


def usual_weapon(form: FilledForm[Sheet]) -> str:
    """The one in hand, unless it is a missile weapon and they cannot see to use it."""
    sheet = form.actor.sheet
    wielded = sheet.wielded
    blind = wielded.ranged and "blind" in plain_facts(form)
    for index, weapon in enumerate(sheet.weapons):
        if (weapon.state == "ready" and not weapon.ranged) if blind else weapon is wielded:
            return str(index)
    return "unarmed"


def weapon_of(form: FilledForm[Sheet]) -> Weapon:
    pick = form.text("weapon") or usual_weapon(form)
    if pick.isdecimal():
        return form.actor.sheet.weapons[int(pick)]
    return SHIELD_BASH if pick == "bash" else UNARMED


def _steps_larger(who: Fighter, than: Fighter) -> int:
    return _SIZE_STEPS[who.sheet.size] - _SIZE_STEPS[than.sheet.size]


def size_difference(attacker: Fighter, target: Fighter) -> int:
    """The difficulty that their sheets suggest. One step of size, human against goblin, is too little."""
    steps = _steps_larger(target, attacker)
    return 1 if steps <= -2 else -min(max(steps - 1, 0), 2)


def usual_defence(form: FilledForm[Sheet], weapon: Weapon, situation: set[str]) -> str:
    if defence.off_guard(form.world, form.target) or situation & {"immobile", "unaware"}:
        return defence.NONE
    return defence.best_defence(form.target, weapon.ranged)


def own_pool(form: FilledForm[Sheet], weapon: Weapon) -> Pool:
    """All that the attacker has to split, before the target and the situation come into it."""
    bonus = [Modifier(weapon.bonus_dice, weapon.name)]
    return pool_of(form.world, form.actor, "Attack", ("Dexterity", weapon.ability), bonus)


def _reach(form: FilledForm[Sheet], weapon: Weapon, situation: set[str]) -> int:
    """Above 0 if the attacker has the longer reach, below if the target has."""
    if weapon.ranged or form.world.house(REACH) == "off":
        return 0
    if picked := ("longer" in situation) - ("shorter" in situation):
        return picked
    steps = _steps_larger(form.actor, form.target)
    body = (steps >= 2) - (steps <= -2)
    return weapon.reach - form.target.sheet.wielded.reach + body


def _size(form: FilledForm[Sheet]) -> int:
    return int(form.text("size") or size_difference(form.actor, form.target))


def _reach_hinders(form: FilledForm[Sheet], weapon: Weapon, situation: set[str]) -> bool:
    """A big creature's reach can cancel the bonus for its size, but never comes to a penalty."""
    if _reach(form, weapon, situation) >= 0:
        return False
    big = _SIZE_STEPS[form.target.sheet.size] > _SIZE_STEPS["human"]
    return _size(form) < 0 or not (big and _steps_larger(form.target, form.actor) > 0)


def _complications(form: FilledForm[Sheet], weapon: Weapon, situation: set[str]) -> list[Complication]:
    keys: list[str] = [key for key in ("blind", "struggling", "immobile") if key in situation]
    if weapon.dagger and not weapon.ranged:
        if "struggling" in situation:
            keys.append("dagger-struggling")
        elif "immobile" in situation and form.target.sheet.armor != "none":
            keys.append("dagger-immobile")
    if "prone" in situation:
        keys.append("prone-ranged" if weapon.ranged else "prone")
    if "off-hand" in situation and defence.hampered_off_hand(form.actor.sheet, weapon):
        keys.append("off-hand")
    if _reach_hinders(form, weapon, situation):
        keys.append("reach")
    if "sunder" in situation and not weapon.shield_breaker:
        keys.append("sunder")
    aim = form.text("aim")
    return [COMPLICATIONS[key] for key in keys] + ([AIMS[aim]] if aim else [])


def _judges_own(form: FilledForm[Sheet]) -> list[Complication]:
    own = {
        "size": (0, _size(form), 0),
        "movement": (0, form.number("movement"), 0),
        "Judge": (form.number("dice"), form.number("difficulty"), form.number("damage")),
    }
    return [Complication(source, *figures) for source, figures in own.items() if any(figures)]


def _blindside(form: FilledForm[Sheet], situation: set[str]) -> Blindside | None:
    side = next((side for side in NOTICING if side in situation), None)
    if side is None:
        return None
    name, traits = f"Wits + Perception to guard the {side}", ("Wits", "Perception")
    reflex = pool_of(form.world, form.target, name, traits, base=NOTICING[side])
    needed = max(form.actor.sheet.dots("Stealth"), 1)
    return Blindside(
        Modifier(COMPLICATIONS[side].dice, side), None if "unaware" in situation else reflex, needed
    )


def facts_of(world: World[Sheet], attacker: Fighter, target: Fighter) -> object:
    """All that a plan reads, but the picks. Wounds come into it only as the dice that they cost."""
    both = [
        (
            structs.replace(who.sheet, bashing=0, lethal=0, aggravated=0),
            who.sheet.wound_penalty,
            who.conditions,
        )
        for who in (attacker, target)
    ]
    return both, target.state, defence.unaware(world, target)


def plan_attack(form: FilledForm[Sheet]) -> Plan:
    attacker, target = form.actor, form.target
    weapon, situation = weapon_of(form), situation_of(form)
    if weapon.ranged and "blind" in situation:
        raise Refusal("A ranged or thrown attack is impossible when fighting blind.")
    pool = own_pool(form, weapon)
    parts = [*pool.parts, *defence.passive_defence(target)]
    if "split" in situation:
        parts.append(Modifier(min(form.number("share") - pool.dice, 0), "split pool"))
    hard = target.sheet.hard_target
    base = attacker.sheet.base_damage(weapon, hard)
    hardships, damage = [], [Modifier(base, f"{weapon.name}, {'hard' if hard else 'soft'}")]
    for one in (*_complications(form, weapon, situation), *_judges_own(form)):
        parts.append(Modifier(one.dice, one.source))
        hardships.append(Modifier(one.difficulty, one.source))
        damage.append(Modifier(one.damage, one.source))
    way = form.text("defence") or usual_defence(form, weapon, situation)
    outreached = _reach(form, weapon, situation) > 0
    defence_hardships = [Modifier(COMPLICATIONS["reach"].difficulty, "shorter reach")] if outreached else []
    return Plan(
        attacker,
        target,
        weapon,
        Pool(pool.name, parts, hardships, pool.base, pool.hardest),
        _blindside(form, situation),
        way,
        defence.defence_of(form.world, target, way, defence_hardships),
        damage,
        automatic="immobile" in situation,
        sunder="sunder" in situation,
    )

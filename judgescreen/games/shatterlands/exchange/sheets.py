"""From a record to its sheet."""

import re

from judgescreen.games.shatterlands import gear
from judgescreen.games.shatterlands.exchange import guesses
from judgescreen.games.shatterlands.exchange.stat_block import Attack, StatBlock
from judgescreen.games.shatterlands.sheet import ArmorCategory, Score, Sheet, Weapon, WeaponKind, modifier_for
from judgescreen.games.shatterlands.validation import hit_point_dice

_SUBDUES = r"axe|hatchet|club|cudgel|\bbat\b|staff|spear|dagger|knife"
_CATEGORIES: dict[str, ArmorCategory] = {"d8": "light", "d12": "medium", "d16": "heavy", "d20": "powered"}


def _weapons(record: StatBlock, attack: Attack) -> list[Weapon]:
    """One that serves for both melee and range becomes two."""
    unsized = guesses.has_unsized_deed(attack)
    kinds: list[WeaponKind] = (
        ["melee", "thrown"] if attack.kind == "both" else [guesses.weapon_kind(attack).value]
    )
    return [
        Weapon(
            name=f"{attack.name}, thrown" if index else attack.name,
            kind=kind,
            damage=attack.damage or "",
            bonus=attack.bonus or 0,
            totals=True,
            bonus_die=guesses.deed_die(record).value if unsized else attack.bonus_die,
            bonus_die_damage=attack.bonus_die_damage,
            two_handed=attack.two_handed,
            subdual=kind == "melee" and bool(re.search(_SUBDUES, attack.name, re.I)),
            normal_range=attack.ranges[0] if attack.ranges else 0,
            max_range=attack.ranges[-1] if attack.ranges else 0,
            rider=attack.rider,
        )
        for index, kind in enumerate(kinds)
    ]


def _hit_points(record: StatBlock) -> int:
    """0 where they are to be rolled, as when they differ from one creature to the next: the group has those."""
    if record.hp and (len(set(record.hp)) == 1 or not record.hd):
        return record.hp[0]
    if record.pc and record.hd:
        dice, divisor = hit_point_dice(record.hd)
        return max((dice.low + dice.high + 1) // (2 * divisor), 1)
    return int(record.pc)


def _attack_bonus(record: StatBlock) -> int:
    """A veteran's is hidden in their weapons' totals, and grapples and bare hands need it."""
    if record.attack_bonus is not None or not (record.pc and record.level):
        return record.attack_bonus or 0
    bonuses = []
    for attack in record.attacks:
        ability = "agility" if guesses.weapon_kind(attack).value != "melee" else "strength"
        if attack.bonus is not None and ability in record.abilities:
            bonuses.append(attack.bonus - modifier_for(record.abilities[ability]))
    # The least, since a fine weapon adds to its own total.
    return max(min(bonuses, default=0), 0)


def to_sheet(record: StatBlock) -> Sheet:
    hp = _hit_points(record)
    worn = next((one for one in gear.armors() if one.name == record.armor), gear.Armor("", 0, "none"))
    return Sheet(
        hp=hp,
        max_hp=hp,
        level=(record.level or 0) if record.pc else None,
        hit_dice=record.hd or ("" if hp else "1d8"),
        character_class=record.character_class,
        nature=guesses.nature(record).value,
        abilities={ability: Score(score, score) for ability, score in record.abilities.items()},
        armor=record.armor,
        armor_bonus=worn.bonus,
        armor_category=_CATEGORIES.get(record.fumble_die, worn.category) if record.pc else worn.category,
        typed_ac=record.ac,
        saves=dict(record.saves),
        speed=30 if record.speed is None else record.speed,
        speed_note=record.speed_note,
        typed_initiative=record.init,
        initiative_die=record.init_die,
        attack_bonus=_attack_bonus(record),
        action_dice=list(record.action_dice or ["d20"]),
        crit_table=record.crit_table,
        crit_die=record.crit_die,
        threat=guesses.threat(record),
        fumble_die=record.fumble_die,
        weapons=[weapon for attack in record.attacks for weapon in _weapons(record, attack)],
        special=record.special,
        alignment=record.alignment,
        fearless=guesses.fearless(record).value,
        harmless=not record.attacks and not record.pc,
        luck_die=record.luck_die,
    )

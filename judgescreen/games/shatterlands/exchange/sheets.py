"""From records to sheets and back. What a file does not say is guessed here, and only here."""

import re
from typing import cast

from judgescreen.games.shatterlands import gear
from judgescreen.games.shatterlands.exchange.stat_block import Attack, StatBlock
from judgescreen.games.shatterlands.sheet import (
    ArmorCategory,
    Nature,
    Score,
    Sheet,
    Weapon,
    WeaponKind,
    modifier_for,
)

_WEAPON_WORDS: dict[WeaponKind, str] = {
    "grenade": r"grenade|bomb\b|molotov|dynamite",
    "shotgun": r"shotgun|scattergun|blunderbuss|boomstick|sawn-off|sawed-off",
    "firearm": r"gun\b|pistol|rifle|revolver|carbine|musket|cannon|blaster|laser|\bsmg\b",
    "thrown": r"throw|hurl|javelin|\bdarts?\b|\brocks?\b|boulder|bolas",
    "missile": r"bow\b|sling|arrow|\bspit\b",
}
_MACHINE = (
    r"bots?\b|droid|drone|\bai\b|machine|automat|construct|turret"
    r"|\bmecha?\b|\bsynth\b(?!-)|golem|clockwork|hologra"
)
_PERSON = (
    r"raider|bandit|guard|warden|soldier|cultist|priest|\b(?:wo|hu)?m[ae]n\b|scav|mutant|chief|captain"
    r"|thug|goblin|\borcs?\b|wizard|warrior|villager|trader|knight|thief"
)
_BODY = (
    r"bite|claw|sting|tentacle|gore|slam|talon|beak|tail|pseudopod|hoof|horn|maw|fang|pincer|spit|tusk|touch"
)
_SUBDUES = r"axe|hatchet|club|cudgel|\bbat\b|staff|spear|dagger|knife"
_CATEGORIES: dict[str, ArmorCategory] = {"d8": "light", "d12": "medium", "d16": "heavy", "d20": "powered"}


def weapon_kind(attack: Attack) -> WeaponKind:
    if attack.weapon:
        return cast(WeaponKind, attack.weapon)
    if attack.kind in ("melee", "both"):
        return "melee"
    name = attack.name.lower().replace("blowgun", "bow")
    kind = next((kind for kind, words in _WEAPON_WORDS.items() if re.search(words, name)), None)
    if kind is None and attack.kind and re.search(r"spear|axe|dagger|knife", name):
        return "thrown"
    return kind or ("missile" if attack.kind or attack.ranges else "melee")


def nature_of(record: StatBlock) -> Nature:
    if record.nature or record.pc:
        return cast(Nature, record.nature or "humanoid")
    name = record.name.lower()
    if record.crit_table in ("A", "BC"):
        return "artificial" if record.crit_table == "A" else "creature"
    if re.search(_MACHINE, name.replace("bio-synth", "")):
        return "artificial"
    armed = any(not re.search(_BODY, attack.name, re.I) and attack.damage for attack in record.attacks)
    return "humanoid" if record.crit_table or armed or re.search(_PERSON, name) else "creature"


def _weapons(record: StatBlock, attack: Attack) -> list[Weapon]:
    """One that serves for both melee and range becomes two."""
    unsized = attack.bonus_die == "deed" or (attack.bonus_die_damage and not attack.bonus_die)
    kinds: list[WeaponKind] = ["melee", "thrown"] if attack.kind == "both" else [weapon_kind(attack)]
    return [
        Weapon(
            name=f"{attack.name}, thrown" if index else attack.name,
            kind=kind,
            damage=attack.damage or "",
            bonus=attack.bonus or 0,
            totals=True,
            bonus_die=(record.deed_die or _deed_die(record)) if unsized else attack.bonus_die,
            bonus_die_damage=attack.bonus_die_damage,
            two_handed=attack.two_handed,
            subdual=kind == "melee" and bool(re.search(_SUBDUES, attack.name, re.I)),
            normal_range=attack.ranges[0] if attack.ranges else 0,
            max_range=attack.ranges[-1] if attack.ranges else 0,
            rider=attack.rider,
        )
        for index, kind in enumerate(kinds)
    ]


def _deed_die(record: StatBlock) -> str:
    match = re.search(
        r"deed die\W{0,3}1?(d[1-9]\d?)|(d[1-9]\d?) deed", f"{record.special} {record.notes}", re.I
    )
    return (match[1] or match[2]).lower() if match else "d3"


def _attack_bonus(record: StatBlock) -> int:
    """A veteran's is hidden in their weapons' totals, and grapples and bare hands need it."""
    if record.attack_bonus is not None or not (record.pc and record.level):
        return record.attack_bonus or 0
    bonuses = []
    for attack in record.attacks:
        ability = "agility" if attack.kind != "both" and weapon_kind(attack) != "melee" else "strength"
        if attack.bonus is not None and ability in record.abilities:
            bonuses.append(attack.bonus - modifier_for(record.abilities[ability]))
    # The least, since a fine weapon adds to its own total.
    return max(min(bonuses, default=0), 0)


def to_sheet(record: StatBlock) -> Sheet:
    """Hit points that differ from one creature to the next are left to be rolled; the group has them."""
    alike = len(set(record.hp)) == 1 or not record.hd
    hp = record.hp[0] if record.hp and alike else int(record.pc)
    worn = next((one for one in gear.armors() if one.name == record.armor), gear.Armor("", 0, "none"))
    return Sheet(
        hp=hp,
        max_hp=hp,
        level=(record.level or 0) if record.pc else None,
        hit_dice=record.hd or ("" if hp else "1d8"),
        character_class=record.character_class,
        nature=nature_of(record),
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
        threat=record.threat or 20,
        fumble_die=record.fumble_die,
        weapons=[weapon for attack in record.attacks for weapon in _weapons(record, attack)],
        special=record.special,
        alignment=record.alignment,
        fearless=record.fearless,
        harmless=not record.attacks and not record.pc,
        luck_die=record.luck_die,
    )

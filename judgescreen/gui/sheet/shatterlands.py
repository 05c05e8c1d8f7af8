"""The Shatterlands sheet editor."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial

from judgescreen.core.engine.play import World
from judgescreen.core.model.numbers import read_number
from judgescreen.dice import signed
from judgescreen.games.shatterlands import gear, rule_tables, stats
from judgescreen.games.shatterlands.columns import read_action_dice
from judgescreen.games.shatterlands.powers.kinds import guessed_kinds
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVE_NAMES, SAVES, Program, Score, Sheet, Weapon
from judgescreen.games.shatterlands.validation import CRIT_TABLES
from judgescreen.gui.sheet.spec import (
    Box,
    Section,
    SheetList,
    SheetSpec,
    dice,
    figures,
    flags,
    menu,
    number,
    rare,
    special_abilities,
    text,
    words,
)

_RANGED = ("missile", "firearm", "shotgun")


def _write_hp(sheet: Sheet, typed: str) -> None:
    sheet.hp = read_number("Hit points", typed, 0, 9999) if typed.strip() else 0
    sheet.max_hp = sheet.max_hp and max(sheet.max_hp, sheet.hp)


def _write_max_hp(sheet: Sheet, typed: str) -> None:
    unhurt = sheet.hp >= sheet.max_hp
    sheet.max_hp = read_number("Maximum hit points", typed, 1, 9999) if typed.strip() else 0
    sheet.hp = sheet.max_hp if unhurt else min(sheet.hp, sheet.max_hp)


def _ability(name: str) -> Box:
    def read(sheet: Sheet) -> str:
        score = sheet.abilities.get(name)
        if score is None:
            return ""
        return str(score.current) if score.current == score.maximum else f"{score.current} / {score.maximum}"

    def write(sheet: Sheet, typed: str) -> None:
        if not typed.strip():
            sheet.abilities.pop(name, None)
            return
        scores = [read_number(name.title(), part, 0, 99) for part in typed.split("/", 1)]
        sheet.abilities[name] = Score(scores[0], scores[-1])

    return Box(
        name.title(),
        read,
        write,
        hint=lambda sheet: "–",
        beside=lambda sheet: f"  {signed(sheet.modifier(name))}" * (name in sheet.abilities),
        tip="The score; or current / maximum, as in 11 / 13",
    )


def _save(save: str) -> Box:
    def write(sheet: Sheet, typed: str) -> None:
        sheet.saves.pop(save, None)
        if typed.strip():
            sheet.saves[save] = read_number(SAVE_NAMES[save], typed, -99, 99)

    return Box(
        SAVE_NAMES[save],
        lambda sheet: f"{sheet.saves[save]:+d}" if save in sheet.saves else "",
        write,
        hint=lambda sheet: signed(sheet.modifier(SAVES[save])),
        tip="The total, ability modifier included",
    )


def _wear(sheet: Sheet, name: str) -> None:
    armor = next((one for one in gear.armors() if one.name == name), None)
    if armor:
        sheet.armor, sheet.armor_bonus, sheet.armor_category = armor.name, armor.bonus, armor.category
    else:
        sheet.armor = ""


def _worn_ac(sheet: Sheet) -> str:
    return str(stats.BASE_AC + sheet.armor_bonus + sheet.shield_bonus + sheet.modifier("agility"))


def _write_action_dice(sheet: Sheet, typed: str) -> None:
    sheet.action_dice = read_action_dice(typed.strip() or "d20")


def _usual_crit(sheet: Sheet) -> str:
    name, die = rule_tables.crit_table(sheet, Weapon(name=""))
    untold = bool(sheet.level) and not (sheet.crit_table or sheet.crit_die)
    return f"Crits on {name} with {die.pretty}" + (
        ", as at level 0: set their class's table and die" if untold else ""
    )


def _weapons() -> dict[str, Callable[[], Weapon]]:
    return {"A blank weapon": partial(Weapon, name="Weapon")} | {
        one.name: partial(copy, one) for one in sorted(gear.weapons(), key=lambda one: one.name)
    }


def _weapon_removed(sheet: Sheet, index: int) -> None:
    if sheet.in_hand >= index:
        sheet.in_hand = max(sheet.in_hand - 1, 0)


def _named(*keys: str) -> dict[str, str]:
    return {key: key.capitalize() for key in keys}


def _guessed_kind(weapon: Weapon) -> str:
    return ", ".join(sorted(guessed_kinds(weapon.name))) or "unknown"


def _charts(world: World) -> dict[str, str]:
    names = sorted(table.name for table in world.library.tables if table.rows)
    return {"": "The table of its name"} | {name: name for name in names}


POWERS = {
    "A defence": "half damage from slashing and piercing weapons",
    "An immunity": "immune to fire",
    "Save or suffer, on a hit": "poison (on a hit, DC 13 Fort or lose 1d4 Strength)",
    "An area attack": "breath 2/day (30' cone, 3d6 fire, DC 14 Ref for half)",
    "A gaze": "gaze (DC 12 Will or blinded for 1 round)",
    "A hold": "constriction (on a hit, 1d6 a round, DC 14 Strength to break free)",
    "When it is hit": "anyone who hits it in melee takes 1d4 electrical",
    "When it is killed": "bursts when slain (2d6 to all within 10', DC 12 Ref for half)",
    "Regeneration": "regenerates 3 hp a round (except fire)",
    "A force field": "force field (20 hp)",
    "Healing": "medkit heals 1d6 (3 charges)",
    "Kit": "flares (5)",
    "A check of its own": "pyrokinesis (mutation check +2)",
    "A wider crit range": "crit on 19-20",
}


def _is_character(sheet: Sheet) -> bool:
    return sheet.level is not None


def _worn(sheet: Sheet) -> str:
    shield = f"shield {signed(sheet.shield_bonus)}" * bool(sheet.shield_bonus)
    return " · ".join(filter(None, (sheet.armor, shield, _usual_crit(sheet))))


_AT_A_GLANCE = figures(
    Box("Hit points", lambda sheet: str(sheet.hp), _write_hp),
    Box("Maximum", lambda sheet: str(sheet.max_hp or ""), _write_max_hp, hint=lambda sheet: "rolled"),
    number(
        "AC", "typed_ac", 0, 99, None, hint=_worn_ac, tip="Type one to overrule 10 + armor + shield + Agility"
    ),
    *map(_save, SAVES),
    *(
        replace(_ability(name), shown=lambda sheet: _is_character(sheet) or bool(sheet.abilities))
        for name in ABILITIES
    ),
)
_CALLING = (
    number("Level", "level", 0, 99, None, width=44, tip="Leave it empty for a monster, and give Hit Dice"),
    text("Class", "character_class", 104, shown=_is_character),
    number("Experience", "experience", 0, 999_999, shown=_is_character),
    text("Hit Dice", "hit_dice", 64, tip="2d8+1, or 1/2d6", shown=lambda sheet: not _is_character(sheet)),
    menu(
        "Nature",
        "nature",
        _named("humanoid", "creature", "artificial"),
        104,
        shown=lambda sheet: not _is_character(sheet) or sheet.nature != "humanoid",
    ),
    number(
        "Initiative",
        "typed_initiative",
        -99,
        99,
        None,
        width=56,
        hint=lambda sheet: signed(sheet.modifier("agility") + sheet.initiative_bonus),
        tip="Type a total to overrule Agility + class bonus",
    ),
    number("Attack bonus", "attack_bonus", -20, 40),
    Box("Action dice", lambda sheet: ", ".join(sheet.action_dice), _write_action_dice, width=92),
    number("Speed", "speed", width=44),
)
_WEAPON = (
    text("Weapon", "name", 116),
    menu("Kind", "kind", _named("melee", "missile", "firearm", "shotgun", "thrown", "grenade"), 86),
    number("To hit", "bonus", -20, 40, width=44),
    dice("Damage", "damage", 62),
    text("Effects and ammunition", "rider", 150, hint=lambda one: "plus poison; 6 shots"),
    *rare(
        text(
            "Damage kind",
            "damage_kind",
            92,
            hint=_guessed_kind,
            tip="Such as fire, or silver, edged. It is guessed from the name",
        ),
        dice("Deed die", "bonus_die", 58, tip="Any die that is rolled with the attack and added to it"),
        menu("State", "state", _named("ready", "dropped", "jammed", "broken"), 92),
        number("Range", "normal_range", 0, 9999, width=50, shown=lambda one: one.kind in _RANGED),
        number("Furthest", "max_range", 0, 9999, shown=lambda one: one.kind in _RANGED),
        dice("Burst", "burst_damage", 64, shown=lambda one: one.automatic),
        dice("Full auto", "auto_damage", 64, shown=lambda one: one.automatic),
        flags(
            "",
            {
                "two_handed": "Two-handed",
                "subdual": "Can subdue",
                "automatic": "Automatic",
                "totals": "Figures are totals",
            },
            tip="Totals already hold the attack bonus and the ability modifier, as a stat line's do",
        ),
        flags("", {"bonus_die_damage": "Deed die adds damage"}, shown=lambda one: bool(one.bonus_die)),
    ),
)
_ARMOR_AND_CRITS = (
    Box(
        "Armor",
        lambda sheet: sheet.armor,
        _wear,
        "menu",
        170,
        {"": "Other or none"} | {one.name: one.name for one in gear.armors()},
    ),
    number("Bonus", "armor_bonus", -20, 40, width=48),
    menu(
        "Category",
        "armor_category",
        _named("none", "light", "medium", "heavy", "powered"),
        96,
        tip="Sets the fumble die",
    ),
    number("Shield", "shield_bonus", -20, 40, width=48),
    dice("Fumble die", "fumble_die", 60, hint=lambda sheet: "usual"),
    menu(
        "Crit table",
        "crit_table",
        {"": "Usual"} | {name: name for name in CRIT_TABLES},
        80,
        tip="Usual: I for a character; by Hit Dice and nature for a monster",
    ),
    dice("Crit die", "crit_die", 60, hint=lambda sheet: "usual"),
    number("Crits from", "threat", 2, 30, 20),
)

SHEET: SheetSpec = (
    Section("", _AT_A_GLANCE),
    Section("", _CALLING),
    SheetList(
        "Weapons",
        "weapons",
        _WEAPON,
        _weapons,
        removed=_weapon_removed,
    ),
    special_abilities("As a stat line words them. What runs is underlined below", POWERS),
    Section("Armor and crits", _ARMOR_AND_CRITS, folded=True, note=_worn),
    Section(
        "Morale, Luck and the rest",
        (
            flags(
                "",
                {
                    "fearless": "Fearless",
                    "harmless": "Never attacks",
                    "bleeds_out": "Bleeds out like a character",
                    "luck_aids_others": "Luck can aid others",
                },
            ),
            text("Minion of", "master", 110, tip="The name of the character whom it serves"),
            dice("Luck die", "luck_die", 60, tip="Rolled for each point burned"),
            number("Luck a night", "luck_per_night", 0, 20),
            number("Load, feet lost", "encumbrance"),
            text("Moves by", "speed_note", 90, tip="Such as flying"),
            number(
                "Initiative bonus", "initiative_bonus", -20, 40, tip="Of a class, such as a Sentinel's level"
            ),
            dice("Initiative die", "initiative_die", 60, tip="Rolled with initiative and added to it"),
            text("Alignment", "alignment", 80),
            words("Scars", "scars", separator=";"),
        ),
        folded=True,
        note=lambda sheet: "; ".join(sheet.scars),
    ),
    Section(
        "Bio-Glyph",
        (
            number("Caster level", "caster_level", 0, 99, None, hint=lambda sheet: str(sheet.level or 0)),
            number("Programs known", "max_programs", 0, 99, tip="The class's cap; 0 for none"),
            number("Highest level", "max_program_level", 0, 9),
            flags("", {"coilburn": "Can Coilburn"}),
            words("Bonded Prime AIs", "bonds"),
        ),
        folded=True,
    ),
    SheetList(
        "Bio-Glyph programs",
        "programs",
        (
            text("Program", "name", 130),
            number("Level", "level", 1, 9, 1, width=44),
            text("Prime AI", "prime_ai", 110, hint=lambda one: "open source"),
            number("Actions", "actions", 1, 99, 1, width=48),
            Box(
                "Chart",
                lambda one: one.table,
                lambda one, name: setattr(one, "table", name),
                "menu",
                170,
                options_from=_charts,
                tip="One of your own tables",
            ),
            flags("", {"lost": "Lost for the day"}),
        ),
        lambda: {"A program": partial(Program, name="Program")},
        folded=True,
        note=lambda sheet: ", ".join(program.name for program in sheet.programs),
    ),
)

"""The Scarterra sheet editor."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial

from judgescreen.core.model.numbers import read_number
from judgescreen.dice import signed
from judgescreen.games.scarterra.gear import gear
from judgescreen.games.scarterra.harm import health_text
from judgescreen.games.scarterra.rule_tables import ARMOR, SHIELD_TRACK, SIZES
from judgescreen.games.scarterra.sheet import (
    ABILITIES,
    ATTRIBUTES,
    HARMS,
    MAX_DOTS,
    MAX_LEVELS,
    MAX_RATING,
    WILLPOWER,
    Sheet,
    Weapon,
)
from judgescreen.gui.sheet.spec import (
    Box,
    Section,
    SheetList,
    SheetSpec,
    dots,
    flags,
    menu,
    number,
    others,
    part,
    special_abilities,
    text,
    track,
)

_LISTED = (*ATTRIBUTES, WILLPOWER, *ABILITIES)


def _named(*keys: str) -> dict[str, str]:
    return {key: key.capitalize() for key in keys}


def _trait(name: str, usual: int = 5) -> Box:
    def write(sheet: Sheet, rating: int) -> None:
        sheet.traits[name] = rating

    return dots(name, lambda sheet: sheet.dots(name), write, usual, MAX_DOTS, width=98)


def _health_note(sheet: Sheet) -> str:
    if not sheet.levels_left:
        return "Incapacitated"
    return health_text(sheet) + (f" · −{sheet.wound_penalty} to pools" if sheet.wound_penalty else "")


def _write_levels(sheet: Sheet, typed: str) -> None:
    if typed.strip():
        sheet.resize(read_number("Health levels", typed, 1, MAX_LEVELS))
    else:
        sheet.extra_levels = 0
        sheet.spill()


def _write_expendable(sheet: Sheet, keys: str) -> None:
    sheet.expendable, sheet.extra_levels = bool(keys.strip()), 0
    sheet.spill()


def _write_shield(sheet: Sheet, name: str) -> None:
    if name != "own":
        sheet.shield = next((copy(one) for one in gear().shields if one.name == name), None)
    else:
        sheet.shield = sheet.shield or copy(gear().shields[1])
        sheet.shield.name = "Shield"


def _shield_kind(sheet: Sheet) -> str:
    if sheet.shield is None:
        return ""
    return sheet.shield.name if any(one.name == sheet.shield.name for one in gear().shields) else "own"


def _shield_note(sheet: Sheet) -> str:
    shield = sheet.shield
    if shield is None:
        return ""
    return f"{shield.state} · attackers lose {shield.worth(shield.passive)} · parry +{shield.worth(shield.parry)}"


def _weapons() -> dict[str, Callable[[], Weapon]]:
    presets = {one.name: partial(copy, one) for one in gear().weapons}
    return {"A blank weapon": partial(Weapon, name="Weapon"), **presets}


def _weapon_removed(sheet: Sheet, index: int) -> None:
    if sheet.in_hand >= index:
        sheet.in_hand = max(sheet.in_hand - 1, 0)


_SHIELDS = {"": "None", **{one.name: one.name for one in gear().shields}, "own": "Another"}
_ARMORS = {key: f"{one.name}, {one.soak} dice" if one.soak else one.name for key, one in ARMOR.items()}
_FEARS = {None: "None", 0: "Untrained", 1: "Apprentice", 2: "Professional", 3: "Expert", 4: "Master"}

SHEET: SheetSpec = (
    Section(
        "Health",
        (
            track(
                "Health track",
                _named(*HARMS),
                lambda sheet: [*(signed(-dice) if dice else "OK" for dice in sheet.track), "Out"],
                tip="Choose a type of damage, then click a box. Click it again to clear it",
            ),
            Box("Levels", lambda sheet: str(sheet.levels), _write_levels, width=44, tip="More are OK boxes"),
            replace(flags("", {"expendable": "Expendable"}, tip="The short track"), write=_write_expendable),
        ),
        note=_health_note,
    ),
    Section(
        "Shield",
        (
            Box("Carries", _shield_kind, _write_shield, "menu", 124, _SHIELDS),
            part("shield", number("Passive", "passive", 0, MAX_DOTS, width=48, tip="Dice taken off attacks")),
            part("shield", number("Parry", "parry", 0, MAX_DOTS, width=48, tip="Dice added to a parry")),
            part(
                "shield", number("Soak", "soak", 0, MAX_DOTS, width=48, tip="Taken off damage to the shield")
            ),
            part("shield", flags("", {"dropped": "Dropped"})),
            part("shield", track("Shield track", {"damage": "Damage"}, lambda shield: SHIELD_TRACK)),
        ),
        note=_shield_note,
    ),
    Section("Attributes", (*map(_trait, ATTRIBUTES), _trait(WILLPOWER, MAX_DOTS))),
    Section(
        "Abilities",
        (
            *map(_trait, ABILITIES),
            others("traits", _LISTED, partial(read_number, "Dots", low=0, high=MAX_DOTS), "Ride 2, Lore 3"),
        ),
    ),
    Section(
        "Armor and body",
        (
            replace(menu("Armor", "armor", _ARMORS, 140), write=Sheet.wear),
            menu("Stamina soaks up to", "stamina_soaks", _named(*HARMS), tip="Bashing, for a humanoid"),
            number("Extra soak", "extra_soak", 0, MAX_RATING, tip="Dice from magic or hide"),
            menu("Size", "size", SIZES, 92),
            flags(
                "",
                {"hard_target": "Hard target", "ambidextrous": "Ambidextrous"},
                tip="Weapons use their hard rating against metal armor, shells and the like",
            ),
        ),
    ),
    SheetList(
        "Weapons",
        "weapons",
        (
            text("Weapon", "name", 120),
            menu(
                "Kind", "kind", _named("melee", "natural", "ranged", "thrown"), 84, tip="Natural uses Brawl"
            ),
            number(
                "Soft", "soft", -MAX_DOTS, MAX_RATING, width=40, tip="Damage dice against flesh and leather"
            ),
            number("Hard", "hard", -MAX_DOTS, MAX_RATING, width=40, tip="Against metal, shells and shields"),
            menu("Type", "edge", _named("piercing", "slashing", "bludgeoning"), 112),
            menu("Damage", "harm", _named(*HARMS), 104),
            number("To hit", "bonus_dice", -MAX_DOTS, MAX_DOTS, width=40, tip="Dice added to the attack"),
            menu("State", "state", _named("ready", "dropped", "broken"), 88),
            flags(
                "",
                {
                    "adds_strength": "Adds Strength",
                    "light": "Light",
                    "dagger": "Dagger",
                    "reach": "Reach",
                    "shield_breaker": "Shield breaker",
                },
            ),
            text("Effects and ammunition", "rider", hint=lambda one: "6 shots, 24 spare"),
        ),
        _weapons,
        removed=_weapon_removed,
    ),
    special_abilities("In view on their turn; “Stamina at difficulty 6” becomes a button"),
    Section(
        "Initiative, speed and fear",
        (
            number("Initiative", "typed_initiative", 0, 99, None, hint=lambda sheet: "rolled"),
            number("Speed", "speed", width=48),
            number("Fatigue", "fatigue", width=48),
            menu("Fear Rating", "fear_rating", _FEARS),
        ),
        folded=True,
    ),
)

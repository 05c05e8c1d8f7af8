"""The Wasteland sheet editor."""

from collections.abc import Callable
from functools import partial

from judgescreen.core.engine.hazard_adapter import RESISTANCES
from judgescreen.games.wasteland.rule_tables import TRAINING
from judgescreen.games.wasteland.sheet import (
    ABILITIES,
    COMBAT_SKILLS,
    LADDER,
    MAX_WOUNDS,
    SKILLS,
    TRAINABLE,
    TRAINING_NAMES,
    Pool,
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
    special_abilities,
    text,
)

_LADDER_TIP = ", ".join(f"{one.level} {one.name} d{one.die}+{one.bonus}" for one in TRAINING.values())


def _training(skill: str) -> Box:
    def write(sheet: Sheet, level: int) -> None:
        sheet.training[skill] = TRAINING_NAMES[level]
        if not level:
            del sheet.training[skill]

    most, tip = len(TRAINING) - 1, f"Dots: {_LADDER_TIP}"
    return dots(skill, lambda sheet: sheet.trained(skill).level, write, most, most, width=84, tip=tip)


def _training_named(word: str) -> str | None:
    return next((name for name in TRAINING_NAMES if name.startswith(word.lower())), None)


def _die(label: str, pool: Callable[[Sheet], Pool], optional: bool = True) -> tuple[Box, Box]:
    """A menu for the die when whole, and a track of the steps that it has lost."""

    def write_maximum(sheet: Sheet, faces: str) -> None:
        lost = pool(sheet).steps_lost
        pool(sheet).current = pool(sheet).maximum = int(faces)
        pool(sheet).step(-lost)

    def write_lost(sheet: Sheet, marks: str) -> None:
        pool(sheet).step(pool(sheet).steps_lost - len(marks))

    sizes = {str(faces): f"d{faces}" if faces else "None" for faces in LADDER[::-1] if faces or optional}
    return (
        Box(f"{label} die", lambda sheet: str(pool(sheet).maximum), write_maximum, "menu", 84, sizes),
        Box(
            f"{label} lost",
            lambda sheet: "x" * pool(sheet).steps_lost,
            write_lost,
            "track",
            options={"x": "steps"},
            shown=lambda sheet: bool(pool(sheet).maximum),
            captions=lambda sheet: [f"d{faces}" for faces in LADDER[:0:-1] if faces <= pool(sheet).maximum],
        ),
    )


SHEET: SheetSpec = (
    Section(
        "Health",
        (
            *_die("Health", lambda sheet: sheet.health, optional=False),
            *_die("Cybernetic", lambda sheet: sheet.cybernetic),
            number("Wound penalty", "wound_penalty", 0, 99, tip="Taken off every check"),
            number("Fatigue", "fatigue", width=48),
        ),
        note=lambda sheet: f"Now {sheet.health} · Survival Rating {sheet.survival_rating}",
    ),
    Section(
        "Defense and armor",
        (
            number("Defense", "defense", 0, 99, width=52),
            number("Armor Rating", "armor_rating", 0, 99, tip="When whole: each step lost takes 1 off"),
            menu("Cover", "armor_cover", {"none": "None", "partial": "Partial", "full": "Full"}, 84),
            *_die("Armor", lambda sheet: sheet.armor),
        ),
        note=lambda sheet: f"Armor Rating now {sheet.protection}",
    ),
    Section(
        "Skills",
        (*map(_training, SKILLS), others("training", TRAINABLE, _training_named, "Driving expert")),
        note=lambda sheet: "1 Apprentice · 2 Professional · 3 Expert · 4 Master",
    ),
    Section("Abilities and Resistances", tuple(map(_training, (*ABILITIES, *RESISTANCES)))),
    SheetList(
        "Weapons",
        "weapons",
        (
            text("Weapon", "name", 130),
            menu("Skill", "skill", {skill: skill for skill in COMBAT_SKILLS}, 88),
            number("Wounds", "wounds", 0, MAX_WOUNDS, width=48),
            number("To hit", "bonus", -20, 20, width=46),
            text("Effects and ammunition", "rider", hint=lambda one: "6 shots, 24 spare"),
        ),
        lambda: {
            "A melee weapon": partial(Weapon, name="Melee weapon"),
            "A ranged weapon": partial(Weapon, name="Ranged weapon", skill="Ranged"),
            "A power": partial(Weapon, name="Power", skill="Power"),
        },
    ),
    Section(
        "Grit, speed and fear",
        (
            number(
                "Grit die", "grit", 1, 20, 4, width=52, tip="Its faces: 6 for characters, 4 for creatures"
            ),
            number("Initiative", "typed_initiative", 0, 99, None, hint=lambda sheet: "rolled"),
            number("Speed", "speed", width=48),
            menu(
                "Fear Rating",
                "fear_rating",
                {None: "None"} | {key: one.name for key, one in TRAINING.items()},
            ),
            flags("", {"humanoid": "Humanoid"}, tip="Humanoids frighten with their Intimidation"),
        ),
    ),
    special_abilities("In view on their turn; “Hard Athletics” becomes a button"),
)

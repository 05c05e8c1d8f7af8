"""What a file does not say about a record is guessed here, and only here. The preview shows each guess."""

import re
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar, cast

from judgescreen.exchange.records import Guess
from judgescreen.exchange.text import masked, plain
from judgescreen.games.shatterlands.exchange.stat_block import Attack, StatBlock
from judgescreen.games.shatterlands.sheet import Nature, WeaponKind

T = TypeVar("T")


def _words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?:e?s)?\b", re.I)


_WEAPONS: dict[WeaponKind, re.Pattern[str]] = {
    "grenade": _words(r"grenade|\w*bomb|molotov|dynamite"),
    "shotgun": _words("shotgun|scattergun|blunderbuss|boomstick|sawn-off|sawed-off"),
    "firearm": _words(r"(?!blow)\w*gun|pistol|rifle|revolver|carbine|musket|\w*cannon|blaster|laser|smg"),
    "thrown": _words(r"throw\w*|hurl\w*|javelin|dart|rock|boulder|bola|shuriken"),
    "missile": _words(
        r"(?:long|short|cross)?bow|sling\w*|arrow|spit|blowgun|ray|beam|bolt|breath|spray|gaze|web"
    ),
}
_HAND_WEAPON = _words(r"spear|\w*axe|hatchet|dagger|knife|knive|hammer")
_ARMS = _words(
    r"\w*sword|blade|machete|cleaver|club|cudgel|mace|flail|staff|pipe|\w*bar|pike|halberd|scimitar|whip"
)
_MACHINE = _words(
    r"(?:ro|war|battle|combat|security|sentry|guard|med|medi|servo|nano|micro|kill|death|cargo|auto)?bot"
    r"|robotic|android|droid|ai|machine|mechanical|automat(?:on|a)|construct|turret|mecha?|golem|clockwork|hologra\w+"
)
_PERHAPS_MACHINE = _words(r"(?!abbot|turbot|sabot)\w+bot|drone|(?<!bio-)synth|cyborg|animated|statue")
_PERSON = _words(
    r"raider|bandit|brigand|guard|warden|soldier|cultist|priest(?:ess)?|abbot|monk|acolyte"
    r"|\w*[^\Wi]m[ae]n|m[ae]n|\w*folk"
    r"|scav\w*|mutant|chief\w*|captain|thug|\w*goblin|orc|kobold|dwar\w+|el(?:f|ve)|wizard|witch|warrior|villager"
    r"|trader|knight|thie(?:f|ve)|humanoid|king|queen(?= \w)|lord|lady"
)
_BODY = _words(
    r"bit(?:e|ing)|claw|sting\w*|tentacle|tendril|gore|slam|talon|beak|peck|tail|pseudopod|hoo(?:f|ve)|horn|antler|maw"
    r"|jaw|mandible|fang|pincer|spit|tusk|touch|tongue|wing|trample|stomp|kick|butt|ram|constrict\w*|engulf|breath"
    r"|gaze|web|spine|vine|lash|swarm\w*|crush|attack|slap|proboscis"
)
_UNDEAD = _words(r"(?<!turn )(?<!vs\. )(?<!against )(?<!control )(?<!raises )un-?dead|mindless")
_UNDEAD_NAME = _words("skeleton|skeletal|zombie|screamer|un-?dead")
_CLEVER = _words(
    r"spell|cast|program|intelligent|speak|command|lich|vampire|ghost|wight|wraith|lord|king|queen"
)
_FEARLESS = re.compile(
    r"(?:^|[,;.] )(?:fearless|(?:never|does not|doesn't) (?:checks?|makes?|rolls?|fails?) "
    r"(?:for |a )?morale(?: checks?)?"
    r"|no morale(?: checks?)?"
    r"|never flees|(?:fights to the death|immune to (?:\w+(?:,| and|, and) )*morale\b[^,;.]*))(?= ?[,;.(]|$)",
    re.I,
)
_THREAT = re.compile(
    r"(?:\bcrit(?:s|ical)?(?: hits?)?(?: (?:threat )?range)?|\bthreat(?: range)?)(?: (?:on|of|with))?(?: an?)?"
    r"(?: natural| rolls? of)?[: ]{1,2}\(?(1\d)(?: ?- ?2\d|\+| or 20)\)?(?= ?[,;.]|$)|\b(1\d) ?- ?20 (?:crit|threat)",
    re.I,
)


class Guessed(NamedTuple, Generic[T]):
    value: T
    why: str = ""
    """Empty where the file says so, or nothing suggests otherwise."""
    doubtful: bool = False


def weapon_kind(attack: Attack) -> Guessed[WeaponKind]:
    if attack.weapon or attack.kind in ("melee", "both"):
        return Guessed(cast(WeaponKind, attack.weapon or "melee"))
    is_ranged = bool(attack.kind or attack.ranges)
    for kind, words in _WEAPONS.items():
        if (word := words.search(attack.name)) and (
            is_ranged or not _BODY.fullmatch(word[0]) or word[0] == "spit"
        ):
            return Guessed(kind, "from its name")
    if is_ranged and _HAND_WEAPON.search(attack.name):
        return Guessed("thrown", "from its name")
    if is_ranged:
        return Guessed("missile", "since its name does not say how it is fired", True)
    return Guessed("melee", "since no range is given")


def nature(record: StatBlock) -> Guessed[Nature]:
    if record.nature or record.pc:
        return Guessed(cast(Nature, record.nature or "humanoid"))
    if record.crit_table in ("A", "BC"):
        return Guessed("artificial" if record.crit_table == "A" else "creature", "from its crit table")
    person, machine = _PERSON.search(record.name), _MACHINE.search(record.name)
    weapon = next((one.name for one in record.attacks if one.damage and not _BODY.search(one.name)), "")
    # The last noun is what it is: a guard robot is a machine, and a robot cultist is not.
    if machine and not (person and person.start() > machine.start()):
        return Guessed("artificial", f"from “{machine[0]}”")
    if trait := re.search(
        r"(?i)(?:^|[,;] )(robot|construct|machine|artificial)(?: traits| immunities)?(?:[,;]|$)",
        record.special,
    ):
        return Guessed("artificial", f"from “{trait[1]}”")
    if not person and (perhaps := _PERHAPS_MACHINE.search(record.name)):
        return Guessed("artificial", f"from “{perhaps[0]}”", True)
    if person:
        return Guessed(
            "humanoid", f"from “{person[0]}”", bool(machine or _PERHAPS_MACHINE.search(record.name))
        )
    if record.crit_table:
        return Guessed("humanoid", "from its crit table")
    if weapon:
        made = any(words.search(weapon) for words in (_HAND_WEAPON, _ARMS, *_WEAPONS.values()))
        beastly = any(_BODY.search(one.name) for one in record.attacks)
        return Guessed("humanoid", f"since it wields “{weapon}”", beastly or not made)
    return Guessed("creature", "since it wields no weapon", not record.attacks)


def fearless(record: StatBlock) -> Guessed[bool]:
    """The un-dead are fearless only if they are unintelligent."""
    if record.fearless is not None or record.pc:
        return Guessed(bool(record.fearless))
    if _FEARLESS.search(plain(record.special)):
        return Guessed(True)
    if not (undead := _UNDEAD.search(masked(record.special)) or _UNDEAD_NAME.search(record.name)):
        return Guessed(False)
    if clever := _CLEVER.search(f"{record.name} {record.special}"):
        return Guessed(False, f"though “{undead[0]}”, since “{clever[0]}” suggests a mind", True)
    return Guessed(True, f"from “{undead[0]}”, if it has no mind", not _UNDEAD_NAME.search(record.name))


def threat(record: StatBlock) -> int:
    """The lowest face that is a critical hit. Many stat lines give it under SP."""
    said = _THREAT.search(plain(record.special))
    return record.threat or (int(said[1] or said[2]) if said else 20)


def deed_die(record: StatBlock) -> Guessed[str]:
    said = re.search(r"(?i)deed die\W{0,3}1?(d[1-9]\d?)|(d[1-9]\d?) deed", f"{record.special} {record.notes}")
    if record.deed_die or said:
        return Guessed(record.deed_die or (said[1] or said[2] if said else "").lower())
    return Guessed("d3", "since its size is not given", True)


def has_unsized_deed(attack: Attack) -> bool:
    return attack.bonus_die == "deed" or (attack.bonus_die_damage and not attack.bonus_die)


def listed(record: StatBlock) -> Iterator[Guess]:
    """Each guess in words, as the preview shows it."""
    guessed = [(f"Nature: {nature(record).value}", nature(record)[1:])]
    guessed.append(("Fearless" if fearless(record).value else "Checks morale", fearless(record)[1:]))
    guessed += [(f"{one.name}: {weapon_kind(one).value}", weapon_kind(one)[1:]) for one in record.attacks]
    if any(map(has_unsized_deed, record.attacks)):
        guessed.append((f"Deed die: {deed_die(record).value}", deed_die(record)[1:]))
    yield from (Guess(f"{what}, {why}", doubtful) for what, (why, doubtful) in guessed if why)
    if record.pc and record.hd and not (record.abilities and record.level is not None):
        yield Guess("A character, though it has Hit Dice as a creature would", True)
    if not record.hp and (record.pc or not record.hd):
        yield Guess(
            "Hit points: "
            + ("the mean of its Hit Dice" if record.hd else "1" if record.pc else "1d8")
            + ", since none are given",
            True,
        )

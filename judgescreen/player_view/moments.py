"""The latest action's moments, folded into one card."""

from collections.abc import Sequence
from typing import get_args

from judgescreen.core.engine.play import World
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.scene import Moment, MomentKind, Tone
from judgescreen.core.model.words import named
from judgescreen.player_view.marker import known
from judgescreen.player_view.people import see_face, see_fallen
from judgescreen.player_view.seen import SeenMoment

FACES_SHOWN = 4
_WEIGHTS = get_args(MomentKind)
_TITLES = {
    "crit": "Critical hit",
    "fumble": "Fumble",
    "death": "Slain",
    "rescue": "Rescued",
    "level": "A new level",
    "rout": "Routed",
    "fall": "Down",
}
_STATES = {"death": ("dead",), "fall": ("down",), "rout": ("fled", "surrendered"), "rescue": ("up", "down")}
"""A correction, such as "Not dead after all", takes down a card that is no longer true."""


def see_moment(world: World) -> SeenMoment | None:
    people = world.scene.people
    moments = [moment for moment in world.scene.moments if _stands(world, moment)]
    if not moments:
        return None
    lead = min(moments, key=lambda one: (_WEIGHTS.index(one.kind), not people[one.who].friendly))
    who, fates = people[lead.who], _fates(world, moments)
    if lead.kind in ("crit", "fumble"):
        return _blow(world, lead, fates)
    alike = [one for one in moments if one.kind == lead.kind and not people[one.who].opposes(who)]
    company = list({one.who: people[one.who] for one in alike}.values())
    faces = tuple(see_face(world, one) for one in company[:FACES_SHOWN])
    names = named([one.public_label for one in company])
    tone: Tone = "good" if (lead.kind in ("rescue", "level")) == who.friendly else "bad"
    if lead.kind == "death" and who.friendly:
        epitaph = see_fallen(world, who).epitaph if len(company) == 1 else "Rest in peace"
        others = _fates(world, [one for one in moments if one not in alike])
        title = f"{names} {'is' if len(company) == 1 else 'are'} dead"
        return SeenMoment("death", title, tone, faces, None, epitaph or "Rest in peace", " · ".join(others))
    words = lead.words if all(one.words == lead.words for one in alike) else ""
    if lead.kind in ("death", "fall") and len(company) == 1 and who.felled_by:
        words = f"by {who.felled_by}"
    upshot = names if lead.kind == "level" else " · ".join(fates)
    gave_up = all(one.state == "surrendered" for one in company)
    title = lead.title or ("Surrender" if lead.kind == "rout" and gave_up else _TITLES[lead.kind])
    return SeenMoment(lead.kind, title, tone, faces, None, words, upshot)


def _stands(world: World, moment: Moment) -> bool:
    people = world.scene.people
    if any(who not in people or not known(world, people[who]) for who in (moment.who, moment.target) if who):
        return False
    if moment.kind == "rescue" and not people[moment.who].friendly:
        return False
    return moment.kind not in _STATES or people[moment.who].state in _STATES[moment.kind]


def _blow(world: World, moment: Moment, fates: Sequence[str]) -> SeenMoment:
    """A foe's die and damage are as secret as their other rolls."""
    who = world.scene.people[moment.who]
    target = world.scene.people[moment.target] if moment.target else None
    open_roll = who.friendly or world.settings.show_foe_rolls
    damage = [f"{moment.damage} damage"] if open_roll and moment.damage else []
    deed = f"{who.public_label} hits {target.public_label}" if target else who.public_label
    tone: Tone = (
        ("warn" if moment.kind == "crit" else "good") if (moment.kind == "crit") == who.friendly else "bad"
    )
    return SeenMoment(
        moment.kind,
        moment.title or _TITLES[moment.kind],
        tone,
        tuple(see_face(world, one) for one in (who, target) if one),
        moment.die if open_roll else None,
        moment.words,
        " · ".join([*damage, *(fates or [deed])]),
    )


def _fates(world: World, moments: Sequence[Moment]) -> list[str]:
    """`Raider 1 and Raider 2 are slain`, for each thing that befell anyone."""
    befell: dict[tuple[str, str], dict[str, None]] = {}
    for moment in moments:
        if moment.kind in _STATES:
            who = world.scene.people[moment.who]
            befell.setdefault(_verb(moment, who), {})[who.public_label] = None
    return [f"{named(list(names))} {verb[len(names) > 1]}" for verb, names in befell.items()]


def _verb(moment: Moment, who: Combatant) -> tuple[str, str]:
    """For one, and for several."""
    if moment.kind == "rout":
        return ("flees", "flee") if who.state == "fled" else ("surrenders", "surrender")
    if moment.kind == "death":
        return ("dies", "die") if who.friendly else ("is slain", "are slain")
    return ("falls", "fall") if moment.kind == "fall" else ("lives", "live")

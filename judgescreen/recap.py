"""“Last time”: where the party is, the state that it is in, and what the last sitting brought."""

from typing import NamedTuple

from judgescreen.core.engine.play import World
from judgescreen.core.explore import lights, news
from judgescreen.core.model.clock import span, time_of_day
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.prep import adventures

HOURS_APART = 4
"""A longer break than this is between two sittings."""
_HEADINGS = {"fight": "Fights", "rescue": "Rescues", "death": "Deaths", "find": "Finds"}


class Section(NamedTuple):
    title: str
    lines: list[str]


def sections(world: World, public: bool = False) -> list[Section]:
    """The `public` ones have nothing that the players' display would not show in play."""
    party = [who for who in world.scene.characters if not (public and who.hidden)]
    living = [(who.public_label if public else who.label, who) for who in party if who.state != "dead"]
    told = news.last_sitting(world.scene.expedition)
    parts = {
        "Where": _whereabouts(world, public),
        "Hurt": [f"{name}: {words}" for name, who in living if (words := _hurts(world, who, public))],
        "Dead": [who.public_label if public else who.label for who in party if who.state == "dead"],
        "Running short": [f"{name}: {words}" for name, who in living if (words := _shortages(world, who))],
        **{
            title: [one.public if public else one.text for one in told if one.kind == kind]
            for kind, title in _HEADINGS.items()
        },
    }
    return [Section(title, list(filter(None, lines))) for title, lines in parts.items() if any(lines)]


def _whereabouts(world: World, public: bool) -> list[str]:
    """A room's name can give away what is in it, so the players get only the adventure's."""
    scene, room, adventure = world.scene, adventures.present_room(world), adventures.present_adventure(world)
    place = [
        adventure.name if adventure else "",
        room.title if room and not public else "",
        time_of_day(scene.clock),
    ]
    where = ", ".join(filter(None, place))
    alight = ", ".join(f"{one.name} ({span(one.left(scene.clock))} left)" for one in lights.burning(world))
    return [
        f"{where[0].upper()}{where[1:]}.",
        f"In round {scene.fight.round} of a fight." * bool(scene.fight.round),
        f"Light: {alight}." * bool(alight),
    ]


def _hurts(world: World, who: Combatant, public: bool) -> str:
    vitals = world.rules.vitals(who.sheet)
    in_words = public and world.settings.party_health != "numbers"
    health = ("wounded" if in_words else vitals.text) * (vitals.current < vitals.maximum)
    conditions = [one.name for one in who.conditions if not (public and one.hidden)]
    return ", ".join(filter(None, [health, *conditions, *world.rules.badges(who)]))


def _shortages(world: World, who: Combatant) -> str:
    """Whatever is down to a third or less, spares included."""
    state = world.rules.power_state(who.sheet)
    return ", ".join(
        f"{one.name}, {f'{left} of {full}' if left else 'none'} left"
        for one in world.rules.read_powers(who.sheet).supplies
        if one.uses.back != "fight"
        and 3 * (left := one.left(state) + (one.spare_left(state) or 0))
        <= (full := one.uses.number + (one.spare or 0))
    )


def as_note(world: World) -> str:
    """For the players' display."""
    return "\n\n".join(
        f"{title}: " * (title != "Where")
        + " ".join(line if line[-1] in ".!?" else f"{line}." for line in lines)
        for title, lines in sections(world, public=True)
    )

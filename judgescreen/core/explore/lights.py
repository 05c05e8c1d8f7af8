"""Torches and lamps, which burn down with the game clock. No rule book times them, so these are house figures."""

import re

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.clock import DAY, HOUR, MINUTE, TURN, span
from judgescreen.core.model.expedition import Light
from judgescreen.errors import Refusal

KINDS = {"Torch": HOUR, "Lantern": 4 * HOUR, "Candle": 30 * MINUTE}
MAX_LIGHTS = 12
_UNITS = {"m": MINUTE, "t": TURN, "h": HOUR, "d": DAY}
_LASTING = re.compile(
    r"(.*?)[\s,]*(\d{1,4}) ?(m(?:in(?:ute)?s?)?|t(?:urns?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)?", re.I
)


def burning(world: World) -> list[Light]:
    """The one that will last longest comes first."""
    clock = world.scene.clock
    alight = [one for one in world.scene.expedition.lights if not one.saved and one.left(clock)]
    return sorted(alight, key=lambda one: -one.ends)


def read_light(text: str) -> tuple[str, int]:
    """`Torch`, or `Glow rod 3 h`: its name, and the seconds that it lasts. A bare number is minutes."""
    text = text.strip()
    if (match := _LASTING.fullmatch(text)) and int(match[2]):
        name, seconds = match[1] or "Light", int(match[2]) * _UNITS[(match[3] or "m")[0].lower()]
    else:
        name, seconds = (
            text,
            next((lasts for kind, lasts in KINDS.items() if kind.lower() in text.lower()), 0),
        )
    if not seconds:
        raise Refusal("Say how long it burns, as in “Glow rod 3 h” or “Flare 20 min”.")
    return clean_name(name[0].upper() + name[1:]), seconds


def kindle(play: Play, name: str, seconds: int) -> None:
    lights = play.scene.expedition.lights
    if len(lights) >= MAX_LIGHTS:
        raise Refusal(f"The party can carry {MAX_LIGHTS} lights at most. Throw one away first.")
    lights.append(Light(id=play.scene.new_id(), name=name, lasts=seconds, ends=play.scene.clock + seconds))
    play.log(f"{name} is lit, for {span(seconds)}")


def toggle(play: Play, light_id: int) -> None:
    """Put it out, which keeps what is left in it, or light it again."""
    clock = play.scene.clock
    for light in (one for one in play.scene.expedition.lights if one.id == light_id):
        light.ends, light.saved = clock + light.left(clock), 0 if light.saved else light.left(clock)
        play.log(f"{light.name} is {'put out' if light.saved else 'lit again'}")


def discard(play: Play, light_id: int) -> None:
    play.scene.expedition.lights = [one for one in play.scene.expedition.lights if one.id != light_id]


def burn_down(play: Play) -> None:
    trip, clock = play.scene.expedition, play.scene.clock
    for light in list(trip.lights):
        if not light.left(clock):
            trip.lights.remove(light)
            play.log(f"{light.name} goes out." + " The party has no light." * (not burning(play)), "bad")
        elif light.left(clock) <= TURN and not light.warned and not light.saved:
            light.warned = True
            play.log(f"{light.name} is failing: {span(light.left(clock))} left", "bad")

"""The demo's adventure, "The Waterworks": what lies around its three fights."""

from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.explore import lights, rooms
from judgescreen.core.model.adventure import Adventure, Area, Handout, Map, Pin, Shape, Stroke, Wandering
from judgescreen.core.model.clock import HOUR
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.tables import Row, Table
from judgescreen.core.prep import adventures
from judgescreen.core.prep.encounters import written_trap
from judgescreen.games.shatterlands.sheet import Sheet

_STRAYS = Table(
    key="own-waterworks-strays",
    name="Strays",
    dice="1d6",
    rows=(
        Row(low=1, high=2, text="2d3 tin rats pour out of a pipe."),
        Row(low=3, high=3, text="1d3 ditch scavengers, with empty cans and nothing to lose."),
        Row(low=4, high=4, text="A sump leech drops from the ceiling."),
        Row(low=5, high=5, text="1d4 glow moths make for the party’s light."),
        Row(low=6, high=6, text="The pipes knock three times, and fall silent."),
    ),
)
_NOTES = (
    "The wells of Dry Halt have failed, and the town will trade a working truck for water. The old waterworks behind "
    "the overpass still has a full cistern. Its keeper died years ago, and nobody has told the sentries."
)
_PERMIT = Handout(
    name="Handout A: The permit",
    text="WORK PERMIT 0447. The bearer may enter the pump hall. The bearer will keep to the south wall of the gallery.",
)
_BOOTH = Encounter[Sheet](
    name="The toll booth",
    read_aloud="A kettle stands on a cold stove. Pinned above it is a yellow card, with a thumbprint in one corner.",
    notes="The card is Handout A. The floor safe opens on a DC 12 Intelligence check, or to a turn’s work.",
    treasure="9 rifle rounds in a tobacco tin\nA water filter (good for 20 days)",
)
_GALLERY = Encounter[Sheet](
    name="The valve gallery",
    read_aloud="Iron wheels line a pipe as thick as a barrel. Halfway along, the floor has been scoured clean.",
    notes="Anyone who keeps to the south wall is safe. The north door is rusted shut: DC 13 Strength check.",
    traps=(written_trap("Steam vent: DC 12 Ref or 1d6 fire damage; find DC 12, disarm DC 14"),),
)
_BUNK = Encounter[Sheet](
    name="The keeper’s bunk",
    read_aloud="The bed is made. The keeper is in it, long dry, with his boots side by side on the floor.",
    notes="The door bolts from inside, and nothing wanders in.",
    treasure="A lantern, half full\nA brass pump key (it shuts down one sentry)",
    rest="night",
)
_PLACES = (
    ((130, 860), (66, 700), (760, 1134)),
    ((390, 370), (146, 306), (520, 770)),
    ((900, 820), (740, 680), (1300, 1094)),
    ((700, 470), (500, 300), (1220, 690)),
    ((860, 140), (706, 66), (1014, 310)),
    ((1400, 300), (1200, 186), (1734, 974)),
)
"""For each room: its pin, and two corners of its area."""


def set_up(
    play: Play[Any], ambush: Encounter[Sheet], culvert: Encounter[Sheet], station: Encounter[Sheet]
) -> int:
    """Puts the party in the first room, and returns its id."""
    station = replace(station, treasure="A cistern of clean water, enough for a town")
    ordered = (ambush, _BOOTH, culvert, _GALLERY, _BUNK, station)
    keyed: list[Encounter[Any]] = [
        replace(room, id=number, key=str(number)) for number, room in enumerate(ordered, start=1)
    ]
    chart = Map(
        name="The Waterworks",
        picture="shipped:waterworks.png",
        pins=tuple(Pin(room.id, *pin) for room, (pin, _, _) in zip(keyed, _PLACES, strict=True)),
        areas=tuple(Area(room.id, Shape(place[1:])) for room, place in zip(keyed, _PLACES, strict=True)),
    )
    adventure = Adventure(
        name="The Waterworks",
        notes=_NOTES,
        maps=(chart,),
        handouts=(_PERMIT,),
        wandering=Wandering(table=_STRAYS.key),
    )
    adventures.add(play, adventure, keyed)
    play.library = replace(play.library, tables=(*play.library.tables, _STRAYS))
    first, chart = play.library.encounters[0], play.library.adventures[0].maps[0]
    rooms.enter(play, first.id)
    adventures.paint(play, [Stroke(chart.id, chart.areas[0].shape)])
    lights.kindle(play, "Torch", HOUR)
    return first.id

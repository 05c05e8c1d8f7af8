"""What the Judge does while the party explores. Keys, buttons and the map's pins all come here."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from judgescreen import exploring
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Option
from judgescreen.core.explore import lights, rooms
from judgescreen.core.explore.named import creatures_named
from judgescreen.core.fight.downtime import between_fights
from judgescreen.core.model.adventure import Stroke
from judgescreen.core.model.clock import span
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.scene import Showing
from judgescreen.core.prep import adventures, encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk, Prompt
from judgescreen.gui.desk.fog import fog_of
from judgescreen.system import key_names


def at_ease(desk: Desk) -> bool:
    """No fight is under way, or set out."""
    return not desk.scene.fight.round and all(who.friendly for who in desk.scene.fighters)


def need_room(desk: Desk) -> Encounter:
    room = adventures.present_room(desk.world)
    if room is None:
        raise Refusal(key_names("The party is in no room. Run one from Prep (F6)."))
    return room


def explore(desk: Desk) -> None:
    desk.run("a turn of exploring", exploring.explore)


def enter(desk: Desk, room_id: int) -> None:
    room = encounters.need(desk.world, room_id)
    if desk.run(f"entering {room.name}", partial(rooms.enter, room_id=room_id)) and desk.scene.expedition.map:
        desk.shell.reveal("map")


def go_on(desk: Desk) -> None:
    between_fights(desk.world)
    need_room(desk)
    onward = rooms.way_on(desk.world)
    if not onward:
        raise Refusal("There is no other room to go to.")
    enter(desk, onward[0].id)


def met(desk: Desk) -> list[Group]:
    words = desk.scene.expedition.met
    return creatures_named(desk.world, words) if words else []


def dismiss_met(desk: Desk) -> None:
    desk.run("dismissing the wandering check", lambda play: setattr(play.scene.expedition, "met", ""))


def start_fight(desk: Desk) -> None:
    """With whatever has wandered by, or else with the room's own creatures."""
    if not at_ease(desk):
        raise Refusal("There is a fight already. End it first, or add to it with A.")
    if groups := met(desk):
        desk.run(f"meeting {encounters.roll_of(groups)}", partial(rooms.meet, groups=groups))
        return
    room = need_room(desk)
    if room.groups and rooms.visit_to(desk.world, room.id).fought:
        desk.warn_once(room.id, "This room's fight has been run. Do that again to run it afresh.")
    start_room_fight(desk)


def set_out_waiting(desk: Desk) -> bool:
    """For the keys that begin a fight: if no foe is out yet, whoever waits is meant. Says whether anyone did."""
    room = adventures.present_room(desk.world)
    unfought = room and room.groups and not rooms.visit_to(desk.world, room.id).fought
    if waiting := at_ease(desk) and bool(unfought or met(desk)):
        start_fight(desk)
    return waiting


def start_room_fight(desk: Desk) -> None:
    room = need_room(desk)
    if not room.groups:
        raise Refusal(f"{room.name} has no creatures. Press A to add some.")
    desk.run(f"starting the fight in {room.name}", partial(rooms.start_fight, room_id=room.id))


def toggle_showing(desk: Desk, showing: Showing) -> None:
    desk.show_players(Showing() if is_up(desk, showing) else showing)


def is_up(desk: Desk, showing: Showing) -> bool:
    return replace(desk.scene.showing, page=0) == showing


def show_text(desk: Desk) -> None:
    room = need_room(desk)
    if not room.read_aloud:
        raise Refusal(f"{room.name} has nothing to read aloud.")
    toggle_showing(desk, Showing("note", "", room.read_aloud))


def to_uncover(desk: Desk, room: Encounter) -> list[Stroke]:
    """Those of the room's areas that are not wholly uncovered."""
    chart = rooms.map_of(desk.world, room)
    shapes = [area.shape for area in chart.areas if area.room == room.id] if chart else []
    if chart is None or not shapes:
        return []
    with suppress(Refusal):  # The Map panel says what is wrong with the picture.
        fog = fog_of(desk, chart)
        return [
            Stroke(chart.id, one) for one in shapes if not fog.region(one).subtracted(fog.uncovered).isEmpty()
        ]
    return []


def uncover(desk: Desk, room: Encounter | None = None) -> None:
    room = room or need_room(desk)
    strokes = to_uncover(desk, room)
    if not strokes:
        raise Refusal(f"No covered part of the map is tied to {room.name}.")
    desk.run(f"uncovering {room.name}", partial(adventures.paint, strokes=strokes))


def ask_light(desk: Desk) -> None:
    def kindle(text: str, kind: str) -> None:
        name, seconds = lights.read_light(f"{kind} {text}" if text[:1].isdecimal() else text.strip() or kind)
        desk.run(f"lighting {name}", partial(lights.kindle, name=name, seconds=seconds))

    options = [Option(kind, f"{kind}, {span(lasts)}") for kind, lasts in lights.KINDS.items()]
    hint = "Enter lights it. Or type your own, such as “Glow rod 3 h”."
    desk.ask(Prompt("A new light", "Other", kindle, "Light it", hint, options=options, numeric=False))


def leave(desk: Desk) -> None:
    def go(play: Play) -> None:
        between_fights(play)
        rooms.leave(play)

    desk.run(f"leaving {need_room(desk).name}", go)

"""One combatant, as the players see them."""

from collections.abc import Collection, Iterator

from judgescreen.core.engine.play import World
from judgescreen.core.fight.conditions import deadline
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.emblems import emblem_of, guess_emblem
from judgescreen.core.model.scene import Tone
from judgescreen.core.powers.supplies import what_is_left
from judgescreen.player_view.seen import Fallen, Seen, SeenClock, SeenFace


def see_face(world: World, who: Combatant) -> SeenFace:
    """An alias wears the emblem that anyone of that name would, so that it does not stand out as one."""
    if who.alias and not who.unmasked:
        return SeenFace("", guess_emblem(who.public_name, "", who.friendly), who.side)
    return SeenFace(who.face.portrait, emblem_of(who, world.rules.calling(who)), who.side)


def see(world: World, who: Combatant, begun: Collection[int] = ()) -> Seen:
    """`begun` are those whose turn the players take to have begun."""
    face = see_face(world, who)
    if who.out:
        fate = "Slain" if who.state == "dead" and not who.friendly else who.state.capitalize()
        return Seen(who.public_label, fate, "plain", (), face, out=True)
    vitals, settings = world.rules.vitals(who.sheet), world.settings
    in_figures = who.pc and settings.party_health == "numbers"
    tone: Tone = "plain"
    if in_figures:
        health, tone = vitals.text, "bad" if who.state == "down" else "plain"
    elif who.state == "down":
        health, tone = "Down", "bad"
    elif not who.pc and settings.foe_health == "nothing":
        health = ""
    elif vitals.share <= 0.5:
        health, tone = "Bloodied", "warn"
    else:
        health = "Hurt" if vitals.share < 1 else "Unhurt"
    return Seen(
        who.public_label,
        health,
        tone,
        tuple(_conditions(world, who, begun, in_figures)),
        face,
        share=vitals.share if in_figures else None,
        supplies=what_is_left(world.rules, who.sheet) if in_figures and not world.fight.round else "",
    )


def _conditions(
    world: World, who: Combatant, begun: Collection[int], in_figures: bool
) -> Iterator[tuple[str, bool]]:
    seat = world.fight.seats[who.id]
    if seat.waiting is not None and who.state == "up":
        yield "Waits", False
    elif world.fight.interrupted and who is world.scene.actor:
        yield "Acts now", False
    for one in who.conditions:
        # Whoever is down is passed over unmarked, so its ending would tell when someone hidden had acted.
        lapsed = one.duration.kind == "turn_start" and (
            who.state == "down" or (one.duration.anchor or who.id) in begun
        )
        if not one.hidden and not lapsed:
            yield one.name, one.danger or bool(one.clock)
    if in_figures:
        yield from ((badge, False) for badge in world.rules.badges(who))
    if world.fight.round == 1 and seat.surprised:
        yield "Surprised", False


def see_clocks(world: World, who: Combatant) -> Iterator[SeenClock]:
    """A foe's is left out: how long they last follows from their Hit Dice or their Stamina."""
    for condition in who.conditions if who.friendly else ():
        if condition.clock and not condition.hidden:
            rounds = condition.duration.count if condition.duration.kind == "round_ends" else 0
            words = f"{condition.clock} {deadline(world, condition)}".strip()
            yield SeenClock(who.public_label, words, rounds, see_face(world, who))


def see_fallen(world: World, who: Combatant) -> Fallen:
    calling = world.rules.calling(who) if who.pc and not who.alias else ""
    fate = f"killed by {who.felled_by}" if who.felled_by else ""
    epitaph = ", ".join(filter(None, (calling, fate)))
    return Fallen(who.public_label, epitaph[:1].upper() + epitaph[1:], see_face(world, who))

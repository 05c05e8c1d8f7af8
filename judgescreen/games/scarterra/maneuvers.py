"""What else someone can do on their turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Procedure
from judgescreen.core.fight import conditions
from judgescreen.errors import Refusal
from judgescreen.games.scarterra.sheet import Fighter, Sheet, Shield, Weapon


def _dropped(who: Fighter) -> list[Weapon | Shield]:
    shield = who.sheet.shield
    weapons = [weapon for weapon in who.sheet.weapons if weapon.state == "dropped"]
    return [*weapons, *([shield] if shield and shield.dropped else [])]


def pick_up(play: Play[Sheet], who: Fighter) -> None:
    for thing in _dropped(who):
        if isinstance(thing, Shield):
            thing.dropped = False
        else:
            thing.state = "ready"
        play.log(f"{who.label} picks up: {thing.name}")


def _can_draw(world: World[Sheet], who: Fighter | None) -> bool:
    return who is not None and sum(weapon.state == "ready" for weapon in who.sheet.weapons) > 1


def _draw_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    sheet = form.actor.sheet
    others = [
        (i, one) for i, one in enumerate(sheet.weapons) if one.state == "ready" and one is not sheet.wielded
    ]
    yield Field("weapon", "Weapon", options=[Option(str(index), one.name) for index, one in others])


def _draw(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who = form.actor
    if not form.text("weapon"):
        raise Refusal(f"{who.label} has no other weapon ready.")
    who.sheet.in_hand = int(form.text("weapon"))
    if who.last_attack:
        who.last_attack = replace(who.last_attack, picks={"weapon": form.text("weapon")})
    play.log(f"{who.label} takes up: {who.sheet.wielded.name}")


STAND_UP = Procedure[Sheet](
    key="stand-up",
    title="Stand up",
    place="turn",
    offered=lambda world, who: who is not None and who.has("prone"),
    run=lambda play, form: conditions.cure(play, form.actor, "prone"),
    button="Stand up",
)
MANEUVERS: tuple[Procedure[Sheet], ...] = (
    STAND_UP,
    Procedure(
        key="pick-up",
        title="Pick up",
        place="turn",
        offered=lambda world, who: who is not None and bool(_dropped(who)),
        run=lambda play, form: pick_up(play, form.actor),
        button="Pick up",
        help="Take up a dropped weapon or shield.",
    ),
    Procedure(
        key="change-weapon",
        title="Change weapon",
        place="turn",
        offered=_can_draw,
        fields=_draw_fields,
        run=_draw,
        button="Take it up",
        help="The weapon in hand is the one that parries.",
        words=("draw", "wield", "switch"),
    ),
)

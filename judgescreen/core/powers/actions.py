"""Reloading, in any game; and using a counted power, in a game whose effects are the Judge's to apply."""

from collections.abc import Sequence
from typing import Any

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Preview, Procedure, Variant
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.powers import Supply
from judgescreen.core.powers import supplies
from judgescreen.core.powers.wording import say_uses
from judgescreen.errors import Refusal


def _magazines(world: World[S], who: Combatant[S]) -> list[Supply]:
    """Those with room, the emptiest first."""
    state = world.rules.power_state(who.sheet)
    if not state.spent:
        return []
    found = [one for one in world.rules.read_powers(who.sheet).supplies if one.kind == "magazine"]
    return sorted(
        (one for one in found if one.left(state) < one.uses.number), key=lambda one: one.left(state)
    )


def _reload_variants(world: World[S], who: Combatant[S]) -> list[Variant]:
    state = world.rules.power_state(who.sheet)
    return [
        Variant(f"Reload {one.label(state)}", who.id, {"supply": one.key}, aim="nobody")
        for one in _magazines(world, who)
    ]


def _supply_field(form: FilledForm[S]) -> list[Field]:
    return [Field("supply", "", "text")]


def _chosen(form: FilledForm[S], offered: Sequence[Supply]) -> Supply:
    for supply in offered:
        if form.text("supply") in ("", supply.key):
            return supply
    raise Refusal(f"{form.actor.label} has nothing of the kind just now.")


def _reload_preview(form: FilledForm[S]) -> Preview:
    magazine, state = (
        _chosen(form, _magazines(form.world, form.actor)),
        form.world.rules.power_state(form.actor.sheet),
    )
    warning = "There are no spares left." if magazine.spare_left(state) == 0 else ""
    return Preview("1 action", f"to reload {magazine.label(state)}", warning=warning)


def _reload(play: Play[S], form: FilledForm[S]) -> None:
    magazine = _chosen(form, _magazines(play, form.actor))
    if not supplies.reload(play, form.actor, magazine):
        raise Refusal(
            f"{form.actor.label} has no spares for {magazine.name}. Click its pips if they have found some."
        )
    play.rules.spend_action(play, form.actor)


def must_reload(world: World[S], who: Combatant[S] | None) -> bool:
    """Whether the weapon in hand is empty, and could be reloaded."""
    if who is None or not (state := world.rules.power_state(who.sheet)).spent:
        return False
    magazine = world.rules.read_powers(who.sheet).ammunition(world.rules.weapon_in_hand(who))
    return magazine is not None and not magazine.left(state) and supplies.can_fire(state, magazine)


RELOAD: Procedure[Any] = Procedure(
    key="reload",
    title="Reload",
    place="turn",
    fields=_supply_field,
    preview=_reload_preview,
    run=_reload,
    variants=_reload_variants,
    offered=must_reload,
    leads=True,
    button="Reload",
    help="Fill a weapon whose sheet gives its shots.",
    words=("ammunition", "ammo", "magazine", "empty"),
)


def reload_if_empty(play: Play[S], who: Combatant[S], weapon: str) -> bool:
    """For a bot that means to use the weapon. Says whether reloading took the action."""
    state = play.rules.power_state(who.sheet)
    magazine = supplies.ammunition_of(play.rules, who, weapon) if state.spent else None
    if magazine is None or magazine.left(state):
        return False
    RELOAD.take(play, FilledForm(play, who, [], {"supply": magazine.key}))
    return True


def _counters(world: World[S], who: Combatant[S]) -> list[Supply]:
    return [one for one in world.rules.read_powers(who.sheet).supplies if one.kind == "uses"]


def _counter_variants(world: World[S], who: Combatant[S]) -> list[Variant]:
    state = world.rules.power_state(who.sheet)
    return [
        Variant(one.label(state), who.id, {"supply": one.key}, one.text, "nobody")
        for one in _counters(world, who)
    ]


def _use_preview(form: FilledForm[S]) -> Preview:
    rules, counter = form.world.rules, _chosen(form, _counters(form.world, form.actor))
    return Preview(
        counter.name,
        say_uses(counter.uses),
        counter.text,
        warning=supplies.shortage(rules, form.actor, counter),
    )


def _use(play: Play[S], form: FilledForm[S]) -> None:
    counter = _chosen(form, _counters(play, form.actor))
    play.log(f"{form.actor.label} uses {counter.text}")
    supplies.spend(play, form.actor, counter)
    play.rules.spend_action(play, form.actor)


USE_COUNTER: Procedure[Any] = Procedure(
    key="power",
    title="Use a power",
    place="turn",
    fields=_supply_field,
    preview=_use_preview,
    run=_use,
    variants=_counter_variants,
    button="Use",
    help="Count a use of something that the sheet limits, such as “flares (5)” or “roar 2/day”.",
    words=("ability", "special", "charges", "uses"),
)

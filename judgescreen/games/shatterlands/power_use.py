"""Using a power as an action: a breath, a gaze, a medkit, or a bare counter."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Preview, Procedure, Variant
from judgescreen.core.fight.joining import roll_call
from judgescreen.core.model.tables import Effect
from judgescreen.core.model.words import named, plural
from judgescreen.core.powers import supplies
from judgescreen.core.powers.phrases import titled
from judgescreen.dice import distribution, parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, rolls
from judgescreen.games.shatterlands.effects import (
    Cause,
    apply_effects,
    cause_of,
    chance_to_escape,
    chance_to_save,
    kinds_of,
    shrugs_off,
)
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.powers.defences import half_of
from judgescreen.games.shatterlands.powers.saying import say_effects, say_power
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of
from judgescreen.games.shatterlands.powers.vocabulary import Ability
from judgescreen.games.shatterlands.sheet import Fighter, Sheet


def usable_powers(who: Fighter) -> list[Ability]:
    """Those with a check of their own are run as programs are."""
    return [one for one in powers_of(who.sheet).actions if not one.check] if who.sheet.special else []


def ready_powers(who: Fighter) -> list[Ability]:
    powers, state = powers_of(who.sheet), who.sheet.powers
    return [
        one
        for one in usable_powers(who)
        if one.effects and (not (uses := powers.supply(one)) or uses.left(state))
    ]


def _variants(world: World[Sheet], who: Fighter) -> Iterator[Variant]:
    for ability in usable_powers(who):
        supply = powers_of(who.sheet).supply(ability)
        variant = Variant(
            supply.label(who.sheet.powers) if supply else titled(ability.name),
            who.id,
            {"power": ability.key},
            titled(say_power(ability)),
        )
        if ability.heals or not ability.effects:
            yield variant._replace(aim="friend" if ability.heals else "nobody")
        elif ability.catches != "one":
            yield variant._replace(aim="all foes" if ability.catches == "all" else "foes")
        else:
            yield variant


def _ability(form: FilledForm[Sheet]) -> Ability:
    for ability in usable_powers(form.actor):
        if form.text("power") in ("", ability.key):
            return ability
    raise Refusal(f"{form.actor.label} has no such power. Add one on their sheet.")


def _victims(form: FilledForm[Sheet]) -> list[Fighter]:
    ability = _ability(form)
    living = [who for who in form.targets if who.state != "dead"]
    if ability.effects and not living:
        raise Refusal("Pick a target.")
    return [] if not ability.effects else living[:1] if ability.catches == "one" else living


def _chance_to_drop(who: Fighter, cause: Cause, effects: Sequence[Effect]) -> float:
    """From its first damage, and from any death that it deals."""
    deadly = [
        one for one in effects if one.kind in ("damage", "death", "dying") and not shrugs_off(who, cause, one)
    ]
    if not deadly or who.state != "up":
        return 0.0
    effect = deadly[0]
    saves = chance_to_escape(who, effect)
    if effect.kind != "damage":
        return 1 - saves

    def drops(damage: int) -> bool:
        return defences.likely(who, damage, kinds_of(cause, effect)) >= who.sheet.hp

    return sum(
        chance * ((1 - saves) * drops(damage) + saves * (effect.half and drops(half_of(damage))))
        for damage, chance in distribution(parse(effect.dice)).items()
    )


def preview_effects(cause: Cause, effects: Sequence[Effect], victims: Sequence[Fighter]) -> Preview:
    """What it does and to whom, with how many it would drop, or else the chance that it takes hold."""
    first = effects[0]
    names = [who.label for who in victims]
    whom = " and ".join(filter(None, (", ".join(names[:-1]), names[-1]))) if len(names) <= 4 else named(names)
    headline = f"{first.dice} {first.damage_kind or 'damage'}" if first.kind == "damage" else cause.name
    preview = Preview(headline, f"on {whom}", titled(say_effects(effects)))
    dropped = sum(_chance_to_drop(who, cause, effects) for who in victims)
    if dropped and len(victims) > 1:
        return replace(preview, other_odds=f"{dropped:.1f} go down, on average")
    if saved := next((effect for effect in effects if effect.save), None):
        chance = sum(chance_to_save(who, saved) for who in victims) / len(victims)
        other = f"{rolls.percent(dropped)} to go down" if dropped else ""
        return replace(preview, chance=chance, chance_of="to save", other_odds=other)
    return replace(preview, chance=dropped, chance_of="to go down") if dropped else preview


def _preview(form: FilledForm[Sheet]) -> Preview:
    who, ability, rules = form.actor, _ability(form), form.world.rules
    supply = powers_of(who.sheet).supply(ability)
    if ability.effects:
        preview = preview_effects(cause_of(who, ability), ability.effects, _victims(form))
    else:
        preview = Preview(titled(ability.name), sources=supply.text if supply else "")
    left = f"{plural(max(supply.left(who.sheet.powers) - 1, 0), 'use')} left after this" if supply else ""
    parts = (preview.sources, *ability.extent, "a free action" * ability.free, left)
    obstacle = "" if ability.free else actions.obstacle(form.world, who)
    warning = supplies.shortage(rules, who, supply) or obstacle
    return replace(preview, sources=" · ".join(filter(None, parts)), warning=warning)


def _use(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, ability, victims = form.actor, _ability(form), _victims(form)
    if play.narrates:
        play.log(f"{who.label} uses {ability.name}" + (f" on {roll_call(victims)}" if victims else ""))
    supplies.spend(play, who, powers_of(who.sheet).supply(ability))
    if not ability.free:
        actions.spend(play, who)
    apply_effects(play, cause_of(who, ability), ability.effects, victims)


USE_POWER = Procedure[Sheet](
    key="power",
    title="Use a power",
    place="turn",
    fields=lambda form: [Field("power", "", "text")],
    preview=_preview,
    reaches=_victims,
    run=_use,
    variants=_variants,
    button="Use",
    help="A special ability or a piece of kit that takes an action, as the sheet words it.",
    words=("ability", "special", "breath", "gaze", "medkit", "charges"),
)

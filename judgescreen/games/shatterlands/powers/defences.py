"""What a creature's defences and pools make of the damage and the conditions that reach it."""

from collections.abc import Collection, Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.powers.phrases import titled
from judgescreen.dice import parse
from judgescreen.games.shatterlands.powers.kinds import AFFLICTION_OF, AFFLICTIONS, MANNERS
from judgescreen.games.shatterlands.powers.saying import say_power
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of
from judgescreen.games.shatterlands.powers.vocabulary import Defence, Share
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

Kinds = frozenset[str]
PAST_REGENERATING = "past regenerating"
"""The key under which a sheet counts the damage that its regeneration cannot heal."""
_SHARES: dict[str, Share | None] = {"Full": None, "Half": "half", "None": "none", "Double": "double"}


def half_of(damage: int) -> int:
    """Half rounds down, but not to nothing."""
    return max(damage // 2, min(damage, 1))


def defences_of(who: Fighter) -> list[Defence]:
    return powers_of(who.sheet).defences if who.sheet.special else []


def immune_to(who: Fighter, kind: str) -> bool:
    return any(one.share == "none" and kind in one.against for one in defences_of(who))


def against_damage(who: Fighter) -> list[Defence]:
    return [one for one in defences_of(who) if not one.against or set(one.against) - AFFLICTIONS]


def _met(who: Fighter, kinds: Kinds) -> list[Defence]:
    return [
        one
        for one in against_damage(who)
        if (not one.against or kinds.intersection(one.against)) and not kinds.intersection(one.unless)
    ]


def _shared(amount: int, shares: Collection[Share | None]) -> int:
    """Of several defences each sort counts once, and immunity beats the rest."""
    amount *= 2 if "double" in shares else 1
    return 0 if "none" in shares else half_of(amount) if "half" in shares else amount


def _lessened(amount: int, met: Sequence[Defence]) -> int:
    """Points come off before any halving or doubling."""
    return max(amount - max((int(one.dice) for one in met if one.share == "less"), default=0), 0)


def likely(who: Fighter, amount: int, kinds: Kinds) -> int:
    """What the damage comes to, short of any dice or ruling that it may still need."""
    met = _met(who, kinds)
    return _shared(_lessened(amount, met), [one.share for one in met])


def _in_doubt(who: Fighter, kinds: Kinds) -> bool:
    """Whether a defence depends on the kind of damage, and that is not known."""
    named = {kind for one in against_damage(who) for kind in (*one.against, *one.unless)}
    return kinds <= MANNERS and bool(named - MANNERS - AFFLICTIONS)


def _ruled(play: Play[Sheet], who: Fighter, amount: int, met: Sequence[Defence]) -> int:
    usual = next((index for index, share in enumerate(_SHARES.values()) if met and share == met[0].share), 0)
    detail = titled("; ".join(map(say_power, against_damage(who)))) if play.narrates else ""
    ruling = play.choose(
        f"How much of {amount} does {who.label} take?", list(_SHARES), default=usual, detail=detail
    )
    return _shared(amount, [_SHARES[ruling]])


def after_defences(play: Play[Sheet], who: Fighter, amount: int, kinds: Kinds) -> int:
    met = _met(who, kinds)
    if _in_doubt(who, kinds):
        return _ruled(play, who, _lessened(amount, met), met)
    extra = sum(
        max(play.roll(parse(one.dice), f"Extra damage to {who.label}").total, 0)
        for one in met
        if one.share == "extra"
    )
    taken = _shared(_lessened(amount + extra, met), [one.share for one in met])
    if met and play.narrates:
        play.log(f"{who.label}, {'; '.join(map(say_power, met))}: {amount} becomes {taken}")
    return taken


def after_pools(play: Play[Sheet], who: Fighter, amount: int) -> int:
    state = who.sheet.powers
    for pool in powers_of(who.sheet).pools:
        if absorbed := min(amount, pool.left(state)):
            state.spent[pool.key] = state.spent.get(pool.key, 0) + absorbed
            amount -= absorbed
            play.log(f"{who.label}’s {pool.name.lower()} takes {absorbed}: {pool.pips(state)}")
    return amount


def taken(play: Play[Sheet], who: Fighter, amount: int, kinds: Kinds | None) -> int:
    """The damage that reaches their hit points. With no `kinds` it is the Judge's own figure, past any defence."""
    if kinds is not None:
        amount = after_defences(play, who, amount, kinds)
    amount, regeneration = after_pools(play, who, amount), powers_of(who.sheet).regeneration
    if regeneration and kinds and kinds.intersection(regeneration.unless):
        spent = who.sheet.powers.spent
        spent[PAST_REGENERATING] = spent.get(PAST_REGENERATING, 0) + amount
    return amount


def kinds_of_ongoing(who: Fighter, key: str) -> Kinds:
    """Of the damage that a condition does each round. That it is "ongoing" is kind enough not to ask about."""
    condition = who.condition(key)
    return frozenset({(condition and condition.damage_kind) or AFFLICTION_OF.get(key, "ongoing")})


def in_words(who: Fighter) -> dict[str, list[str]]:
    """Whatever makes the kind of damage matter for them, with the kinds that each names."""
    regeneration = powers_of(who.sheet).regeneration
    told = {say_power(one): (*one.against, *one.unless) for one in against_damage(who)}
    if regeneration and regeneration.unless:
        told[say_power(regeneration)] = regeneration.unless
    return {words: [kind for kind in kinds if kind not in AFFLICTIONS] for words, kinds in told.items()}

"""All of one sheet's powers, tied to its weapons. It is a pure function of the sheet's text and its switches."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from judgescreen.core.fight.entries import singular
from judgescreen.core.model.powers import Clause, Passage, PowerReading, Supply, Uses
from judgescreen.core.powers.phrases import LONGEST_NAME, name_splits, normalised, number, titled
from judgescreen.core.powers.plain_reading import counter_in
from judgescreen.core.powers.wording import Ammunition
from judgescreen.games.shatterlands.powers.kinds import guessed_kinds, typed_kinds
from judgescreen.games.shatterlands.powers.phrases import NATURAL_ATTACKS
from judgescreen.games.shatterlands.powers.reader import RiderReader, SpecialsReader, read_rider
from judgescreen.games.shatterlands.powers.saying import say
from judgescreen.games.shatterlands.powers.vocabulary import (
    Ability,
    DamageKind,
    Defence,
    Flavour,
    Meaning,
    Pool,
    Power,
    Reference,
    Regeneration,
    Routine,
    SmallPrint,
)
from judgescreen.games.shatterlands.sheet import Sheet, Weapon

_ON_A_HIT = re.compile(r"poison|venom|toxi|disease|paraly|drain|\brot\b|constrict|\bgrab|infect|\bsting")
"""Names of abilities that come with a hit, even where no weapon mentions them."""


class WeaponText(NamedTuple):
    name: str
    kind: str
    rider: str
    damage_kind: str


class WeaponPowers(Struct):
    kinds: frozenset[str]
    """Of its damage; empty if that is not known."""
    on_hit: list[Ability] = field(default_factory=list)
    unnumbered: list[str] = field(default_factory=list)
    """Names of what its hit does, for which the sheet has no numbers anywhere."""
    left_to_judge: list[str] = field(default_factory=list)
    """Clauses to bring up when it hits."""


class SheetPowers(Struct):
    """What is switched on. Treat it as frozen: sheets with the same text share one."""

    weapons: list[WeaponPowers]
    reading: PowerReading = field(default_factory=PowerReading)
    defences: list[Defence] = field(default_factory=list)
    actions: list[Ability] = field(default_factory=list)
    when_struck: list[Ability] = field(default_factory=list)
    when_slain: list[Ability] = field(default_factory=list)
    regeneration: Regeneration | None = None
    pools: list[Supply] = field(default_factory=list)
    routine: tuple[int, ...] = ()
    """Indexes of weapons, if the text says in what order they are used."""
    on_each: int | None = None
    """The weapon that attacks every target at once."""
    small_print: dict[str, int] = field(default_factory=dict)

    def supply(self, ability: Ability) -> Supply | None:
        return next(
            (one for one in self.reading.supplies if one.key == ability.key and one.kind == "uses"), None
        )


@lru_cache(maxsize=1024)
def counted_name(weapon_name: str) -> tuple[int, str]:
    """`2 claws` and `claw (x2)` are both two of `claw`."""
    name = normalised(weapon_name)
    match = re.fullmatch(r"([2-8]|two|three|four)x? (.+)", name) or re.fullmatch(
        r"(.+?) \(?x ?([2-8])\)?", name
    )
    if match is None:
        return 1, name
    count, name = (match[2], match[1]) if match[2].isdecimal() else (match[1], match[2])
    return number(count), singular(name)


def _stems(name: str) -> set[str]:
    """Enough of each word for "poison" to meet "poisonous", and "claws" "claw"."""
    return {singular(word).removesuffix("bed")[:6] for word in re.findall(r"[a-z]{3,}", name.lower())}


class _Linker:
    def __init__(self, special: str, weapons: Sequence[WeaponText], off: Collection[str]) -> None:
        self.texts, self.off = weapons, off
        self.powers = SheetPowers(
            [WeaponPowers(typed_kinds(one.damage_kind) or guessed_kinds(one.name)) for one in weapons]
        )
        self.supplies: dict[str, Supply] = {}
        self.special = special
        self.pieces = SpecialsReader().split(special)
        self.tied: dict[int, list[int]] = {}
        """By a piece of the special abilities: the weapons that name it."""

    def link(self) -> SheetPowers:
        riders = [self._rider_passage(index) for index, one in enumerate(self.texts) if one.rider]
        clauses = tuple(self._special_clause(index) for index in range(len(self.pieces)))
        passages = [Passage("", self.special, clauses)] if clauses else []
        self.powers.reading = PowerReading((*passages, *riders), tuple(self.supplies.values()))
        return self.powers

    def _is_on(self, text: str) -> bool:
        return Clause(0, text).key not in self.off

    def _weapons_called(self, name: str) -> list[int]:
        if name == "attack" and len(self.texts) == 1:
            return [0]
        return [index for index, one in enumerate(self.texts) if _stems(name) & _stems(one.name)]

    def _count_uses(self, ability: Ability, text: str) -> None:
        if ability.uses and ability.name:
            self.supplies[ability.key] = Supply(name=titled(ability.name), uses=ability.uses, text=text)

    # An attack's brackets

    def _rider_passage(self, index: int) -> Passage:
        weapon, clauses = self.texts[index], []
        for piece in RiderReader().split(weapon.rider):
            text, meaning = weapon.rider[piece.start : piece.end], piece.meaning
            if self._is_bare_reference(normalised(text), meaning):
                meaning = Meaning((Reference(normalised(text)),))
            elif weapon.kind in ("firearm", "shotgun") and re.fullmatch(r"\d+ rounds", weapon.rider):
                # Beside anything else, they might be how long that lasts.
                meaning = read_rider(f"holds {text}")
            if meaning is None:
                self.powers.weapons[index].left_to_judge.append(text)
            # Every power is taken, so `all` must not stop at the first that is not understood.
            understood = meaning and all([self._take_rider(index, one, text) for one in meaning.powers])  # noqa: C419
            clauses.append(_clause(piece.start, text, meaning if understood else None))
        return Passage(weapon.name, weapon.rider, tuple(clauses))

    def _is_bare_reference(self, words: str, meaning: Meaning | None) -> bool:
        """A "plus" may have been left out, as in a rider that is only "poison", or the name of an ability."""
        is_name = meaning is None and next(name_splits(words), ("", "?"))[1] == ""
        return words in ("poison", "venom") or (is_name and self._piece_named(words) is not None)

    def _piece_named(self, name: str) -> int | None:
        for index, piece in enumerate(self.pieces):
            opening = re.split(r"[(:\d]", self.special[piece.start : piece.end], maxsplit=1)[0]
            if _stems(name) & _stems(" ".join(opening.split()[:LONGEST_NAME])) and not _is_passive(
                piece.meaning
            ):
                return index
        return None

    def _take_rider(self, index: int, power: Power, text: str) -> bool:
        """Whether there is something to run."""
        weapon, on = self.powers.weapons[index], self._is_on(text)
        if isinstance(power, Ammunition) and on:
            self.supplies[self.texts[index].name.casefold()] = power.supply(self.texts[index].name)
        elif isinstance(power, Ability) and on:
            weapon.on_hit.append(power)
            self._count_uses(power, text)
        elif isinstance(power, DamageKind) and on and not self.texts[index].damage_kind:
            weapon.kinds = frozenset({power.kind})
        elif isinstance(power, Reference):
            named = self._piece_named(power.name)
            piece = None if named is None else self.pieces[named]
            if piece is None or not re.search(r"\d", self.special[piece.start : piece.end]):
                weapon.unnumbered += [power.name] * on
                return False
            self.tied.setdefault(named or 0, []).extend([index] * on)
            return piece.meaning is not None
        return True

    # The special abilities

    def _special_clause(self, index: int) -> Clause:
        piece = self.pieces[index]
        text, meaning = self.special[piece.start : piece.end], piece.meaning
        if meaning:
            placed = [self._placed(index, one) for one in meaning.powers]
            meaning = replace(meaning, powers=tuple(filter(None, placed))) if all(placed) else None
        if meaning is None:
            self._leave(index, text)
        elif self._is_on(text):
            for power in meaning.powers:
                self._take(index, power, text)
        return _clause(piece.start, text, meaning)

    def _leave(self, index: int, text: str) -> None:
        """The Judge rules on it. It is brought up on the hits that it may go with, and its uses are counted."""
        opening = text.lower().partition("(")[0]
        for weapon in self.tied.get(
            index, range(len(self.texts)) if _ON_A_HIT.search(opening) and "(" in text else ()
        ):
            self.powers.weapons[weapon].left_to_judge.append(text)
        if counter := counter_in(text):
            self.supplies[counter.key] = counter
            self.powers.actions.append(Ability(name=counter.name.lower(), uses=counter.uses))

    def _bearers(self, index: int, ability: Ability) -> list[int]:
        """The weapons whose hits bring it on."""
        if ability.weapon:
            return self._weapons_called(ability.weapon)
        if index in self.tied:
            return self.tied[index]
        everything = list(range(len(self.texts)))
        if ability.trigger == "hit":
            if re.fullmatch(NATURAL_ATTACKS, ability.name):
                return self._weapons_called(ability.name) or everything * (len(everything) == 1)
            return (
                self._weapons_called(ability.name)
                or [at for at in everything if self.texts[at].kind == "melee"]
                or everything
            )
        if (
            ability.trigger
            or ability.uses
            or ability.catches != "one"
            or ability.heals
            or not ability.effects
        ):
            return []
        return self._weapons_called(ability.name) or (
            everything if len(everything) == 1 and _ON_A_HIT.search(ability.name) else []
        )

    def _placed(self, index: int, power: Power) -> Power | None:
        """The power with its trigger settled; `None` if the sheet does not show when it happens."""
        if isinstance(power, Routine):
            known = {"attack"}.union(*(_stems(one.name) for one in self.texts))
            is_theirs = all(self._weapons_called(name) and _stems(name) <= known for name in power.attacks)
            return power if is_theirs else None
        if not isinstance(power, Ability) or power.trigger not in ("", "hit"):
            return (
                None if isinstance(power, Ability) and power.trigger == "action" and not power.name else power
            )
        if power.effects and (index in self.tied or self._bearers(index, power)):
            return replace(power, trigger="hit")
        needs_a_weapon = (
            _ON_A_HIT.search(power.name)
            and power.effects
            and not (power.uses or power.extent or power.catches != "one")
        )
        return None if power.trigger or needs_a_weapon or not power.name else power

    def _take(self, index: int, power: Power, text: str) -> None:
        powers = self.powers
        match power:
            case Ability(trigger="hit"):
                self._count_uses(power, text)
                for weapon in self._bearers(index, power):
                    powers.weapons[weapon].on_hit.append(power)
            case Ability():
                self._count_uses(power, text)
                {"struck": powers.when_struck, "slain": powers.when_slain}.get(
                    power.trigger, powers.actions
                ).append(power)
            case Defence():
                powers.defences.append(power)
            case Regeneration():
                powers.regeneration = power
            case Pool(name, points):
                self.supplies[name] = Supply(
                    name=titled(name), uses=Uses(points, "day"), kind="pool", text=text
                )
                powers.pools.append(self.supplies[name])
            case Routine(attacks, on_each=True):
                powers.on_each = self._weapons_called(attacks[0])[0]
            case Routine(attacks):
                powers.routine = tuple(self._weapons_called(name)[0] for name in attacks)
            case SmallPrint(what, figure):
                powers.small_print[what] = figure


def _is_passive(meaning: Meaning | None) -> bool:
    return meaning is not None and not isinstance(meaning.powers[0], Ability)


def _clause(start: int, text: str, meaning: Meaning | None) -> Clause:
    if meaning is None:
        return Clause(start, text)
    if isinstance(meaning.powers[0], Flavour):
        return Clause(start, text, matters=False)
    return Clause(start, text, say(meaning), meaning.circumstance)


@lru_cache(maxsize=1024)
def _read(special: str, weapons: tuple[tuple[str, str, str, str], ...], off: tuple[str, ...]) -> SheetPowers:
    return _Linker(special, [WeaponText(*one) for one in weapons], off).link()


def powers_of(sheet: Sheet) -> SheetPowers:
    weapons = tuple([(one.name, one.kind, one.rider, one.damage_kind) for one in sheet.weapons])
    return _read(sheet.special, weapons, tuple(sheet.powers.off))


def weapon_powers(sheet: Sheet, weapon: Weapon) -> WeaponPowers:
    """A weapon that is not on the sheet, such as a fist, has only its kind of damage."""
    for index, carried in enumerate(sheet.weapons):
        if carried is weapon:
            return powers_of(sheet).weapons[index]
    return WeaponPowers(guessed_kinds(weapon.name))


def small_print(sheet: Sheet, what: str) -> int | None:
    return powers_of(sheet).small_print.get(what) if sheet.special else None

"""From a clause's phrases to its meaning. Whatever does not fit a known shape is left to the Judge."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from judgescreen.core.fight.entries import singular
from judgescreen.core.powers.clauses import ClauseReader, Piece
from judgescreen.core.powers.phrases import LONGEST_NAME, is_name_word, name_splits, number
from judgescreen.core.powers.wording import Ammunition, read_ammunition, read_counter
from judgescreen.games.shatterlands.powers.effect_shapes import effects_of
from judgescreen.games.shatterlands.powers.kinds import ANY_KIND, DAMAGE_KIND, known_kind
from judgescreen.games.shatterlands.powers.phrase import Phrase
from judgescreen.games.shatterlands.powers.phrases import HOLD_WORDS, PHRASES
from judgescreen.games.shatterlands.powers.vocabulary import (
    Ability,
    DamageKind,
    Defence,
    Flavour,
    Meaning,
    OwnCheck,
    Pool,
    Power,
    Reference,
    Routine,
)

MOST_ATTACKS = 12
_SENSES = re.compile(
    r"(?:(?:infra|dark|night|low-light|heat|x-ray) ?vision|blind ?s(?:ight|ense)|tremor ?sense|echolocation|sonar|scent"
    r"|(?:senses|smells|detects) [a-z]+|[a-z]+ sense|tracks by (?:scent|smell)|(?:can )?(?:fly|swim|climb|burrow)"
    r"|keen (?:senses?|smell|sight|hearing)|sees? in (?:the )?dark(?:ness)?|telepathy|fly|flies|flight|swims?|climbs?"
    r"|burrows?|amphibious|aquatic|water[ -]breathing|breathes? (?:under)?water|none|nil|n/a|-+)"
    r"(?::? (?:within |to |at )?\(?\d{1,4}(?: ?'| ?ft\.?| feet)?\)?)?|speaks [a-z' -]+|\d\d?' reach|no damage"
)
_PROGRAMS = re.compile(r"(?:bio-glyph )?(?:programs?|wetware)(?: known)?: (.+)")
_SPELLS = re.compile(r"spell(?:s|casting)? \(([^();]+)(?:\): (.+)|; (.+)\))")
_NAMED_CHECK = re.compile(r"((?:spell|mutation|program) check [+-]\d\d?):? ([a-z][a-z' -]*)")
_CARRIED = re.compile(
    r"([1-9]\d?|two|three|four|five|six) ((?:[a-z-]+ )?(?:grenade|bomb|flask|vial|potion|injector|stimpack)s) \((.+)"
)
_POOL = re.compile(
    r"[(:]? ?(absorbs (?:(?:the )?first )?)?([1-9]\d{0,2}) ?(?:(?:hp|hit points|points?)(?: of damage)?|damage)"
    r"(?: (?:each|per|a) day)?\)?"
)
_SHIELDS = re.compile(r"(?:field|shield|barrier|screen|ward|bubble)$")
_ON_EACH = re.compile(
    r"([a-z]+?)s? (?:all|every|each)(?: (?:targets?|creatures?|foes?|one))?"
    r"(?: (?:with)?in (?:an? |its )?((?:\d\d?' ?x ?\d\d?' )?(?:space|area|square|swarm)))?"
)
_GOES_OFF_AT_DEATH = re.compile(r"death (?:throes?|burst|blast|explosion)")
_ALWAYS_ON = re.compile(
    r"\b(?:aura|stench|stink|smell|odou?r|presence|appearance|visage|field|trail|blood|skin|hide|spines|thorns)\b"
)
"""Names of things that are no action, and whose moment the app cannot know unless it is told."""
_IN_A_CLOUD = re.compile(r"\b(?:breath|cone|cloud|explo\w+|bursts?|roar|howl|scream|shriek|wail)\b")
_STATES = re.compile(r"pinned|held|grabbed|paraly[sz]ed|blinded|stunned|dazed|entangled|prone")
"""What a victim becomes, which is never an ability's name."""


def _gathered(modifiers: Sequence[Phrase]) -> dict[str, Any] | None:
    """What the modifiers set. Two that disagree make the clause unreadable."""
    fields: dict[str, Any] = {}
    for key, value in (pair for phrase in modifiers for pair in phrase.fields.items()):
        if key == "extent":
            fields[key] = (*fields.get(key, ()), value)
        elif key == "catches" and {fields.get(key), value} == {"some", "all"}:
            fields[key] = "all"
        elif fields.setdefault(key, value) != value:
            return None
    return fields


def _ability(name: str, phrases: Sequence[Phrase], fields: dict[str, Any]) -> Ability | None:
    effects = effects_of(phrases)
    if effects is None:
        return None
    kind = fields.pop("damage_kind", "")
    effects = tuple(
        replace(one, damage_kind=kind) if one.kind == "damage" and not one.damage_kind else one
        for one in effects
    )
    if fields.pop("no_save", False) and any(one.save for one in effects):
        return None
    if _GOES_OFF_AT_DEATH.fullmatch(name):
        fields.setdefault("trigger", "slain")
    if _IN_A_CLOUD.search(name) and effects:
        fields.setdefault("catches", "some")
    if (
        re.fullmatch(HOLD_WORDS, name)
        and len(effects) == 1
        and effects[0].kind == "ongoing"
        and not effects[0].rounds
    ):
        effects = (replace(effects[0], kind="hold", condition="held"),)
    ability = Ability(name=name, effects=effects, **fields)
    only_bare_dice = len(phrases) == 1 and not phrases[0].certain
    if name and only_bare_dice and ability.catches == "one" and ability.trigger not in ("struck", "slain"):
        return None
    if _ALWAYS_ON.search(name) and effects and not (ability.trigger or ability.uses):
        return None
    if ability.heals and any(one.kind != "heal" or one.save for one in effects):
        return None
    usable = name and (ability.uses or ability.check) and ability.trigger in ("", "action")
    return ability if (effects and not ability.check) or (usable and not effects) else None


def _body(name: str, rest: str) -> Meaning | None:
    phrases = PHRASES.read(rest)
    if not phrases:
        return None
    set_off = rest.startswith(("(", ":", "- ", ","))
    # Without a bracket after it, the "prone" of "prone and 2d6" is no name.
    first = phrases[0]
    if (
        name
        and not set_off
        and first.role not in ("modifier", "save")
        and not (first.effect and first.effect.kind == "heal" and not rest.startswith("healing"))
    ):
        return None
    # Two names in a list, of which the second happens to be a condition.
    if (
        name
        and rest.startswith(",")
        and not re.search(r"\d", rest)
        and all(one.role != "modifier" for one in phrases)
    ):
        return None
    fields = _gathered([one for one in phrases if one.role == "modifier"])
    others = [one for one in phrases if one.role not in ("modifier", "filler")]
    if fields is None:
        return None
    circumstance = fields.pop("circumstance", "")
    passives = [one.power for one in others if one.power]
    if passives:
        alone = len(passives) == len(others) and not fields and (set_off or not name)
        return Meaning(tuple(passives), circumstance, name) if alone else None
    ability = _ability(name, others, fields)
    return None if ability is None else Meaning((ability,), circumstance)


def _routine(words: str) -> Routine | None:
    """Whether its words are really the sheet's attacks is checked later."""
    if on_each := _ON_EACH.fullmatch(words):
        return Routine((on_each[1],), on_each=True, extent=on_each[2] or "")
    parts = re.split(
        r" ?/ ?|,? and |, ", re.sub("^(?:attacks with|routine:) | (?:each|every|per) round$", "", words)
    )
    attacks: list[str] = []
    for part in parts:
        match = re.fullmatch(r"(?:([2-8]|two|three|four|a|an|one) )?([a-z-]+(?: [a-z-]+)?)", part)
        if not match or not all(map(is_name_word, match[2].split())):
            return None
        times = number(match[1] or "1")
        attacks += [singular(match[2]) if times > 1 else match[2]] * times
    written = "/" in words or len(attacks) > len(parts)
    return Routine(tuple(attacks)) if written and len(attacks) <= MOST_ATTACKS else None


def _each_with(check: OwnCheck, listed: str) -> tuple[Power, ...]:
    names = re.split(r",? and |, ", listed)
    are_names = all(
        len(name.split()) <= LONGEST_NAME and all(map(is_name_word, name.split())) for name in names
    )
    return tuple(Ability(name=name, check=check) for name in names) if are_names else ()


def _whole_forms(words: str) -> tuple[Power, ...]:
    """The forms that are a whole clause by themselves."""
    if _SENSES.fullmatch(words):
        return (Flavour(words),)
    if (listed := _PROGRAMS.fullmatch(words)) and (programs := _each_with(OwnCheck("program"), listed[1])):
        return programs
    if (listed := _SPELLS.fullmatch(words)) and len(phrases := PHRASES.read(listed[1]) or []) == 1:
        check = phrases[0].fields.get("check")
        return _each_with(check, listed[2] or listed[3]) if check else ()
    for name, rest in name_splits(words):
        pool = _POOL.fullmatch(rest)
        if pool and (pool[1] or _SHIELDS.search(name)):
            return (Pool(name, int(pool[2])),)
    if counter := read_counter(words):
        return (Ability(name=counter[0], uses=counter[1]),)
    return ()


@lru_cache(maxsize=4096)
def read_clause(words: str) -> Meaning | None:
    """One clause of a list of special abilities, as `normalised` text."""
    words = re.sub(r"^(?:and )?(?:(?:carries|carrying|has|wears|uses) (?:an? )?(?=[a-z -]+\())?", "", words)
    if carried := _CARRIED.fullmatch(words):
        words = f"{carried[2]} ({number(carried[1])} uses, {carried[3]}"
    if named_last := _NAMED_CHECK.fullmatch(words):
        words = f"{named_last[2]} ({named_last[1]})"
    if powers := _whole_forms(words):
        return Meaning(powers)
    splits = [(name, rest) for name, rest in name_splits(words) if not _STATES.fullmatch(name)]
    # What stands before a colon or bare dice in brackets is a name, even if it could be an effect: "stun (1d6)".
    opens_passive = (first := PHRASES.at(words, 0)) and first[0].role == "passive"
    if opens_passive or not any(re.match(r":|\(\d*d\d+\)", rest) for _, rest in splits):
        splits.append(("", words))
    for name, rest in splits:
        if meaning := _body(name, rest):
            return meaning
    routine = _routine(words)
    return None if routine is None else Meaning((routine,))


@lru_cache(maxsize=4096)
def read_rider(words: str) -> Meaning | None:
    """One clause of what stands in an attack's brackets, after its damage."""
    if ammunition := read_ammunition(words):
        return Meaning((ammunition,))
    kind = re.fullmatch(rf"({DAMAGE_KIND})(?: damage)?(?: (?:plus|and) (.+))?", words)
    if kind and not kind[2]:
        return Meaning((DamageKind(known_kind(kind[1])),))
    if kind:
        rest = read_rider(f"plus {kind[2]}")
        return rest and replace(rest, powers=(DamageKind(known_kind(kind[1])), *rest.powers))
    added = re.sub(r"^(?:plus|and|with|\+) ?(?=[a-z])", "", words)
    names = added.split(" and ")
    are_names = all(next(name_splits(name), ("", "?"))[1] == "" for name in names)
    # "Plus paralysis" is the ability of that name, with its save, where "plus paralyzed 1 round" says it all.
    if are_names and not re.fullmatch(r"catch(?:es)? (?:on )?fire|knocked (?:prone|down)", added):
        return Meaning(tuple(map(Reference, names))) if added != words else None
    meaning = read_clause(added)
    happens = meaning and all(
        isinstance(one, Ability) and one.effects and one.trigger in ("", "hit") for one in meaning.powers
    )
    return meaning if happens else None


def _stands_alone(meaning: Meaning) -> bool:
    return not any(
        isinstance(one, Routine) or (isinstance(one, Ability) and not (one.name or one.trigger))
        for one in meaning.powers
    )


class SpecialsReader(ClauseReader[Meaning]):
    def read(self, words: str) -> Meaning | None:
        return read_clause(words)

    def stands_alone(self, meaning: Meaning) -> bool:
        return _stands_alone(meaning)

    def may_go_on(self, meaning: Meaning) -> bool:
        return isinstance(last := meaning.powers[-1], Ability) and bool(last.effects)

    def continues(self, meaning: Meaning, words: str) -> bool:
        last = meaning.powers[-1]
        if isinstance(last, Ability):
            return not last.effects and words.startswith(("heal", "restore", "cure"))
        listed = rf"(?:and |or )?{ANY_KIND}(?: (?:and|or) {ANY_KIND})?(?: damage| weapons| attacks| effects)?"
        listed += r"(?: (?:except|unless|while|when|if|but|only|not)\b.*)?"
        return isinstance(last, Defence) and bool(re.fullmatch(listed, words))


class RiderReader(SpecialsReader):
    def read(self, words: str) -> Meaning | None:
        return read_rider(words)

    def stands_alone(self, meaning: Meaning) -> bool:
        return isinstance(meaning.powers[0], Ammunition | DamageKind)

    def _joined(
        self, text: str, last: Piece[Meaning], piece: Piece[Meaning], mark: str
    ) -> Piece[Meaning] | None:
        if last.meaning and piece.meaning and self.stands_alone(last.meaning):
            return None
        return super()._joined(text, last, piece, mark)

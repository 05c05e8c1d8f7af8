"""Every wording that is understood, and what it means. A new wording is a line here and a test."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from judgescreen.core.model.tables import Effect, EffectKind
from judgescreen.core.powers.phrases import Phrasebook, amount, unit
from judgescreen.core.powers.wording import USES
from judgescreen.games.shatterlands.powers.kinds import (
    AFFLICTIONS,
    ANY_KIND,
    DAMAGE_KIND,
    PHYSICAL_KINDS,
    kind_of,
    known_kind,
)
from judgescreen.games.shatterlands.powers.vocabulary import (
    Defence,
    OwnCheck,
    Power,
    Regeneration,
    Share,
    SmallPrint,
)
from judgescreen.games.shatterlands.sheet import ABILITIES

Role = Literal[
    "filler",
    "modifier",
    "passive",
    "effect",
    "lasting",
    "each round",
    "save",
    "or",
    "half",
    "negates",
    "escape",
]


class Phrase(NamedTuple):
    role: Role
    effect: Effect | None = None
    """An effect; or for a save, a duration or an escape, an effect that holds only those fields."""
    fields: Mapping[str, Any] = {}
    """What a modifier sets on the ability, or its `circumstance`."""
    power: Power | None = None
    certain: bool = True
    """False for bare dice, which after a name such as "stun" need not be damage."""


CONDITION_WORDS = {
    "paralyzed": r"paraly[sz]ed|paralysis|paraly[sz]ation|paraly[sz]es?",
    "asleep": r"(?:falls? |put )?(?:asleep|to sleep)|sleeps?",
    "blinded": r"(?:go |goes |struck )?blind(?:ed|ness|s)?",
    "prone": r"(?:knocked |falls? |thrown )?prone|knocked (?:down|over|flat|to the ground)|knockdown|tripped",
    "stunned": r"stunned|stuns?",
    "dazed": r"dazed|dazes?",
    "confused": r"confused|confusion",
    "slowed": r"slowed|slows",
    "entangled": r"entangled|entangles?|restrained|webbed",
    "fear": r"flees?(?: in (?:fear|terror|panic))?|fear|frightened|afraid|panic(?:ked|s)?|terrified",
    "burning": r"catch(?:es)? (?:on )?fire|(?:set )?(?:on fire|alight|ablaze|aflame)|ignites?|burning",
    "poisoned": r"poisoned",
    "disease": r"diseased|contracts? (?:a )?disease",
    "infected": r"infected(?: wound)?",
    "radiation": r"radiation(?: sickness)?|irradiated",
    "bleeding": r"bleeding|bleeds?",
    "exhausted": r"exhausted|exhaustion",
    "hallucinating": r"hallucinating|hallucinates?|hallucinations",
    "unconscious": r"(?:falls? |knocked |rendered )?unconscious(?:ness)?|knocked out|pass(?:es)? out",
    "helpless": r"helpless",
    "drowning": r"(?:begins? |starts? )?(?:drowning|suffocating)",
}
HOLD_WORDS = (
    r"held(?: fast)?|grabbed|grabs?|grappled|grapples?|constricted|constricts?|constriction|seized|seizes"
)

_MACROS = {
    "SAVE": r"(?:fort(?:itude)?|ref(?:lex(?:es)?)?|will(?:power)?)\b\.?",
    "ABILITY": r"(?:str(?:ength)?|ag[il](?:lity)?|sta(?:m|mina)?|per(?:s|sonality)?|int(?:elligence)?|luck)\b",
    "ROLL": r"(?:<SAVE>|<ABILITY>)",
    "THROW": r"(?: (?:saving throws?|saves?|checks?|rolls?|tests?))",
    "DC": r"dc ?:? ?(\d\d?)(?!\d)",
    "KIND": DAMAGE_KIND,
    "ANYKIND": rf"(?:{ANY_KIND}|(?!(?:and|or|but|except|unless|while|when|only|in|as)\b)[a-z]+)(?:-based)?",
    "KINDS": r"<ANYKIND>(?:(?:,? (?:and|or|&) |, |/)<ANYKIND>){0,11}",
    "THINGS": r"(?: (?:damage|weapons|attacks|effects|spells))?",
    "POINTS": r"(?: ?(?:hit points?|points?|pts?|hp)\b\.?)",
    "HP": r"(?: ?(?:hit points?|hp|points? of damage|damage)\b)",
    "DAMAGE": r"(?:damage|dmg)\b\.?",
    "MORE": r"(?:(?:additional|extra|further|another|automatic) |\+ ?)?",
    "ROUNDLY": r"(?: ?/ ?|(?:per|a|each|every) )(?:round|rd|rnd)",
    "SHAPE": r"(?:cone|line|radius|diameter|cloud|sphere|burst|blast|square|cube|area)",
    "FREED": r"to (?:break|get|pull|wriggle|tear) (?:free|loose|away|out)|to escape"
    r"|to break the (?:hold|grip|grapple)|escapes",
}


def _roll(word: str) -> str:
    saves = {"fo": "fort", "re": "ref", "wi": "will"}
    return saves.get(word[:2]) or ability_named(word)


def ability_named(word: str) -> str:
    return (
        "agility" if word.startswith("ag") else next(name for name in ABILITIES if name.startswith(word[:3]))
    )


def _save(roll: str, dc: str) -> Phrase:
    return Phrase("save", Effect(kind="damage", save=_roll(roll), dc=int(dc)))


def _escape(roll: str, dc: str) -> Phrase:
    return Phrase("escape", Effect(kind="hold", escape=_roll(roll), escape_dc=int(dc)))


def _does(kind: EffectKind, **fields: Any) -> Phrase:
    return Phrase("effect", Effect(kind=kind, **fields))


def _damage(dice: str, word: str | None = None, certain: bool = True) -> Phrase | None:
    kind = kind_of(word) if word else ""
    return (
        None
        if word and not kind
        else _does("damage", dice=amount(dice), damage_kind=kind)._replace(certain=certain)
    )


def _loss(match: re.Match[str]) -> Phrase:
    lasts = "permanent" if "permanent" in match[0] else "open"
    return _does("ability", dice=amount(match["dice"]), ability=ability_named(match["ability"]), lasts=lasts)


def _sets(**fields: Any) -> Phrase:
    return Phrase("modifier", fields=fields)


def _passive(power: Power) -> Phrase:
    return Phrase("passive", power=power)


def _kinds(words: str) -> tuple[str, ...]:
    """Empty if any of them is no kind."""
    kinds = [kind_of(word.removesuffix("-based")) for word in re.split(r",? (?:and|or|&) |, |/", words)]
    return tuple(dict.fromkeys(kinds)) if all(kinds) else ()


def _defence(share: Share, against: str = "", unless: str = "", dice: str = "") -> Phrase | None:
    kinds, others = _kinds(against) if against else (), _kinds(unless) if unless else ()
    afflictions_are_halved = share != "none" and AFFLICTIONS.intersection(kinds)
    if bool(against) != bool(kinds) or bool(unless) != bool(others) or afflictions_are_halved:
        return None
    return _passive(Defence(share, kinds, others, dice and amount(dice)))


def _regeneration(match: re.Match[str]) -> Phrase | None:
    kinds = _kinds(match["kinds"]) if match["kinds"] else ()
    if match["kinds"] and not kinds:
        return None
    return _passive(Regeneration(amount(match["dice"]), kinds, "burning" if match["burning"] else ""))


def _extent(words: str) -> str:
    """`30' cone` and `a 30-foot cone` are both `30 ft cone`."""
    return re.sub(r"(\d+)(?: ?'|[ -]?(?:ft\b\.?|feet|foot))", r"\1 ft", words)


def _check(kind: str, bonus: str) -> Phrase:
    return _sets(
        check=OwnCheck(
            "mutation" if kind == "mutation" else "program" if kind == "program" else "spell",
            int(bonus.replace(" ", "")),
        )
    )


_UNDEAD = ("crits", "poison", "disease", "sleep", "paralysis", "charm", "fear", "cold")
_SHARES: dict[str, Share] = {"half": "half", "1/2": "half", "no": "none"}
_REGAINS = (
    r"(?:,? \(?(?:(?:except|but not)(?: damage)?"
    r"(?: from| for| against)? (?P<kinds><KINDS>)<THINGS>|(?P<burning>unless (?:burning|on fire)))\)?)?"
)


def _share(match: re.Match[str]) -> Share:
    return _SHARES.get(match["share"], "double")


Wording = tuple[str, Callable[[re.Match[str]], Phrase | None]]

_SHARE = (
    r"(?:(?:takes|suffers) )?(?P<share>half|1/2|no|double|twice the|2x|x2) <DAMAGE> (?:from|against|vs\.?)"
)
_PASSIVES: Sequence[Wording] = (
    (r"un-?dead(?: traits| immunities)?", lambda m: _passive(Defence("none", _UNDEAD))),
    (
        rf"(?:immune to|{_SHARE}) (?:normal|mundane|ordinary|non-?magic(?:al)?) (?:weapons|attacks)",
        lambda m: _passive(Defence(_share(m) if m["share"] else "none", PHYSICAL_KINDS, ("magic",))),
    ),
    (
        rf"(?:immune to|{_SHARE}) (?:physical (?:damage|weapons|attacks)|weapons)",
        lambda m: _passive(Defence(_share(m) if m["share"] else "none", PHYSICAL_KINDS)),
    ),
    (rf"{_SHARE} non-(?P<kind><ANYKIND>)<THINGS>", lambda m: _defence(_share(m), unless=m["kind"])),
    (
        rf"{_SHARE} (?:all (?:attacks|damage|sources)|everything)(?: (?:except|but) (?P<kinds><KINDS>)<THINGS>)?",
        lambda m: _defence(_share(m), unless=m["kinds"] or ""),
    ),
    (
        rf"{_SHARE} (?P<kinds><KINDS>)<THINGS>(?: except (?P<unless><KINDS>))?",
        lambda m: _defence(_share(m), m["kinds"], m["unless"] or ""),
    ),
    (
        r"(?:can )?(?:(?:be )?(?:harmed|hurt|damaged|wounded|hit) only|only (?:be )?"
        r"(?:harmed|hurt|damaged|wounded|hit)) by (<KINDS>)<THINGS>",
        lambda m: _defence("none", unless=m[1]),
    ),
    (
        r"(?:immune to|immunity to|immunities:?|immune:|unharmed by|unaffected by|impervious to) (<KINDS>)<THINGS>",
        lambda m: _defence("none", m[1]),
    ),
    (rf"({ANY_KIND}) immunity", lambda m: _defence("none", m[1])),
    (
        r"(?:cannot be|can't be) (?:critically hit|critted)|no (?:critical hits|crits) against it",
        lambda m: _defence("none", "crits"),
    ),
    (
        r"(?:vulnerable|vulnerability|weak|weakness) to (<KINDS>)<THINGS>:? \(?(?:takes )?"
        r"(?:\+ ?(<AMOUNT>)|(<AMOUNT>) extra)(?: <DAMAGE>)?\)?",
        lambda m: _defence("extra", m[1], dice=m[2] or m[3]),
    ),
    (
        r"(?:takes )?(?:\+ ?|an extra |an additional )(<AMOUNT>) <DAMAGE> from (<KINDS>)<THINGS>",
        lambda m: _defence("extra", m[2], dice=m[1]),
    ),
    (
        r"(?:vulnerable|vulnerability|weak|weakness) to (<KINDS>)<THINGS>:? \(?(?:takes )?"
        r"(?:double|x2|2x)(?: <DAMAGE>)?\)?",
        lambda m: _defence("double", m[1]),
    ),
    (
        r"(?:resistant to|resistance to|resists) (<KINDS>)<THINGS>:? \(?(?:takes )?(?:half|1/2)(?: <DAMAGE>)?\)?",
        lambda m: _defence("half", m[1]),
    ),
    (
        r"(<KINDS>)(?: weapons| attacks)? (?:does|do|deals?) (half|double|no) <DAMAGE>(?: to it)?",
        lambda m: (
            _defence(_SHARES.get(m[2], "double"), m[1]) if known_kind(m[1].split()[0].strip(",")) else None
        ),
    ),
    (
        rf"(?:regenerates?|regains|recovers|regen|regeneration:?) \(?(?P<dice><AMOUNT>)<HP>? ?<ROUNDLY>\)?{_REGAINS}",
        _regeneration,
    ),
    (
        r"(?:crits?|critical hits?|criticals|threat range|threatens|crit range):?(?: on)?(?: a)?"
        r"(?: natural)? (1\d)(?: ?- ?2[04]| or 20|\+)",
        lambda m: _passive(SmallPrint("threat", int(m[1]))) if m[1] == "19" or " or " not in m[0] else None,
    ),
    (
        r"charges?:? \(?(?:at )?\+ ?(\d\d?) to (?:hit|attack)\)?",
        lambda m: _passive(SmallPrint("charge", int(m[1]))),
    ),
    (
        r"\+(\d\d?) to (?:hit|attack) (?:on a charge|when charging)",
        lambda m: _passive(SmallPrint("charge", int(m[1]))),
    ),
    (
        r"fearless|never (?:checks|fails|rolls) morale(?: checks)?|no morale checks?"
        r"|immune to morale(?: checks)?|fights to the death",
        lambda m: _passive(SmallPrint("fearless")),
    ),
)

_SAVES: Sequence[Wording] = (
    (r"<DC> (<ROLL>)<THROW>?\)? (?:<FREED>)", lambda m: _escape(m[2], m[1])),
    (r"(<ROLL>)<THROW>? \(?(?:vs\.? |at )?<DC>\)? (?:<FREED>)", lambda m: _escape(m[1], m[2])),
    (r"(?:escape|break free)s?:? (?:with a |on a )?<DC> (<ROLL>)<THROW>?", lambda m: _escape(m[2], m[1])),
    (r"<DC>,? (<ROLL>)<THROW>?", lambda m: _save(m[2], m[1])),
    (r"(<ROLL>)<THROW>?,? (?:vs\.? |at |against )?<DC><THROW>?", lambda m: _save(m[1], m[2])),
    (r"(<ROLL>)<THROW>? \(<DC>\)", lambda m: _save(m[1], m[2])),
    (r"(<SAVE>)<THROW>? (\d\d?)(?= or\b)", lambda m: _save(m[1], m[2])),
    (
        r"(?:saves? )?(?:for|to take|takes?) (?:half|1/2)(?: <DAMAGE>)?(?: on (?:a )?(?:success|save))?"
        r"|halves(?: it| <DAMAGE>| the <DAMAGE>)?"
        r"|(?:half|1/2)(?: <DAMAGE>)? (?:on|with|if)(?: a)?(?: successful)?(?: success| saved?| made)?",
        lambda m: Phrase("half"),
    ),
    (
        r"negates|avoids|resists|to (?:avoid|resist|negate|dodge)(?: it)?|for (?:none|no <DAMAGE>)",
        lambda m: Phrase("negates"),
    ),
    (
        r"or(?: else)?|on (?:a )?(?:failure|fail|failed save)|if (?:failed|it fails|they fail)"
        r"|failure(?: means| causes)?",
        lambda m: Phrase("or"),
    ),
)

_FOR_GOOD = r"(?:(?:permanent|temporary) )?"
_EFFECTS: Sequence[Wording] = (
    (r"<ROUNDLY>", lambda m: Phrase("each round")),
    (
        r"(?:for |lasting |lasts )?(?:the next )?(<AMOUNT>|an?) ?(<UNIT>)",
        lambda m: Phrase("lasting", Effect(kind="condition", rounds=amount(m[1]), unit=unit(m[2]))),
    ),
    (
        rf"(?:permanently )?(?:(?:loses?|drains?|loss of) |-)?(?P<dice><AMOUNT>) {_FOR_GOOD}(?:"
        rf"(?:points?|pts?) (?:of )?)?{_FOR_GOOD}"
        r"(?P<ability><ABILITY>)(?: (?:loss|lost|drain|drained|<DAMAGE>))?(?: permanently)?",
        _loss,
    ),
    (
        r"(?:heals?|restores?|cures?|healing)(?: for)? (<AMOUNT>)<HP>?",
        lambda m: _does("heal", dice=amount(m[1])),
    ),
    (
        r"(?:falls?|drops?) (<FEET>)|(<FEET>) (?:fall|drop|(?:deep )?pit)",
        lambda m: _does("fall", dice=re.sub(r"\D", "", m[1] or m[2])),
    ),
    (r"-(\d\d?) (?:penalty )?(?:to|on) all (?:rolls|actions)", lambda m: _does("penalty", dice=m[1])),
    (r"(?:reduced to|drops? to) (?:0|zero)<HP>", lambda m: _does("dying")),
    (
        r"<MORE>(<AMOUNT>) <MORE>(?:(?:points?|pts?|hp) (?:of )?)?(?:([a-z-]+) )??<DAMAGE>",
        lambda m: _damage(m[1], m[2]),
    ),
    (r"<MORE>(<AMOUNT>)(?:<POINTS> of)? (<KIND>)", lambda m: _damage(m[1], m[2])),
    (r"loses? (<AMOUNT>)<HP>", lambda m: _damage(m[1])),
    (r"<MORE>(<DICE>)<POINTS>?", lambda m: _damage(m[1], certain=False)),
    (r"<MORE>(<N>)(?: points?\b|(?= ?<ROUNDLY>))", lambda m: _damage(m[1], certain=False)),
    (
        r"(?:instant )?death|dies?(?: instantly)?|dead|(?:slain|killed)(?: instantly| outright)?",
        lambda m: _does("death"),
    ),
    (r"pinned|pins", lambda m: _does("hold", condition="pinned")),
    (HOLD_WORDS, lambda m: _does("hold", condition="held")),
    (
        r"loses? (?:(?:its|their|the) next|an|one) (?:action|round)",
        lambda m: _does("lose_actions", rounds="1"),
    ),
    (r"disarmed|drops? (?:its |their |his |her )?weapon", lambda m: _does("drop")),
    *(
        (words, partial(lambda key, m: _does("condition", condition=key), key))
        for key, words in CONDITION_WORDS.items()
    ),
)

_OTHERS = r"(?:creatures|targets|foes|enemies|opponents|characters|victims|pcs)"
_MODIFIERS: Sequence[Wording] = (
    *((words, partial(lambda means, m: _sets(uses=means(m)), means)) for words, means in USES),
    (r"at will", lambda m: _sets(trigger="action")),
    (
        r"(?:as )?an action|takes an action|instead of attacking|in place of (?:an|its) attack",
        lambda m: _sets(trigger="action"),
    ),
    (r"(?:as )?(?:a )?free action", lambda m: _sets(free=True)),
    (
        r"(?:if|when) (?:both|two|2) ([a-z]+?)s?(?: attacks)? hit(?: the same (?:target|victim|foe))?",
        lambda m: _sets(trigger="hit", both=m[1]),
    ),
    (
        r"(?:on|with|after) (?:a |any |each )?(?:successful )?hit|(?:when|if) it hits|on a successful attack",
        lambda m: _sets(trigger="hit"),
    ),
    (
        rf"(?:anyone|any creature|whoever|those|{_OTHERS})(?: who| that)? "
        rf"(?:hits?|strikes?|hitting|striking) it in melee"
        r"|melee attackers|(?:when|if) (?:hit|struck) in melee,? (?:the |its )?attacker",
        lambda m: _sets(trigger="struck"),
    ),
    (
        r"(?:when|if) (?:it is )?(?:slain|killed|destroyed)|(?:on|upon|at) (?:its )?death|when it dies",
        lambda m: _sets(trigger="slain"),
    ),
    (rf"(?:to |on |hits |affects )?(?:everyone|all(?: {_OTHERS})?)", lambda m: _sets(catches="all")),
    (rf"(?:to |on )?(?:several(?: {_OTHERS})?|anyone(?= (?:within|in)\b))", lambda m: _sets(catches="some")),
    (r"(?:to |on |at )?(?:one|a single|single) (?:target|creature|foe|ally)", lambda m: _sets(catches="one")),
    (
        r"(?:in )?(?:an? )?((?:<FEET>(?: ?(?:x|by) ?<FEET>)?(?: long| wide)?[ -])?<SHAPE>)(?! ?\d)",
        lambda m: _sets(catches="some", extent=_extent(m[1])),
    ),
    (r"(<SHAPE>) (<FEET>)", lambda m: _sets(catches="some", extent=_extent(f"{m[2]} {m[1]}"))),
    (
        r"(?:within|range:?|range of|up to) (<FEET>)|(<FEET>) range",
        lambda m: _sets(extent=_extent(f"within {m[1] or m[2]}")),
    ),
    (r"(?:1?d20 ?)?([+-] ?\d\d?) (spell|mutation|program) check", lambda m: _check(m[2], m[1])),
    (r"(spell|mutation|program) check:? (?:1?d20 ?)?([+-] ?\d\d?)", lambda m: _check(m[1], m[2])),
    (
        r"(?:only )?(?:while|whilst|as long as|when "
        r"(?:in|under|on|near)|in (?=darkness|the dark|sunlight|daylight|water|its lair)"
        r"|under(?=water)) ?[a-z][a-z' -]{1,60}(?=[,;:()]|$)",
        lambda m: (
            None
            if re.search(r"\b(?:and|but|not|unless|except|also)\b", m[0])
            else _sets(circumstance=m[0].strip())
        ),
    ),
)

_FILLER = (
    r"[(),:;.]|- |and(?: also)?|plus|&|then|an?|(?:the |its |each )?(?:target|victim)s?|must"
    r"|(?:makes?|succeeds? (?:on|at)|pass(?:es)?|rolls?)(?= a )"
    r"|takes?|suffers?|deals?|dealing|does|inflicts?|inflicting|causes?|causing|be|is|are|becomes?"
)

PHRASES = Phrasebook[Phrase](
    [*_PASSIVES, *_MODIFIERS, *_SAVES, *_EFFECTS, (_FILLER, lambda m: Phrase("filler"))],
    **_MACROS,
)

"""The wordings of saves, effects and their circumstances. A new wording is a line here and a test."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from judgescreen.core.model.tables import Effect, EffectKind
from judgescreen.core.powers.phrases import Phrasebook, amount, is_name_word, unit
from judgescreen.core.powers.wording import USES
from judgescreen.games.shatterlands.powers.kinds import (
    DAMAGE_KIND,
    LONG_KIND,
    kind_of,
    known_kind,
)
from judgescreen.games.shatterlands.powers.passives import PASSIVES
from judgescreen.games.shatterlands.powers.phrase import Phrase, Wording
from judgescreen.games.shatterlands.powers.vocabulary import (
    OwnCheck,
)
from judgescreen.games.shatterlands.sheet import ABILITIES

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
    "unconscious": r"(?:falls? |knocked |rendered )?unconscious(?:ness)?|knocked out|ko'd|pass(?:es)? out",
    "helpless": r"(?:stands? |rendered )?helpless",
    "drowning": r"(?:begins? |starts? )?(?:drowning|suffocating)",
}
HOLD_WORDS = (
    r"held(?: fast)?|grabbed|grabs?|grappled|grapples?|constricted|constricts?|constriction|seized|seizes"
)
NATURAL_ATTACKS = r"bite|sting|claw|gore|touch|slam|tentacle"
_STRUCK_BY = {"bitten": "bite", "stung": "sting", "clawed": "claw", "gored": "gore", "touched": "touch"}

_MACROS = {
    "SAVE": r"(?:fort(?:itude)?|ref(?:lex(?:es)?)?|will(?:power)?)\b\.?",
    "ABILITY": r"(?:str(?:ength)?|ag[il](?:lity)?|sta(?:m|mina)?|per(?:s|sonality)?|int(?:elligence)?|luck)\b",
    "ROLL": r"(?:<SAVE>|<ABILITY>)",
    "THROW": r"(?: (?:saving throws?|saves?|checks?|rolls?|tests?))",
    "DC": r"dc ?:? ?(\d\d?)(?!\d)",
    "KIND": DAMAGE_KIND,
    "ANYKIND": rf"(?:{LONG_KIND}|(?!(?:and|or|but|except|unless|while|when|only|in|as)\b)[a-z]+)(?:-based)?",
    "KINDS": r"<ANYKIND>(?:(?: weapons| attacks)?(?:,? (?:and|or|&) |, |/)<ANYKIND>){0,11}",
    "THINGS": r"(?: (?:damage|weapons|attacks|effects|spells|programs))?",
    "POINTS": r"(?: ?(?:hit points?|points?|pts?|hp)\b\.?)",
    "HP": r"(?: ?(?:hit points?|hp|points? of damage|damage)\b)",
    "DAMAGE": r"(?:damage|dmg)\b\.?",
    "MORE": r"(?:(?:additional|extra|further|another|automatic) |\+ ?)?",
    "ROUNDLY": r"(?: ?/ ?|(?:per|a|(?:at the (?:start|end) of )?(?:each|every)) )(?:round|rd|rnd)",
    "SHAPE": r"(?:cone|line|radius|diameter|cloud|sphere|burst|blast|square|cube|area)",
    "FREED": r"to (?:break|get|pull|wriggle|tear) (?:free|loose|away|out)|to escape"
    r"|(?:to break|breaks) the (?:hold|grip|grapple)|escapes|breaks free"
    r"|to (?:get out|remove|detach|dislodge|pull (?:it )?off|free)(?: it)?(?![ a-z])",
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


def _extent(words: str) -> str:
    """`30' cone` and `a 30-foot cone` are both `30 ft cone`."""
    return re.sub(r"(\d+)(?: ?'|[ -]?(?:ft\b\.?|feet|foot))", r"\1 ft", words)


def _shape_of(match: re.Match[str]) -> Phrase | None:
    """In `30' cone of fire` the damage is fire, and in `of cinders` its kind is not known."""
    words = match[2].split()
    kinds = [known_kind(word) for word in words if re.fullmatch(DAMAGE_KIND, word)]
    if len(kinds) > 1 or not all(map(is_name_word, words)):
        return None
    return _sets(catches="some", extent=_extent(f"{match[1]} of {match[2]}"), damage_kind="".join(kinds))


def _check(kind: str, bonus: str) -> Phrase:
    return _sets(
        check=OwnCheck(
            "mutation" if kind == "mutation" else "program" if kind == "program" else "spell",
            int(bonus.replace(" ", "")),
        )
    )


_MADE = r"(?:on|with) (?:a )?(?:success|successful save)|if (?:successful|made|saved|the save (?:is made|succeeds))"
_SAVES: Sequence[Wording] = (
    (r"<DC> (<ROLL>)<THROW>?\)? (?:<FREED>)", lambda m: _escape(m[2], m[1])),
    (r"(<ROLL>)<THROW>? \(?(?:vs\.? |at )?<DC>\)? (?:<FREED>)", lambda m: _escape(m[1], m[2])),
    (r"(?:escape|break free)s?:? (?:with a |on a )?<DC> (<ROLL>)<THROW>?", lambda m: _escape(m[2], m[1])),
    (
        r"until (?:it |they |the (?:victim|target) )?"
        r"(?:(?:breaks?|pulls?) free|escapes?|(?:is )?(?:pulled off|removed|freed))"
        r" (?:with |by |on |\()(?:an? )?(?:successful )?<DC> (<ROLL>)<THROW>?",
        lambda m: _escape(m[2], m[1]),
    ),
    (r"no save|no saving throw", lambda m: _sets(no_save=True)),
    (r"<DC>,? (<ROLL>)<THROW>?", lambda m: _save(m[2], m[1])),
    (r"(<ROLL>)<THROW>?,? (?:vs\.? |at |against )?<DC><THROW>?", lambda m: _save(m[1], m[2])),
    (r"(<ROLL>)<THROW>? \(<DC>\)", lambda m: _save(m[1], m[2])),
    (r"(<SAVE>)<THROW>? (\d\d?)(?= or\b| half| for half| negates)", lambda m: _save(m[1], m[2])),
    (
        r"(?:saves? )?(?:for|to take|takes?) (?:half|1/2)(?: <DAMAGE>)?(?: on (?:a )?(?:success|save))?"
        r"|halves(?: it| <DAMAGE>| the <DAMAGE>)?"
        r"|(?:half|1/2)(?: <DAMAGE>)? (?:on|with|if)(?: a)?(?: successful)?(?: success| saved?| made)?"
        r"|half(?=[),;]|$)",
        lambda m: Phrase("half"),
    ),
    (
        r"negates|avoids|resists|to (?:avoid|resist|negate|dodge)(?: it)?|for (?:none|no <DAMAGE>)",
        lambda m: Phrase("negates"),
    ),
    (
        r"unless (?:it|they|he|she|the (?:target|victim)) (?:makes?|pass(?:es)?|succeeds? (?:on|at))",
        lambda m: Phrase("unless"),
    ),
    (
        rf"(?:(?<=[,;.] )|(?<=\())(?:{_MADE}|(?:success|a successful save)(?: means| still (?:deals|causes)|(?=:)))",
        lambda m: Phrase("success"),
    ),
    (_MADE, lambda m: Phrase("on a success")),
    (r"or(?: else)?", lambda m: Phrase("or", certain=False)),
    (
        r"on (?:a )?(?:failure|fail|failed save)|if (?:failed|it fails|they fail)"
        r"|failure(?: means| causes| results in)?",
        lambda m: Phrase("or"),
    ),
)

_FOR_GOOD = r"(?:(?:permanent|temporary) )?"
_EFFECTS: Sequence[Wording] = (
    (r"<ROUNDLY>(?: thereafter)?", lambda m: Phrase("each round")),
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
    (
        r"-([1-9]d?) (?:penalty )?(?:to hit|(?:to|on) (?:all )?attack(?:s| rolls))",
        lambda m: _does("attack_penalty", dice=m[1]),
    ),
    (
        r"(?:their )?armou?r loses (<AMOUNT>) (?:points? of )?ac"
        r"|reduces (?:the (?:target|victim)'s )?ac by (<AMOUNT>)(?=\)|$)",
        lambda m: _does("armor", dice=amount(m[1] or m[2])),
    ),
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
        r"(?:it |the [a-z-]+ )?(?:(?:coils|wraps)(?: itself)? a?round (?:its|the) (?:victim|target|prey)|latches on)",
        lambda m: _does("hold", condition="held"),
    ),
    (
        # Those are the figures that burning has anyway.
        rf"(?:{CONDITION_WORDS['burning']})(?:, taking| for) 1d6 (?:fire )?<DAMAGE> <ROUNDLY>"
        r" until (?:extinguished|put out)",
        lambda m: _does("condition", condition="burning"),
    ),
    (
        r"loses? (?:(?:its|their|the) next|an|one) (?:action|round)",
        lambda m: _does("lose_actions", rounds="1"),
    ),
    (
        r"disarmed|drops? (?:(?:its |their |his |her )?weapon|what(?:ever)? (?:is held|(?:it is|they are) holding))",
        lambda m: _does("drop"),
    ),
    *(
        (words, partial(lambda key, m: _does("condition", condition=key), key))
        for key, words in CONDITION_WORDS.items()
    ),
)

_OTHERS = r"(?:creatures|targets|foes|enemies|opponents|characters|victims|pcs)"
_VICTIMS = rf"(?:those|anyone|any creature|(?:a |the )?(?:target|victim)|{_OTHERS})"
_MODIFIERS: Sequence[Wording] = (
    *((words, partial(lambda means, m: _sets(uses=means(m)), means)) for words, means in USES),
    (r"at will", lambda m: _sets(trigger="action")),
    (
        r"(?:as )?an action|takes an action|instead of attacking|in place of (?:an|its) attack",
        lambda m: _sets(trigger="action"),
    ),
    (r"(?:as )?(?:a )?free action", lambda m: _sets(free=True)),
    (
        r"(?:if|when) (?:both|two|2) ([a-z]+?)s?(?: attacks)? (?:hit|land|connect)"
        r"(?: the same (?:target|victim|foe|creature|opponent|character))?",
        lambda m: _sets(trigger="hit", weapon=m[1], both=True),
    ),
    (
        rf"(?:(?:on|with|after) )?a successful ({NATURAL_ATTACKS})(?: attack)?(?: forces| requires)?"
        rf"|(?:on|after) a ({NATURAL_ATTACKS})(?! ?\()|(?:its )?({NATURAL_ATTACKS})(?= drains| causes| inflicts)",
        lambda m: _sets(trigger="hit", weapon=m[1] or m[2] or m[3]),
    ),
    (
        rf"{_VICTIMS} ({'|'.join(_STRUCK_BY)})"
        r"(?= must| takes?| suffers?| makes?)",
        lambda m: _sets(trigger="hit", weapon=_STRUCK_BY[m[1]]),
    ),
    (
        rf"{_VICTIMS} (?:hit|struck) by (?:a|its|the) "
        rf"({NATURAL_ATTACKS})s?(?= must| takes?| suffers?| makes?| is| are)",
        lambda m: _sets(trigger="hit", weapon=m[1]),
    ),
    (r"once (?:attached|latched on)", lambda m: _sets(trigger="hit")),
    (
        r"(?:on|with|after) (?:a |any |each )?(?:successful )?hit|(?:when|if) it hits|on a successful attack"
        r"|(?:each|every) hit(?= drains| causes| inflicts| reduces)"
        rf"|{_VICTIMS} (?:hit|struck)"
        r"(?= must| takes?| suffers?| makes?)",
        lambda m: _sets(trigger="hit"),
    ),
    (
        rf"(?:anyone|any creature|whoever|those|{_OTHERS})(?: who| that)? "
        rf"(?:hits?|strikes?|hitting|striking) (?:it|the [a-z-]+) (?:in melee|with a melee (?:attack|weapon))"
        r"|melee attackers|(?:when|if) (?:hit|struck) in melee,? (?:the |its )?attacker",
        lambda m: _sets(trigger="struck"),
    ),
    (
        r"(?:when|if) (?:it is )?(?:slain|killed|destroyed)|(?:on|upon|at) (?:its )?death|when it dies"
        r"|(?:at|when reduced to) (?:0|zero) (?:hp|hit points)",
        lambda m: _sets(trigger="slain"),
    ),
    (
        rf"(?:all|everyone|anyone|those|{_OTHERS}) (?:(?:who|that) (?:can )?(?:hears?|sees?)|hearing|seeing)(?: it)?",
        lambda m: _sets(catches="some"),
    ),
    (
        rf"(?:anyone|those|{_OTHERS}) (?:(?:who|that) (?:looks?|meets?)|looking|meeting)"
        r"(?: at| into)? (?:it|(?:the|its|his|her) [a-z]+)(?= must)",
        lambda m: _sets(catches="some"),
    ),
    (
        rf"(?:to |on |hits |affects )?(?:everyone|everybody|all(?: {_OTHERS})?)",
        lambda m: _sets(catches="all"),
    ),
    (rf"(?:to )?(?:adjacent|nearby) {_OTHERS}", lambda m: _sets(catches="some")),
    (rf"(?:to |on )?(?:several(?: {_OTHERS})?|anyone(?= (?:within|in)\b))", lambda m: _sets(catches="some")),
    (r"(?:to |on |at )?(?:one|a single|single) (?:target|creature|foe|ally)", lambda m: _sets(catches="one")),
    (r"(?:in )?(?:an? )?(<FEET>[ -]<SHAPE>) of ([a-z]+(?: [a-z]+)?)(?=[,;:()]|$)", _shape_of),
    (
        r"(?:in )?(?:an? )?((?:<FEET>(?: ?(?:x|by) ?<FEET>)?(?: long| wide)?[ -])?<SHAPE>)(?! ?\d)",
        lambda m: _sets(catches="some", extent=_extent(m[1])),
    ),
    (
        r"(<SHAPE>) (<FEET>) long(?:,| and) (<FEET>) wide",
        lambda m: _sets(catches="some", extent=_extent(f"{m[2]} x {m[3]} {m[1]}")),
    ),
    (
        r"(<SHAPE>) (<FEET>)(?: long)?",
        lambda m: _sets(catches="some", extent=_extent(f"{m[2]} {m[1]}")),
    ),
    (
        r"(?:within|range:?|range of|up to|in) (<FEET>)|(<FEET>) range",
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
    r"|takes?|suffers?|deals?|dealing|does|inflicts?|inflicting|causes?|causing|be|is|are|becomes?|automatically|also"
    r"|(?<=damage )from its [a-z]+(?=\)|$)"
    r"|(?:rends?|crush(?:es)?|squeezes?|explodes?|explosion) for|makes?(?= dc)|succeeds? (?:on|at)(?= dc)"
)

PHRASES = Phrasebook[Phrase](
    [*PASSIVES, *_MODIFIERS, *_SAVES, *_EFFECTS, (_FILLER, lambda m: Phrase("filler"))],
    **_MACROS,
)

"""The wordings of what is always so: defences, regeneration and small print."""

import re
from collections.abc import Sequence

from judgescreen.core.powers.phrases import amount
from judgescreen.games.shatterlands.powers.kinds import (
    AFFLICTIONS,
    ANY_KIND,
    PHYSICAL_KINDS,
    kind_of,
    known_kind,
)
from judgescreen.games.shatterlands.powers.phrase import Phrase, Wording
from judgescreen.games.shatterlands.powers.vocabulary import (
    Defence,
    Power,
    Regeneration,
    Share,
    SmallPrint,
)

_OF_THE_MIND = ("charm", "fear", "sleep", "confusion")


def _passive(power: Power) -> Phrase:
    return Phrase("passive", power=power)


def _kinds(words: str) -> tuple[str, ...]:
    """Empty if any of them is no kind."""
    kinds: list[str] = []
    for word in re.split(r"(?: weapons| attacks)?(?:,? (?:and|or|&) |, |/)", words):
        kinds += (
            _OF_THE_MIND
            if re.fullmatch("mind.affecting|mental", word)
            else [kind_of(word.removesuffix("-based"))]
        )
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


_UNDEAD = ("crits", "poison", "disease", "sleep", "paralysis", "charm", "fear", "cold")
_SHARES: dict[str, Share] = {"half": "half", "1/2": "half", "no": "none"}
# "Unless damaged by fire" is not here: it stops the regeneration, and does not say for how long.
_REGAINS = (
    r"(?:,? \(?(?:(?:except|but not|not)(?: damage)?"
    r"(?: from| for| against| by| with| vs\.?)? (?P<kinds><KINDS>)<THINGS>"
    r"|(?P<burning>unless (?:burning|on fire)))\)?)?"
)


def _share(match: re.Match[str]) -> Share:
    return _SHARES.get(match["share"], "double")


_SHARE = (
    r"(?:(?:takes|suffers) )?(?P<share>half|1/2|no|double|twice the|2x|x2) <DAMAGE> (?:from|against|vs\.?)"
)
_IMMUNE = (
    r"(?:immune to|(?:cannot|can't) be (?:harmed|hurt|damaged) by|unharmed by|unaffected by|impervious to)"
)
_BLOWS = "melee and missile"
PASSIVES: Sequence[Wording] = (
    (r"un-?dead(?: traits| immunities)?", lambda m: _passive(Defence("none", _UNDEAD))),
    (
        rf"(?:{_IMMUNE}|{_SHARE}) (?:normal|mundane|ordinary|non-?magic(?:al)?) (?:weapons|attacks)",
        lambda m: _passive(Defence(_share(m) if m["share"] else "none", PHYSICAL_KINDS, ("magic",))),
    ),
    (
        rf"(?:{_IMMUNE}|{_SHARE}) (?:physical (?:damage|weapons|attacks)|weapons)",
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
        rf"(?:{_IMMUNE}|immunity to|immunities:?|immune:) (<KINDS>)<THINGS>",
        lambda m: _defence("none", m[1]),
    ),
    (
        r"(?:damage reduction|dr):? (<N>)(?:/(<KIND>))?"
        r"|ignores (?:the first )?(<N>) (?:points? of )?<DAMAGE> (?:from|of) (?:each|every|any) (?:attack|hit|blow)",
        lambda m: _defence("less", _BLOWS, m[2] or "", m[1] or m[3]),
    ),
    (
        r"(?:reduces all <DAMAGE>(?: taken)?|all <DAMAGE> (?:taken )?(?:is )?reduced) by (<N>)(?: points?)?",
        lambda m: _defence("less", dice=m[1]),
    ),
    (r"reduces all weapon <DAMAGE> by (<N>)", lambda m: _defence("less", _BLOWS, dice=m[1])),
    (
        r"takes (<N>) less <DAMAGE> from (?:everything|(<KINDS>)<THINGS>)(?: except (<KINDS>))?",
        lambda m: _defence("less", m[2] or "", m[3] or "", m[1]),
    ),
    (
        r"(?:\+1 or better|magic(?:al)?) weapons? (?:needed|required) to (?:hit|harm)(?: it)?",
        lambda m: _passive(Defence("none", PHYSICAL_KINDS, ("magic",))),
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
        r"(<KINDS>)(?: weapons| attacks)? (?:does|do|deals?|inflicts?|causes?) "
        r"(half|double|no(?= d))(?: <DAMAGE>)?(?: to it)?",
        lambda m: (
            _defence(_SHARES.get(m[2], "double"), m[1]) if known_kind(m[1].split()[0].strip(",")) else None
        ),
    ),
    (
        rf"(?:regenerates?|regains|recovers|regen|regeneration:?) \(?(?P<dice><AMOUNT>)<HP>? ?<ROUNDLY>\)?{_REGAINS}",
        _regeneration,
    ),
    (
        # After a name, as in "aura (heals 1 hp a round)", it might be others who are healed.
        r"fast healing (<N>)(?: ?<ROUNDLY>)?|^heals (<AMOUNT>)<HP> ?<ROUNDLY>",
        lambda m: _passive(Regeneration(amount(m[1] or m[2]))),
    ),
    (
        r"(?:crits?|critical hits?|criticals|(?:critical )?threat range|threatens|crit(?:ical)? range):?(?: on)?(?: a)?"
        r"(?: natural| roll of)? (1\d)(?: ?- ?2[04]| or 20|\+)",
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
        r"|(?:does not|doesn't) check morale|immune to morale(?: checks)?|fights to the death",
        lambda m: _passive(SmallPrint("fearless")),
    ),
)

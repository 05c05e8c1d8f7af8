"""Kinds of damage and of affliction: their synonyms, and guessing a weapon's from its name."""

import re
from functools import lru_cache

from judgescreen.core.powers.phrases import is_name_word

PHYSICAL_KINDS = ("slashing", "piercing", "blunt")
_DAMAGE = {
    "slashing": "slashing|edged|cutting|bladed|blades|slash",
    "piercing": "piercing|pierce|stabbing|puncturing|impaling",
    "blunt": "blunt|bludgeoning|crushing|bashing|impact|concussive",
    "fire": "fire|heat|flames?|fiery",
    "cold": "cold|frost|ice|freezing",
    "electrical": "electrical|electricity|electric|lightning|shock",
    "acid": "acid|acidic|corrosive|caustic",
    "poison": "poisons?|poisonous|venom|venomous|toxins?|toxic",
    "radiation": "radiation|radioactive|rads",
    "sonic": "sonic|sound|thunder",
    "energy": "energy|lasers?|plasma",
    "psychic": "psychic|psionic",
    "necrotic": "necrotic",
    "force": "force",
    "holy": "holy|radiant",
    "magic": "magic|magical|enchanted",
    "silver": "silver|silvered",
    "subdual": "subdual|non-?lethal",
}
_MANNERS = {
    "melee": "melee",
    "missile": "missiles?|ranged|projectiles?",
    "firearm": "firearms?|guns|gunfire|bullets?|ballistic",
    "area": "area(?:[ -]of)?[ -]effect|area|explosions?|explosives",
}
"""How damage arrives. The app knows these of every blow, so they are never asked about."""
_AFFLICTIONS = {
    "crits": "critical hits?|criticals|crits?",
    "fear": "fear|terror",
    "sleep": "sleep",
    "charm": "charms?|mind[ -]control|mind[ -]affecting|mental",
    "paralysis": "paralysis|paralyzation",
    "disease": "diseases?|sickness",
    "stunning": "stunning|stuns?|being stunned",
    "blindness": "blindness|blinding",
    "confusion": "confusion",
    "bleeding": "bleeding",
}
_SYNONYMS = _DAMAGE | _MANNERS | _AFFLICTIONS
MANNERS, AFFLICTIONS = frozenset(_MANNERS), frozenset(_AFFLICTIONS)
DAMAGE_KIND = f"(?:{'|'.join(_DAMAGE.values())})"
ANY_KIND = f"(?:{'|'.join(_SYNONYMS.values())})"
"""Patterns."""
LONG_KIND = "|".join(
    one for words in _SYNONYMS.values() for one in words.split("|") if re.search("[ -]", one)
)
"""A pattern for those of several words. It is far quicker to compile, where any single word will do."""
BY_NAME_ALONE = frozenset({"poison", "radiation", "disease", "fear", "sleep", "charm", "paralysis"})
"""Whoever is immune to one of these is immune to all of an ability that is named for it."""

AFFLICTION_OF = {
    "fear": "fear",
    "asleep": "sleep",
    "paralyzed": "paralysis",
    "poisoned": "poison",
    "disease": "disease",
    "infected": "disease",
    "radiation": "radiation",
    "burning": "fire",
    "stunned": "stunning",
    "blinded": "blindness",
    "confused": "confusion",
    "bleeding": "bleeding",
}
"""By a condition's key: the immunity that keeps it off, which is also the kind of any damage that it does."""

_NOT_KINDS = re.compile(
    r"non.*|normal|mundane|ordinary|physical|most|many|other|such|certain|weapons?|attacks?|damage|effects?|spells?"
    r"|temporary|permanent|ongoing|continuing|continuous|automatic|less|more|extra|additional|reduced|maximum|max"
    r"|minimum|ability|stat|everything|nothing|itself|self|of|points?|hp"
)


@lru_cache(maxsize=512)
def known_kind(word: str) -> str:
    """The usual name of a kind that has synonyms; empty for any other word."""
    return next((kind for kind, words in _SYNONYMS.items() if re.fullmatch(words, word)), "")


def kind_of(word: str) -> str:
    """Any word may be a kind, bar those that would change what a clause means."""
    return known_kind(word) or (word if is_name_word(word) and not _NOT_KINDS.fullmatch(word) else "")


@lru_cache(maxsize=512)
def kinds_in(name: str) -> frozenset[str]:
    """The kinds that a name mentions: "fire breath" is fire, and "venomous bite" poison."""
    words = re.findall(r"[a-z]+", name.lower())
    return frozenset(filter(None, map(known_kind, words))) - MANNERS


_WEAPON_WORDS = {
    "fire": r"flame ?thrower|molotov|torch|incendiar",
    "energy": r"blaster|maser|\bray\b|\bbeam",
    "electrical": r"taser|stun (?:gun|baton)|zap",
    "blunt": r"club|mace|hammer|maul|staff|fist|punch|kick|slam|pipe\b(?! bomb)|bar\b|wrench|\bbat\b|flail|sling|rock"
    r"|stone|boulder|hoo[fv]|tail|\bram\b|butt|baton|cudgel|unarmed|stomp|trample|tread|tentacle|pseudopod|shovel|ball",
    "slashing": r"sword|axe\b|hatchet|machete|cleaver|blade|claw|talon|scythe|sickle|sab[er]{2}|scimitar"
    r"|saw\b|whip|razor",
    "piercing": r"spear|dagger|knife|knives|pike|lance|javelin|bow\b|arrow|dart|bite|fang|sting|horn|tusk"
    r"|gore|beak|peck"
    r"|maw|jaws|needle|spike|pick\b|rapier|trident|gun\b|pistol|rifle|revolver|carbine|musket|\bsmg\b",
}


@lru_cache(maxsize=1024)
def guessed_kinds(weapon_name: str) -> frozenset[str]:
    """Empty where the name says nothing, as "touch" does. A silver dagger is both silver and piercing."""
    name = weapon_name.lower()
    named = kinds_in(name) - AFFLICTIONS - {"poison"}
    if named - {"silver", "magic"}:
        return named
    guess = next((kind for kind, words in _WEAPON_WORDS.items() if re.search(words, name)), "")
    return named | {guess} - {""}


def typed_kinds(text: str) -> frozenset[str]:
    """The kinds in what the Judge typed for a weapon: `silver, edged`."""
    return frozenset(filter(None, map(kind_of, re.findall(r"[\w-]+", text.lower()))))

"""A line of the Add box, whose words come in any order: `3 ghouls 9 hidden`, `Orrin 23 level 4 ac 15 @Lee`."""

import re
from typing import Generic, Literal

from msgspec import Struct, field

from judgescreen.core.engine.play import Play, Ruleset, World
from judgescreen.core.engine.sheet_facts import Column
from judgescreen.core.fight import joining
from judgescreen.core.fight.entries import MAX_HEALTH, singular
from judgescreen.core.model.combatant import Combatant, S, Side
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.errors import Refusal

_WORD = re.compile(r'"[^"]*"|“[^”]*”|\([^()]*\)|\[[^\[\]]*\]|@|[^\s,:=@]+')
"""What is in quotes or brackets is one word, so nothing in it is read as a figure."""
_HIDING = ("hidden", "unseen", "secret", "secretly")
_SHOWING = ("shown", "visible")
_SHORT_FOR = {"lvl": "level", "lv": "level", "armour": "armor"}
_Phrase = Literal["name", "alias", "player"]


class Arrival(Struct, frozen=True):
    name: str
    count: int = 1
    health: int | None = None
    player: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    """Values for the game's figures, by title."""
    alias: str = ""
    hidden: bool | None = None
    """Left unsaid, the table's setting decides."""


def figures(rules: Ruleset[S]) -> dict[str, Column[S]]:
    """What may follow a name, by the word for it. Those off the roster come first, as the others build on them."""
    return {one.title.casefold(): one for one in (*rules.other_figures, *rules.columns) if one.write}


def read_arrival(world: World[S], text: str) -> Arrival:
    words = _WORD.findall(_quote_known_name(world, " ".join(text.split())))
    reading = _Reading(world.rules, words)
    if not reading.phrases["name"]:
        if len(player := reading.phrases["player"]) > 1:
            reading.phrases["player"], reading.phrases["name"] = player[:1], player[1:]
        elif words and words[0].isalpha():
            # In `Will 9` the word that looked like a save is the name.
            reading = _Reading(world.rules, [f'"{words[0]}"', *words[1:]])
    count, health = reading.count, reading.health
    if count == 0 or (count or 1) > joining.MAX_FIGHTERS:
        raise Refusal(f"Add from 1 to {joining.MAX_FIGHTERS} at a time.")
    if health is not None and not 1 <= health <= MAX_HEALTH:
        raise Refusal(f"Give {world.rules.health_name} from 1 to {MAX_HEALTH}.")
    name, alias, who = (" ".join(reading.phrases[key]) for key in ("name", "alias", "player"))
    name, alias = _tidy(name, count or 1), alias and _tidy(alias, count or 1)
    return Arrival(name, count or 1, health, who[: joining.MAX_NAME], reading.columns, alias, reading.hidden)


def read_secrets(world: World[S], text: str) -> tuple[bool | None, str]:
    """Only whether they are hidden, and their alias: for words that go with a paste, which has its own names."""
    reading = _Reading(world.rules, _WORD.findall(text))
    alias = " ".join(reading.phrases["alias"])
    return reading.hidden, alias and _tidy(alias, 1)


def _quote_known_name(world: World[S], text: str) -> str:
    """A creature of the bestiary keeps its whole name, though that be `Hidden stalker`."""
    folded = text.casefold()
    known = [one.name for one in world.library.bestiary if " " in one.name and one.name.casefold() in folded]
    if not known or any(mark in text for mark in '"“'):
        return text
    whole = rf"(?<!\S){re.escape(max(known, key=len))}(e?s)?(?![^\s,:@])(?![^(\[]*[)\]])"
    return re.sub(whole, r'"\g<0>"', text, count=1, flags=re.IGNORECASE)


def _tidy(name: str, count: int) -> str:
    stem, bracket, aside = name.partition(" (")
    name = joining.clean_name((singular(stem) if count > 1 else stem) + bracket + aside)
    return name[0].upper() + name[1:]


class _Reading(Generic[S]):
    """The words, sorted into what they give. A name, an alias and a player each run until something else begins."""

    def __init__(self, rules: Ruleset[S], words: list[str]) -> None:
        self.rules, self._figures, self._words = rules, figures(rules), list(words)
        self._figures |= {
            short: one for short, word in _SHORT_FOR.items() if (one := self._figures.get(word))
        }
        self.phrases: dict[_Phrase, list[str]] = {"name": [], "alias": [], "player": []}
        self.count: int | None = None
        self.health: int | None = None
        self.hidden: bool | None = None
        self.columns: dict[str, str] = {}
        self._open: _Phrase | None = None
        self._bare_count = False
        while self._words:
            self._read(self._words.pop(0))
        if self._bare_count and self.health is None and self._is_one_character():
            self.count, self.health = None, self.count

    def _is_one_character(self) -> bool:
        """`23 Orrin @Lee` is Orrin with 23 hit points, and `4 peasants @Lee` is four people."""
        name = " ".join(self.phrases["name"])
        return bool(self.phrases["player"]) and name[:1].isupper() and singular(name) == name

    def _read(self, word: str) -> None:
        folded, following = word.casefold(), self._words[0].casefold() if self._words else ""
        phrase: _Phrase | None = None
        if (bare := folded.strip("()[].!; ")) in (*_HIDING, *_SHOWING):
            self.hidden = bare in _HIDING
        elif word == "@" or (folded == "as" and following):
            phrase = "player" if word == "@" else "alias"
        elif match := re.fullmatch(r"[x×](\d{1,6})|(\d{1,6})[x×]|\((\d{1,6})\)", folded):
            self.count = int(match[match.lastindex or 0])
        elif folded == "hp" and self._number(following) is not None:
            self._give_health(self._words.pop(0))
        elif folded in self._figures and self._is_value(self._figures[folded], following):
            self.columns[self._figures[folded].title] = self._words.pop(0)
        elif (joined := re.fullmatch(r"([a-z]+)([-+]?\d+)", folded)) and joined[1] in self._figures:
            self.columns[self._figures[joined[1]].title] = joined[2]
        elif self._number(folded) is None or self._is_in_name(folded, following):
            phrase = self._add_to_phrase(word)
        elif self._is_count(folded, following):
            self.count, self._bare_count = int(folded), True
        else:
            self._give_health(word)
            del self._words[: following == "hp"]
        self._open = phrase

    def _number(self, word: str) -> int | None:
        match = re.fullmatch(rf"(?:hp)?(?:{self.rules.health_prefix})?(-?\d{{1,9}})(?:hp)?", word.casefold())
        return int(match[1]) if match else None

    def _is_in_name(self, word: str, following: str) -> bool:
        """The 7 of `Unit 7 12`."""
        health = self._words[1:2] if following == "hp" else [following]
        return self._open == "name" and word.isdecimal() and "".join(health).isdecimal()

    def _is_count(self, word: str, following: str) -> bool:
        nameless = not self.phrases["name"] and self.count is None
        return nameless and word.isdecimal() and following not in ("", "hp")

    def _is_value(self, figure: Column[S], word: str) -> bool:
        """`armor chain` is a figure, but an `attack dog` is not, since an attack may be called anything."""
        if not word or word == "@":
            return False
        after_name = self._open is None and bool(self.phrases["name"])
        numeric = any(map(str.isdecimal, word))
        return numeric or after_name or (self._takes(figure, word) and not self._takes(figure, figure.title))

    def _takes(self, figure: Column[S], text: str) -> bool:
        assert figure.write
        try:
            figure.write(Combatant(name="", sheet=self.rules.new_sheet(None, False)), text)
        except Refusal:
            return False
        return True

    def _give_health(self, word: str) -> None:
        if self.health is not None:
            raise Refusal(f"Both {self.health} and {word} look like {self.rules.health_name}. Give one.")
        self.health = self._number(word)

    def _add_to_phrase(self, word: str) -> _Phrase:
        phrase = self._open or "name"
        if self._open is None and self.phrases["name"] and word[0] not in "([":
            titles = ", ".join(figures(self.rules))
            raise Refusal(f"Cannot read “{word[:30]}”. Try {titles}; or put a name with figures in quotes.")
        self.phrases[phrase].append(word.strip('"“”'))
        return phrase


def write_figures(rules: Ruleset[S], who: Combatant[S], arrival: Arrival) -> None:
    for figure in figures(rules).values():
        if figure.write and figure.title in arrival.columns:
            figure.write(who, arrival.columns[figure.title])


def arrives_hidden(world: World[S], side: Side, asked: bool | None) -> bool:
    """What the Judge asked for; or else the table's setting, for a foe who joins a fight that is under way."""
    if asked is not None:
        return asked
    return world.settings.hide_late_foes and world.fight.round > 0 and side in ("foe", "neutral")


def add_arrival(play: Play[S], arrival: Arrival, side: Side, creature: Creature[S] | None = None) -> None:
    """Those on the party's side become player characters. With a creature, they get its sheet."""
    pc = side == "party"
    group = Group(
        creature=creature
        or Creature(name=arrival.name, sheet=play.rules.new_sheet(arrival.health, pc, arrival.name)),
        count=str(arrival.count),
        health=(arrival.health,) if arrival.health else (),
        side=side,
        alias=arrival.alias,
        hidden=arrives_hidden(play, side, arrival.hidden),
    )
    newcomers = joining.spawn(play, group)
    for who in newcomers:
        who.pc, who.player = pc, arrival.player
        write_figures(play.rules, who, arrival)
    joining.add(play, newcomers)

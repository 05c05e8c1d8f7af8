"""The short things that a Judge types: `r2`, `3 raiders 6`, `dazed 1d4`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Combatant, S, Side
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.errors import Refusal

MAX_HEALTH = 9999


def match_people(people: Sequence[Combatant[S]], text: str) -> list[Combatant[S]]:
    """Those whom a few letters could mean, best first: `r2` is Raider 2 and `rb` the Raider boss."""
    words = re.findall(r"\d+|[^\W\d]+", text.casefold())
    ranked = [(rank, who) for who in people if words and (rank := _closeness(words, who)) is not None]
    return [who for _, who in sorted(ranked, key=lambda pair: (pair[1].out, pair[0]))]


def _closeness(words: Sequence[str], who: Combatant[S]) -> int | None:
    for label in (who.label, who.public_label):
        parts = re.findall(r"\d+|[^\W\d]+", label.casefold())
        if list(words) == parts:
            return 0
        rest = iter(parts)
        if all(any(p == w if w.isdecimal() else p.startswith(w) for p in rest) for w in words):
            return 1 if parts[0].startswith(words[0]) else 2
        if "".join(part[0] for part in parts).startswith("".join(words)):
            return 3
    return None


@dataclass(frozen=True)
class Arrival:
    """A line of the Add box: `3 raiders 6 ac 13`, `Vex 9 @Sam`."""

    name: str
    count: int = 1
    health: int | None = None
    player: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    """Values for roster columns, by title."""


def read_arrival(world: World[S], text: str) -> Arrival:
    text, _, player = " ".join(text.split()).partition("@")
    words = text.replace(",", " ").replace(":", " ").split()
    count, health, columns = None, None, {}
    if len(words) > 1 and (match := re.fullmatch(r"(\d{1,6})[x×]?", words[0])):
        count, words = int(match[1]), words[1:]
    titles = {column.title.casefold(): column.title for column in world.rules.columns if column.write}
    titles.pop("hp", None)
    while len(words) > 1:
        last, before = words[-1].casefold(), words[-2].casefold() if len(words) > 2 else ""
        if before in titles:
            columns[titles[before]] = words[-1]
            del words[-2:]
        elif count is None and (match := re.fullmatch(r"[x×](\d{1,6})|\((\d{1,6})\)", last)):
            count = int(match[1] or match[2])
            del words[-1]
        elif health is None and (match := re.fullmatch(r"(?:hp)?(-?\d{1,9})(?:hp)?", last)):
            health = int(match[1])
            del words[-2 if before == "hp" else -1 :]
        elif last == "hp" and before.isdecimal():
            del words[-1]
        else:
            break
    if count == 0 or (count or 1) > joining.MAX_FIGHTERS:
        raise Refusal(f"Add from 1 to {joining.MAX_FIGHTERS} at a time.")
    if health is not None and not 1 <= health <= MAX_HEALTH:
        raise Refusal(f"Give {world.rules.health_name} from 1 to {MAX_HEALTH}.")
    name = joining.clean_name(singular(" ".join(words)) if (count or 1) > 1 else " ".join(words))
    return Arrival(name[0].upper() + name[1:], count or 1, health, player.strip(), columns)


def singular(name: str) -> str:
    endings = (
        (r"(zomb|mut|cook|pix|hipp|rook|junk)ies$", r"\1ie"),
        (r"([^aeiou])ies$", r"\1y"),
        (r"(wol|dwar|el|hal)ves$", r"\1f"),
        (r"thieves$", "thief"),
        (r"(ss|sh|ch|x)es$", r"\1"),
        (r"(\b|s|wo|gun|hench|spear|bow)men$", r"\1man"),
        (r"([^su])s$", r"\1"),
    )
    for pattern, ending in endings:
        if re.search(pattern, name, re.IGNORECASE):
            return re.sub(pattern, ending, name, flags=re.IGNORECASE)
    return name


def add_arrival(play: Play[S], arrival: Arrival, side: Side, creature: Creature[S] | None = None) -> None:
    """Those on the party's side become player characters. With a creature, they get its sheet."""
    pc = side == "party"
    creature = creature or Creature(name=arrival.name, sheet=play.rules.new_sheet(arrival.health, pc))
    health = (arrival.health,) if arrival.health else ()
    group = Group(creature=creature, count=str(arrival.count), health=health, side=side)
    newcomers = joining.spawn(play, group)
    for who in newcomers:
        who.pc, who.player = pc, arrival.player[: joining.MAX_NAME]
        for column in play.rules.columns:
            if column.write and column.title in arrival.columns:
                column.write(who, arrival.columns[column.title])
    joining.add(play, newcomers)

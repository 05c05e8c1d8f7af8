"""Setting a battle up, and keeping prepared ones."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec.structs import replace

from judgescreen.battle import champions, rounds
from judgescreen.battle.rulings import MAX_RATING, WEAKER_DIE, current, starting_dice, within
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.battle import Battle, BattleRound, Champion, Force, StrengthDie, Troops, Which
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.scene import Showing
from judgescreen.errors import Refusal

MAX_ENTRIES = 200
MAX_COUNT = 1_000_000


def new_battle(play: Play, name: str = "", with_party: bool = True) -> Battle:
    battle = Battle(
        id=play.scene.new_id(),
        name=clean_name(name or "The battle"),
        with_party=with_party,
        ours=Force(name="The party"),
        theirs=Force(name="The enemy"),
    )
    _open(play, battle)
    return battle


def face_off(play: Play, ours: tuple[str, int | None], theirs: tuple[str, int | None]) -> None:
    """A new battle from two names and two ratings, any of them left out. The party still makes its checks."""
    new_battle(play)
    sides: dict[Which, tuple[str, int | None]] = {"ours": ours, "theirs": theirs}
    for which, (name, rating) in sides.items():
        if name.strip():
            rename_side(play, which, name)
        type_rating(play, which, rating)


def _open(play: Play, battle: Battle) -> None:
    old = play.scene.battle
    if old is not None and old.phase in ("skills", "health"):
        raise Refusal(f"“{old.name}” is still being fought. Finish it or close it first.")
    play.scene.battle = battle
    if battle.with_party:
        set_party(play, [who.id for who in play.scene.characters if who.state == "up" and not who.absent])


def close_battle(play: Play) -> None:
    """Put it away, finished or not. What it did to the sheets stays."""
    battle = current(play)
    if battle.phase in ("skills", "health"):
        play.log(f"{battle.name} is broken off", "heading")
    play.scene.battle = None
    if play.scene.showing.kind == "battle":
        play.scene.showing = Showing()


def rename(play: Play, name: str) -> None:
    current(play).name = clean_name(name)


def rename_side(play: Play, which: Which, name: str) -> None:
    current(play).force(which).name = clean_name(name)


def type_rating(play: Play, which: Which, rating: int | None) -> None:
    """`None` goes back to the sum."""
    typed = None if rating is None else within("A rating", rating, 1, MAX_RATING)
    current(play, "setup").force(which).typed_rating = typed


def set_party(play: Play, ids: Sequence[int]) -> None:
    """Exactly these characters fight on the players' side."""
    battle = current(play, "setup")
    people = [play.scene.who(who) for who in dict.fromkeys(ids)]
    party = [Champion(id=play.scene.new_id(), name=who.label, character=who.id) for who in people]
    battle.ours.champions = party + [one for one in battle.ours.champions if one.character is None]
    battle.with_party = battle.with_party or bool(party)


def _enlisting(play: Play, which: Which) -> Force:
    force = current(play, "setup").force(which)
    if len(force.champions) + len(force.troops) >= MAX_ENTRIES:
        raise Refusal(f"A side holds {MAX_ENTRIES} entries at most. Give troops a count instead.")
    return force


def _creature(world: World, creature_id: int) -> Creature:
    for creature in world.library.bestiary:
        if creature.id == creature_id:
            return creature
    raise Refusal("That creature is no longer in the bestiary.")


def add_troops(play: Play, which: Which, name: str, count: int, rating: int) -> None:
    troops = Troops(
        id=play.scene.new_id(),
        name=clean_name(name or "Troops"),
        count=within("The number of troops", count, 1, MAX_COUNT),
        rating=within("A rating", rating, 0, MAX_RATING),
    )
    _enlisting(play, which).troops.append(troops)


def add_creatures(play: Play, which: Which, creature_id: int, count: int = 1) -> None:
    creature = _creature(play, creature_id)
    add_troops(play, which, creature.name, count, adapter_of(play).survival_rating(creature.sheet))


def add_leader(
    play: Play, which: Which, name: str = "", creature_id: int | None = None, rating: int = 0
) -> None:
    """Add a leader: a creature from the bestiary, or just a name and a rating."""
    if creature_id is not None:
        creature = _creature(play, creature_id)
        name, rating = name or creature.name, adapter_of(play).survival_rating(creature.sheet)
    rating = within("A rating", rating, 0, MAX_RATING)
    leader = Champion(id=play.scene.new_id(), name=clean_name(name), creature=creature_id, rating=rating)
    _enlisting(play, which).champions.append(leader)


def remove(play: Play, entry_id: int) -> None:
    """A character, a leader or some troops."""
    for force in current(play, "setup").forces:
        force.champions = [one for one in force.champions if one.id != entry_id]
        force.troops = [one for one in force.troops if one.id != entry_id]


def champion_rating(world: World, champion: Champion) -> int:
    if not champions.standing(world, champion):
        return 0
    who = champions.character(world, champion)
    return adapter_of(world).survival_rating(who.sheet) if who else champion.rating


def rating_of(world: World, force: Force) -> int:
    """The side's Survival Rating as it would be if the battle began now."""
    if force.typed_rating is not None:
        return force.typed_rating
    troops = sum(one.count * one.rating for one in force.troops)
    return troops + sum(champion_rating(world, champion) for champion in force.champions)


def opening_dice(world: World, battle: Battle) -> tuple[StrengthDie, StrengthDie]:
    ours, theirs = (rating_of(world, force) for force in battle.forces)
    return starting_dice(ours, theirs, int(world.house(WEAKER_DIE)))


def begin(play: Play) -> None:
    battle = current(play, "setup")
    for force in battle.forces:
        force.rating = rating_of(play, force)
        if not force.rating:
            raise Refusal(f"{force.name} has no strength yet. Add someone, or type a rating.")
        for champion in force.champions:
            champion.rating = champion_rating(play, champion)
    battle.ours.die, battle.theirs.die = opening_dice(play, battle)
    play.log(f"{battle.name} begins", "heading")
    for force in battle.forces:
        play.log(f"{force.name}: Survival Rating {force.rating}, Strength Die d{force.die}")
    battle.history = [BattleRound(number=0, dice=battle.dice)]
    rounds.carry_on(play, battle)


def save_prepared(play: Play) -> None:
    """Keep the set-up for later, in place of the version it was opened from. The party joins on the day."""
    battle = deepcopy(current(play, "setup"))
    leaders = [one for one in battle.ours.champions if one.character is None]
    if play.scene.party:
        battle.with_party = len(leaders) < len(battle.ours.champions)
    battle.ours.champions = leaders
    others = [one for one in play.library.battles if one.id != battle.id]
    play.library = replace(play.library, battles=tuple(sorted([*others, battle], key=lambda one: one.id)))
    play.log(f"Battle saved: {battle.name}", "secret")


def open_prepared(play: Play, battle_id: int) -> None:
    prepared = next((one for one in play.library.battles if one.id == battle_id), None)
    if prepared is None:
        raise Refusal("That battle is no longer saved.")
    _open(play, deepcopy(prepared))


def delete_prepared(play: Play, battle_id: int) -> None:
    kept = tuple(one for one in play.library.battles if one.id != battle_id)
    play.library = replace(play.library, battles=kept)

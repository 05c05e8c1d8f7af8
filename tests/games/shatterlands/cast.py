"""People and scenes for the Shatterlands tests."""

from msgspec.structs import replace

from judgescreen import procedures
from judgescreen.core.fight import initiative, turns
from judgescreen.core.model.tables import Row, Table
from judgescreen.games.shatterlands.sheet import ABILITIES, Score, Sheet, Weapon

RIFLE = {"name": "Rifle", "kind": "firearm", "damage": "1d10", "normal_range": 100, "max_range": 300}
SHOTGUN = {"name": "Shotgun", "kind": "shotgun", "damage": "1d8"}


def hero(play, name="Hero", hp=20, weapon=None, **fields):
    """Ability scores are 10 unless named."""
    scores = {ability: fields.pop(ability, 10) for ability in ABILITIES}
    sheet = Sheet(
        hp=hp,
        max_hp=hp,
        abilities={ability: Score(score, score) for ability, score in scores.items()},
        weapons=[Weapon(**(weapon or {"name": "Machete"}))],
        **{"level": 1, **fields},
    )
    return play.add(name, sheet, pc=True)


def foe(play, name="Raider", hp=20, ac=13, weapon=None, **fields):
    weapons = [Weapon(totals=True, **(weapon or {"name": "Pipe"}))]
    return play.add(name, Sheet(hp=hp, max_hp=hp, typed_ac=ac, weapons=weapons, **fields))


def begin(play):
    """Round 1, in the order that they were added."""
    for place, slot in enumerate(play.fight.slots[:]):
        initiative.type_initiative(play, slot.id, 50 - place)
    turns.next_turn(play)


def own_table(play, key, *effects, rows=None):
    """Replace a table, by default with one row that has these effects."""
    table = Table(key=key, name=key, dice="d20", rows=rows or (Row(low=0, text="Ouch", effects=effects),))
    play.library = replace(play.library, tables=(*play.library.tables, table))


def press(play, title):
    """The button of the reminder with that title."""
    reminder = next(one for one in play.scene.reminders if one.title == title)
    procedures.settle_reminder(play, reminder.id, act=True)
    assert not play.script

"""The campaigns that the window is measured with."""

from random import Random

from msgspec.structs import replace

from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.fight import joining, turns
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.model.combatant import Combatant, Duration
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.library import Campaign, LogLine, Settings
from judgescreen.demos import demo_campaign, new_campaign
from judgescreen.games import load_game


def campaign(times):
    """That many times 40 combatants, 300 creatures, 30 encounters and 5,000 log lines."""
    empty, party = new_campaign("shatterlands", "Benchmark"), demo_campaign("shatterlands").scene.characters
    play, kinds = (
        AutoPlay(load_game("shatterlands"), empty.scene, empty.library, Random(1)),
        empty.library.bestiary,
    )
    bestiary = [
        replace(kinds[n % len(kinds)], id=play.scene.new_id(), name=f"{kinds[n % len(kinds)].name} {n}")
        for n in range(300 * times)
    ]
    encounters = [
        Encounter(
            id=play.scene.new_id(),
            name=f"Encounter {n}",
            groups=tuple(Group(creature=one, count="3") for one in bestiary[n : n + 3]),
        )
        for n in range(30 * times)
    ]
    for n in range(8 * times):
        sheet = play.rules.copy_sheet(party[n % 2].sheet)
        sheet.hp = sheet.max_hp = 900
        joining.add(
            play, [Combatant(name=party[n % 2].name, sheet=sheet, side="party", pc=True, player=f"P{n % 6}")]
        )
    for kind in kinds[:4]:
        joining.add_group(play, Group(creature=kind, count=str(8 * times), health=(900,)))
    turns.next_turn(play)
    for who in play.scene.fighters[::5]:
        inflict(play, who, "dazed", Duration("rounds", 9999))
    joining.introduce(play)
    log = tuple(LogLine(f"Selka rolled {n % 20} + 3: hit, for {n % 9} damage") for n in range(5000 * times))
    library = replace(
        empty.library,
        bestiary=tuple(bestiary),
        encounters=tuple(encounters),
        settings=Settings(players_roll="app"),
    )
    return Campaign("shatterlands", play.scene, library, log)

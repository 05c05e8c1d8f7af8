"""Playing one scenario many times."""

import time
from collections.abc import Iterator, Sequence
from random import Random

import msgspec

from judgescreen import exploring, procedures
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.rolls import Modifier, Needed, Roll, Wants
from judgescreen.core.fight import fights, joining
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import HOUR, TURN
from judgescreen.core.model.combatant import Combatant, Request
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.scene import Scene
from judgescreen.core.powers import supplies
from judgescreen.dice import Dice
from judgescreen.forecast.referee import Outcome, Referee
from judgescreen.forecast.scenario import Scenario, opening
from judgescreen.forecast.tally import Risk, Stage, Tally

MOST_LUCK = 3
BREATHER = HOUR


class _LuckyPlay(AutoPlay):
    def roll(
        self,
        dice: Dice,
        label: str,
        *,
        by: Combatant | None = None,
        modifiers: Sequence[Modifier] = (),
        wants: Wants = "sum",
        against: Needed | None = None,
        verdicts: Sequence[str] = (),
        luck: bool = False,
    ) -> Roll:
        roll = super().roll(dice, label, modifiers=modifiers)
        if luck and by is not None and by.pc and against and roll.natural != 1:
            short = against.figure - roll.total
            if 0 < short <= min(MOST_LUCK, self.rules.luck(by) or 0):
                burned = self.rules.burn_luck(self, by, short)
                return Roll(roll.total + burned, roll.faces, "", burned)
        return roll


class Simulation:
    """Each play has a seed of its own, so a result does not depend on who played which, or in what batches."""

    def __init__(self, scenario: Scenario, tactics: Tactics, seed: int) -> None:
        self._scenario, self._seed = scenario, seed % 2**64
        start, self._rolled_health, self._rolled_groups = opening(scenario)
        rules = game_of(start)
        self._scene = msgspec.msgpack.encode(start.scene)
        self._decoder = msgspec.msgpack.Decoder(Scene[rules.sheet_type])  # type: ignore[name-defined]
        kind = _LuckyPlay if tactics.luck else AutoPlay
        self._play = kind(rules, start.scene, scenario.library, Random(), procedures.UPKEEP)
        self._bot = rules.bot(tactics)
        self._referee = Referee(self._play, self._bot)
        friends = [who for who in start.scene.fighters if who.friendly and not who.out]
        self._counted = [who for who in friends if who.pc] or friends
        self._empty_already = set(self._run_out(self._counted))

    def run(self, count: int, first: int = 0) -> Tally:
        """So many plays, numbered from `first`."""
        start = time.perf_counter()
        tally = Tally(
            risks={who.id: Risk(who.label) for who in self._counted},
            stages=[Stage() for _ in self._scenario.rooms] if self._scenario.whole else [],
        )
        for number in range(first, first + count):
            party = self._set_up(number)
            health = self._health(party)
            outcome, rounds = self._adventure(party, tally) if self._scenario.whole else self._fight()
            self._count(tally, party, outcome)
            tally.rounds[rounds] += 1
            tally.health_lost[max(health - self._health(party), 0)] += 1
        tally.seconds = time.perf_counter() - start
        return tally

    def _set_up(self, number: int) -> list[Combatant]:
        """Returns those who are counted."""
        play = self._play
        play.generator.seed((self._seed << 32) + number)
        play.scene, play.library = self._decoder.decode(self._scene), self._scenario.library
        for who in self._rolled_health:
            play.rules.freshen(play, play.scene.people[who].sheet, None, True)
        for group in self._rolled_groups:
            joining.add_group(play, group)
        self._bot.rescued.clear()
        return [play.scene.people[who.id] for who in self._counted]

    def _fight(self) -> tuple[Outcome, int]:
        for room in self._scenario.rooms:
            self._referee.meet_traps(room.traps)
        return self._referee.play_out()

    # A whole adventure

    def _adventure(self, party: Sequence[Combatant], tally: Tally) -> tuple[Outcome, int]:
        """It ends at the first fight that is not won. What wanders in on the way counts with the next room."""
        play, rounds, alive = self._play, 0, len(party)
        outcome: Outcome = "win"
        run_out: set[str] = set()
        play.scene.expedition.checked = play.scene.clock
        for room, stage in zip(self._scenario.rooms, tally.stages, strict=True):
            if outcome == "win":
                stage.reached += 1
                for encounter in self._on_the_way_to(room):
                    fights.run_encounter(play, encounter)
                    self._referee.meet_traps(encounter.traps)
                    outcome, fought = self._referee.play_out()
                    rounds += fought
                    if outcome != "win":
                        break
                    self._move_on(party, encounter)
                    run_out.update(self._run_out(party))
                else:
                    self._rest(room)
                run_out.update(self._run_out(party))
            before, alive = alive, sum(map(self._goes_on, party))
            stage.alive[alive] += 1
            stage.lost += max(before - alive, 0)
        tally.ran_out.update(run_out - self._empty_already)
        players = {who.player or who.label for who in party}
        tally.players += len(players)
        tally.kept_one += len({who.player or who.label for who in party if self._goes_on(who)})
        return outcome, rounds

    def _on_the_way_to(self, room: Encounter) -> Iterator[Encounter]:
        """Reaching a room takes a turn of exploring."""
        play, wandering = self._play, self._scenario.wandering
        pass_time(play, TURN)
        if wandering and not exploring.turns_to_check(play, wandering):
            play.scene.expedition.checked = play.scene.clock
            if groups := exploring.groups_met(play, wandering):
                yield Encounter(name="Wanderers", groups=tuple(groups))
        yield room

    def _move_on(self, party: Sequence[Combatant], encounter: Encounter) -> None:
        play = self._play
        self._bot.rescued.update(who.id for who in party if who.state == "down")
        fights.end_fight(play)
        self._bot.tend(play, resting=encounter.rest != "none")
        play.scene.reminders.clear()

    def _rest(self, room: Encounter) -> None:
        if room.rest == "night":
            procedures.perform(self._play, Request("rest"))
        elif room.rest == "breather":
            pass_time(self._play, BREATHER)

    def _goes_on(self, who: Combatant) -> bool:
        """Alive; or, in a game where nobody dies by the rules, standing."""
        return who.state != "dead" and (self._bot.mortal or who.state != "down")

    def _run_out(self, party: Sequence[Combatant]) -> Iterator[str]:
        """What they have none left of, and would not get back by the next fight."""
        rules = self._play.rules
        for who in party:
            state = rules.power_state(who.sheet)
            if self._bot.tactics.luck and rules.luck(who) == 0:
                yield f"{who.label}’s Luck"
            for supply in rules.read_powers(who.sheet).supplies if state.spent else ():
                if supply.uses.back in ("day", "hand") and not supplies.can_fire(state, supply):
                    yield f"{who.label}’s {supply.name}"

    # Counting

    def _health(self, party: Sequence[Combatant]) -> int:
        vitals = self._play.rules.vitals
        return sum([max(vitals(who.sheet).current, 0) for who in party])

    def _count(self, tally: Tally, party: Sequence[Combatant], outcome: Outcome) -> None:
        tally.fights += 1
        tally.wins += outcome == "win"
        tally.losses += outcome in ("loss", "retreat")
        tally.retreats += outcome == "retreat"
        dead = 0
        for who in party:
            risk, died = tally.risks[who.id], who.state == "dead"
            risk.dropped += died or who.state == "down" or who.id in self._bot.rescued
            risk.died += died
            dead += died
        tally.deaths += dead > 0
        tally.wipes += dead == len(party)

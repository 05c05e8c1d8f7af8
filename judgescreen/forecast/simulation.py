"""Playing one scenario many times."""

import time
from collections.abc import Sequence
from random import Random

import msgspec

from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.play import Upkeep
from judgescreen.core.engine.rolls import Modifier, Needed, Roll, Wants
from judgescreen.core.fight import joining, turns
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.scene import Scene
from judgescreen.dice import Dice
from judgescreen.forecast.scenario import Scenario
from judgescreen.forecast.tally import Risk, Tally
from judgescreen.games import load_game

ROUND_CAP = 100
MOST_LUCK = 3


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
    """Each fight has a seed of its own, so a result does not depend on how the fights were batched."""

    def __init__(
        self, scenario: Scenario, tactics: Tactics, seed: int, upkeep: Sequence[Upkeep] = ()
    ) -> None:
        self.scenario, self.tactics, self.seed = scenario, tactics, seed % 2**64
        self.tally = Tally()
        rules = load_game(scenario.game)
        self._bot = rules.bot(tactics)
        self._decoder = msgspec.msgpack.Decoder(Scene[rules.sheet_type])  # type: ignore[name-defined]
        scene: Scene = self._decoder.decode(scenario.scene)
        self._play = (_LuckyPlay if tactics.luck else AutoPlay)(
            rules, scene, scenario.library, Random(), upkeep
        )
        friends = [who for who in scene.fighters if who.friendly and not who.out]
        party = [who for who in friends if who.pc] or friends
        self.tally.risks = {who.id: Risk(who.label) for who in party}
        self._standing: dict[bool, list[Combatant]] = {}

    def run(self, fights: int) -> Tally:
        start = time.perf_counter()
        for _ in range(fights):
            self._play.generator.seed((self.seed << 32) + self.tally.fights)
            self._fight()
        self.tally.seconds += time.perf_counter() - start
        return self.tally

    def _set_up(self) -> Scene:
        play, scenario = self._play, self.scenario
        scene: Scene = self._decoder.decode(scenario.scene)
        play.scene = scene
        for who in scenario.rolled_health:
            play.rules.freshen(play, scene.people[who].sheet, None, True)
        for group in scenario.rolled_groups:
            joining.add_group(play, group)
        self._bot.rescued.clear()
        return scene

    def _fight(self) -> None:
        play, bot, scene = self._play, self._bot, self._set_up()
        fight, people, aim = scene.fight, scene.people, self._aim
        first_round, health = max(fight.round, 1), self._health()
        last_round, mustered = first_round, 0
        if not fight.round:
            turns.next_turn(play)
        while fight.round < first_round + ROUND_CAP:
            if fight.round != mustered:
                mustered = fight.round
                self._muster()
            slot = fight.active_slot
            for member in slot.members if slot else ():
                who = people[member]
                if who.side != "neutral" and turns.takes_turns(play, who, fight.round):
                    bot.take_turn(play, who, aim)
                    if scene.reminders:
                        bot.see_to_reminders(play)
            last_round = fight.round
            friends, foes = self._standing[True], self._standing[False]
            # Nearly always the first of each side is still up, and that settles it.
            both_stand = friends and foes and friends[0].state == foes[0].state == "up"
            if not both_stand and not (self._stands(True) and (fight.reinforcements or self._stands(False))):
                break
            turns.next_turn(play)
        self._count(last_round - first_round + 1, health)

    def _muster(self) -> None:
        """Those who may be standing, by whether they are friendly. Anyone found fallen is dropped on sight."""
        standing = [who for who in self._play.scene.people.values() if who.state == "up"]
        self._standing = {
            True: [who for who in standing if who.friendly],
            False: [who for who in standing if who.side == "foe"],
        }

    def _stands(self, friendly: bool) -> bool:
        self._standing[friendly] = [who for who in self._standing[friendly] if who.state == "up"]
        if not self._standing[friendly]:
            self._muster()
        return bool(self._standing[friendly])

    def _aim(self, attacker: Combatant) -> Combatant | None:
        at_party = attacker.side == "foe"
        opponents, play = self._standing[at_party], self._play
        if self.tactics.foes_focus if at_party else self.tactics.party_focuses:
            standing = (who for who in opponents if who.state == "up")
            return min(standing, key=lambda who: play.rules.vitals(who.sheet).current, default=None)
        while opponents:
            index = int(play.generator.random() * len(opponents))
            if opponents[index].state == "up":
                return opponents[index]
            del opponents[index]
        return None

    def _health(self) -> int:
        people, vitals = self._play.scene.people, self._play.rules.vitals
        return sum([max(vitals(people[who].sheet).current, 0) for who in self.tally.risks])

    def _count(self, rounds: int, health_before: int) -> None:
        tally, people = self.tally, self._play.scene.people
        self._muster()
        lost = not self._standing[True]
        tally.fights += 1
        tally.losses += lost
        tally.wins += not lost and not self._standing[False]
        tally.rounds[rounds] += 1
        tally.health_lost[max(health_before - self._health(), 0)] += 1
        dead = 0
        for who_id, risk in tally.risks.items():
            who = people[who_id]
            abandoned = (
                who.state == "down" and (lost or not self.tactics.rescues) and self._bot.dies_if_left(who)
            )
            died = who.state == "dead" or abandoned
            risk.dropped += died or who.state == "down" or who_id in self._bot.rescued
            risk.died += died
            dead += died
        tally.deaths += dead > 0
        tally.wipes += dead == len(tally.risks)

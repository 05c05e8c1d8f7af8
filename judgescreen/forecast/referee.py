"""Running one fight with nobody at the table, and then seeing to whoever it has left in danger."""

from collections.abc import Sequence
from typing import Literal

from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Bot
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.fight import conditions, turns
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.traps import Trap
from judgescreen.hazards import traps

ROUND_CAP = 100
RETREATS_AT = 0.25
"""The share of their health at which a party that would retreat does so, if half have not fallen first."""

Outcome = Literal["win", "loss", "retreat", "undecided"]


class Referee:
    def __init__(self, play: AutoPlay, bot: Bot) -> None:
        self._play, self._bot, self._tactics = play, bot, bot.tactics
        self._friends: list[Combatant] = []
        """Those who may be standing. Anyone found fallen is dropped on sight."""
        self._foes: list[Combatant] = []
        self._retreating = False

    def meet_traps(self, laid: Sequence[Trap]) -> None:
        """Someone is in front, at random. They may spot a trap that says how it is found; otherwise it is theirs."""
        play = self._play
        for trap in laid:
            self._muster()
            if not self._friends:
                return
            leader = self._friends[int(play.generator.random() * len(self._friends))]
            written = adapter_of(play).read_trap(trap)
            if (written and not written.find_dc) or traps.spot(play, trap, [leader]) != "spotted":
                traps.spring(play, trap, self._friends if traps.catches_everyone(trap) else [leader])

    def play_out(self) -> tuple[Outcome, int]:
        """How the scene's fight ended, and after how many rounds. The last counts though it is cut short."""
        play = self._play
        self._retreating = False
        self._muster()
        party = [who for who in play.scene.people.values() if who.friendly and not who.out]
        rounds = self._fight(party) if self._both_stand() else 0
        if not self._stands(False):
            self._see_it_through(party)
        if not self._stands(True):
            for who in party:
                if who.state == "down" and self._bot.dies_if_left(who):
                    who.state = "dead"
            return "retreat" if self._retreating and any(
                who.state == "fled" for who in party
            ) else "loss", rounds
        if self._stands(False):
            return "undecided", rounds
        self._bot.recover_bodies(play)
        return "win", rounds

    def _fight(self, party: Sequence[Combatant]) -> int:
        play, fight = self._play, self._play.scene.fight
        first = last = max(fight.round, 1)
        mustered = 0
        if not fight.round:
            turns.next_turn(play)
        while fight.round < first + ROUND_CAP:
            if fight.round != mustered:
                last = mustered = fight.round
                self._muster()
                self._retreating = self._retreating or (self._tactics.retreats and self._losing(party))
            self._take_turns()
            friends, foes = self._friends, self._foes
            # Nearly always the first of each side is still up, and that settles it.
            if (
                not (friends and foes and friends[0].state == foes[0].state == "up")
                and not self._both_stand()
            ):
                break
            turns.next_turn(play)
        return last - first + 1

    def _take_turns(self) -> None:
        play, bot, scene = self._play, self._bot, self._play.scene
        slot = scene.fight.active_slot
        for member in slot.members if slot else ():
            who = scene.people[member]
            if who.side != "neutral" and turns.takes_turns(play, who, scene.fight.round):
                if not (self._retreating and who.friendly and self._stands(False) and bot.flee(play, who)):
                    bot.take_turn(play, who, self._aim)
                if scene.reminders:
                    bot.see_to_reminders(play)

    def _see_it_through(self, party: Sequence[Combatant]) -> None:
        """With the foes beaten the rounds go on, until every clock has run out or been stopped."""
        play, bot, fight = self._play, self._bot, self._play.scene.fight
        last = fight.round + ROUND_CAP
        while fight.round < last and any(who.conditions and bot.in_danger(who) for who in party):
            turns.next_turn(play)
            self._take_turns()
        for who in party:
            # What would never end by itself, such as an open wound, is bound up.
            for condition in [one for one in who.conditions if one.damage]:
                conditions.end_condition(play, who, condition)

    def _losing(self, party: Sequence[Combatant]) -> bool:
        vitals = [self._play.rules.vitals(who.sheet) for who in party]
        spent = sum(one.current for one in vitals) <= RETREATS_AT * sum(one.maximum for one in vitals)
        return spent or 2 * sum(who.state == "up" for who in party) <= len(party)

    def _muster(self) -> None:
        standing = [who for who in self._play.scene.people.values() if who.state == "up"]
        self._friends = [who for who in standing if who.side == "party" or who.side == "ally"]
        self._foes = [who for who in standing if who.side == "foe"]

    def _stands(self, friendly: bool) -> bool:
        """Foes who are still to come count as standing."""
        side = self._friends if friendly else self._foes
        side[:] = [who for who in side if who.state == "up"]
        if not side:
            self._muster()
        coming = (one.group.side == "foe" for one in self._play.scene.fight.reinforcements)
        return bool(self._friends) if friendly else bool(self._foes) or any(coming)

    def _both_stand(self) -> bool:
        return self._stands(True) and self._stands(False)

    def _aim(self, attacker: Combatant) -> Combatant | None:
        at_party = attacker.side == "foe"
        opponents, play = self._friends if at_party else self._foes, self._play
        if self._tactics.foes_focus if at_party else self._tactics.party_focuses:
            standing = (who for who in opponents if who.state == "up")
            return min(standing, key=lambda who: play.rules.vitals(who.sheet).current, default=None)
        while opponents:
            index = int(play.generator.random() * len(opponents))
            if opponents[index].state == "up":
                return opponents[index]
            del opponents[index]
        return None

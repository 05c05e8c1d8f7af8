"""Keeping the party between games. Unlike `roster`, these leave a fight that is under way as it is."""

from collections.abc import Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import joining, roster
from judgescreen.core.model.combatant import Combatant
from judgescreen.errors import Refusal


def recruit(play: Play, newcomers: Sequence[Combatant]) -> None:
    """With a fight under way they only join the party, and are there for the next."""
    if len(play.scene.party) + len(newcomers) > joining.MAX_FIGHTERS:
        raise Refusal(f"A party holds {joining.MAX_FIGHTERS} characters at most.")
    (joining.enrol if play.fight.round else joining.add)(play, newcomers)


def new_character(play: Play) -> None:
    sheet = play.rules.new_sheet(None, True)
    recruit(play, [Combatant(name="New character", sheet=sheet, side="party", pc=True)])


def copy_in(play: Play, characters: Sequence[Combatant]) -> None:
    """Copies, from this campaign or another. Conditions stay behind: they count another's turns and clock."""
    copies = []
    for who in characters:
        sheet = play.rules.copy_sheet(who.sheet)
        copy = Combatant(name=who.name, sheet=sheet, side="party", pc=True, player=who.player, face=who.face)
        copy.notes, copy.immunities = who.notes, list(who.immunities)
        if who.state in ("down", "dead"):
            play.rules.revive(copy)
        copies.append(copy)
    recruit(play, copies)


def set_absent(play: Play, ids: Sequence[int], absent: bool) -> None:
    if not play.fight.round:
        roster.set_absent(play, ids, absent)
        return
    for who in map(play.scene.who, ids):
        who.absent = absent


def hand_to(play: Play, ids: Sequence[int], player: str) -> None:
    for who in map(play.scene.who, ids):
        who.player = joining.clean_name(player) if player.strip() else ""
    if not play.fight.round:
        roster.reseat(play)


def delete(play: Play, ids: Sequence[int]) -> None:
    for who in map(play.scene.who, ids):
        if play.fight.round and who.id in play.fight.seats:
            raise Refusal(f"{who.label} is in the fight under way. Take them out of it in Run first.")
        if any(paused.round and who.id in paused.seats for paused in play.scene.paused):
            raise Refusal(f"{who.label} is in a paused fight. Finish or discard that first.")
    roster.retire(play, ids)

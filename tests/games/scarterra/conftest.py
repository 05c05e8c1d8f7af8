import pytest

from judgescreen.games.scarterra.sheet import Sheet, Shield, Weapon
from tests.support import ScriptedPlay


class Duel(ScriptedPlay):
    """Ada attacks with 6 dice and a sword of 5 soft, 4 hard. Bo dodges with 3, parries with 4 and soaks with 2."""

    def __init__(self, **settings):
        super().__init__("scarterra", **settings)
        self.sword = Weapon(name="Sword", soft=5, hard=4)
        self.ada = self.add(
            "Ada", Sheet(traits={"Dexterity": 3, "Melee": 3, "Archery": 3}, weapons=[self.sword]), pc=True
        )
        self.bo = self.add(
            "Bo", Sheet(traits={"Melee": 2, "Dodge": 1}, weapons=[Weapon(name="Axe", soft=7, hard=6)])
        )

    def shield(self, who=None, damage=0):
        sheet = (who or self.bo).sheet
        sheet.shield = Shield(passive=1, parry=3, soak=1, damage=damage)
        return sheet.shield

    def odds(self, *situation, **picks):
        return self.preview("attack", self.ada, [self.bo], situation=list(situation), **picks)

    def attack(self, answers, *situation, **picks):
        """Answers as typed, with commas between. Returns each roll asked for, as (label, dice, difficulty)."""
        self.exchanges.clear()
        self.given(*answers.split(", ")).perform(
            "attack", self.ada, [self.bo], situation=list(situation), **picks
        )
        return [
            (asked.label, len(asked.dice.sides), asked.against.figure)
            for asked, _ in self.exchanges
            if asked.kind == "roll"
        ]

    def pool(self, *situation, **picks):
        """The dice and difficulty of an attack that misses."""
        return self.attack("0", *situation, defence="none", **picks)[0][1:]

    def damage_dice(self, *situation, **picks):
        """Of a bare hit."""
        return self.attack("0" if "immobile" in situation else "1, 0", *situation, defence="none", **picks)[
            -1
        ][1]


@pytest.fixture
def duel(request):
    return Duel(house=getattr(request, "param", {}))

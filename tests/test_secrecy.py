"""Two games that differ only in secrets give the players the same views, one after another.

Both get the same public play: turns, wounds, late arrivals, the curtain, undo and restarts. One also has hidden
foes, secret conditions and rolls, other real names, faces and figures, and mistakes that are mended behind the curtain.
"""

import os
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from judgescreen.core.engine.questions import Answer
from judgescreen.core.fight import fights, initiative, roster, turns
from judgescreen.core.fight.arrivals import add_arrival, read_arrival
from judgescreen.core.fight.condition_entry import apply_condition, read_condition
from judgescreen.core.model.combatant import Face
from judgescreen.core.model.scene import Showing
from judgescreen.demos import new_campaign
from judgescreen.dice import d
from judgescreen.games import GAMES
from judgescreen.player_view import player_view
from judgescreen.reference.rolling import roll_dice
from judgescreen.storage.campaign_file import CampaignFile
from judgescreen.storage.format import write_new
from judgescreen.workspace import Workspace

SEEDS = range(int(os.environ.get("JUDGESCREEN_SEEDS", 4)))
MOVES = 120
ARRIVALS = [
    ("Ghoul", "Ghoul"),
    ("2 ghouls", "2 ghouls"),
    ("Fog", "Wraith as Fog"),
    ("Chest", "Chest (a mimic, really)"),
    ("Fog", "Lich [the boss] as Fog (thick)"),
]
"""As typed in the plain game, and in the one with secrets."""
SECRET_CONDITIONS = ["cursed secret 3", "secret cursed", "marked (secret)", "doomed secretly 1"]


class Stuck(Random):
    """Dice that all fall alike, so that secret rolls do not use up the public ones."""

    def __init__(self, share):
        super().__init__()
        self.share = share

    def random(self):
        return self.share


class Table:
    """One of the two games, with all that its players have seen."""

    def __init__(self, path, game, secretive):
        campaign = new_campaign(game, "Test")
        settings = replace(campaign.library.settings, players_roll="app")
        write_new(path, type(campaign)(game, campaign.scene, replace(campaign.library, settings=settings)))
        self.path, self.secretive = path, secretive
        self.views, self.marks, self.recording = [], [], True
        self.open()
        for name, place in (("Anchor", 11), ("Vex", 15), ("Selka", 4)):
            self.add(name, "party", place)

    def open(self):
        self.file = CampaignFile(self.path)
        self.workspace = Workspace(self.file.opened, Stuck(0.5))
        self.workspace.on_commit, self.workspace.on_change = self.file.save, self.look
        self.look()

    @property
    def scene(self):
        return self.workspace.world.scene

    def look(self):
        view = player_view(self.workspace.world)
        if self.recording and view not in self.views[-1:]:
            self.views.append(view)

    def run(self, rule):
        self.workspace.run("a move", rule)
        while question := self.workspace.question:
            self.workspace.answer(Answer(value=question.default))

    def add(self, text, side, place):
        def arrive(play):
            earlier = [slot.id for slot in play.fight.slots]
            add_arrival(play, read_arrival(play, text), side)
            for who in play.scene.fighters if self.secretive else ():
                if who.alias or who.hidden:
                    who.face = Face("secret.png", "dragon")
            for slot in [slot for slot in initiative.unrolled(play) if slot.id not in earlier]:
                initiative.type_initiative(play, slot.id, place)

        self.workspace.generator = Stuck((place - 0.5) / 20)
        self.run(arrive)

    def public(self, pick):
        """Someone who is in both games. Anchor is spared, so that somebody can always act."""
        people = [who for who in self.scene.fighters if not who.hidden and who.name != "Anchor"]
        people.sort(key=lambda who: who.id)
        return [people[pick % len(people)].id] if people else []

    def play(self, move, pick):
        """A move that both games make."""
        cursor, showing = self.workspace.campaign.history.cursor, self.scene.showing
        if move == "restart":
            self.file.close()
            self.open()
        elif move == "curtain":
            self.workspace.run_outside_undo(
                lambda play: setattr(play.scene, "curtain", not play.scene.curtain)
            )
        elif move == "handout":
            other = Showing("note", "", "A door") if showing.kind == "order" else Showing()
            self.workspace.run_outside_undo(lambda play: setattr(play.scene, "showing", other))
        elif move == "undo":
            self.undo()
        else:
            self.marks.append(cursor)
            self.change(move, pick)
            while self.scene.actor and self.scene.actor.hidden:
                self.run(turns.next_turn)

    def change(self, move, pick):
        ids, self.workspace.generator = self.public(pick), Stuck(pick % 97 / 97)
        if move == "arrive":
            self.add(ARRIVALS[pick % len(ARRIVALS)][self.secretive], "foe", pick % 20 + 1)
        elif move == "condition":
            entry = read_condition(self.workspace.world, ["muddy", "winded until its turn"][pick % 2])
            self.run(partial(apply_condition, ids=ids, entry=entry, kind=None))
        else:
            rules = {
                "turn": turns.next_turn,
                "wound": partial(roster.damage, ids=ids, amount=pick % 7 + 1),
                "heal": partial(
                    roster.heal, ids=[who for who in ids if not self.scene.who(who).out], amount=3
                ),
                "remove": partial(roster.remove, ids=[who for who in ids if who != self.scene.fight.actor]),
                "kill": partial(roster.set_state, ids=ids, state=["dead", "fled"][pick % 2]),
                "crit": lambda play: [play.moment("crit", play.scene.who(who), "Ouch") for who in ids],
                "end": fights.end_fight,
            }
            self.run(rules[move])

    def undo(self):
        """Back to before the last public move, as one leap."""
        mark = self.marks.pop() if self.marks else None
        self.recording = False
        while mark is not None and self.workspace.campaign.history.cursor > mark:
            self.workspace.undo()
        self.recording = True
        self.look()

    def scheme(self, random):
        """A move that only the game with secrets makes."""
        hidden = [who.id for who in self.scene.fighters if who.hidden]
        anyone = [random.choice(self.scene.fighters).id]
        choice, place = random.randrange(7), random.choice([1, 1, 2, 9, 13, 20])
        if choice < 2:
            self.add(f"{random.choice(ARRIVALS)[1]} hidden", "foe", place)
        elif choice == 2:
            entry = read_condition(self.workspace.world, random.choice(SECRET_CONDITIONS))
            self.run(partial(apply_condition, ids=anyone, entry=entry, kind=None))
        elif choice == 3:
            self.run(partial(roll_dice, dice=d(6), secret=True))
        elif choice == 4 and hidden:
            self.run(partial(roster.damage, ids=hidden[-1:], amount=random.choice([3, 30])))
        elif choice == 5 and hidden and not self.scene.order_in_view:
            self.run(partial(roster.set_hidden, ids=hidden, hidden=False))
            self.workspace.undo()
        elif choice == 6 and not self.scene.order_in_view:
            before = set(self.scene.people)
            self.add("2 ghouls", "foe", place)
            self.run(partial(roster.set_hidden, ids=list(set(self.scene.people) - before), hidden=True))


WEIGHTS = {
    "turn": 14,
    "arrive": 5,
    "wound": 4,
    "heal": 1,
    "kill": 1.5,
    "crit": 3,
    "condition": 3,
    "remove": 1,
    "curtain": 3,
    "handout": 1,
    "undo": 3,
    "restart": 1,
    "end": 0.5,
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_two_games_that_differ_only_in_secrets_give_the_same_views(game, seed, tmp_path, monkeypatch):
    # The game with secrets takes more steps, and its marks would slip once the oldest were dropped.
    monkeypatch.setattr("judgescreen.timeline.UNDO_STEPS", 10_000)
    random = Random(f"{game} {seed}")
    plain, secretive = (Table(tmp_path / f"{one}.json", game, one) for one in (False, True))
    try:
        for _ in range(MOVES):
            move, pick = random.choices(list(WEIGHTS), list(WEIGHTS.values()))[0], random.randrange(1000)
            if random.random() < 0.5:
                secretive.scheme(random)
            plain.play(move, pick)
            secretive.play(move, pick)
            assert secretive.views[-3:] == plain.views[-3:], move
    finally:
        plain.file.close()
        secretive.file.close()
    assert secretive.views == plain.views
    assert len(plain.views) > 10

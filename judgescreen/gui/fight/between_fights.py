"""The Turn panel when it is nobody's turn."""

from functools import partial

from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.core.explore import rooms
from judgescreen.core.fight import fights, roster
from judgescreen.core.fight.initiative import unrolled
from judgescreen.core.fight.joining import roll_call
from judgescreen.core.model.adventure import LOOSE
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.scene import START_OF_PLAY, Showing
from judgescreen.core.model.words import plural
from judgescreen.core.prep import adventures
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.explore.room_view import RoomView
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Text, column, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY
from judgescreen.procedures import procedures
from judgescreen.system import key_names

ENCOUNTERS_SHOWN = 4
AWARDS = "awards"
"""The key of the procedure that gives experience, in a game that has one."""
_FIRST_STEPS = (
    (
        (
            "1  Add everyone",
            "Press A and type “Vex 9 @Sam” for a character or “3 raiders 6” for foes, or paste stat lines.",
        ),
        (
            "2  Roll initiative",
            "Press I and type the numbers that your players call out. N starts round 1, and passes each turn.",
        ),
    ),
    (
        (
            "3  Fight",
            key_names(
                "T attacks the selection. D damages it, H heals it, C adds a condition. Ctrl+Z undoes anything."
            ),
        ),
        (
            "4  Show the players",
            key_names(
                "F9 puts the order on the other monitor. Ctrl+K finds any rule, and F1 lists the keys."
            ),
        ),
    ),
)


class Guide(QWidget):
    """The first steps, shown until the campaign's first fight has begun."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        cards = [
            [Card(column(Text(Span(title, 14, True), muted(text, BODY)), STRETCH)) for title, text in pair]
            for pair in _FIRST_STEPS
        ]
        self.setLayout(column(*(row(*pair, spacing=6) for pair in cards)))

    def refresh(self, has_room: bool) -> None:
        scene = self.desk.scene
        self.setVisible(
            has_room and not scene.fight.round and scene.clock == START_OF_PLAY and not scene.expedition.room
        )


class BetweenFights(QWidget):
    """Before round 1: the aftermath of the last fight, the present room, and the steps to the next."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.words = Text()
        self.surprise = Chips("Surprised", follows=False)
        self.surprise.picked.connect(self._toggle_surprise)
        self.buttons = Flow()
        self._buttons: object = None
        self.room = RoomView(desk)
        self.setLayout(column(self.words, self.surprise, self.buttons, self.room, spacing=6))

    def has_foes(self) -> bool:
        return any(not who.friendly for who in self.desk.scene.fighters)

    def title(self) -> str:
        scene = self.desk.scene
        if scene.fight.round:
            return "Nobody can act"
        if self.has_foes():
            return scene.fight.name or "Ready to fight"
        if room := adventures.present_room(self.desk.world):
            return room.title
        return "After the fight" if scene.aftermath else "Between fights"

    def refresh(self) -> None:
        scene = self.desk.scene
        self.setVisible(scene.actor is None)
        if scene.actor:
            return
        self.words.set(*self._advice())
        self.surprise.setVisible(self.has_foes() and not scene.fight.round)
        sides = {
            "party": "The party is surprised",
            "foes": "The foes are surprised",
            "selection": "The selection is surprised",
        }
        options = [
            Option(key, label, "They skip round 1") for key, label in sides.items() if self._those(key)
        ]
        self.surprise.set(options, [one.key for one in options if self._surprised(one.key)])
        self._show_buttons()
        wanderers = self.has_foes() and not scene.fight.room
        self.room.refresh(
            None if scene.fight.round or wanderers else adventures.present_room(self.desk.world)
        )

    def _advice(self) -> list[Span]:
        scene = self.desk.scene
        if scene.fight.round:
            return [muted("N lets another round go by. Or end the fight.", BODY)]
        if self.has_foes():
            how = "Tick who is surprised, then roll initiative. The players see the foes once round 1 starts."
            return [Span(scene.fight.read_aloud[:900], 14), muted(how, BODY)]
        advice = []
        if after := scene.aftermath:
            fates = {"Defeated": after.defeated, "Prisoners": after.prisoners, "Fled": after.fled}
            told = "".join(f" {fate}: {names}." for fate, names in fates.items() if names)
            advice.append(Span(f"{after.name or 'The fight'} took {plural(after.rounds, 'round')}.{told}"))
            fallen = roll_call([who for who in scene.fighters if who.state == "dead"])
            advice.append(Span(fallen and f"Fallen: {fallen}.", BODY, True, "bad"))
            advice += [Span(f"{what}: {count}") for what, count in after.tallies.items() if count]
        if adventures.present_room(self.desk.world):
            return advice
        first = (
            "Drag the party into its marching order. Press A to add foes"
            if scene.party
            else "Press A to add the party and its foes"
        )
        return [*advice, muted(f"{first}, or run a room from Prep ({key_names('F6')}).", BODY)]

    def _prepared(self) -> dict[str, Encounter] | None:
        """The way into each adventure, and the latest loose encounters. `None` while the party is in a room."""
        world, visits = self.desk.world, self.desk.scene.expedition.visits
        if adventures.present_room(world):
            return None
        ways = {
            one.name: next((room for room in inside if room.id not in visits), inside[0])
            for one in world.library.adventures[-ENCOUNTERS_SHOWN:]
            if (inside := adventures.rooms_of(world, one.id))
        }
        return ways | {one.name: one for one in adventures.rooms_of(world, LOOSE)[-ENCOUNTERS_SHOWN:]}

    def _show_buttons(self) -> None:
        desk, scene = self.desk, self.desk.scene
        state = (
            scene.fight.round,
            self.has_foes(),
            bool(unrolled(desk.world)),
            [(f.name, f.round) for f in scene.paused],
            self._prepared(),
            bool(scene.aftermath),
            (scene.fight.read_aloud, scene.fight.picture),
            bool(desk.world.library.survivors),
        )
        if state == self._buttons:
            return
        self._buttons, button = state, desk.shell.commands.button
        if scene.fight.round:
            buttons = [button("end-fight")]
        elif self.has_foes():
            rolled = not state[2]
            buttons = [
                button("initiative", primary=not rolled),
                button("next-turn", "Start round 1", primary=rolled),
            ]
            handouts = {
                "Show the text": Showing("note", "", scene.fight.read_aloud),
                "Show the picture": Showing("picture", "", scene.fight.picture),
            }
            buttons += [
                Button(words, partial(desk.show_players, one), icon="display")
                for words, one in handouts.items()
                if one.content
            ]
        else:
            prepared = self._prepared()
            buttons = [] if prepared is None else [button("add")]
            if scene.aftermath and AWARDS in procedures(desk.rules):
                buttons.append(
                    Button("Award experience", partial(desk.shell.open_procedure, AWARDS, {}), icon="star")
                )
            for name, room in (prepared or {}).items():
                run = partial(desk.run, f"running {room.name}", partial(rooms.run, room_id=room.id))
                buttons.append(Button(name, run, icon="play", tip="Run this"))
        # While the party explores, they stay in the Fight menu.
        if desk.world.library.survivors and (
            self.has_foes() or scene.aftermath or self._prepared() is not None
        ):
            buttons.append(button("survivors"))
        for index, fight in enumerate(scene.paused):
            resume = partial(desk.run, "resuming a fight", partial(fights.resume_fight, index=index))
            buttons.append(
                Button(f"Resume {fight.name or 'the paused fight'}, round {fight.round}", resume, icon="play")
            )
        self.buttons.set(buttons)
        self.buttons.setVisible(bool(buttons))

    def _those(self, key: str) -> list[int]:
        fighters = self.desk.scene.fighters
        if key == "selection":
            return [who.id for who in fighters if who.id in self.desk.selection]
        return [who.id for who in fighters if who.friendly == (key == "party")]

    def _surprised(self, key: str) -> bool:
        return all(self.desk.scene.fight.seats[who].surprised for who in self._those(key))

    def _toggle_surprise(self, key: str) -> None:
        ids, surprised = self._those(key), not self._surprised(key)
        self.desk.run("who is surprised", lambda play: roster.set_surprised(play, ids, surprised))

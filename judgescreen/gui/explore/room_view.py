"""The present room, as the Turn panel shows it between fights."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from judgescreen.core.explore import rooms
from judgescreen.core.model.combatant import Pick
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.scene import Showing
from judgescreen.core.prep import adventures, encounters
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.explore import moves
from judgescreen.gui.widgets.basics import Button, Card, Line, Text, clear_layout, column, row
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.marked_text import MarkedText, Stretch
from judgescreen.gui.widgets.page_text import AloudCard, phrase_pattern
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px
from judgescreen.hazards import traps
from judgescreen.hazards.trap_forms import ACTION_NAMES, PLACED, TRAP

LONGEST_SHOWN = 20_000
"""Characters of a room's notes."""


def _line(label: str, *parts: QWidget) -> Card:
    heading = Line(muted(label, 11.5), hugs=True)
    heading.setFixedSize(px(72), px(28))
    card = Card(inside := row(heading, *parts, spacing=6))
    inside.setContentsMargins(12, 3, 4, 3)
    return card


class RoomView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._shown: object = None
        self._parts = column(spacing=4)
        self.setLayout(self._parts)

    def refresh(self, room: Encounter | None) -> None:
        self.setVisible(room is not None)
        if room is None:
            return
        desk, scene = self.desk, self.desk.scene
        covered, adventure = bool(moves.to_uncover(desk, room)), adventures.find(desk.world, room.adventure)
        visit, at_ease = rooms.visit_to(desk.world, room.id), moves.at_ease(desk)
        basis = (
            room,
            adventure,
            covered,
            visit,
            scene.showing,
            scene.fight.traps,
            at_ease,
            scene.expedition.met,
        )
        if basis == self._shown:
            return
        self._shown = basis
        clear_layout(self._parts)
        creatures = self._creatures(room, visit.fought) if at_ease else ()
        # A danger must not be scrolled out of sight by long notes, nor the spoils once it is dealt with.
        page = [*self._opening(room, covered), *creatures, *self._traps(room), *self._notes(room)]
        spoils = list(self._treasure(room))
        for part in spoils + page if visit.fought and room.groups and at_ease else page + spoils:
            self._parts.addWidget(part)

    def _opening(self, room: Encounter, covered: bool) -> Iterator[QWidget]:
        desk, button = self.desk, self.desk.shell.commands.button
        buttons = [button("uncover-room", "Uncover the map")] if covered else []
        if room.read_aloud:
            up = moves.is_up(desk, Showing("note", "", room.read_aloud))
            buttons.append(button("show-room", "Take down" if up else "Show"))
            head = row(Line(muted("READ ALOUD", 11.5)), *buttons, spacing=4)
            yield AloudCard(column(head, Text(Span(room.read_aloud[:LONGEST_SHOWN], 14)), spacing=2))
            buttons = []
        for name, showing in self._handouts(room).items():
            words = "Take down" if moves.is_up(desk, showing) else "Show"
            buttons.append(
                Button(f"{words} {name}", partial(moves.toggle_showing, desk, showing), icon="display")
            )
        if buttons:
            yield Flow(*buttons)

    def _handouts(self, room: Encounter) -> dict[str, Showing]:
        several = len(room.pictures) > 1
        shown = {
            f"picture {number}" if several else "the picture": Showing("picture", "", name)
            for number, name in enumerate(room.pictures, start=1)
        }
        for one in adventures.handouts_in(adventures.need(self.desk.world, room.adventure), room):
            shown[one.name] = (
                Showing("note", "", one.text, one.picture)
                if one.text
                else Showing("picture", "", one.picture)
            )
        return {name: showing for name, showing in shown.items() if showing.content}

    def _notes(self, room: Encounter) -> Iterator[QWidget]:
        if paragraphs := [
            self._with_checks(one) for one in room.notes[:LONGEST_SHOWN].splitlines() if one.strip()
        ]:
            yield (words := MarkedText("The room's notes"))
            words.set(paragraphs)

    def _with_checks(self, text: str) -> list[Stretch]:
        """Each check is a button where it stands; or at the end, if the game words it differently."""
        stretches, others = [], []
        for words, key, picks in self.desk.rules.checks_in(text):
            pill = Stretch(words, "pill", "Roll it for the selection", partial(self._open, key, picks))
            if match := re.search(phrase_pattern(words) + r"\)?" * words.endswith(")"), text, re.IGNORECASE):
                stretches += [Stretch(text[: match.start()]), pill]
                text = text[match.end() :]
            else:
                others.append(pill)
        return [*stretches, Stretch(f"{text} "), *others]

    def _open(self, key: str, picks: Mapping[str, Pick]) -> None:
        """With nobody selected, it falls on whoever is in front."""
        desk = self.desk
        if not desk.selection:
            desk.select([who.id for who in desk.scene.fighters if who.friendly and who.state == "up"][:1])
        desk.shell.open_procedure(key, picks)

    def _creatures(self, room: Encounter, fought: bool) -> Iterator[QWidget]:
        if not room.groups:
            return
        desk, words = self.desk, encounters.line_up(room)
        if fought or desk.scene.expedition.met:
            start = partial(desk.attempt, partial(moves.start_room_fight, desk))
            button = Button("Fight them again" if fought else "Start the fight", start, look="quiet")
        else:
            button = desk.shell.commands.button("start-fight", "Start the fight", primary=True)
        yield _line("CREATURES", Text(muted(words, BODY) if fought else Span(words, BODY, True)), button)

    def _traps(self, room: Encounter) -> Iterator[QWidget]:
        world = self.desk.world
        live = {trap.key for trap in world.fight.traps}
        spent = [(None, trap) for trap in rooms.traps_of(world, room) if trap.key not in live]
        for at, trap in [*enumerate(world.fight.traps), *spent]:
            words, active = MarkedText(trap.name), at is not None and trap.state in ("armed", "spotted")
            pills = [
                Stretch(
                    ACTION_NAMES[action],
                    "pill",
                    "",
                    partial(self._open, TRAP.key, {"trap": f"{PLACED}{at}", "action": action}),
                )
                for action in ("spot", "disarm", "trigger")
                if active and (action, trap.state) != ("spot", "spotted")
            ]
            adapter = self.desk.rules.hazard_adapter
            does, read = (
                f"{traps.describe(trap, adapter)} {trap.notes}".strip() * active,
                adapter.read_trap(trap),
            )
            # Where Spring cannot run the sentence, its checks are at least buttons.
            said = [Stretch(f"{does} ")] if read and read.stages else self._with_checks(does)
            label = trap.state.capitalize() if trap.name == "Trap" else f"{trap.name}, {trap.state}"
            words.set([[Stretch(f"{label}. ", "label"), *said, *pills]])
            yield _line("TRAP", words)

    def _treasure(self, room: Encounter) -> Iterator[QWidget]:
        desk, taken = self.desk, rooms.visit_to(self.desk.world, room.id).taken
        for at, line in enumerate(room.finds):
            if line in taken:
                parts = (
                    Text(muted(line, BODY)),
                    Button(
                        "Taken",
                        partial(desk.shell.commands.trigger, "party-treasure"),
                        look="quiet",
                        icon="check",
                    ),
                )
            else:
                take = partial(
                    desk.run, "taking treasure", partial(rooms.take, room_id=room.id, lines=[line])
                )
                parts = (
                    Text(Span(line)),
                    Button("Take", take, icon="sack-dollar", tip="Add it to the party's treasure"),
                )
            yield _line("" if at else "TREASURE", *parts)

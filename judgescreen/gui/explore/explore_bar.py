"""The foot of the Turn panel between fights: time, light, what has wandered by, and the way on."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.core.explore import lights, rooms
from judgescreen.core.model.clock import TURN, span
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.expedition import Light
from judgescreen.core.model.words import cut_short, plural
from judgescreen.core.prep import adventures, encounters
from judgescreen.exploring import turns_to_check
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.explore import moves
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, column, menu_text, row
from judgescreen.gui.widgets.entry import Menu
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, metrics, px

_LEAVE = "leave"


class ExploreBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, commands = desk, desk.shell.commands
        self._listed: object = None
        self._met = ""
        self.met, self.fight = Text(), commands.button("start-fight", "Fight them", primary=True)
        dismiss = Button(
            "", partial(moves.dismiss_met, desk), look="quiet", icon="xmark", tip="Dismiss what wandered by"
        )
        label = Line(Span("Wandering", BODY, True, "accent_text"), hugs=True)
        self.alert = Card(inside := row(label, self.met, self.fight, dismiss), "accent_wash")
        inside.setContentsMargins(12, 4, 4, 4)
        self.light, self.lights = (
            Button("", self._offer_lights, icon="fire", tip="The party's lights"),
            QMenu(self),
        )
        self.onward, self.places = commands.button("next-room"), Menu("Go to a room", acts=True)
        self.places.setFixedWidth(px(78))
        self.places.view().setMinimumWidth(px(260))
        self.places.picked.connect(self._go)
        treasure = Button(
            "", partial(commands.trigger, "party-treasure"), icon="sack-dollar", tip="The party's treasure"
        )
        bar = row(
            commands.button("explore", "10 minutes"),
            self.light,
            treasure,
            STRETCH,
            self.onward,
            self.places,
            spacing=5,
        )
        self.setLayout(column(self.alert, bar, spacing=4))

    def refresh(self) -> None:
        desk, world = self.desk, self.desk.world
        room = adventures.present_room(world) if moves.at_ease(desk) else None
        self.setVisible(moves.at_ease(desk) and bool(room or world.scene.party))
        if self.isHidden():
            return
        self.alert.setVisible(bool(met := world.scene.expedition.met))
        if met != self._met:
            self._met, groups = met, moves.met(desk)
            unknown = "No creature that the campaign knows is named. Press A to add one." * (not groups)
            self.met.set(Span(met), muted(encounters.roll_of(groups) or unknown))
            self.fight.setVisible(bool(groups))
        self._show_light()
        self._show_ways(room)

    def _show_light(self) -> None:
        alight, clock = lights.burning(self.desk.world), self.desk.scene.clock
        left = alight[0].left(clock) if alight else 0
        words = (
            f"{cut_short(alight[0].name, 14)}, {span(left)}" + f" +{len(alight) - 1}" * (len(alight) > 1)
            if alight
            else "No light"
        )
        self.light.icon_colour = "muted" if not alight else "bad" if left <= TURN else "accent_text"
        if words != self.light.words:
            self.light.set_text(words)

    def _show_ways(self, room: Encounter | None) -> None:
        world = self.desk.world
        onward = rooms.way_on(world)[:1]
        self.onward.setVisible(bool(onward))
        if onward and self.onward.words != (
            words := f"→ {metrics().elidedText(onward[0].title, Qt.TextElideMode.ElideRight, px(150))}"
        ):
            self.onward.set_text(words)
        visits = world.scene.expedition.visits
        if self._listed != (basis := (id(world.library), room and room.id, len(visits))):
            self._listed, options = basis, [Option("", "Go to…")]
            for heading in adventures.headings(world):
                inside = adventures.rooms_of(world, heading.id)
                if room and heading.id == room.adventure:
                    options[1:1] = [
                        Option(str(one.id), one.title + "  ✓" * (one.id in visits)) for one in inside
                    ]
                elif inside:
                    first = next((one for one in inside if one.id not in visits), inside[0])
                    options.append(Option(str(first.id), f"{heading.name}: {first.title}"))
            self.places.set(options + [Option(_LEAVE, "Leave this place")] * bool(room), "")
            self.places.setVisible(len(options) > 1)

    def _go(self, key: str) -> None:
        self.places.setCurrentIndex(0)
        self.desk.shell.go_home()
        if key:
            self.desk.attempt(
                lambda: moves.leave(self.desk) if key == _LEAVE else moves.enter(self.desk, int(key))
            )

    def _offer_lights(self) -> None:
        desk, menu = self.desk, self.lights
        menu.clear()
        for name, seconds in lights.KINDS.items():
            kindle = partial(lights.kindle, name=name, seconds=seconds)
            menu.addAction(
                f"Light a {name.lower()}\t{span(seconds)}",
                partial(desk.run, f"lighting a {name.lower()}", kindle),
            )
        menu.addAction("Light something else…", partial(moves.ask_light, desk))
        for light in desk.scene.expedition.lights:
            self._add_light(light)
        menu.popup(self.light.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def _add_light(self, light: Light) -> None:
        desk, name = self.desk, menu_text(light.name)
        toggle, discard = (partial(rule, light_id=light.id) for rule in (lights.toggle, lights.discard))
        words = f"{'Light again' if light.saved else 'Put out'}: {name}\t{span(light.left(desk.scene.clock))} left"
        self.lights.addSeparator()
        self.lights.addAction(words, partial(desk.run, f"the change to {light.name}", toggle))
        self.lights.addAction(
            f"Throw away: {name}", partial(desk.run, f"throwing {light.name} away", discard)
        )


def next_check(desk: Desk) -> str:
    """`wandering check in 2 turns`."""
    adventure = adventures.present_adventure(desk.world)
    if adventure is None or adventure.wandering is None or not moves.at_ease(desk):
        return ""
    return f"wandering check in {plural(max(turns_to_check(desk.world, adventure.wandering), 1), 'turn')}"

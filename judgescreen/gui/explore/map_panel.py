"""The Map panel: the party's map at the table, and the open adventure's in Prep."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu

from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.explore import rooms
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.adventure import Adventure, Area, Map, Pin, Shape, Stroke
from judgescreen.core.model.combatant import Pick
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.prep import adventures
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import Dialog, FormDialog
from judgescreen.gui.desk.fog import Fog, fog_if_open
from judgescreen.gui.desk.open_encounter import open_adventure, open_encounter, show_encounter
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.desk.pictures import take_chosen, take_offered
from judgescreen.gui.desk.portraits import holds_picture
from judgescreen.gui.explore import moves
from judgescreen.gui.explore.map_canvas import MapCanvas, Tool
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, Text, column, holder, menu_text, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY

_TOOLS: dict[Tool, tuple[str, str]] = {
    "move": ("hand", "Move the map, and open a room by its pin"),
    "rectangle": ("vector-square", "Rectangle"),
    "brush": ("paintbrush", "Brush. Zoom in for a finer one"),
    "pin": ("location-dot", "Pin the rooms"),
}
_MODES = [
    Option("uncover", "Uncover", "The players see it at once"),
    Option("cover", "Cover", "Hide it again"),
    Option("tie", "Tie", "Mark a room's area. Entering the room then offers to uncover it"),
]
_INKS = {"uncover": "good", "cover": "bad", "tie": "select"}
_NO_MAP = "Drop a picture of the map here. It starts covered, and the players see only what you uncover."


class MapPanel(Panel):
    def __init__(self, desk: Desk, large: bool = False) -> None:
        super().__init__(desk)
        self.chart: Map | None = None
        self.rooms: list[Encounter] = []
        self._picked: int | None = None
        self._followed: object = None
        self._layout = ""
        self._target: int | None = None
        """The room that a click pins, or that an area is tied to."""
        self.canvas, self.hint, self.problem, self.menu = MapCanvas(), Line(), Text(), QMenu(self)
        self.canvas.drawn.connect(self._drawn)
        self.canvas.pinned.connect(self._pinned)
        self.canvas.opened.connect(self._opened)
        self.tools = {
            tool: Button("", partial(self._use, tool), look="quiet", icon=icon, tip=tip)
            for tool, (icon, tip) in _TOOLS.items()
        }
        for button in self.tools.values():
            button.setCheckable(True)
        self.mode = Chips("What a stroke does")
        self.mode.set(_MODES, ["uncover"])
        self.mode.picked.connect(self._pick_mode)
        self.more = Button("", self._offer_more, look="quiet", icon="ellipsis", tip="More for the map")
        enlarge = Button(
            "",
            lambda: desk.shell.show_dialog(LargeMap(desk)),
            look="quiet",
            icon="expand",
            tip="Enlarge the map",
        )
        self.bar = holder(
            row(*self.tools.values(), self.hint, *([] if large else [enlarge]), self.more, spacing=1)
        )
        adding = row(
            Button("Choose a picture…", self.choose, icon="map"), Button("Paste", self._paste), STRETCH
        )
        self.empty = holder(column(Text(muted(_NO_MAP, BODY)), adding, STRETCH))
        self.fill(column(self.bar, self.mode, self.problem, self.canvas, self.empty, spacing=3))
        self.setAcceptDrops(True)
        self.setFocusProxy(self.canvas)

    # Following the campaign

    def _subject(self) -> tuple[Adventure, Encounter | None]:
        desk = self.desk
        if desk.shell.layout_key != "prep" and (room := adventures.present_room(desk.world)):
            return adventures.need(desk.world, room.adventure), room
        return open_adventure(desk), open_encounter(desk)

    def refresh(self) -> None:
        world, (adventure, room) = self.desk.world, self._subject()
        if self._layout != self.desk.shell.layout_key:
            # In Prep a stroke is meant for later, and must not reach the players unless the Judge says so.
            self._layout = self.desk.shell.layout_key
            self.mode.set(_MODES, ["tie" if self._layout == "prep" else "uncover"])
        moved = self._followed != (followed := (adventure.id, room and room.id))
        if moved:
            home = room and rooms.map_of(world, room)
            self._followed, self._target = followed, room.id if room else None
            at_the_table = self.desk.shell.layout_key != "prep"
            self._picked = (
                home.id if home and room and (at_the_table or room.id in home.rooms) else self._picked
            )
        chart = next(
            (one for one in adventure.maps if one.id == self._picked), next(iter(adventure.maps), None)
        )
        self.chart, self.rooms = chart, adventures.rooms_of(world, adventure.id) if chart else []
        self.empty.setVisible(chart is None)
        self.bar.setVisible(chart is not None)
        self.mode.setVisible(chart is not None and self.canvas.tool in ("rectangle", "brush"))
        self.problem.set()
        try:
            fog = chart and fog_if_open(self.desk, chart)
            self.canvas.setVisible(fog is not None)
            if chart and fog:
                self._show(chart, fog, moved)
            elif chart:
                self.problem.set(muted(f"Opening {chart.name}…", BODY))
        except Refusal as refusal:
            self.canvas.hide()
            self.problem.set(Span(str(refusal), BODY, False, "bad"))

    def _show(self, chart: Map, fog: Fog, moved: bool) -> None:
        canvas, mode = self.canvas, next(iter(self.mode.chosen))
        canvas.keys = {one.id: one.key or str(number) for number, one in enumerate(self.rooms, start=1)}
        canvas.pins = [pin for pin in chart.pins if pin.room in canvas.keys]
        canvas.chosen, canvas.ink = self._target, _INKS[mode]
        ties = mode == "tie" and self.mode.isVisibleTo(self)
        canvas.outlines = [area.shape for area in chart.areas if ties and area.room == self._target]
        canvas.show_fog(fog)
        for pin in (pin for pin in canvas.pins if moved and pin.room == self._target):
            canvas.bring_into_view(pin)
        for tool, button in self.tools.items():
            button.setChecked(tool == canvas.tool)
        target = self._room()
        deed = "Click to pin" if canvas.tool == "pin" else "Area of" * ties
        words = f"{deed} {target.title}" if target else "Open a room first"
        self.hint.set(Span(f"  {words}", 12, False, "select") if deed else muted(f"  {chart.name}"))

    def _room(self) -> Encounter | None:
        return next((one for one in self.rooms if one.id == self._target), None)

    def _use(self, tool: Tool) -> None:
        self.canvas.tool = tool
        self.refresh()

    def _pick_mode(self, mode: str) -> None:
        self.mode.set(_MODES, [mode])
        self.refresh()

    # Changing it

    def _change(self, label: str, **changes: object) -> None:
        if chart := self.chart:
            self.desk.run(label, lambda play: adventures.change_map(play, chart.id, **changes))

    def _drawn(self, shape: Shape) -> None:
        chart, room, mode = self.chart, self._room(), next(iter(self.mode.chosen))
        if chart and mode != "tie":
            self._paint(Stroke(chart.id, shape, mode == "uncover"))
        elif chart and room:
            self._change(f"the area of {room.name}", areas=(*chart.areas, Area(room.id, shape)))

    def _paint(self, stroke: Stroke) -> None:
        self.desk.run(
            f"{'uncovering' if stroke.uncovers else 'covering'} the map",
            partial(adventures.paint, strokes=[stroke]),
        )

    def _pinned(self, dragged: int | None, x: int, y: int) -> None:
        """A click pins one room and moves on to the next that has no pin, so that a row of clicks keys the map."""
        chart, room = self.chart, dragged or self._target
        if chart is None or room is None:
            return
        self._change("the pin", pins=(*(pin for pin in chart.pins if pin.room != room), Pin(room, x, y)))
        if dragged is None:
            ids, pinned = (
                [one.id for one in self.rooms],
                {pin.room for one in self._subject()[0].maps for pin in one.pins},
            )
            self._target = next((one for one in ids[ids.index(room) :] + ids if one not in pinned), None)
            if self._target is None:
                self._target, self.canvas.tool = room, "move"
            self.refresh()

    def _opened(self, room_id: int) -> None:
        """Between fights the party goes there. Otherwise it is only looked at."""
        desk = self.desk
        if self.canvas.tool != "move" and desk.shell.layout_key != "prep":
            self._target = room_id
            self.refresh()
        elif desk.shell.layout_key == "run" and moves.at_ease(desk):
            moves.enter(desk, room_id)
        else:
            show_encounter(desk, room_id)

    def _add(self, picture: str) -> None:
        adventure = self._subject()[0]
        name = "Map" if picture.startswith("Pasted picture") else Path(picture).stem
        add = partial(adventures.add_map, adventure_id=adventure.id, name=name, picture=picture)
        if picture and self.desk.run("the new map", add):
            self._picked = max(one.id for each in self.desk.world.library.adventures for one in each.maps)
            self.desk.adventure_id = adventure.id or self.desk.world.library.adventures[-1].id
            self.canvas.tool = "pin"
            self.desk.changed.emit()

    def choose(self) -> None:
        self.desk.attempt(lambda: self._add(take_chosen(self.desk, "A picture of the map")))

    def _take(self, data: QMimeData) -> None:
        if not holds_picture(data):
            raise Refusal("There is no picture to paste. Copy one first.")
        self._add(take_offered(self.desk, data))

    def _paste(self) -> None:
        self.desk.attempt(lambda: self._take(QApplication.clipboard().mimeData() or QMimeData()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.desk.attempt(lambda: self._take(event.mimeData()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if isinstance(self.window(), LargeMap):
            event.ignore()
        else:
            super().keyPressEvent(event)

    # The menu

    def _offer_more(self) -> None:
        self.menu.clear()
        for choices in self._choices(self.chart) if self.chart else ():
            self.menu.addSeparator()
            for title, action in choices.items():
                self.menu.addAction(menu_text(title), partial(self.desk.attempt, action))
        self.menu.popup(self.more.mapToGlobal(QPoint(0, self.more.height())))

    def _choices(self, chart: Map) -> list[dict[str, Callable[[], object]]]:
        desk, canvas, room = self.desk, self.canvas, self._room()
        whole = Stroke(chart.id, Shape(((0, 0), (20_000, 20_000))))
        own: dict[str, Callable[[], object]] = {}
        if room and room.id in chart.rooms:
            others = chart.for_rooms({one.id: one.id for one in self.rooms if one is not room})
            own[f"Uncover {room.title}"] = partial(moves.uncover, desk, room)
            own["Untie its area"] = partial(self._change, f"untying {room.name}", areas=others.areas)
            own["Remove its pin"] = partial(self._change, "removing the pin", pins=others.pins)
        shown = desk.scene.expedition.map == chart.id
        return [
            {
                "Zoom in": partial(canvas.zoom, 2),
                "Zoom out": partial(canvas.zoom, -2),
                "See the whole map": canvas.fit,
            },
            own,
            {
                "Take it off the players' display" if shown else "Put it on the players' display": partial(
                    self._share, None if shown else chart.id
                ),
                "Uncover it all": partial(self._paint, whole),
                "Cover it all": partial(
                    desk.run, "covering the map", partial(adventures.cover_all, map_id=chart.id)
                ),
            },
            {
                f"{at}. {one.name}": partial(self._pick, one.id)
                for at, one in enumerate(self._subject()[0].maps, start=1)
                if one != chart
            },
            {
                "Add another map…": self.choose,
                "Paste another map": self._paste,
                "Rename this map…": partial(self._ask_name, chart),
                "Delete this map": partial(
                    desk.run, f"deleting {chart.name}", partial(adventures.delete_map, map_id=chart.id)
                ),
            },
        ]

    def _pick(self, map_id: int) -> None:
        self._picked = map_id
        self.refresh()

    def _share(self, map_id: int | None) -> None:
        self.desk.run("the players' map", lambda play: setattr(play.scene.expedition, "map", map_id))

    def _ask_name(self, chart: Map) -> None:
        def rename(picks: dict[str, Pick]) -> None:
            rule = partial(adventures.change_map, map_id=chart.id, name=clean_name(str(picks["name"])))
            self.desk.workspace.run("the map's name", rule)

        field = Field("name", "Name", "text", default=chart.name)
        self.desk.shell.show_dialog(
            FormDialog(self.desk, "Rename the map", "Only you see it.", [field], "Rename", rename)
        )


class LargeMap(Dialog):
    """The same panel, with most of the screen to work in."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Map")
        self.panel = MapPanel(desk, large=True)
        self.fill(column(self.panel), 1500, 950)
        self.addActions([desk.shell.commands.actions[key] for key in ("undo", "redo")])
        desk.changed.connect(self._refresh)
        self.panel.refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self.panel.refresh()

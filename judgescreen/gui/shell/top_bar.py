"""The strip along the top of the Judge's window, and the one along the bottom."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from judgescreen.core.model.clock import time_of_day
from judgescreen.gui.desk.command import Commands
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.players.display import Display
from judgescreen.gui.shell.layouts import LAYOUTS
from judgescreen.gui.shell.search_box import SearchBox
from judgescreen.gui.widgets.basics import Button, Line, plain_tip, row
from judgescreen.gui.widgets.entry import Entry, TypingTimer
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, px
from judgescreen.storage.campaign_file import SaveStatus
from judgescreen.system import key_names

_ROLLING = {
    "faces": "Players roll their own dice",
    "totals": "Players call their totals",
    "app": "The app rolls for everyone",
}
_SHOWING = {"table": "a table", "note": "a note", "picture": "a picture", "battle": "the mass battle"}


class TopBar(QWidget):
    """Its parts keep their places whatever they say, so that a click is never aimed at a moving button."""

    search: SearchBox

    def __init__(self, desk: Desk, commands: Commands, display: Display) -> None:
        super().__init__()
        self.desk, self.display = desk, display
        self.layouts = {}
        for key, layout in LAYOUTS.items():
            shortcut = commands.actions[f"layout-{key}"].shortcut().toString()
            self.layouts[key] = Button(
                layout.title,
                partial(commands.trigger, f"layout-{key}"),
                look="quiet",
                tip=key_names(shortcut),
            )
            self.layouts[key].setCheckable(True)
        self.where = Line()
        self.next = commands.button("next-turn", primary=True)
        self.end = Button("End fight", partial(commands.trigger, "end-fight"), tip=key_names("Shift+E"))
        self.next.setFixedWidth(Button("Start fight", key="N", look="primary").sizeHint().width())
        self.undo = Button("Undo", partial(commands.trigger, "undo"), icon="rotate-left")
        self.search = SearchBox(desk, commands)
        self.players = Button(
            "Players' display", partial(commands.trigger, "players"), key="F9", icon="display"
        )
        parts = row(
            row(*self.layouts.values(), spacing=2),
            self.where,
            self.next,
            self.end,
            self.undo,
            self.search,
            self.players,
            spacing=10,
        )
        parts.setStretch(1, 4)
        parts.setStretch(5, 4)
        parts.setContentsMargins(8, 4, 8, 6)
        self.setLayout(parts)

    def refresh(self) -> None:
        desk, fight = self.desk, self.desk.scene.fight
        layout = desk.shell.layout_key
        for key, button in self.layouts.items():
            button.setChecked(key == layout)
        place = " · ".join(filter(None, (fight.name, time_of_day(desk.scene.clock))))
        if layout != "run" and fight.round:
            place = f"{time_of_day(desk.scene.clock)} · a fight waits in round {fight.round}"
        now = f"Round {fight.round}  " if fight.round and layout == "run" else ""
        self.where.set(Span(now, 16, True), muted(place, BODY))
        self.next.setVisible(layout == "run")
        self.next.set_text("Go back" if fight.interrupted else "Next turn" if fight.round else "Start fight")
        # Before round 1 the Turn panel has the one next step.
        if bool(fight.round) != (self.next.look == "primary"):
            self.next.look = "primary" if fight.round else "plain"
            self.next.update()
        self.end.setVisible(layout == "run")
        self.end.setEnabled(fight.round > 0)
        action = desk.workspace.undoable
        words = f"Undo {action.label}" if action else "Nothing to undo"
        if words != self.undo.words:
            self.undo.set_text(words)
            self.undo.setToolTip(plain_tip(f"{words} ({key_names('Ctrl+Z')})"))
            self.undo.setEnabled(action is not None)
        shown = "good" if self.display.showing else "muted"
        if shown != self.players.icon_colour:
            self.players.icon_colour = shown
            self.players.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Fixed both ways, since otherwise each new wording would have Qt lay out the whole window again.
        self.undo.setFixedSize(self.width() * 14 // 100, self.undo.sizeHint().height())


class StatusLine(QWidget):
    def __init__(self, desk: Desk, display: Display) -> None:
        super().__init__()
        self.desk, self.display = desk, display
        self.status = SaveStatus()
        self.saved, self.facts = Line(), Line()
        self.setLayout(row(self.saved, self.facts))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_typing)

    def _follow_typing(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QPlainTextEdit) and not new.property("watched"):
            new.setProperty("watched", True)
            new.textChanged.connect(self._show_saved_soon)
        self._show_saved_soon()

    def _show_saved_soon(self) -> None:
        """Once the field has dealt with the key itself."""
        QTimer.singleShot(0, self, self.show_saved)

    def show_saved(self) -> None:
        file, field = self.desk.file, QApplication.focusWidget()
        if file is None:
            self.saved.set()
        elif self.status.problem:
            self.saved.set(Span("  Not saved", SMALL, True, "bad"))
        elif isinstance(field, Entry) and field.unsaved:
            self.saved.set(Span("  Typing…", SMALL, False, "accent_text"))
        elif not file.up_to_date or (field and TypingTimer.waits_on(field)):
            self.saved.set(muted("  Saving…"))
        else:
            self.saved.set(Span("  ✓ Saved", SMALL, False, "good"))

    def refresh(self) -> None:
        desk = self.desk
        self.saved.setFixedWidth(px(76))
        self.show_saved()
        if desk.file is None:
            self.facts.set()
            return
        gap, rolling = "      ", _ROLLING[desk.world.settings.players_roll]
        facts = f"{desk.world.library.name} · {desk.rules.title}{gap}{rolling}{gap}"
        self.facts.set(muted(facts), self._players())

    def _players(self) -> Span:
        scene, display = self.desk.scene, self.display
        if display.shares_screen:
            curtain = "The curtain is down, but a" if scene.curtain else "One screen: a"
            return Span(f"{curtain} mirrored projector shows your window too", SMALL, False, "bad")
        if scene.curtain:
            return Span(key_names("The curtain is down (Shift+B lifts it)"), SMALL, False, "accent_text")
        if display.showing and display.fault:
            return Span(display.fault, SMALL, False, "bad")
        if scene.showing.kind != "order":
            words = (
                f"The players see {_SHOWING[scene.showing.kind]} ({key_names('Shift+O')} for the turn order)"
            )
            return Span(words, SMALL, False, "accent_text")
        return muted("Players' display is on" if display.showing else "")

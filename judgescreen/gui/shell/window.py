"""The Judge's window."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QToolBar, QWidget

from judgescreen.core.model.combatant import Pick
from judgescreen.gui.desk.command import Command, Commands
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec
from judgescreen.gui.desk.shell import W
from judgescreen.gui.exchange.importing import can_import, offer_import
from judgescreen.gui.explore.commands import greet
from judgescreen.gui.fight.checks import ChecksPanel
from judgescreen.gui.fight.turn import TurnPanel
from judgescreen.gui.players.display import Display
from judgescreen.gui.shell.campaigns import Campaigns, Offer
from judgescreen.gui.shell.docks import Docks
from judgescreen.gui.shell.layouts import IN_PLAY, LAYOUTS, ON_DEMAND
from judgescreen.gui.shell.start_page import StartPage
from judgescreen.gui.shell.top_bar import StatusLine, TopBar
from judgescreen.gui.widgets.basics import ENTER_KEYS, Button
from judgescreen.gui.widgets.entry import Entry, NoteEdit
from judgescreen.gui.widgets.held_keys import HeldKeys
from judgescreen.gui.widgets.messages import Banner, Toast
from judgescreen.gui.widgets.theme import apply_theme
from judgescreen.procedures import procedures
from judgescreen.storage.campaign_file import CampaignFile, SaveStatus
from judgescreen.storage.preferences import Preferences

TITLE = "Judge's Screen"
_USUAL = QSize(1920, 1080)
_ROOMY = QSize(1750, 940)


class JudgeWindow(QMainWindow):
    """The main window, which is the `Shell` that the features talk to."""

    top_bar: TopBar

    def __init__(
        self, preferences: Preferences, panels: Sequence[PanelSpec], commands: Sequence[Command]
    ) -> None:
        apply_theme(preferences.theme, preferences.text_percent)
        super().__init__()
        self.setWindowTitle(TITLE)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.desk = desk = Desk(self, preferences)
        desk.setParent(self)
        self.campaigns = Campaigns(desk, self, self.attach, self.show_start_page)
        self.docks = Docks(self, desk, panels, lambda: self.roomy)
        self.display = Display(desk, self)
        self.commands = Commands(self, desk, commands)
        self.toast, self.status = Toast(self), StatusLine(desk, self.display)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.status, 1)
        self._top = self._strip("top")
        self._build_top_bar()
        self.addToolBarBreak()
        self._alarm = self._strip("alarm")
        self.banner = Banner(
            self.commands.button("save-copy"), Button("Dismiss", self._alarm.hide, look="quiet")
        )
        self._alarm.addWidget(self.banner)
        HeldKeys(self)
        self._dialog: QWidget | None = None
        self._asked: object = None
        self._styled_roomy = False
        self._resized = QTimer(self, singleShot=True, interval=250)
        self._resized.timeout.connect(self.restyle)
        self._displayed: object = None
        self._live_view_for: object = None
        self.announced = ""
        desk.changed.connect(self.refresh)
        desk.said.connect(self.toast.say)
        desk.unsaid.connect(self.toast.take_back)
        desk.save_status.connect(self._saved)

    def take_place(self, size: tuple[int, int] | None) -> None:
        """At that size, or where it last was. At a first start it fills a screen that it would overhang."""
        room = QApplication.primaryScreen().availableSize()
        if size:
            self.resize(*size)
        elif not self.restoreGeometry(QByteArray(self.desk.preferences.geometry)):
            self.resize(room.boundedTo(_USUAL))
            if room.height() <= _USUAL.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def _strip(self, name: str) -> QToolBar:
        strip = QToolBar(movable=False)
        strip.setObjectName(name)
        self.addToolBar(strip)
        return strip

    def _build_top_bar(self) -> None:
        for action in self._top.actions():
            self._top.removeAction(action)
            action.deleteLater()
        self.top_bar = TopBar(self.desk, self.commands, self.display)
        self._top.addWidget(self.top_bar)

    # Campaigns and layouts

    def attach(self, file: CampaignFile, layout: str = "") -> None:
        """Show a newly opened campaign: in that layout, or else in the one that was last in use."""
        self._discard_panels()
        self.desk.attach(file)
        if layout == IN_PLAY:
            layout = "battle" if self.desk.scene.showing.kind == "battle" else "run"
        self.show_layout(layout or self.desk.preferences.layout)
        self.display.resume()
        if self.layout_key != "battle":
            greet(self.desk)

    @property
    def layout_key(self) -> str:
        return self.docks.layout

    def show_layout(self, layout: str) -> None:
        layout = layout if layout in LAYOUTS else "run"
        if page := self.takeCentralWidget():
            page.deleteLater()
        if layout != self.docks.layout:
            self.docks.switch(layout)
        if layout != self.desk.preferences.layout:
            # At once, so that after a crash the window is back where play was.
            self.desk.preferences.layout = layout
            self.desk.preferences.save()
        self._live_view_for = None
        self._top.show()
        self._alarm.setVisible(bool(self.status.status.problem))
        self.refresh()
        if not self.desk.asking:
            self.go_home()

    def show_start_page(self, problem: str = "", offer: Offer | None = None) -> None:
        self.docks.switch("")
        self._top.hide()
        self._alarm.hide()
        page = StartPage(self.desk, self.campaigns, problem, offer)
        self.setCentralWidget(page)
        page.setFocus()
        self.refresh()

    def restyle(self) -> None:
        """Panels measure their text as they are built, so a new look builds them afresh."""
        self._styled_roomy = self.roomy
        apply_theme(self.desk.preferences.theme, self.desk.preferences.text_percent, self.roomy)
        self._discard_panels(close_dialog=False)
        self._build_top_bar()
        self.docks.fit_titles()
        self.display.restyle()
        if self.docks.layout:
            self.show_layout(self.docks.layout)
        elif isinstance(page := self.centralWidget(), StartPage):
            self.show_start_page(page.problem, page.offer)

    @property
    def roomy(self) -> bool:
        return self.width() >= _ROOMY.width() and self.height() >= _ROOMY.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.toast.place()
        if self.roomy == self._styled_roomy:
            self._resized.stop()
        elif self.docks.layout:
            self._resized.start()
        else:
            self.restyle()

    def _discard_panels(self, close_dialog: bool = True) -> None:
        self._finish_typing()
        if self._dialog and close_dialog:
            self._dialog.close()
        for dock in self.docks.all.values():
            dock.discard()

    def _finish_typing(self) -> None:
        for note in self.findChildren(NoteEdit):
            note.flush()
        if typing := self.focusWidget():
            typing.clearFocus()

    # Panels

    def reveal(self, key: str, afresh: bool = True) -> Panel:
        """Bring a panel into view: in this layout if it has a place there, or else in the first that has one."""
        docks = self.docks
        if not docks.layout or (docks.all[key].isHidden() and not docks.belongs(key, docks.layout)):
            self.show_layout(next(layout for layout in LAYOUTS if docks.belongs(key, layout)))
        panel = docks.reveal(key, afresh)
        self.toast.raise_()
        return panel

    def panel(self, key: str, kind: type[W]) -> W:
        panel = self.reveal(key, afresh=False)
        assert isinstance(panel, kind)
        return panel

    def close_panel(self, key: str) -> None:
        self._finish_typing()
        self.docks.close(key)
        self.go_home()

    def go_to(self, key: str) -> None:
        self.reveal(key).take_cursor()

    def point_out(self, first_new_id: int) -> None:
        for dock in self.docks.all.values():
            if dock.in_view:
                dock.panel.point_out(first_new_id)

    def open_table(self, key: str, row: int | None = None, total: int | None = None) -> None:
        from judgescreen.gui.reference.tables import TablesPanel

        self.panel("tables", TablesPanel).open(key, row, total)

    def open_procedure(self, key: str, picks: Mapping[str, Pick]) -> None:
        """Show its form, wherever that belongs, with the cursor in it."""
        procedure = procedures(self.desk.rules)[key]
        place = procedure.place
        panel = (
            self.panel(place, ChecksPanel)
            if place in ("checks", "hazards")
            else self.panel("turn", TurnPanel)
        )
        panel.open(procedure, picks)
        panel.take_cursor()

    def go_home(self) -> None:
        """Put the cursor where single-letter keys work."""
        home = self.docks.all[LAYOUTS[self.docks.layout].home] if self.docks.layout else None
        if home and home.in_view and not home.isFloating():
            home.panel.setFocus()
        else:
            self.setFocus()

    def escape(self) -> None:
        """One step back: out of a field, then out of the pending action, then out of the selection."""
        desk, focus = self.desk, QApplication.focusWidget()
        if not self.docks.layout:
            if desk.file:
                self.show_layout(desk.preferences.layout)
            return
        if desk.prompt:
            desk.ask(None)
            return
        for key in ON_DEMAND[self.docks.layout]:
            if self.docks.all[key].in_view:
                self.close_panel(key)
                return
        self.go_home()
        if QApplication.focusWidget() is focus and desk.workspace.pending:
            desk.workspace.cancel()

    def show_help(self) -> None:
        from judgescreen.gui.shell.manual import Manual

        self.show_dialog(Manual(self.commands.by_key.values()))

    def show_backups(self) -> None:
        from judgescreen.gui.shell.backup_browser import BackupBrowser

        self.show_dialog(BackupBrowser(self.desk))

    def show_dialog(self, dialog: QWidget) -> None:
        """Show a dialog in place of any other. None is modal."""
        if not self.close_dialog():
            dialog.deleteLater()
            return
        if self._dialog:
            self._dialog.deleteLater()
        self._dialog = dialog
        dialog.setParent(self, dialog.windowFlags())
        dialog.resize(dialog.size().boundedTo(self.size() - QSize(40, 60)))
        dialog.show()
        dialog.activateWindow()

    def close_dialog(self) -> bool:
        if self._dialog is None or self._dialog.close():
            return True
        self._dialog.activateWindow()
        return False

    def choose_file(self, title: str, kinds: str, folder: Path | None = None) -> Path | None:
        chosen, _ = QFileDialog.getOpenFileName(self, title, str(folder or Path.home()), kinds)
        return Path(chosen) if chosen else None

    def choose_new_file(self, title: str, kinds: str, suggested: Path) -> Path | None:
        chosen, _ = QFileDialog.getSaveFileName(self, title, str(suggested), kinds)
        return Path(chosen) if chosen else None

    # Following the campaign

    def refresh(self) -> None:
        desk = self.desk
        asked = desk.prompt or desk.workspace.pending
        if asked is not self._asked:
            self._asked = asked
            if asked is not None and self.docks.layout:
                self.reveal(LAYOUTS[self.docks.layout].asks_in or "turn", afresh=False)
        self._fit_live_view()
        for dock in self.docks.all.values():
            dock.refresh()
        if desk.world is not self._displayed:
            self._displayed = desk.world
            self.display.refresh()
            self._announce_turn()
        for part in (self.top_bar, self.status, self.commands):
            part.refresh()
        # A change of size climbs one layout at a time. Settled now, the window is painted once and not twice.
        for _ in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        # Qt would take "[*]" in a name for its own mark.
        name = desk.world.library.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name} – {TITLE}" if desk.file else TITLE)

    def _fit_live_view(self) -> None:
        """It comes and goes with the players' display. In between, the Judge may close it."""
        layout = self.docks.layout
        if (state := (self.display.showing, layout)) != self._live_view_for:
            self._live_view_for = state
            self.docks.all["players"].setVisible(
                self.display.showing and self.docks.belongs("players", layout)
            )

    def _announce_turn(self) -> None:
        """Tell a screen reader whose turn it is, if that has changed."""
        scene = self.desk.scene
        turn = f"Round {scene.fight.round}: {scene.actor.label}" if scene.actor else ""
        if turn and turn != self.announced:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, turn))
        self.announced = turn

    def _saved(self, status: SaveStatus) -> None:
        if status.problem:
            self.banner.set(status.warning)
            self._alarm.show()
        elif status.notice:
            self.banner.set(status.notice)
            self._alarm.show()
        elif self.status.status.problem:
            self._alarm.hide()
        self.status.status = status
        self.status.show_saved()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            self.escape()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.docks.layout == "run" and not self.desk.asking:
            self.commands.trigger("select-next" if key == Qt.Key.Key_Down else "select-previous")
        elif self.desk.asking and self.docks.layout and (event.text().isdecimal() or key in ENTER_KEYS):
            # The cursor had left the question; an answer to it brings the cursor back.
            self.reveal(LAYOUTS[self.docks.layout].asks_in or "turn").take_cursor()
            if isinstance(entry := self.focusWidget(), Entry) and event.text().isdecimal():
                entry.insert(event.text())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.desk.file is not None and can_import(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        offer_import(self.desk, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._finish_typing()
        if not self.close_dialog():
            event.ignore()
            return
        preferences = self.desk.preferences
        if self.desk.file:
            self.docks.remember()
        preferences.geometry = bytes(self.saveGeometry().data())
        preferences.save()
        self.display.shut()
        self._discard_panels()
        self.desk.detach()
        event.accept()


def window_of(desk: Desk) -> JudgeWindow:
    """The window behind a desk, for the shell's own commands."""
    assert isinstance(desk.shell, JudgeWindow)
    return desk.shell

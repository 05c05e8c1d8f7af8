"""Which screen the players' window is on, and what happens when screens come and go."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QScreen
from PySide6.QtWidgets import QDockWidget, QMainWindow

from judgescreen.core.prep.adventures import find_map
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.fog import fog_if_open
from judgescreen.gui.players.poster import Pictures
from judgescreen.gui.players.window import PlayersWindow
from judgescreen.player_view import PlayerView, player_view
from judgescreen.reference import find_table
from judgescreen.system import may_go_full_screen

ONE_SCREEN = (
    "There is only one screen. If a projector mirrors it, the players see everything that you do: "
    "set it to extend the desktop."
)


class Display(QObject):
    """Screens are remembered by name: a `QScreen` dies when it is unplugged."""

    def __init__(self, desk: Desk, judge: QMainWindow) -> None:
        super().__init__(desk)
        self.desk, self._judge = desk, judge
        self.window = PlayersWindow()
        self.window.closed.connect(self._closed)
        self.window.activated.connect(judge.activateWindow, Qt.ConnectionType.QueuedConnection)
        self.wanted = False
        self.fault = ""
        """Why a picture that should be on the display is not."""
        self._on_screen = ""
        """The screen that it fills; empty in a plain window."""
        self.restyle()
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._screen_removed)
        application.screenAdded.connect(self._screen_added)

    @property
    def showing(self) -> bool:
        return self.window.isVisible()

    @property
    def shares_screen(self) -> bool:
        """Whether it is a window beside the Judge's, which is all that a mirrored projector allows."""
        return self.showing and not self._on_screen

    def refresh(self, always: bool = False) -> None:
        if always or self.showing:
            world = self.desk.world
            showing = world.scene.showing
            view = player_view(world, find_table(world, showing.content) if showing.kind == "table" else None)
            portraits = {name: self.desk.portrait(name) for name in view.portraits}
            self.window.show_view(view, Pictures(self._images(view.pictures), portraits, self._map(view)))

    def restyle(self) -> None:
        preferences = self.desk.preferences
        self.window.theme = "light" if preferences.players_light else "dark"
        self.window.motion = preferences.motion
        self.window.redraw()

    def _map(self, view: PlayerView) -> Callable[[QSize], QImage | None] | None:
        if chart := view.map and find_map(self.desk.world, view.map.id):
            with suppress(Refusal):  # The Judge's Map panel says why.
                fog = fog_if_open(self.desk, chart)
                return None if fog is None or fog.uncovered.isEmpty() else fog.framed
        return None

    def _images(self, names: Sequence[str]) -> dict[str, QImage]:
        images, fault = {}, ""
        for name in names:
            try:
                images[name] = self.desk.picture(name)
            except Refusal as refusal:
                fault = str(refusal)
        if fault and fault != self.fault:
            self.desk.said.emit(f"The players cannot see the picture. {fault}", True)
        self.fault = fault
        return images

    def toggle(self) -> None:
        self._want(not self.showing)
        if self.wanted:
            self._place()
        else:
            self.window.hide()
        self.desk.changed.emit()

    def resume(self) -> None:
        """After a restart it comes back by itself, but only onto the screen that it had."""
        preferences = self.desk.preferences
        if preferences.players_open and not self.showing:
            self.wanted = True
            QTimer.singleShot(0, self, self._return_to_screen)

    def next_screen(self) -> None:
        names = [screen.name() for screen in self._other_screens()]
        if not names:
            raise Refusal(ONE_SCREEN)
        now = names.index(self._on_screen) if self._on_screen in names else -1
        self.desk.preferences.players_screen = names[(now + 1) % len(names)]
        self._want(True)
        self._place()
        self.desk.changed.emit()

    def shut(self) -> None:
        self.wanted = False
        self.window.hide()

    def _want(self, wanted: bool) -> None:
        self.wanted = self.desk.preferences.players_open = wanted
        self.desk.preferences.save()

    def _other_screens(self) -> list[QScreen]:
        centre = self._judge.frameGeometry().center()
        judges = QGuiApplication.screenAt(centre) or QGuiApplication.primaryScreen()
        return [
            screen
            for screen in QGuiApplication.screens()
            if not screen.geometry().intersects(judges.geometry())
        ]

    def _place(self) -> None:
        preferences, others, window = self.desk.preferences, self._other_screens(), self.window
        screen = next(
            (one for one in others if one.name() == preferences.players_screen), others[0] if others else None
        )
        self.refresh(always=True)
        window.hide()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setWindowFlag(
            Qt.WindowType.FramelessWindowHint, screen is not None and not may_go_full_screen()
        )
        if screen is None:
            self._on_screen = ""
            room = QGuiApplication.primaryScreen().availableGeometry()
            width = min(960, room.width() // 2)
            window.setGeometry(
                room.right() - width - 20, room.bottom() - width * 9 // 16 - 40, width, width * 9 // 16
            )
            window.setVisible(True)
            self.desk.said.emit(ONE_SCREEN, True)
            return
        self._on_screen = preferences.players_screen = screen.name()
        preferences.save()
        # Setting the screen alone would still open it on the primary one.
        window.setScreen(screen)
        window.setGeometry(screen.geometry())
        if may_go_full_screen():
            # Not showFullScreen(), which also asks for the keyboard.
            window.setWindowState(Qt.WindowState.WindowFullScreen)
        window.setVisible(True)

    def _return_to_screen(self) -> None:
        names = [screen.name() for screen in self._other_screens()]
        moves = not self._on_screen if self.showing else self.desk.preferences.players_screen in names
        if self.wanted and names and moves:
            self._place()
            self.desk.changed.emit()

    def _screen_removed(self, screen: QScreen) -> None:
        if self.showing and screen.name() == self._on_screen:
            # Left alone, a window manager would drop it full screen on top of the Judge's window.
            self.window.hide()
            self._on_screen = ""
            self.desk.say("The players' screen was unplugged. The display comes back when it does.")
        QTimer.singleShot(0, self, self._rescue_judge)

    def _screen_added(self, screen: QScreen) -> None:
        QTimer.singleShot(0, self, self._return_to_screen)

    def _rescue_judge(self) -> None:
        floating = [dock for dock in self._judge.findChildren(QDockWidget) if dock.isFloating()]
        for window in (self._judge, *floating):
            if QGuiApplication.screenAt(window.frameGeometry().center()) is None:
                window.move(QGuiApplication.primaryScreen().availableGeometry().topLeft())
        if self.showing and self._on_screen not in ("", *(screen.name() for screen in self._other_screens())):
            self.window.hide()
            self._on_screen = ""
        self.desk.changed.emit()

    def _closed(self) -> None:
        self._want(False)
        QTimer.singleShot(0, self, self.desk.changed.emit)

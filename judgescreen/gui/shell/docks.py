"""Arranging the docks."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec
from judgescreen.gui.shell.dock import Dock
from judgescreen.gui.shell.layouts import LAYOUT_VERSION, LAYOUTS, LIVE_VIEW, ON_DEMAND, ROOMY_RUN, Layout
from judgescreen.gui.widgets.theme import heading_font

TALL_PERCENT = 74


class Docks:
    def __init__(
        self, window: QMainWindow, desk: Desk, panels: Sequence[PanelSpec], roomy: Callable[[], bool]
    ) -> None:
        self._roomy = roomy
        self.window, self.desk, self.preferences = window, desk, desk.preferences
        self.layout = ""
        self.arranging = False
        self._lent: tuple[Dock, int] | None = None
        self._covered: dict[str, list[Dock]] = {}
        self.all = {spec.key: Dock(desk, spec, lambda: self.arranging) for spec in panels}
        window.setDockOptions(
            QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks
        )
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self._retitle = QTimer(window, singleShot=True, interval=0)
        self._retitle.timeout.connect(self.fit_titles)
        for dock in self.all.values():
            window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
            dock.hide()
            for signal in (dock.visibilityChanged, dock.topLevelChanged, dock.dockLocationChanged):
                signal.connect(lambda *_: self._retitle.start())
        self.lock(self.preferences.locked)

    def switch(self, layout: str) -> None:
        """To one of the layouts; or to none, which leaves the window to the start page."""
        self.remember()
        self.layout, self.arranging = layout, True
        saved = self.preferences.layouts.get(layout)
        if not layout:
            for dock in self.all.values():
                dock.hide()
        elif not (saved and self.window.restoreState(QByteArray(saved), LAYOUT_VERSION)):
            self._arrange(ROOMY_RUN if layout == "run" and self._roomy() else LAYOUTS[layout])
        self.fit_titles()
        self._settle()
        self.arranging = False

    def remember(self) -> None:
        self._take_room_back()
        self._settle()
        if self.layout:
            self.preferences.layouts[self.layout] = bytes(self.window.saveState(LAYOUT_VERSION).data())

    def reset(self) -> None:
        layout, self.layout = self.layout, ""
        self.preferences.layouts.pop(layout, None)
        self.switch(layout)

    def lock(self, locked: bool) -> None:
        self.preferences.locked = locked
        feature = QDockWidget.DockWidgetFeature
        free = feature.DockWidgetClosable | feature.DockWidgetMovable | feature.DockWidgetFloatable
        for dock in self.all.values():
            dock.setFeatures(feature.NoDockWidgetFeatures if locked else free)

    def belongs(self, key: str, layout: str) -> bool:
        columns = LAYOUTS[layout].columns if layout else ()
        return any(key in stack.panels for _, stacks in columns for stack in stacks)

    def reveal(self, key: str, afresh: bool) -> Panel:
        dock = self.all[key]
        if not dock.in_view:
            shown = [one for one in self.all.values() if one.in_view]
            dock.show()
            dock.raise_()
            self.fit_titles()
            self._settle()
            self._covered[key] = [one for one in shown if not one.in_view]
            # Last time opens unasked, under the Turn panel, which must stay usable.
            if key in ON_DEMAND["run"] and self.layout == "run" and key != "recap":
                self._lend_room(dock)
        if afresh or dock.stale:
            dock.refresh(now=True)
        return dock.panel

    def close(self, key: str) -> None:
        """The tab that it covered comes back, where Qt would pick a neighbour."""
        self._take_room_back()
        self.all[key].close()
        for dock in self._covered.pop(key, ()):
            dock.raise_()

    def _lend_room(self, dock: Dock) -> None:
        """A panel that is only open for a moment takes most of its column, until it is closed or covered."""
        height = self.window.height() * TALL_PERCENT // 100
        if not (self._lent or dock.isFloating() or self.preferences.locked) and height > dock.height():
            self._lent = (dock, dock.height())
            self._set_height(dock, height)

    def _take_room_back(self, only_if_hidden: bool = False) -> None:
        if self._lent and not (only_if_hidden and self._lent[0].in_view):
            (dock, height), self._lent = self._lent, None
            self._set_height(dock, height)

    def _set_height(self, dock: Dock, height: int) -> None:
        """Resize a dock, at the cost of the tallest other in its column."""
        tabs = [one for one in (dock, *self.window.tabifiedDockWidgets(dock)) if isinstance(one, Dock)]
        dock = next((one for one in tabs if one.in_view), dock)
        others = [one for one in self.all.values() if one.in_view and one.x() == dock.x() and one not in tabs]
        if others:
            other = max(others, key=Dock.height)
            both, asked = other.height() + dock.height(), height
            # Qt counts tab bars into the heights that it is given, so aim off by what the last try missed.
            for _ in range(3):
                self.window.resizeDocks(
                    [dock, other], [max(asked, 1), max(both - asked, 1)], Qt.Orientation.Vertical
                )
                self._settle()
                asked += height - dock.height()

    def _arrange(self, layout: Layout) -> None:
        window, area = self.window, Qt.DockWidgetArea.LeftDockWidgetArea
        for dock in self.all.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        heads = [[self.all[stack.panels[0]] for stack in stacks] for _, stacks in layout.columns]
        for tops in heads:
            window.addDockWidget(area, tops[0], Qt.Orientation.Horizontal)
        for tops in heads:
            for above, below in pairwise(tops):
                window.splitDockWidget(above, below, Qt.Orientation.Vertical)
        for _, stacks in layout.columns:
            for stack in stacks:
                for key in stack.panels:
                    if key != stack.panels[0]:
                        window.tabifyDockWidget(self.all[stack.panels[0]], self.all[key])
                    self.all[key].setVisible(key not in (*ON_DEMAND[self.layout], *LIVE_VIEW.panels))
                self.all[stack.panels[0]].raise_()
        for key, dock in self.all.items():
            if not self.belongs(key, self.layout):
                window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
                dock.hide()
        self._settle()
        widths = [window.width() * share // 100 for share, _ in layout.columns]
        window.resizeDocks([tops[0] for tops in heads], widths, Qt.Orientation.Horizontal)
        for tops, (_, stacks) in zip(heads, layout.columns, strict=True):
            heights = [window.height() * stack.share // 100 for stack in stacks]
            window.resizeDocks(tops, heights, Qt.Orientation.Vertical)

    def _settle(self) -> None:
        if layout := self.window.layout():
            layout.activate()

    def fit_titles(self) -> None:
        self._take_room_back(only_if_hidden=True)
        for dock in self.all.values():
            tabbed = any(not other.isHidden() for other in self.window.tabifiedDockWidgets(dock))
            dock.bar.fit(tabbed)
        for tabs in self.window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            tabs.setFont(heading_font())
            tabs.setDrawBase(False)
            tabs.setExpanding(False)
            tabs.setAccessibleName("Panels")

"""The docks that hold the panels, and arranging them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QByteArray, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec
from judgescreen.gui.shell.layouts import LAYOUT_VERSION, LAYOUTS, LIVE_VIEW, ON_DEMAND, ROOMY_RUN, Layout
from judgescreen.gui.widgets.basics import column
from judgescreen.gui.widgets.painter import LEFT, Painter
from judgescreen.gui.widgets.theme import colour, heading_font, px

LATE_MS = 10
TALL_PERCENT = 74


class _TitleBar(QWidget):
    """The handle for dragging. Under a tab bar, which already names the panel, it is only a thin grip."""

    def __init__(self, dock: "Dock") -> None:
        super().__init__()
        self.dock = dock
        self.tabbed = False
        self.caption = ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return QSize(40, px(7 if self.tabbed else 28))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _caption_place(self) -> QRect:
        width = QFontMetrics(heading_font()).horizontalAdvance(self.caption) + px(14 if self._menu else 0)
        return QRect(self.width() - 12 - width, 2, width, self.height() - 2)

    def _close_place(self) -> QRect:
        """Beside the caption, so that pointing at that changes nothing."""
        closable = self.dock.features() & QDockWidget.DockWidgetFeature.DockWidgetClosable
        right = self._caption_place().left() - px(10) if self.caption else self.width() - px(4)
        return QRect(right - px(24), 0, px(24), self.height()) if closable else QRect()

    @property
    def _menu(self) -> str:
        return self.dock.built.caption_menu if self.dock.built else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.box(self.rect().adjusted(0, -8 if self.tabbed else 0, 0, 8), "panel")
            caption, closing = self._caption_place(), self._close_place()
            if not self.tabbed:
                painter.qt.setFont(heading_font())
                painter.qt.setPen(colour("text"))
                painter.qt.drawText(self.rect().adjusted(12, 2, -12, 0), LEFT.value, self.dock.windowTitle())
                painter.qt.setPen(colour("muted"))
                painter.qt.drawText(caption, LEFT.value, self.caption)
                if self._menu:
                    painter.icon(
                        caption.adjusted(caption.width() - px(10), 0, 0, 0), "caret-down", "muted", 10
                    )
            if self.underMouse() and closing.isValid():
                painter.icon(closing, "xmark", "muted", 11)
                if not self.caption:
                    painter.icon(self.rect(), "grip", "muted", 10)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, desk = event.position().toPoint(), self.dock.desk
        if self._menu and self._caption_place().contains(point):
            desk.shell.commands.menus[self._menu].popup(self.mapToGlobal(self._caption_place().bottomLeft()))
        elif self._close_place().contains(point):
            desk.shell.close_panel(self.dock.spec.key)
            desk.say(f"{self.dock.windowTitle()} is closed. View › Panels brings it back.")
        else:
            event.ignore()


class _Body(QWidget):
    def __init__(self, dock: "Dock") -> None:
        super().__init__()
        self.dock = dock

    def paintEvent(self, event: QPaintEvent) -> None:
        self.dock.first_painted()
        with Painter(self) as painter:
            if event.rect().bottom() < self.height() - 8:
                painter.qt.fillRect(event.rect(), colour("panel"))
            else:
                painter.qt.fillRect(0, 0, self.width(), self.height() - 8, colour("panel"))
                painter.box(QRect(0, self.height() - 16, self.width(), 16), "panel")


class Dock(QDockWidget):
    def __init__(self, docks: "Docks", spec: PanelSpec) -> None:
        super().__init__(spec.title)
        self.docks, self.desk, self.spec = docks, docks.desk, spec
        self.built: Panel | None = None
        self.stale = True
        """Whether the campaign has changed since the panel last looked."""
        self._painted = False
        self.setObjectName(spec.key)
        self.bar = _TitleBar(self)
        self.setTitleBarWidget(self.bar)
        self._layout = column()
        # A panel's own minimum would let long content push the docks about.
        self._layout.setSizeConstraint(self._layout.SizeConstraint.SetNoConstraint)
        body = _Body(self)
        body.setLayout(self._layout)
        body.setMinimumSize(px(150), px(70))
        self.setWidget(body)
        self.visibilityChanged.connect(self._came_or_went)

    @property
    def panel(self) -> Panel:
        if self.built is None:
            self.built = self.spec.build(self.desk)
            self.built.setAccessibleName(self.windowTitle())
            if self.spec.height and (body := self.widget()):
                body.setFixedHeight(px(self.spec.height))
            self._layout.addWidget(self.built)
            self.built.show()
        return self.built

    @property
    def in_view(self) -> bool:
        """Qt keeps a dock behind another's tab "visible", but far off the window."""
        return self.isVisible() and (self.isFloating() or self.geometry().right() >= 0)

    def refresh(self, now: bool = False) -> None:
        waits = self.spec.late and not (now or self.built or self._painted)
        self.stale = waits or not (self.in_view and self.desk.file) or self.docks.arranging
        if not self.stale:
            self.panel.refresh()
            if self.bar.caption != (caption := self.panel.caption()):
                self.bar.caption = caption
                self.bar.update()

    def _came_or_went(self, visible: bool) -> None:
        if visible:
            self.refresh()
        elif self.built:
            self.stale = True
            self.built.left_view()

    def first_painted(self) -> None:
        if not self._painted:
            self._painted = True
            # Once the rest of the window has reached the screen.
            QTimer.singleShot(LATE_MS, self, lambda: self.refresh() if self.stale else None)

    def discard(self) -> None:
        if self.built:
            self.built.close()
            self.built.setParent(None)
            self.built.deleteLater()
            self.built, self.stale = None, True

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():
            with Painter(self) as painter:
                painter.box(self.rect(), "panel", "muted", 0)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, lambda: self.refresh() if self.stale else None)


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
        self.all = {spec.key: Dock(self, spec) for spec in panels}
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
            if key in ON_DEMAND["run"] and self.layout == "run":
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
                self.window.resizeDocks([dock, other], [asked, both - asked], Qt.Orientation.Vertical)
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
            for below in tops[1:]:
                window.splitDockWidget(tops[0], below, Qt.Orientation.Vertical)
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
            if dock.bar.tabbed != tabbed:
                dock.bar.tabbed = tabbed
                dock.bar.updateGeometry()
                dock.bar.update()
        for tabs in self.window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            tabs.setFont(heading_font())
            tabs.setDrawBase(False)
            tabs.setExpanding(False)
            tabs.setAccessibleName("Panels")

"""One dock: its title bar, and a panel that is built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QGuiApplication, QMouseEvent, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QSizePolicy, QSpacerItem, QWidget

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec
from judgescreen.gui.widgets.basics import column
from judgescreen.gui.widgets.painter import LEFT, Painter
from judgescreen.gui.widgets.theme import colour, heading_font, px
from judgescreen.system import places_own_windows

LATE_MS = 10


class _TitleBar(QWidget):
    """The handle for dragging. Under a tab bar, which already names the panel, it is only a thin grip."""

    def __init__(self, dock: "Dock") -> None:
        super().__init__()
        self.dock = dock
        self.tabbed = False
        self.caption = ""
        self._pressed_at = QPoint()
        self._inside, self._spacer = column(), QSpacerItem(0, 0)
        self._inside.addItem(self._spacer)
        self.setLayout(self._inside)
        self.fit(tabbed=False)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def fit(self, tabbed: bool) -> None:
        """A spacer gives it its height, since Qt asks for that hundreds of times in one pass."""
        height = px(7 if tabbed else 28)
        if height == self._spacer.sizeHint().height():
            return
        self.tabbed = tabbed
        self._spacer.changeSize(40, height, QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self._inside.invalidate()
        self.update()

    def _caption_place(self) -> QRect:
        width = QFontMetrics(heading_font()).horizontalAdvance(self.caption) + px(14 if self._menu else 0)
        return QRect(self.width() - 12 - width, 2, width, self.height() - 2)

    def _close_place(self) -> QRect:
        """Beside the caption, so that pointing at that changes nothing."""
        closable = self.dock.features() & QDockWidget.DockWidgetFeature.DockWidgetClosable
        right = self._caption_place().left() - px(10) if self.caption else self.width() - px(4)
        return QRect(right - px(24), 0, px(24), self.height()) if closable else QRect()

    def _grip_place(self) -> QRect:
        """Clear of the title."""
        title = 0 if self.tabbed else QFontMetrics(heading_font()).horizontalAdvance(self.dock.windowTitle())
        return self.rect().adjusted(title, 0, 0, 0)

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
                    painter.icon(self._grip_place(), "grip", "muted", 10)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, desk = event.position().toPoint(), self.dock.desk
        if self._menu and self._caption_place().contains(point):
            desk.shell.commands.menus[self._menu].popup(self.mapToGlobal(self._caption_place().bottomLeft()))
        elif self._close_place().contains(point):
            desk.shell.close_panel(self.dock.spec.key)
            desk.say(f"{self.dock.windowTitle()} is closed. View › Panels brings it back.")
        else:
            self._pressed_at = point
            event.setAccepted(self._desktop_moves_it and event.type() != QEvent.Type.MouseButtonDblClick)

    @property
    def _desktop_moves_it(self) -> bool:
        """Then Qt's own dragging would get nowhere. A double click still puts the panel back."""
        return self.dock.isFloating() and not places_own_windows(QGuiApplication.platformName())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
        event.setAccepted(self._desktop_moves_it)
        if (
            self._desktop_moves_it
            and event.buttons()
            and moved >= QGuiApplication.styleHints().startDragDistance()
        ):
            self.dock.windowHandle().startSystemMove()


class _Body(QWidget):
    """It has no layout, so that a panel's long content neither pushes the docks about nor lays them out again."""

    def __init__(self, dock: "Dock") -> None:
        super().__init__()
        self.dock = dock

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.dock.built:
            self.dock.built.resize(self.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.dock.first_painted()
        with Painter(self) as painter:
            if event.rect().bottom() < self.height() - 8:
                painter.qt.fillRect(event.rect(), colour("panel"))
            else:
                painter.qt.fillRect(0, 0, self.width(), self.height() - 8, colour("panel"))
                painter.box(QRect(0, self.height() - 16, self.width(), 16), "panel")


class Dock(QDockWidget):
    def __init__(self, desk: Desk, spec: PanelSpec, arranging: Callable[[], bool]) -> None:
        super().__init__(spec.title)
        self.desk, self.spec, self._arranging = desk, spec, arranging
        self.built: Panel | None = None
        self.stale = True
        """Whether the campaign has changed since the panel last looked."""
        self._painted = False
        self.setObjectName(spec.key)
        self.bar = _TitleBar(self)
        self.setTitleBarWidget(self.bar)
        self._body = _Body(self)
        self._body.setMinimumSize(px(150), px(70))
        self.setWidget(self._body)
        self.visibilityChanged.connect(self._came_or_went)

    @property
    def panel(self) -> Panel:
        if self.built is None:
            self.built = self.spec.build(self.desk)
            self.built.setAccessibleName(self.windowTitle())
            if self.spec.height:
                self._body.setFixedHeight(px(self.spec.height))
            self.built.setParent(self._body)
            self.built.resize(self._body.size())
            self.built.show()
        return self.built

    @property
    def in_view(self) -> bool:
        """Qt keeps a dock behind another's tab "visible", but far off the window."""
        return self.isVisible() and (self.isFloating() or self.geometry().right() >= 0)

    def refresh(self, now: bool = False) -> None:
        waits = self.spec.late and not (now or self.built or self._painted)
        self.stale = waits or not (self.in_view and self.desk.file) or self._arranging()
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

"""A pyqtgraph plot in the product's colours. pyqtgraph is slow to import, so that waits for the first showing."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from judgescreen.gui.widgets.basics import column
from judgescreen.gui.widgets.painter import CENTRE, Painter, muted
from judgescreen.gui.widgets.theme import BODY, colour, font, px

Ticks = Sequence[tuple[float, str]]


def _pyqtgraph() -> Any:
    import pyqtgraph

    pyqtgraph.setConfigOptions(antialias=True)
    return pyqtgraph


class Chart(QWidget):
    """Give `draw` a function that calls `bars`, `line` and `axes`; it runs once the chart is in view.

    Colours are theme tokens. `plot` is the pyqtgraph `PlotItem` and `pg` the module, for anything else.
    pyqtgraph reads titles, legends and `TextItem` HTML as rich text: put users' words in tick labels or a `Line`.
    """

    def __init__(self, name: str, background: str = "panel") -> None:
        super().__init__()
        self.view: Any = None
        self._background = background
        self._drawing: Callable[[Chart], object] | None = None
        self._message = ""
        self._layout = column()
        self.setLayout(self._layout)
        self.setAccessibleName(name)
        self.setMinimumHeight(px(60))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def pg(self) -> Any:
        return _pyqtgraph()

    @property
    def plot(self) -> Any:
        return self.view.getPlotItem()

    def draw(self, drawing: Callable[["Chart"], object], description: str = "") -> None:
        """Replace the picture. `description` says the same in words, for a screen reader."""
        self._drawing, self._message = drawing, ""
        self.setAccessibleDescription(description)
        if self.isVisible():
            self._redraw()

    def say(self, message: str) -> None:
        """Words in place of a picture."""
        self._drawing, self._message = None, message
        self.setAccessibleDescription(message)
        if self.view is not None:
            self.view.hide()
        self.update()

    def bars(
        self, xs: Sequence[float], heights: Sequence[float], token: str = "accent", width: float = 0.8
    ) -> None:
        if xs:
            self.plot.addItem(
                self.pg.BarGraphItem(
                    x=list(xs),
                    height=list(heights),
                    width=width,
                    brush=colour(token),
                    pen=self.pg.mkPen(None),
                )
            )

    def line(
        self,
        xs: Sequence[float],
        ys: Sequence[float],
        token: str = "accent",
        *,
        dashed: bool = False,
        symbol: str | None = None,
        filled: bool = False,
    ) -> None:
        """`symbol` is pyqtgraph's: "o", "s", "t". Dashes or symbols tell lines apart without colour."""
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        wash = QColor(colour(token))
        wash.setAlpha(70)
        self.plot.plot(
            list(xs),
            list(ys),
            pen=self.pg.mkPen(colour(token), width=2, style=style),
            symbol=symbol,
            symbolSize=px(7),
            symbolBrush=colour(token),
            symbolPen=None,
            **({"fillLevel": 0, "brush": wash} if filled else {}),
        )

    def axes(
        self,
        x: tuple[float, float],
        y: tuple[float, float],
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
    ) -> None:
        """The ranges in view. Without ticks, pyqtgraph chooses them."""
        self.plot.setRange(xRange=x, yRange=y, padding=0)
        for side, ticks in (("bottom", x_ticks), ("left", y_ticks)):
            self.plot.getAxis(side).setTicks(None if ticks is None else [list(ticks)])

    def _build(self) -> None:
        self.view = self.pg.PlotWidget(background=colour(self._background), enableMenu=False)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.view.setAccessibleName(self.accessibleName())
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setPen(colour("line"))
            axis.setTextPen(colour("muted"))
            axis.setStyle(tickFont=font(11), tickLength=0, tickTextOffset=px(4))
        self._layout.addWidget(self.view)

    def _redraw(self) -> None:
        drawing, self._drawing = self._drawing, None
        if drawing is not None:
            if self.view is None:
                self._build()
            self.plot.clear()
            drawing(self)
            self.view.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._message:
            with Painter(self) as painter:
                painter.paragraph(self.rect().adjusted(8, 0, -8, 0), muted(self._message, BODY), CENTRE)

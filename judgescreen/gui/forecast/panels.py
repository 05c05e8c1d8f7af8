"""The forecast's panel."""

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec


def _forecast(desk: Desk) -> Panel:
    from judgescreen.gui.forecast.estimate import ForecastPanel

    return ForecastPanel(desk)


PANELS = [PanelSpec("forecast", "Forecast", _forecast)]

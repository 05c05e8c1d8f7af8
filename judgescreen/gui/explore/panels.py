"""The panels of exploring."""

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec


def _map(desk: Desk) -> Panel:
    from judgescreen.gui.explore.map_panel import MapPanel

    return MapPanel(desk)


def _last_time(desk: Desk) -> Panel:
    from judgescreen.gui.explore.last_time import LastTimePanel

    return LastTimePanel(desk)


PANELS = [PanelSpec("map", "Map", _map, late=True), PanelSpec("recap", "Last time", _last_time)]

"""The panels of the Prep layout."""

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec


def _party(desk: Desk) -> Panel:
    from judgescreen.gui.prep.party import PartyPanel

    return PartyPanel(desk)


def _bestiary(desk: Desk) -> Panel:
    from judgescreen.gui.prep.bestiary import BestiaryPanel

    return BestiaryPanel(desk)


def _encounters(desk: Desk) -> Panel:
    from judgescreen.gui.prep.encounters import EncountersPanel

    return EncountersPanel(desk)


def _encounter(desk: Desk) -> Panel:
    from judgescreen.gui.prep.encounter import EncounterPanel

    return EncounterPanel(desk)


PANELS = [
    PanelSpec("party", "Party", _party),
    PanelSpec("bestiary", "Bestiary", _bestiary),
    PanelSpec("encounters", "Adventure", _encounters),
    PanelSpec("encounter", "Page", _encounter),
]

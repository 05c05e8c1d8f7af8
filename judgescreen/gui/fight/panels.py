"""The panels of the Run layout."""

from judgescreen.gui.desk.panel import PanelSpec
from judgescreen.gui.fight.checks import ChecksPanel, HazardsPanel
from judgescreen.gui.fight.conditions import ConditionsPanel
from judgescreen.gui.fight.initiative import InitiativePanel
from judgescreen.gui.fight.log import LogPanel
from judgescreen.gui.fight.notes import NotesPanel
from judgescreen.gui.fight.roster import RosterPanel
from judgescreen.gui.fight.turn import TurnPanel

PANELS = [
    PanelSpec("initiative", "Initiative", InitiativePanel),
    PanelSpec("turn", "Turn", TurnPanel, late=True),
    PanelSpec("conditions", "Conditions and bleed-out", ConditionsPanel),
    PanelSpec("roster", "Roster", RosterPanel, late=True),
    PanelSpec("log", "Log", LogPanel, late=True),
    PanelSpec("checks", "Checks", ChecksPanel),
    PanelSpec("hazards", "Hazards", HazardsPanel),
    PanelSpec("notes", "Notes", NotesPanel),
]

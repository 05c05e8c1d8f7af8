"""The panels of the Judge's window, a dock each. One is imported and built only when it is first shown."""

from typing import NamedTuple


class PanelSpec(NamedTuple):
    title: str
    source: str
    """`module:Class`, within this package."""
    late: bool = False
    """Slow to build, so the window paints once without it."""


PANELS = {
    "initiative": PanelSpec("Initiative", "initiative:InitiativePanel"),
    "turn": PanelSpec("Turn", "turn:TurnPanel"),
    "conditions": PanelSpec("Conditions and bleed-out", "conditions:ConditionsPanel"),
    "roster": PanelSpec("Roster", "roster:RosterPanel"),
    "log": PanelSpec("Log", "log:LogPanel"),
    "dice": PanelSpec("Dice", "dice:DicePanel"),
    "checks": PanelSpec("Checks", "checks:ChecksPanel"),
    "hazards": PanelSpec("Hazards", "checks:HazardsPanel"),
    "notes": PanelSpec("Notes", "notes:NotesPanel"),
    "tables": PanelSpec("Tables", "tables:TablesPanel", late=True),
    "sheet": PanelSpec("Sheet", "sheet:SheetPanel"),
    "settings": PanelSpec("Table settings", "settings:SettingsPanel"),
    "party": PanelSpec("Party", "party:PartyPanel"),
    "bestiary": PanelSpec("Bestiary", "bestiary:BestiaryPanel"),
    "encounters": PanelSpec("Encounters", "encounters:EncountersPanel"),
    "encounter": PanelSpec("Encounter", "encounter:EncounterPanel"),
    "forecast": PanelSpec("Forecast", "forecast:ForecastPanel"),
    "battle": PanelSpec("Mass battle", "battle:BattlePanel"),
    "battle_chart": PanelSpec("Tide of battle", "battle_chart:BattleChartPanel"),
}

"""Which description the sheet editor is built from. This and `judgescreen.games` alone name every game."""

from judgescreen.gui.sheet import scarterra, shatterlands, wasteland
from judgescreen.gui.sheet.spec import SheetSpec

SHEETS: dict[str, SheetSpec] = {
    "shatterlands": shatterlands.SHEET,
    "wasteland": wasteland.SHEET,
    "scarterra": scarterra.SHEET,
}

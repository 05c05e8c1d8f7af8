"""Each game's part of the window: the description of its sheet editor. The twin of `judgescreen.games`."""

from importlib import import_module

from judgescreen.gui.sheet_spec import SheetSpec


def sheet_spec_of(game: str) -> SheetSpec:
    spec: SheetSpec = import_module(f"{__name__}.{game}").SHEET
    return spec

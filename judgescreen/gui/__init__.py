"""The windows. This is the only package that imports Qt."""

from importlib import import_module

from judgescreen.games import DEFAULT_GAME, load_game

# Once PySide is loaded it reads the source of every module that is imported, so the engine goes first.
for _module in ("demos", "workspace", "player_view", "storage.campaign_file"):
    import_module(f"judgescreen.{_module}")
load_game(DEFAULT_GAME)

"""Icons from qtawesome's Font Awesome. Importing qtawesome would load a dozen fonts and double the start-up."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase

from judgescreen.resources import shipped


def font_files() -> tuple[Path, Path]:
    """The font and its map of names. The built program has these two files in place of qtawesome."""
    folder = shipped("assets", "icon-font")
    if not folder.is_dir():
        package = find_spec("qtawesome")
        assert package is not None and package.submodule_search_locations
        folder = Path(package.submodule_search_locations[0]) / "fonts"
    return max(folder.glob("fontawesome6-solid-*.ttf")), max(folder.glob("fontawesome6-solid-*.json"))


@cache
def _icon_font() -> tuple[str, dict[str, str]]:
    font, names = font_files()
    loaded = QFontDatabase.addApplicationFont(str(font))
    codes = json.loads(names.read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


@cache
def glyph(name: str, pixels: int) -> tuple[QFont, str]:
    """The font and character that draw a Font Awesome 6 solid icon."""
    family, codes = _icon_font()
    font = QFont(family)
    font.setWeight(QFont.Weight.Black)
    font.setPixelSize(max(pixels, 1))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, chr(int(codes[name], 16))

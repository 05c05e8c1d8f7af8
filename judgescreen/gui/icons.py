"""Icons from qtawesome's Font Awesome. Importing qtawesome would load a dozen fonts and double the start-up."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase


@cache
def _icon_font() -> tuple[str, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package is not None and package.submodule_search_locations
    folder = Path(package.submodule_search_locations[0]) / "fonts"
    loaded = QFontDatabase.addApplicationFont(str(max(folder.glob("fontawesome6-solid-webfont*.ttf"))))
    codes = json.loads(max(folder.glob("fontawesome6-solid-webfont-charmap*.json")).read_bytes())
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

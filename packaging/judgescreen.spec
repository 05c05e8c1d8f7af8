# PyInstaller's recipe for Linux, Windows and macOS. `bundle.py` runs it, having first drawn the icons.
import json
import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

ROOT = Path(SPECPATH).parent
WORK = ROOT / "build"
sys.path.insert(0, str(ROOT))

from judgescreen import __version__
from judgescreen.gui.widgets.icons import font_files

TITLE = "Judge's Screen"
OLDEST_MACOS = "14.0"  # That of the pinned PySide6.

# Games, commands and panels are imported by name, which PyInstaller cannot follow.
MODULES = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted((ROOT / "judgescreen").rglob("*.py"))
    if file.stem != "__main__"
]
# What our dependencies can use and we do not. The program has no network code, so it needs no OpenSSL.
UNUSED_MODULES = """
    PySide6.QtNetwork PySide6.QtTest PySide6.QtDBus PySide6.QtUiTools qtawesome qtpy
    pyqtgraph.examples pyqtgraph.opengl pyqtgraph.jupyter numpy.f2py numpy.testing numpy.distutils
    numpy.fft numpy.polynomial numpy.random pydoc_data
    ssl _ssl _hashlib tkinter readline curses setuptools pkg_resources pytest _pytest hypothesis mypy
    pygments rich click yaml._yaml openpyxl PIL
""".split()
# RapidFuzz comes with a second copy of itself for newer processors. The manual shows no pictures.
UNUSED_FILES = re.compile(
    r"""/translations/ | /docs/images/ | ^pyqtgraph/(icons/peegee|colors/maps)/.*\.(png|csv|hex)$ | ^rapidfuzz/.*_x86_64_v3
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics[^/]*)/
    | /plugins/.*q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|gtk3|pdf|tga|tiff|wbmp|tvirtualkeyboard)
    | /plugins/.*(qdirect2d|ivi-shell|qt-shell|fullscreen-shell) | opengl32sw | Qt6Network\.dll""",
    re.VERBOSE,
)


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def without_orphans(binaries):
    """Drop the Linux libraries that only the dropped plugins were linked to."""
    libraries = {Path(name).name: source for name, source, _ in binaries}
    roots = [name for name, _, kind in binaries if kind == "EXTENSION" or re.search("/plugins/|^libpython", name)]
    sources = [source for name, source, _ in binaries if name in roots]
    needed = {Path(name).name for name in roots}
    while sources:
        for name, _ in get_imports(sources.pop()):
            if name in libraries and name not in needed:
                needed.add(name)
                sources.append(libraries[name])
    return [entry for entry in binaries if Path(entry[0]).name in needed]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    words = {"ProductName": TITLE, "FileDescription": TITLE, "ProductVersion": __version__, "FileVersion": __version__}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])],
    )


found = Analysis(
    [str(ROOT / "judgescreen" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=MODULES,
    excludes=UNUSED_MODULES,
    datas=[(str(ROOT / folder), f"judgescreen/{folder}") for folder in ("assets", "ui", "docs")]
    + [(str(file), "judgescreen/assets/icon-font") for file in font_files()],
)
binaries, datas = used(found.binaries), used(found.datas)
if sys.platform == "linux":
    binaries = without_orphans(binaries)
kept = {Path(name) for name, _, _ in binaries + datas}
dropped = {Path(name) for name, _, _ in found.binaries + found.datas} - kept
datas = [entry for entry in datas if entry[2] != "SYMLINK" or Path(entry[1]) not in dropped]
sources = [source for _, source, kind in found.pure + binaries + datas if source and kind != "SYMLINK"]
(WORK / "sources.json").write_text(json.dumps(sources))

code = PYZ(found.pure)


def program(name, **options):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    # A Windows program has a console or has none, so there is one of each.
    looks = {"icon": str(WORK / "judgescreen.ico"), "version": windows_version()}
    programs = [program("Judges Screen", console=False, **looks), program("judgescreen", console=True, **looks)]
else:
    programs = [program("judgescreen", console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name="judgescreen", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(WORK / "judgescreen.icns"),
        bundle_identifier="judgescreen",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "LSMinimumSystemVersion": OLDEST_MACOS,
            "CFBundleDocumentTypes": [
                # The Finder offers the program for these, under Open With and on the Dock, but keeps its defaults.
                {
                    "CFBundleTypeName": "Campaign, or a file to import",
                    "CFBundleTypeExtensions": "json pdf txt md csv tsv xlsx ods".split(),
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                },
                {
                    "CFBundleTypeName": "Shared adventure",
                    "CFBundleTypeExtensions": ["adventure"],
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Owner",
                },
            ],
        },
    )

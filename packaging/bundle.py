"""Make dist/judgescreen/ and an archive of it, for the system that this runs on."""

import json
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from notices import notices
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK, DIST = ROOT / "build", ROOT / "dist"
FOLDER = DIST / "judgescreen"
MAX_UNPACKED_MIB, MAX_ARCHIVED_MIB = 200, 80


def draw_icons() -> None:
    drawing = QSvgRenderer(str(ROOT / "assets" / "icon.svg"))
    for suffix, side in (("png", 256), ("ico", 256), ("icns", 512)):
        image = QImage(side, side, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            drawing.render(painter)
        if not image.save(str(WORK / f"judgescreen.{suffix}")):
            sys.exit(f"Qt could not write the icon as .{suffix}.")


def freeze() -> None:
    places = ["--distpath", str(DIST), "--workpath", str(WORK)]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places]
    if subprocess.call([*command, str(HERE / "judgescreen.spec")]):
        sys.exit("PyInstaller failed; its messages above say why.")


def finish_for_linux() -> None:
    # Only Python's own libraries carry symbols worth removing; `strip` can ruin those that a wheel has patched.
    inside = FOLDER / "_internal"
    subprocess.check_call(["strip", *inside.glob("libpython*"), *inside.glob("**/lib-dynload/*.so")])
    shutil.copy(WORK / "judgescreen.png", FOLDER)
    shutil.copy(HERE / "judgescreen.desktop", FOLDER)
    Path(shutil.copy(HERE / "add-to-menu", FOLDER)).chmod(0o755)


def finish_for_macos() -> None:
    """The .app holds everything, so the folder becomes the app and a link to its command line."""
    shutil.rmtree(FOLDER)
    FOLDER.mkdir()
    app = next(DIST.glob("*.app"))
    app.rename(FOLDER / app.name)
    (FOLDER / "judgescreen").symlink_to(Path(app.name, "Contents", "MacOS", "judgescreen"))


def built_version() -> str:
    """From the program itself, which shows that it starts."""
    return subprocess.check_output([FOLDER / "judgescreen", "--version"], text=True).split()[-1]


def unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def archive(version: str) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = DIST / f"judgescreen-{version}-{system}-{platform.machine().lower()}"
    if system == "windows":
        return Path(shutil.make_archive(str(name), "zip", DIST, FOLDER.name))
    path = Path(f"{name}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as tar:
        tar.add(FOLDER, FOLDER.name, filter=unowned)
    return path


def within(path: Path, limit: int) -> bool:
    files = [file for file in path.rglob("*") if not file.is_dir()] if path.is_dir() else [path]
    size = sum(file.lstat().st_size for file in files) / 2**20
    print(f"{path.relative_to(ROOT)}: {size:.1f} MiB (at most {limit})")
    return size <= limit


def main() -> None:
    if sys.platform == "linux" and not (shutil.which("strip") and shutil.which("objdump")):
        sys.exit("Building needs binutils. On Debian or Ubuntu: sudo apt-get install binutils")
    for old in (WORK, FOLDER):
        shutil.rmtree(old, ignore_errors=True)
    WORK.mkdir()
    draw_icons()
    freeze()
    if sys.platform == "linux":
        finish_for_linux()
    elif sys.platform == "darwin":
        finish_for_macos()
    version = built_version()
    sources = [Path(source) for source in json.loads((WORK / "sources.json").read_bytes())]
    (FOLDER / "THIRD-PARTY-NOTICES.txt").write_text(notices(version, sources), encoding="utf-8")
    if not all([within(FOLDER, MAX_UNPACKED_MIB), within(archive(version), MAX_ARCHIVED_MIB)]):
        sys.exit("The build is larger than it may be.")


if __name__ == "__main__":
    main()

"""The third-party notices of a build, from the files that really went into it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import qVersion

HERE = Path(__file__).resolve().parent
FONT_LICENCE = HERE.parent / "assets" / "fonts" / "LICENSE.txt"
COMMON_LICENCES = Path("/usr/share/common-licenses")
Notice = tuple[str, str]

QT = """Copyright (C) The Qt Company Ltd. and other contributors.
Qt, PySide6 and Shiboken6 are used unmodified, under the GNU Lesser General Public License, version 3,
which follows, with the GNU General Public License that it builds on. They are separate shared libraries
in this folder, and you may replace them with your own builds.
Their source: https://download.qt.io/official_releases/qt/ and https://download.qt.io/official_releases/QtForPython/
The code of others within Qt, ICU among it: https://doc.qt.io/qt-6/licenses-used-in-qt.html"""
FONT_AWESOME = """Copyright Fonticons, Inc. (https://fontawesome.com)
The font is used unmodified, under the SIL Open Font License 1.1, which is given in full under Inter."""


def notices(version: str, sources: Sequence[Path]) -> str:
    parts = [
        (f"Python {platform.python_version()}", _python_licence()),
        (
            f"Qt {qVersion()}",
            "\n\n".join([QT, *(_text(HERE / "licences" / name) for name in ("LGPL-3", "GPL-3"))]),
        ),
        ("Inter", _text(FONT_LICENCE)),
        ("Font Awesome Free 6", FONT_AWESOME),
        *_packages(sources),
        *_system_libraries(sources),
    ]
    contents = "\n".join(f"  {title}" for title, _ in parts)
    sections = "".join(f"\n\n{'=' * 78}\n{title}\n{'=' * 78}\n\n{text}" for title, text in parts)
    return f"Judge's Screen {version} includes this work of others:\n\n{contents}{sections}\n"


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip("\n")


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(folder, "LICENSE.txt")).exists():
            return _text(file)
    return "Copyright Python Software Foundation. Used under the PSF License: https://docs.python.org/3/license.html"


def _packages(sources: Sequence[Path]) -> Iterator[Notice]:
    bundled = set(sources)
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = [Path(str(file.locate())) for file in package.files or ()]
        # PyInstaller's own part is the launcher, which is in no list of sources.
        if package.name == "judgescreen" or (package.name != "pyinstaller" and bundled.isdisjoint(files)):
            continue
        about = package.metadata
        terms = about.get_all("License-Expression") or about.get_all("License") or []
        terms = terms or [one for one in about.get_all("Classifier") or [] if one.startswith("License")]
        texts = [
            _text(file)
            for file in files
            if re.search(r"(?i)\.dist-info/.*(licen[cs]e|copying|notice)", file.as_posix())
        ]
        yield f"{package.name} {package.version}", "\n\n".join([*terms, *texts])


def _system_libraries(sources: Sequence[Path]) -> Iterator[Notice]:
    """Those taken from the build machine. Debian and Ubuntu can say whose each is, and on what terms."""
    ours = [
        Path(folder) for folder in (sysconfig.get_path("purelib"), sysconfig.get_path("platlib"), HERE.parent)
    ]
    owners: dict[str, list[str]] = {}
    for file in sources:
        library = re.search(r"(?i)\.(so\.[\d.]+|dll|dylib)$", file.name) and "python" not in file.name
        if library and not any(file.is_relative_to(folder) for folder in ours):
            owners.setdefault(_debian_package(file), []).append(file.name)
    cited: set[str] = set()
    for package, names in sorted(owners.items()):
        terms = Path("/usr/share/doc", package, "copyright")
        if package and terms.exists():
            text = _text(terms)
            cited.update(name.rstrip(".") for name in re.findall(r"common-licenses/([\w.-]+)", text))
            version = subprocess.getoutput(f"dpkg-query --show {package}").split()[-1]
            source = f"Unmodified. Its source is that of the build system's package: apt-get source {package}"
            yield f"{package} {version} ({', '.join(names)})", f"{source}\n\n{text}"
        else:
            yield (
                ", ".join(names),
                "From the build machine or its Python, each under its maker's own licence.",
            )
    for name in sorted(cited):
        if (COMMON_LICENCES / name).is_file():
            yield f"The licence cited above as common-licenses/{name}", _text(COMMON_LICENCES / name)


def _debian_package(file: Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    # By the end of the path, since /lib and /usr/lib are one folder under two names.
    pattern = "*/" + "/".join(file.resolve().parts[-2:])
    answer = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    return answer.stdout.partition(":")[0]

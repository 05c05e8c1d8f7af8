"""Run, test, check, benchmark and build Judge's Screen, with nothing installed but Python 3.11 or later.

Each task makes or updates the virtual environment `.venv` from `constraints.txt`. Words after the task's
name are passed on: `python packaging/tasks.py run --demo`.
"""

from __future__ import annotations  # So that an old Python gets as far as being told so.

import argparse
import compileall
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def call(*command: object, cwd: Path | None = ROOT) -> None:
    status = subprocess.call([str(part) for part in command], cwd=cwd)
    if status:
        sys.exit(status)


def need_system_libraries(x11: bool) -> None:
    sys.path.insert(0, str(ROOT))
    from judgescreen.system import install_advice, missing_packages

    missing = missing_packages(x11)
    if not missing:
        return
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(install_advice(missing))
    print(f"Installing the system libraries that Qt needs: {' '.join(missing)}", file=sys.stderr, flush=True)
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    for command in (["update"], ["install", "--yes", "--no-install-recommends", *missing]):
        subprocess.call(["apt-get", "-qq", *command], stdout=sys.stderr)
    if missing := missing_packages(x11):
        sys.exit(install_advice(missing))


def need_environment(extra: str = "") -> None:
    """Quick when nothing has changed: a stamp records what was installed, from which files and where."""
    inputs = CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    digest, stamp = hashlib.sha256(inputs).hexdigest(), VENV / f"installed-{extra or 'program'}"
    if sys.dont_write_bytecode:
        # Without bytecode every start takes twice as long; compileall writes it all the same.
        compileall.compile_dir(ROOT / "judgescreen", quiet=2)
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Setting up {VENV}. This is done once.", file=sys.stderr, flush=True)
    if not PYTHON.exists() and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(
            "Python could not make a virtual environment. On Debian or Ubuntu: sudo apt-get install python3-venv"
        )
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["--constraint", str(CONSTRAINTS), "--editable", f".[{extra}]" if extra else "."]
    if subprocess.call(install + wanted, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed; pip's messages above say why.")
    stamp.write_text(digest)


def run(words: list[str]) -> None:
    """Start the program."""
    need_system_libraries(x11=not os.environ.get("QT_QPA_PLATFORM", "").startswith("offscreen"))
    need_environment()
    command = [str(PYTHON), "-m", "judgescreen", *words]
    if os.name == "posix":
        # In our place, so that a signal sent to this process reaches the program.
        os.execv(command[0], command)
    call(*command, cwd=None)


def test(words: list[str]) -> None:
    """Run the tests."""
    need_system_libraries(x11=True)
    need_environment("test")
    call(PYTHON, "-m", "pytest", "-q", *(words or ["-n", "auto", "--maxprocesses", "4"]))


def check(words: list[str]) -> None:
    """Run ruff, mypy and import-linter."""
    need_environment("lint")
    call(PYTHON, "-m", "ruff", "check", ".")
    call(PYTHON, "-m", "ruff", "format", "--check", ".")
    call(PYTHON, "-m", "mypy")
    call(PROGRAMS / "lint-imports")


def bench(words: list[str]) -> None:
    """Print the benchmarks: all of them, or those named."""
    need_system_libraries(x11=True)
    need_environment("test")
    call(PYTHON, "-m", "tests.benchmarks", *words)


def build(words: list[str]) -> None:
    """Make dist/judgescreen/ and an archive of it."""
    need_system_libraries(x11=True)
    need_environment("build")
    call(PYTHON, ROOT / "packaging" / "bundle.py", *words)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  # This script is what an older Python gets to run.
        sys.exit("Judge's Screen needs Python 3.11 or later.")
    tasks = {task.__name__: task for task in (run, test, check, bench, build)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "task", choices=tasks, help="\n".join(f"{name}: {task.__doc__}" for name, task in tasks.items())
    )
    tasks[parser.parse_args(sys.argv[1:2]).task](sys.argv[2:])


if __name__ == "__main__":
    main()

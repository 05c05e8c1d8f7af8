"""Print every benchmark, or those named: each is a module here with a `main`."""

import os
import platform
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    )
    found = [
        file.stem
        for file in sorted(Path(__file__).parent.glob("[a-z]*.py"))
        if "\ndef main(" in file.read_text("utf-8")
    ]
    for name in sys.argv[1:] or found:
        if name not in found:
            sys.exit(f"There is no benchmark “{name}”. They are {', '.join(found)}.")
        print(f"\n{name}", flush=True)
        # A process each: Qt starts only once in one, and none may warm another's caches.
        subprocess.run(
            [sys.executable, "-c", f"from tests.benchmarks.{name} import main; main()"], check=True
        )

"""Makes every generated file of the game again. They are committed, so playing needs none of this.

Usage: make.py [GENERATOR...]
"""

import subprocess
import sys
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
GENERATORS = ["props", "figures", "audio", "lettering", "rooms", "road", "previews"]


def main(names: list[str]) -> int:
    for name in names:
        if name not in GENERATORS:
            print(f'make: "{name}" is none of {", ".join(GENERATORS)}', file=sys.stderr)
            return 2

    for name in names or GENERATORS:
        print(f"make: {name}", flush=True)
        if subprocess.run([sys.executable, "-m", name], cwd=SOURCES, check=False).returncode != 0:
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

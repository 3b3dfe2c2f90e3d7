"""Runs a script inside Blender, with no window."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SOURCES = Path(__file__).resolve().parent


def run(script: Path) -> None:
    """The script may import from this folder. Blender's chatter is shown only if it fails."""
    program = shutil.which(os.environ.get("CIRRATE_BLENDER", "blender"))
    if program is None:
        sys.exit("Blender was not found; install it, or name it in CIRRATE_BLENDER")

    command = [program, "--background", "--factory-startup", "--python-exit-code", "1"]
    command += ["--python-expr", f"import sys; sys.path.insert(0, {str(SOURCES)!r})"]
    command += ["--python", str(script)]

    # A distribution's Blender takes the first Python in PATH for its own, which may lack numpy.
    environment = {**os.environ, "PATH": f"{Path(program).parent}{os.pathsep}{os.defpath}"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)

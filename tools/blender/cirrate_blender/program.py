"""Runs the `cirrate` program, for what only it knows."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy

from .problems import Problem

PATIENCE_SECONDS = 60


def find() -> str:
    add_on = bpy.context.preferences.addons.get(__package__)
    named: str = add_on.preferences.program if add_on is not None else ""
    found = shutil.which(os.path.expanduser(named) or "cirrate")
    if found is None:
        raise Problem("The cirrate program was not found. Choose it in the add-on's preferences")
    return found


def ask(*arguments: str, files: dict[str, str] | None = None) -> Any:
    """The JSON that a command prints, when it is run in a folder that holds only `files`."""
    with tempfile.TemporaryDirectory(prefix="cirrate-") as folder:
        for name, text in (files or {}).items():
            Path(folder, name).write_text(text, encoding="utf-8")
        try:
            done = subprocess.run(
                [find(), *arguments], cwd=folder, capture_output=True, timeout=PATIENCE_SECONDS
            )
            if done.returncode == 0:
                return json.loads(done.stdout)
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            raise Problem(f"`cirrate {arguments[0]}` failed: {error}") from error

    message = done.stderr.decode(errors="replace").strip().partition("\n")[0]
    raise Problem(message.partition("error: ")[2] or f"`cirrate {arguments[0]}` failed")


def parse_table(text: str) -> dict[str, Any]:
    """Reads SJSON's `key = value` pairs."""
    table = ask("json", "typed.sjson", files={"typed.sjson": text + "\n"})
    if not isinstance(table, dict):
        raise Problem("expected keys with values, such as speed = 2")
    return table

"""The size of a packed new project, and of the player in it."""

import subprocess
from pathlib import Path

from measure import Figures

MEGABYTE = 1e6


def measure_bundle(program: Path, scratch: Path) -> dict[str, Figures]:
    project, bundle, archive = (scratch / name for name in ("new", "bundle", "bundle.tar.zst"))
    for command in (
        [str(program), "new", str(project)],
        [str(program), "pack", str(project), "-o", str(bundle)],
        ["tar", "--zstd", "-cf", str(archive), "-C", str(scratch), bundle.name],
        [str(bundle / "play"), "--no-render", "--frames", "1"],
    ):
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)

    unpacked = sum(path.stat().st_size for path in bundle.rglob("*") if path.is_file())
    return {
        "player": {"value": (bundle / "play").stat().st_size / MEGABYTE},
        "archive": {"value": archive.stat().st_size / MEGABYTE, "unpacked": unpacked / MEGABYTE},
    }

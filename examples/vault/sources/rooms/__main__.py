from pathlib import Path

from . import archive, hall, vault
from .mapfile import map_text

MAPS = Path(__file__).resolve().parents[2] / "maps"

for name, build in {"hall": hall.build, "archive": archive.build, "vault": vault.build}.items():
    (MAPS / f"{name}.map").write_text(map_text(build().entities()))

"""Writes the valley to escape/, and the way through it to tests/routes/."""

from pathlib import Path

from road import ground, scenery

GAME = Path(__file__).resolve().parents[2]

(GAME / "escape/land.obj").write_text(ground.land())
(GAME / "escape/road.obj").write_text(ground.road())
(GAME / "escape/scenery.unit").write_text(scenery.unit())
(GAME / "tests/routes/escape.sjson").write_text(scenery.driving_line())

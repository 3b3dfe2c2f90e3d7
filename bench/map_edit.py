"""Times a save of a whole level under `cirrate run`, until each of its results is in the game."""

import json
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import Failure

MAP = "lq_e0m1.map"
TIME_LIMIT_SECONDS = 1200
UNITS_PER_METRE = 32

# In map units, just over the head of the player at the start.
ABOVE_START = (512, 2048, 344)
STEP = 2


def brush(low: tuple[int, int, int], side: int) -> str:
    """A cube, in the Valve 220 format."""
    faces = []
    for index in range(6):
        axis, is_high = divmod(index, 2)
        corner = [value + side * is_high for value in low]
        steps = [(axis + 1) % 3, (axis + 2) % 3][:: -1 if is_high else 1]
        points = [corner] + [[corner[i] + (i == step) for i in range(3)] for step in steps]
        plane = " ".join("( {} {} {} )".format(*point) for point in points)
        axes = " ".join("[ {} {} {} 0 ]".format(*(int(i == s) for i in range(3))) for s in steps)
        faces.append(f"{plane} aqf049 {axes} 0 1 1\n")
    return "{\n" + "".join(faces) + "}\n"


def save(project: Path, text: str, edit: int) -> None:
    """Adds a brush to the world, a step higher with each edit."""
    x, y, z = ABOVE_START
    first_brush = text.index("// brush 0")
    added = brush((x - 8, y - 8, z + STEP * (edit + 1)), 16)
    (project / MAP).write_text(text[:first_brush] + added + text[first_brush:])


class Game:
    """A running game, reached through its socket."""

    def __init__(self, process: subprocess.Popen[bytes], port_file: Path) -> None:
        self.process = process
        self.wait_until(port_file.exists)
        self.address = json.loads(port_file.read_text())

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + TIME_LIMIT_SECONDS
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise Failure("the game ended, or a result never came")
            time.sleep(0.05)

    def call(self, method: str, *parameters: object) -> Any:
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters})
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.address['port']}/rpc",
            body.encode(),
            {"Authorization": f"Bearer {self.address['token']}"},
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)["result"]

    def bakes(self) -> dict[str, Any]:
        """By the option in their names: `light` and `visibility`."""
        bakes = {bake["name"].rpartition("?")[2]: bake for bake in self.call("resource.bakes")}
        if any(bake["state"] == "failed" for bake in bakes.values()):
            raise Failure(f"a bake has failed: {bakes}")
        return bakes

    def has_settled(self) -> bool:
        return [bake["state"] for bake in self.bakes().values()] == ["final", "final"]

    def has_edit(self, edit: int) -> bool:
        """Whether a ray meets the brush where that edit puts it."""
        x, y, z = (value / UNITS_PER_METRE for value in ABOVE_START)
        hit = self.call("physics.raycast", [x, z, -y], [x, z + 10, -y])
        return hit is not None and round(hit["distance"] * UNITS_PER_METRE) == STEP * (edit + 1)


def time_edit(game: Game, project: Path, text: str, edit: int) -> dict[str, float]:
    before = game.bakes()
    times: dict[str, float] = {}
    started = time.monotonic()
    save(project, text, edit)

    def has_all() -> bool:
        bakes = game.bakes()
        is_new = {name: bakes[name]["version"] > before[name]["version"] for name in bakes}
        reached = {
            "playable": "playable" in times or game.has_edit(edit),
            "preview": is_new["light"],
            "visibility": is_new["visibility"] and bakes["visibility"]["state"] == "final",
            "light": is_new["light"] and bakes["light"]["state"] == "final",
        }
        for stage, is_reached in reached.items():
            if is_reached:
                times.setdefault(stage, (time.monotonic() - started) * 1e3)
        return all(reached.values())

    game.wait_until(has_all)
    return times


def measure_map_edits(
    command: list[str], data: Path, project: Path, environment: dict[str, str], edit_count: int
) -> dict[str, list[float]]:
    """The milliseconds that each edit took to reach each stage. `command` is a `cirrate run`."""
    source = data / "maps" / "valve220" / MAP
    if not source.exists():
        raise Failure(f"there is no {source}")

    text = source.read_text()
    shutil.copytree(data / "maps" / "textures" / "librequake", project / "textures")
    (project / "project.sjson").write_text(f'level = "{MAP}"')
    save(project, text, 0)

    port_file = project.parent / "map_edit.port"
    command = command + [str(project), "--size", "640x360", "--port-file", str(port_file)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            game = Game(process, port_file)
            game.wait_until(lambda: game.has_edit(0) and game.has_settled())
            edits = [time_edit(game, project, text, 1 + edit) for edit in range(edit_count)]
        finally:
            process.terminate()
    return {stage: [times[stage] for times in edits] for stage in edits[0]}

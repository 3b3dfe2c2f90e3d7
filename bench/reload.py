"""Times an edit, from saving the file to the changed pixel on the screen, under `cirrate run`."""

import random
import subprocess
import time
from pathlib import Path

from measure import Failure
from virtual_display import VirtualDisplay

EDIT_COUNT = 20
TIME_LIMIT_SECONDS = 60

RED = 0
GREEN = 1
BLUE = 2

# A cube fills the middle of the window. The script can put a blue one in front of it.
FILES = {
    "project.sjson": 'level = "start.level"\nscript = "main.lua"\n',
    "start.level": """entities = [
        { position = [0 0 4] camera = {} }
        { rotation = [-20 20 0] light = { type = "directional" } }
        { mesh = { model = "core/models/cube" material = "cube.material" } }
        { name = "cover" position = [0 0 10]
          mesh = { model = "core/models/cube" material = "cover.material" } }
    ]""",
    "cover.material": "base_color = [0 0 1 1]",
}

SCRIPT = """local game = {{}}
function game.update()
    cir.entity.set_position(cir.entity.find("cover"), {{ 0, 0, {z} }})
end
return game -- Edit {edit}.
"""


def save_material(project: Path, edit: int) -> int:
    """Gives the channel that will be the brightest. No two edits are alike, so each compiles."""
    color = [0.0, 0.0, 0.0]
    channel = GREEN if edit % 2 else RED
    color[channel] = 1 - edit / 1000
    (project / "cube.material").write_text(f"base_color = {[*color, 1]}")
    return channel


def save_script(project: Path, edit: int) -> int:
    (project / "main.lua").write_text(SCRIPT.format(z=1.5 if edit % 2 else 10, edit=edit))
    return BLUE if edit % 2 else RED


def wait_for_channel(display: VirtualDisplay, channel: int) -> None:
    deadline = time.monotonic() + TIME_LIMIT_SECONDS
    while time.monotonic() < deadline:
        pixel = display.pixel(display.width // 2, display.height // 2)
        if pixel[channel] > sorted(pixel)[1] + 30:
            return
        time.sleep(0.001)
    raise Failure("the edit never reached the screen")


def measure_reloads(
    program: Path, project: Path, display: VirtualDisplay, environment: dict[str, str]
) -> dict[str, list[float]]:
    """The milliseconds that each edit took, for each kind of file."""
    project.mkdir()
    for name, text in FILES.items():
        (project / name).write_text(text)
    save_material(project, 0)
    save_script(project, 0)

    samples: dict[str, list[float]] = {"material": [], "script": []}
    pauses = random.Random(0)
    command = [str(program), "run", str(project), "--size", "640x360"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as game:
        try:
            wait_for_channel(display, RED)
            for kind, save in (("material", save_material), ("script", save_script)):
                for edit in range(1, EDIT_COUNT + 1):
                    # So that saves fall at every point of a frame.
                    time.sleep(pauses.uniform(0.1, 0.2))
                    started = time.monotonic()
                    wait_for_channel(display, save(project, edit))
                    samples[kind].append((time.monotonic() - started) * 1e3)
        finally:
            game.terminate()
    return samples

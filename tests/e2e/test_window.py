"""A game in a real window: keys, the mouse, resizing, and the clock."""

import json
import re
import time

import pytest
from PIL import Image

from harness import BLACK, RED, UNLIT, box_of, is_near

LEVEL = """entities = [
    { position = [0 0 2.5] camera = { fov = 90 } }
    { name = "cube" mesh = { model = "core/models/cube" material = "red.material" } }
]"""

SCRIPT = """local game = {}
local shown

function game.update()
    local input = cir.input
    local cube = cir.entity.find("cube")
    cir.entity.set_position(cube, { input.held("d") and 1.5 or 0, 0, 0 })

    for _, key in ipairs({ "space", "enter", "c" }) do
        if input.pressed(key) then print("pressed " .. key) end
        if input.released(key) then print("released " .. key) end
    end
    if input.mouse_pressed("right") then
        print(("clicked %.0f %.0f"):format(input.mouse_position().x, input.mouse_position().y))
        print(("aimed %.1f %.1f"):format(input.mouse_point():unpack()))
    end
    if input.mouse_wheel().y > 0 then print("wheel away") end
    if input.mouse_motion().x < 0 then print("moved left") end

    if input.pressed("c") then cir.window.capture_mouse(true) end
    if input.pressed("q") then cir.engine.quit() end
end

function game.draw()
    local size = cir.window.picture_size()
    local now = ("size %.0fx%.0f\\nfull %s"):format(size.x, size.y,
        cir.variable.get("window.fullscreen"))
    if now ~= shown then print(now) end
    shown = now
end

return game"""


@pytest.fixture
def game(project):
    project.write({
        "project.sjson": f"""name = "Späß" level = "start.level" script = "main.lua"
                             render_config = "{UNLIT}" """,
        "start.level": LEVEL,
        "red.material": "base_color = [1 0 0 1]",
        "main.lua": SCRIPT,
    })
    return project.root


@pytest.fixture
def window(cirrate, game, desktop):
    flags = ["--size", "200x100", "--validate", "--stats", "stats.json"]
    with cirrate.start("run", game, *flags, DISPLAY=desktop.name) as running:
        running.wait_for_output("size 200x100")
        window = desktop.window_of(running)
        window.wait_for_color(RED)
        yield window
    assert json.loads((cirrate.scratch / "stats.json").read_text())["validation_errors"] == 0


def test_keys_and_the_mouse_reach_the_script(window, desktop):
    game = window.game
    desktop.xdotool("keydown", "d")
    window.wait_for_color(BLACK)
    window.wait_for_color(RED, (137, 50))
    desktop.xdotool("keyup", "d")
    window.wait_for_color(RED)

    # However short a tap is, and however many ticks a frame holds, it counts once.
    desktop.xdotool("key", "--delay", 0, "space")
    game.wait_for_output("released space")

    window.move_mouse(150, 20)
    window.move_mouse(30, 70)
    desktop.xdotool("click", 3, "click", 4)
    game.wait_for_output("clicked 30 70")
    game.wait_for_output("aimed -1.4 -0.4")
    game.wait_for_output("wheel away")

    desktop.xdotool("key", "q")
    assert game.wait_for_exit() == 0
    assert game.output().count("pressed space") == 1


def test_control_f5_starts_a_stuck_game_afresh(window, desktop, project):
    project.write({"main.lua": """return {
        init = function(state) state.lives = 3 end,
        update = function(state) print("lives " .. state.lives) end }"""})
    window.game.wait_for_error("main.lua", 3)
    window.game.wait_until(lambda: "Ctrl+F5" in window.game.log(), "the advice")

    desktop.xdotool("key", "ctrl+F5")
    window.game.wait_for_output("lives 3")


def test_the_picture_follows_the_size_of_the_window(window):
    assert window.title() == "Späß"

    for width, height in [(400, 400), (120, 240)]:
        window.resize(width, height)
        window.game.wait_for_output(f"size {width}x{height}")

        # The cube's face is a quarter of the picture's height, and stays square.
        half = height // 8
        face = (width // 2 - half, height // 2 - half, width // 2 + half, height // 2 + half)
        window.game.wait_until(
            lambda: box_of(window.picture(), lambda color: is_near(color, RED)) == face,
            f"the cube at {face}",
        )


def test_a_captured_mouse_moves_without_end(window, desktop):
    window.move_mouse(100, 50)
    desktop.xdotool("key", "c")
    window.game.wait_for_output("released c")

    # Each round moves further than the screen is wide.
    def has_moved_left_thrice():
        desktop.xdotool("mousemove_relative", "--", -700, 0)
        return window.game.output().count("moved left") >= 3

    window.game.wait_until(has_moved_left_thrice, "motion past the edge")


def test_f11_and_alt_enter_switch_full_screen(window, desktop):
    def switches():
        return re.findall(r"full (\w+)", window.game.output())

    desktop.xdotool("key", "F11")
    window.game.wait_until(lambda: switches()[-1] == "true", "full screen")
    desktop.xdotool("key", "alt+Return")
    window.game.wait_until(lambda: switches()[-1] == "false", "a window again")
    assert "pressed enter" not in window.game.output()


@pytest.mark.parametrize("flags", [["--set", "window.vsync=false"], ["--no-render"]])
def test_an_interactive_run_never_outruns_the_clock(release, project, game, desktop, flags):
    script = "return { update = function() if cir.time.tick() > 60 then cir.engine.quit() end end }"
    project.write({"main.lua": script})

    started = time.monotonic()
    release("run", game, "--size", "64x64", *flags, DISPLAY=desktop.name)
    assert time.monotonic() - started >= 1


def test_a_hidden_window_gets_about_one_frame_for_each_tick(release, project, game, desktop):
    project.write({"main.lua": """local frames = 0
        return { draw = function()
            frames = frames + 1
            print(cir.window.picture_size().x, frames, cir.time.tick())
        end }"""})

    with release.start("run", game, "--size", "64x64", DISPLAY=desktop.name) as running:
        desktop.xdotool("windowunmap", desktop.window_of(running).identifier)

        def hidden_frames():
            found = re.findall(r"^0\S*\t(\d+)\t(\d+)\n", running.output(), re.MULTILINE)
            counts = [(int(frames), int(tick)) for frames, tick in found]
            return counts if counts and counts[-1][1] > counts[0][1] + 30 else None

        first, *_, last = running.wait_until(hidden_frames, "ticks while hidden")
    assert last[0] - first[0] < 4 * (last[1] - first[1])


def test_a_window_gives_a_screenshot_of_its_last_frame(cirrate, game, desktop, tmp_path):
    flags = ["--size", "200x100", "--frames", 3, "--screenshot", "last.png"]
    cirrate("run", game, *flags, DISPLAY=desktop.name)
    assert is_near(Image.open(tmp_path / "last.png").getpixel((100, 50)), RED)


PACE_SCRIPT = """return { draw = function()
    print(("%.4f %s"):format(cir.window.frame_seconds(), cir.window.is_software()))
end }"""


def test_frames_are_timed_only_in_a_window(release, game, project, desktop):
    project.write({"main.lua": PACE_SCRIPT})

    def frames(*flags, **environment):
        done = release("run", game, "--frames", "6", "--size", "32x32", *flags, **environment)
        return [line.split() for line in done.stdout.splitlines()]

    assert frames("--no-render") == [["0.0167", "false"]] * 6

    timed = frames(DISPLAY=desktop.name)
    assert all(float(seconds) >= 0 and is_software == "true" for seconds, is_software in timed)
    assert len({seconds for seconds, _ in timed}) > 1

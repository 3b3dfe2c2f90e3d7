"""Text, several mice, monitors, mouse look, and a window inside another program's."""

import re
import subprocess
from contextlib import closing, contextmanager

import pytest

from desktop import Window
from harness import RED, ROOT, UNLIT, WHITE, assert_color, box_of, is_near
from x_client import XClient

LEVEL = """entities = [
    { name = "camera" position = [0 0 2.5] camera = { fov = 90 } }
    { mesh = { model = "core/models/cube" material = "red.material" } }
]"""

SCRIPT = """local game = {}
local shown

function game.update(state)
    state.typed = (state.typed or "") .. cir.input.text()
    if cir.input.pressed("enter") then print("typed " .. state.typed) end
    if cir.input.pressed("f1") then cir.window.accept_text(true) end
    if cir.input.released("f1") then print("accepting") end
    if cir.action.pressed("jump") then print("jumped") end
    if cir.input.pressed("f2") then cir.bindings.listen("jump") print("listening") end
    if cir.input.pressed("m") then cir.variable.set("window.monitor", 7) end
    if cir.input.pressed("n") then cir.variable.set("window.monitor", 0) end
    if cir.input.pressed("f6") then cir.clipboard.set("größe") state.has_copied = true end

    for player = 0, 1 do
        if cir.input.mouse_pressed("left", player) then
            local at = cir.input.mouse_position(player)
            print(("player %d clicked %.0f %.0f"):format(player, at.x, at.y))
        end
    end
end

function game.draw(state)
    if state.has_copied then print("pasted " .. cir.clipboard.get()) end
    local size = cir.window.picture_size()
    local main = cir.window.monitors()[1]
    local now = ("size %.0fx%.0f on %.0fx%.0f"):format(size.x, size.y, main.width, main.height)
    if now ~= shown then print(now) end
    shown = now
end

return game"""


@pytest.fixture
def game(project):
    project.write({
        "project.sjson": f"""name = "Input" level = "start.level" script = "main.lua"
                             input = "game.input" render_config = "{UNLIT}" """,
        "game.input": 'actions = { jump = "space pad_a" }',
        "start.level": LEVEL,
        "red.material": "base_color = [1 0 0 1]",
        "main.lua": SCRIPT,
    })
    return project.root


@pytest.fixture
def play(cirrate, game, desktop, tmp_path):
    @contextmanager
    def start(*flags):
        environment = {
            "DISPLAY": desktop.name,
            "LC_ALL": "C.UTF-8",
            "XMODIFIERS": "@im=none",
            "XDG_DATA_HOME": str(tmp_path / "data"),
        }
        with cirrate.start("run", game, "--size", "200x100", *flags, **environment) as running:
            running.wait_for_output("on 640x480")
            yield running

    return start


def test_dead_keys_and_the_compose_key_make_characters(play, desktop):
    layout = ["-layout", "us", "-variant", "intl", "-option", "compose:menu"]
    with closing(XClient(desktop.name)):  # A server forgets its layout when its last client goes.
        subprocess.run(["setxkbmap", "-display", desktop.name, *layout], check=True)
        with play() as running:
            desktop.window_of(running)
            desktop.xdotool("key", "x", "F1")
            running.wait_for_output("accepting")
            desktop.xdotool("key", *"c a f dead_acute e Multi_key s s Return".split())
            running.wait_for_output("typed ")
            assert "typed caféß\n" in running.output()


def test_each_mouse_is_a_player_with_a_cursor(play, desktop):
    with closing(XClient(desktop.name)) as first, closing(XClient(desktop.name)) as second:
        with play("--set", "input.several_mice=true") as running:
            desktop.window_of(running)
            desktop.xdotool("key", "space")
            running.wait_for_output("jumped")
            second.add_pointer("second")

            # Each starts in the middle. Small moves are not accelerated.
            first.move(-1, 0)
            second.move(0, 1)
            first.click(1)
            second.click(1)
            running.wait_for_output("player 1 clicked")
            assert re.findall("player.*", running.output()) == [
                "player 0 clicked 99 50",
                "player 1 clicked 100 51",
            ]


def test_a_rebinding_is_kept_for_the_next_window(play, desktop, cirrate, project, tmp_path):
    with play() as running:
        desktop.window_of(running)
        desktop.xdotool("key", "F2")
        running.wait_for_output("listening")
        desktop.xdotool("key", "j", "j")
        running.wait_for_output("jumped")

    with play() as running:
        desktop.window_of(running)
        desktop.xdotool("key", "j")
        running.wait_for_output("jumped")

    script = "return { draw = function() print(cir.bindings.list()[1].controls[1]) end }"
    project.write({"main.lua": script})
    unseen = cirrate.simulate("run", project.root, frames=1, XDG_DATA_HOME=str(tmp_path / "data"))
    assert unseen.output == "space\n"


def test_a_variable_moves_the_window_to_a_monitor(play, desktop):
    with play() as running:
        window = desktop.window_of(running)
        window.resize(100, 80)
        running.wait_for_output("size 100x80")
        desktop.xdotool("key", "m")
        running.wait_until(lambda: "window.monitor is 7" in running.log(), "the warning")

        def is_centred():
            window.measure()
            return (window.left, window.top) == (270, 200)

        desktop.xdotool("key", "n")
        running.wait_until(is_centred, "the window in the middle of monitor 0")


def test_the_clipboard_gives_back_what_was_copied(play, desktop):
    with play() as running:
        desktop.window_of(running)
        desktop.xdotool("key", "F6")
        running.wait_for_output("pasted größe")


def test_a_game_lives_inside_a_parent_window(play, desktop):
    with closing(XClient(desktop.name)) as editor:
        identifier = editor.create_window(30, 20, 160, 120)
        with play("--parent-window", hex(identifier)) as running:
            running.wait_for_output("size 160x120")
            parent = Window(desktop, running, identifier)
            parent.wait_for_color(RED)

            parent.resize(300, 200)
            running.wait_for_output("size 300x200")
            parent.wait_for_color(RED)
            assert not box_of(parent.picture(), lambda color: color == WHITE)

            desktop.xdotool("windowfocus", editor.create_window(400, 300, 20, 20))
            parent.move_mouse(40, 30)
            desktop.xdotool("click", 1)
            running.wait_for_output("player 0 clicked 40 30")
            desktop.xdotool("key", "space")
            running.wait_for_output("jumped")

            editor.destroy_window(identifier)
            assert running.wait_for_exit() == 0, running.log()


def test_a_wrong_parent_window_is_explained(cirrate, game, desktop):
    run = ("run", game, "--parent-window")
    assert "no window 0x7777" in cirrate(*run, "0x7777", status=1, DISPLAY=desktop.name).stderr
    assert '"editor"' in cirrate(*run, "editor", status=2).stderr
    assert "--headless" in cirrate(*run, 5, "--headless", status=2).stderr


def test_aiming_turns_the_picture_and_not_the_state(cirrate, project, game):
    def draw(yaw):
        project.write({"main.lua": f"""return {{ draw = function()
            local turned = cir.rotation.from_axis({{ 0, 1, 0 }}, math.rad({yaw}))
            cir.look.aim(cir.entity.find("camera"), turned)
        end }}"""})
        return cirrate.draw("run", game, "--size", "200x100")

    ahead, left = draw(0), draw(45)
    assert_color(ahead.picture, (100, 50), RED)

    # What was ahead is now 45 degrees to the right: half of the picture's height from the middle.
    assert_color(left.picture, (150, 50), RED)
    assert not is_near(left.picture.getpixel((100, 50)), RED)
    assert left.stats["state_hash"] == ahead.stats["state_hash"]


def test_the_manuals_example_runs(cirrate, project):
    page = (ROOT / "docs" / "input.md").read_text()
    files = re.findall(r"^```\w*\n(?://|--) (\S+\.\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    project.write(dict(files) | {"start.level": 'entities = [{ name = "hero" }]'})
    assert len(files) == 3
    assert cirrate.simulate("run", project.root).log == ""

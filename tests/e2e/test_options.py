"""The ready pause, saves and options menus, worked as a player works them."""

import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from harness import ROOT, UNLIT
from remote import serve
from x_client import XClient

PAUSE, SAVES, OPTIONS = (f"core/menus/{name}.menu" for name in ("pause", "saves", "options"))

GAME = {
    "game.input": 'actions = { jump = "space pad_a" pause = "escape pad_start" }',
    "main.lua": f"""
        local game = {{}}
        function game.init(state) state.jumps = 0 end
        function game.update(state)
            if cir.action.pressed("pause") then cir.menu.open("{PAUSE}") end
            if cir.action.pressed("jump") then
                state.jumps = state.jumps + 1
                print("jump " .. state.jumps)
            end
        end
        return game
    """,
}
PROJECT = 'name = "Leap" script = "main.lua" input = "game.input"'

# These keep SDL away from the devices and the desktop of whoever runs the tests.
ONLY_THE_VIRTUAL_CONTROLLER = {
    "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT": "0x1234/0x0001",
    "SDL_JOYSTICK_HIDAPI": "0",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
}


class Player:
    """Acts only through the desktop's devices and the controller, and looks through the socket."""

    def __init__(self, remote, desktop):
        self.remote = remote
        self.desktop = desktop
        self.window = desktop.window_of(remote.game)

    def sees(self, expected, method, *arguments):
        self.remote.game.wait_until(
            lambda: self.remote(method, *arguments) == expected,
            f"{method}{arguments} to give {expected!r}",
        )

    def sees_text(self, widget, text):
        self.sees(text, "menu.get", f"{widget}.text")

    def presses(self, keys):
        self.desktop.xdotool("key", *keys.split())

    def clicks(self, widget, across=0.5):
        self.remote.game.wait_until(lambda: self.remote("menu.inspect", widget)["shown"], widget)
        box = self.remote("menu.inspect", widget)["box"]
        x, y = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        self.window.move_mouse(round(x), round(y))
        self.desktop.xdotool("click", 1)

    def plugs_in_a_controller(self):
        self.remote.game.wait_until(lambda: self.remote("virtual.plug"), "the controller")
        self.sees("Virtual", "controller.name")

    def taps(self, buttons):
        for button in buttons.split():
            self.remote.send([
                {"jsonrpc": "2.0", "id": 1, "method": "virtual.hold", "params": [button, is_down]}
                for is_down in (True, False)
            ])


@pytest.fixture
def play(release, project, desktop):
    project.write(GAME | {"project.sjson": f'{PROJECT} plugins = ["controller.so"]'})
    source = Path(__file__).with_name("virtual_controller.c")
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-DCGLM_ALL_UNALIGNED", f"-I{ROOT / 'include'}", source,
         "-lSDL2", "-o", project / "controller.so"],
        check=True,
    )

    @contextmanager
    def start(*flags):
        environment = {"DISPLAY": desktop.name, "LC_ALL": "C.UTF-8", "XMODIFIERS": "@im=none"}
        with serve(release, "run", project.root, "--size", "400x225", "--render-config", UNLIT,
                   *flags, **environment, **ONLY_THE_VIRTUAL_CONTROLLER) as remote:
            yield Player(remote, desktop)
            assert "error" not in remote.game.log() and "warning" not in remote.game.log()

    with closing(XClient(desktop.name)):  # A server forgets its layout when its last client goes.
        layout = ["-layout", "us", "-option", "compose:menu"]
        subprocess.run(["setxkbmap", "-display", desktop.name, *layout], check=True)
        yield start


def change_video_and_sound_by_mouse(player):
    player.clicks("options")
    player.sees(OPTIONS, "menu.top")
    player.clicks("vsync", across=0.02)
    player.sees(False, "variable.get", "window.vsync")

    player.presses("ctrl+Tab")
    player.sees(1, "menu.get", "pages")
    player.clicks("music", across=0.06)
    player.sees(0, "variable.get", "sound.music_volume")


def turn_down_the_volume_and_rebind_by_keyboard(player):
    player.presses("Up Left Left Left Left Left")
    player.sees(pytest.approx(0.75), "variable.get", "sound.volume")

    player.presses("ctrl+Tab Down")
    player.sees("bindings", "menu.focused")
    player.presses("Home Return")
    player.sees("jump", "bindings.listening")
    player.presses("j")
    player.sees_text("keys[0]", "J")


def rebind_and_choose_polish_by_controller(player):
    player.plugs_in_a_controller()
    player.taps("a")
    player.sees("jump", "bindings.listening")
    player.taps("y")
    player.sees_text("buttons[0]", "Y")

    player.taps("rightshoulder")
    player.sees("languages", "menu.focused")
    player.taps("dpdown dpdown")
    player.sees(3, "menu.get", "languages")
    player.taps("a")
    player.sees("pl", "locale.current")
    player.sees_text("done", "Gotowe")
    player.taps("b")
    player.sees(PAUSE, "menu.top")


def save_under_an_accented_name(player):
    player.clicks("saves")
    player.sees(SAVES, "menu.top")
    player.clicks("name")
    player.sees("name", "menu.focused")
    player.presses("c a f Multi_key apostrophe e Return")
    player.sees(True, "engine.has_save", "slot1")
    player.sees_text("slot_name[0]", "café")


def test_options_are_changed_by_mouse_keyboard_and_controller_and_kept(play, tmp_path):
    with play() as player:
        player.presses("space")
        player.remote.game.wait_for_output("jump 1")
        player.presses("Escape")
        player.sees(PAUSE, "menu.top")

        change_video_and_sound_by_mouse(player)
        turn_down_the_volume_and_rebind_by_keyboard(player)
        rebind_and_choose_polish_by_controller(player)
        save_under_an_accented_name(player)

    settings = tmp_path / "config" / "cirrate" / "games" / "Leap" / "settings.sjson"
    assert '"locale.language" = "pl"' in settings.read_text()

    with play("--set", "sound.music_volume=0.5") as player:
        player.presses("Escape")
        player.sees(PAUSE, "menu.top")
        player.sees_text("resume", "Wznów")
        assert player.remote("variable.get", "sound.volume") == pytest.approx(0.75)
        assert player.remote("variable.get", "sound.music_volume") == 0.5
        assert player.remote("variable.get", "window.vsync") is False

        player.presses("Down Return")
        player.sees(SAVES, "menu.top")
        player.sees_text("slot_name[0]", "café")
        player.clicks("load")
        player.sees("", "menu.top")
        player.sees(1, "lua.eval", "state.jumps")

        assert player.remote("bindings.list")[0]["controls"] == ["pad_y", "j"]
        player.presses("j")
        player.remote.game.wait_for_output("jump 2")


def test_a_damaged_settings_file_costs_only_its_bad_lines(release, project, desktop, tmp_path):
    project.write(GAME | {"project.sjson": f'{PROJECT} render_config = "{UNLIT}"'})
    settings = tmp_path / "config" / "cirrate" / "games" / "Leap" / "settings.sjson"
    settings.parent.mkdir(parents=True)
    settings.write_text('"sound.volume" = "loud"\n"menu.zoom" = 1.25\n"a.mod" = [1 2]\n')

    with serve(release, "run", project.root, "--size", "32x32", DISPLAY=desktop.name) as remote:
        assert remote("variable.get", "menu.zoom") == 1.25
        assert "settings.sjson:1:18: warning: " in remote.game.log()
        remote("variable.reset", "menu.zoom")
    assert "menu.zoom" not in settings.read_text() and "a.mod" in settings.read_text()


def test_the_menus_change_render_settings_and_slots(cirrate, project):
    project.write(GAME | {
        "project.sjson": PROJECT,
        "tests/menus.lua": f"""
            test.case("video", function()
                cir.menu.open("{OPTIONS}")
                test.equal(cir.menu.get("shadows"), "medium")
                cir.menu.submit("smoothing", "taa")
                cir.menu.submit("smoothing", "msaa")
                cir.menu.submit("shadows", "off")
                test.equal(cir.variable.get("render.msaa"), true)
                test.equal(cir.variable.get("render.taa"), false)
                test.equal(cir.variable.get("render.shadows"), false)

                cir.menu.click("defaults")
                test.equal(cir.variable.get("render.shadows"), true)
                test.equal(cir.menu.get("smoothing"), "off")
            end)

            test.case("a save is replaced only after asking", function()
                cir.menu.open("{SAVES}")
                test.equal(cir.menu.inspect("load").enabled, false)
                cir.menu.submit("name", "^a{{first}}")
                cir.menu.submit("name", "second")
                cir.menu.click("keep")
                test.equal(cir.menu.get("slot_name[0].text"), "^a{{first}}")

                cir.menu.click("save")
                cir.menu.click("replace")
                test.equal(cir.menu.get("slot_name[0].text"), "second")
            end)
        """,
    })
    assert cirrate("test", project.root).stderr == ""


def test_every_phrase_of_the_ready_menus_is_translated(release, project):
    project.write({"project.sjson": ""})
    release("extract", project.root, "--ready-menus")

    catalogues = sorted((ROOT / "core" / "locale").glob("*.po"))
    assert [path.stem for path in catalogues] == ["ar", "ja", "pl"]
    for path in catalogues:
        compared = subprocess.run(
            ["msgcmp", path, project / "locale/messages.pot"], capture_output=True, check=False
        )
        assert (compared.returncode, compared.stderr.decode()) == (0, "")

"""Sound as a user meets it: `--audio-out`, C+, and speakers that are absent or get unplugged.

tests/unit/audio measures the mix itself. The speakers here are OpenAL's own driver that writes a
file, in real time and from its own thread.
"""

import math
import os
import signal
import wave
from array import array
from contextlib import suppress

import pytest

from harness import UNLIT

RATE = 48_000

SCRIPT = """local game = {}
function game.update()
    if cir.time.tick() == 7 then cir.sound.play("tone.wav", { 3, 0, 0 }, { volume = 0.5 }) end
    if cir.time.tick() == 30 then print("going on") end
end
return game"""

PAUSING = """local game = {}
function game.update()
    if cir.input.pressed("p") then cir.engine.pause() end
end
return game"""

HUM = """entities = [{ camera = {} } { position = [-2 0 0] sound = "tone.wav" }]"""


@pytest.fixture
def game(project):
    project.write({
        "project.sjson": f'level = "start.level" script = "main.lua" render_config = "{UNLIT}"',
        "start.level": "entities = [{ camera = {} }]",
        "main.lua": SCRIPT,
    })
    with wave.open(str(project.root / "tone.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        samples = (round(16384 * math.sin(i * math.tau / 48)) for i in range(RATE // 10))
        file.writeframes(array("h", samples))
    return project


def peaks(data):
    """Of the left and the right, in 16-bit frames."""
    samples = array("h", data[: len(data) // 4 * 4])
    return max(samples[0::2], default=0), max(samples[1::2], default=0)


def mix_of(cirrate, game, *flags):
    path = cirrate.new_folder() / "mix.wav"
    done = cirrate("run", game.root, "--frames", 18, "--audio-out", path, *flags)
    assert done.stderr == ""
    with wave.open(str(path)) as file:
        assert file.getparams()[:4] == (2, 2, RATE, 18 * RATE // 60)
        return file.readframes(file.getnframes())


def test_a_run_writes_its_mix_and_the_same_one_however_it_is_run(release, game):
    mix = mix_of(release, game, "--no-render", "--record", "run.replay")
    tick = 4 * RATE // 60
    assert peaks(mix[: 6 * tick]) == (0, 0)
    left, right = peaks(mix[6 * tick: 7 * tick])
    assert right > 4000 and right > 8 * left

    assert mix_of(release, game, "--no-render", "--replay", "run.replay", "--workers", 3) == mix
    assert mix_of(release, game, "--headless", "--size", "16x16", "--check-determinism") == mix


def test_cplus_plays_what_lua_does(release, game):
    expected = mix_of(release, game, "--no-render")
    game.write({
        "main.lua": "return {}",
        "start.level": 'entities = [{ camera = {} } { cplus = "bell.cplus" }]',
        "bell.cplus": """event void engine::update(float seconds) {
            if (time.tick() == 7) sound.play("tone.wav", vector(3, 0, 0), "volume = 0.5");
        }""",
    })
    assert mix_of(release, game, "--no-render") == expected


@pytest.mark.parametrize("sound, use", [("click_sound", "click"), ("focus_sound", "set_focus")])
def test_a_menu_sounds_when_it_is_used_and_not_when_it_opens(release, game, sound, use):
    game.write({
        "a.menu": f'<menu {sound}="tone.wav" script="a.lua" on_update="update">'
                  '<button id="a"/><button id="b"/></menu>',
        "a.lua": f"""return {{ update = function()
            if cir.time.tick() == 9 then cir.menu.{use}("b") end
        end }}""",
        "main.lua": 'return { init = function() cir.menu.open("a.menu") end }',
    })
    mix = mix_of(release, game, "--headless", "--size", "16x16")
    tick = 4 * RATE // 60
    assert peaks(mix[: 8 * tick]) == (0, 0)
    assert min(peaks(mix)) > 4000


def test_a_file_that_cannot_be_written_is_an_error(release, game):
    flags = ["--no-render", "--frames", 1, "--audio-out", "absent/mix.wav"]
    assert "absent/mix.wav" in release("run", game.root, *flags, status=1).stderr


def speakers(cirrate, desktop, path):
    """The environment of a game in a window whose sound goes to `path`."""
    settings = cirrate.scratch / "alsoft.conf"
    settings.write_text(f"channels=stereo\nsample-type=int16\n[wave]\nfile={path}\n")
    return {"DISPLAY": desktop.name, "ALSOFT_CONF": str(settings), "ALSOFT_DRIVERS": "wave"}


def latest_peaks(data):
    """Of the end of what the driver has written, after its header of 68 bytes."""
    return peaks(data[68: len(data) // 4 * 4][-4000:])


def is_hum(data):
    left, right = latest_peaks(data)
    return left > 8000 and left > 8 * right


def test_openal_is_loaded_only_for_a_sound_that_will_be_heard(release, game, desktop):
    def loads_openal(*flags):
        flags = ("--frames", 9, "--size", "16x16", *flags)
        done = release("run", game.root, *flags, DISPLAY=desktop.name, LD_DEBUG="files")
        return "libopenal" in done.stderr

    assert not loads_openal("--no-render")
    game.write({"main.lua": "return {}"})
    assert not loads_openal()
    game.write({"start.level": HUM})
    assert loads_openal()


def test_a_game_goes_on_with_no_device(release, game, desktop):
    environment = speakers(release, desktop, release.scratch / "absent" / "speakers.wav")
    with release.start("run", game.root, "--size", "64x64", **environment) as running:
        running.wait_until(lambda: "going on" in running.output(), "the 30th tick")
    assert running.log().count("goes on in silence") == 1
    assert running.process.returncode == 0


def test_speakers_fall_silent_in_a_pause(release, game, desktop):
    game.write({"start.level": HUM, "main.lua": PAUSING})
    path = release.scratch / "speakers.wav"
    environment = speakers(release, desktop, path)
    with release.start("run", game.root, "--size", "64x64", **environment) as running:
        running.wait_until(lambda: path.exists() and is_hum(path.read_bytes()), "the hum")
        desktop.window_of(running)
        desktop.xdotool("key", "p")
        running.wait_until(lambda: max(latest_peaks(path.read_bytes())) < 9, "silence")


@pytest.fixture
def broken_pipes_only_fail():
    """A child inherits this, so a write to a closed pipe fails, and does not end it."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})
    yield
    signal.pthread_sigmask(signal.SIG_SETMASK, before)


@pytest.mark.usefixtures("broken_pipes_only_fail")
def test_sound_comes_back_after_the_device_is_unplugged(release, game, desktop):
    game.write({"start.level": HUM, "main.lua": "return {}"})
    path = release.scratch / "speakers.wav"
    os.mkfifo(path)
    cable = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    heard = bytearray()

    def listen():
        with suppress(BlockingIOError):
            heard.extend(os.read(cable, 1 << 20))
        return is_hum(heard)

    environment = speakers(release, desktop, path)
    with release.start("run", game.root, "--size", "64x64", **environment) as running:
        running.wait_until(listen, "the hum")

        # The driver's next write fails, and the next device that is opened makes a plain file.
        path.unlink()
        os.close(cable)
        running.wait_until(lambda: path.exists() and is_hum(path.read_bytes()), "the hum again")
    assert running.log().count("the sound device is gone") == 1
    assert running.process.returncode == 0


@pytest.mark.parametrize("command", [("run", "--no-render", "--frames", "3"), ("test",)])
def test_a_misspelt_file_is_reported_once_where_nothing_is_heard(cirrate, game, command):
    game.write({
        "main.lua": """return { update = function(state)
            state.ticks = (state.ticks or 0) + 1
            cir.music.play("thene.ogg")
            cir.sound.play_flat("tonne.wav")
            if state.ticks == 3 then cir.sound.play_flat("last.wav") end
        end }""",
        "tests/play.lua": """test.case("playing", function()
            test.step(3)
            test.equal(cir.music.current(), "thene.ogg")
        end)""",
    })
    lines = cirrate(command[0], game.root, *command[1:]).stderr.splitlines()
    for line, name in [(3, "thene.ogg"), (4, "tonne.wav"), (5, "last.wav")]:
        (report,) = [each for each in lines if name in each]
        assert f"main.lua:{line}:" in report

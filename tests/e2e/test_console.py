"""The console: piped, on a terminal, and typed into in the game's own window."""

import html.parser
import os
import pty
import select
import subprocess
import termios

import pytest

from harness import (
    PATIENCE_SECONDS,
    UNLIT,
    assert_error,
    assert_sanitisers_are_quiet,
    box_of,
    is_near,
    srgb,
)
from remote import GAME, serve

ERROR_COLOR = srgb(1, 0.18, 0.15)


@pytest.fixture
def history(cirrate, tmp_path):
    cirrate.environment["XDG_STATE_HOME"] = str(tmp_path / "state")
    return tmp_path / "state" / "cirrate" / "console_history"


@pytest.fixture
def remote(cirrate, project, history):
    project.write(GAME)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as served:
        yield served


def pipe(cirrate, remote, *lines):
    done = subprocess.run(
        [cirrate.program, "console", remote.port_file],
        input="\n".join(lines),
        env=cirrate.environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    assert_sanitisers_are_quiet(done.stderr)
    return done


def press(remote, *keys):
    for key in keys:
        remote("inject.key", key, True)
    for key in keys:
        remote("inject.key", key, False)


def test_piped_lines_are_commands_functions_variables_and_lua(cirrate, remote):
    script = [
        ("\ufeff// a comment\r", None),
        ("set window.vsync false", None),
        ("window.vsync", "false"),
        ("toggle window.vsync", "true"),
        ("console.height = 0.25\r", None),
        ("  console.height  ", "0.25"),
        ("entity.set_position crate 4,5,6", None),
        ('entity.position "crate"', "[4, 5, 6]"),
        ("entity.set_position crate [7 8 9]", None),
        ('entity.position(cir.entity.find("crate")).y', "8.0"),
        ("step 10", "10"),
        ("save ten.save", None),
        ("rewind 4", None),
        ("state.count", "6"),
        ("load ten.save", None),
        ("state.count = state.count * 2", None),
        ('print("é \\27[2J") return state.count', "é  [2J\n20"),
        ("quit", None),
        ("never run", None),
    ]
    done = pipe(cirrate, remote, *(line for line, _ in script))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "".join(f"{answer}\n" for _, answer in script if answer)
    assert remote.game.wait_for_exit() == 0


def test_a_bad_line_says_what_is_wrong_and_the_rest_still_run(cirrate, remote):
    script = [
        ("togle window.vsync", 'did you mean "toggle"'),
        ("set window.vsnc true", 'did you mean "window.vsync"'),
        ("set window.vsync 3", '"window.vsync"'),
        ("set console.height 7", "7"),
        ("toggle console.height", "`set`"),
        ("step", '"ticks"'),
        ("step soon", '"soon"'),
        ("quit now", "`now`"),
        ("entity.position nobody", '"nobody"'),
        ("entity.set_position crate [1 2", "[1 2"),
        ("bind ctl+f help", 'did you mean "ctrl"'),
        ("bind ctrl+ help", "unknown key"),
        ("load missing.save", "missing.save"),
        ("state.a.b = 1", "nil"),
    ]
    done = pipe(cirrate, remote, *(line for line, _ in script), "1 + 1")
    assert (done.returncode, done.stdout) == (1, "2\n")
    assert len(done.stderr.splitlines()) == len(script)
    for (line, mention), message in zip(script, done.stderr.splitlines()):
        assert "error: " in message and mention in message, (line, message)


def test_the_console_says_when_there_is_no_game(cirrate, remote, tmp_path):
    stale = remote.port_file.read_text().replace(remote.token, "0" * 64)
    (tmp_path / "stale.json").write_text(stale)
    (tmp_path / "other.json").write_text("{}")
    assert "another token" in cirrate("console", "stale.json", status=1).stderr
    assert "not a port file" in cirrate("console", "other.json", status=1).stderr
    assert "--port-file" in cirrate("console", "absent.json", status=1).stderr
    cirrate("console", status=2)


def test_a_file_runs_up_to_its_first_error(cirrate, project, tmp_path):
    project.write(GAME)
    (tmp_path / "my lïnes.cfg").write_text("\ufeff# so\r\nprint(1)\r\n\r\nset a b\r\nprint(2)\r\n")
    frame = cirrate.simulate("run", project.root, "--exec", "my lïnes.cfg", status=1)
    assert_error(frame.log, "my lïnes.cfg", 4, 'unknown variable "a"')
    assert frame.output == "1\n"

    (tmp_path / "loop.cfg").write_text("exec loop.cfg\nexec loop.cfg\n")
    frame = cirrate.simulate("run", project.root, "--exec", "loop.cfg", status=1)
    assert_error(frame.log, "loop.cfg", 1, "run itself")


def test_completion_and_help_follow_the_table(remote, tmp_path):
    def complete(line):
        return remote("console.complete", line).split()

    (tmp_path / "slots").mkdir()
    assert complete("tog") == ["toggle"]
    assert complete("entit") == ["entity."]
    assert complete("toggle window.vs") == ["window.vsync"]
    assert complete("set window.vsync ") == ["false", "true"]
    assert complete('bind "ctrl+page') == ['"ctrl+page_down', '"ctrl+page_up']
    assert complete("bind f1 toggle window.vs") == ["window.vsync"]
    assert complete("x = f(cir.entity.set_posi") == ["f(cir.entity.set_position"]
    assert complete("load slo") == ["slots/"]
    assert complete("quit ") == []

    assert "rewind TICKS [CARRY]" in remote("console.run", "help")
    assert "from 0.1 to 1" in remote("console.run", "help console.height")


def test_a_binding_needs_exactly_its_keys(remote):
    remote("console.run", 'bind "Ctrl+Alt+F" state.count = state.count + 1')
    assert remote("console.run", "binds") == "bind ctrl+alt+f state.count = state.count + 1"
    press(remote, "f")
    press(remote, "left_control", "f")
    press(remote, "right_control", "left_alt", "f")
    remote("console.run", "unbind alt+ctrl+f")
    press(remote, "left_control", "left_alt", "f")

    # Bound lines run in the order of their presses, so this one is the last.
    remote("console.bind", "g", "state.is_done = true")
    press(remote, "g")
    remote.game.wait_until(lambda: remote("lua.eval", "state.is_done"), "the bound line")
    assert remote("lua.eval", "state.count") == 1


def test_a_key_that_presses_itself_leaves_the_game_running(remote):
    remote("console.bind", "w", 'state.count = state.count + 1 cir.inject.key("w", true)')
    remote("inject.key", "w", True)
    remote.game.wait_until(lambda: remote("lua.eval", "state.count") > 20, "one press a frame")


def test_a_game_may_not_bind_keys(cirrate, project):
    project.write(GAME)
    script = """
        local function try()
            print((pcall(cir.console.bind, "w", "quit")), (pcall(cir.console.unbind, "w")))
        end
        try()
        return { init = try, update = try, draw = try }
    """
    project.write({"main.lua": script})
    words = cirrate.simulate("run", project.root, frames=1).output.split()
    assert len(words) >= 8 and set(words) == {"false"}


def test_the_prompt_edits_by_character_and_by_word(remote, history):
    press(remote, "grave")
    remote("inject.text", 'state.a = "one two twé😀"')
    for keys in (["left"], ["backspace"], ["left"], ["delete"], ["left_control", "left"]):
        press(remote, *keys)
    press(remote, "left_control", "backspace")
    press(remote, "enter")
    assert remote("lua.eval", "state.a") == "one tw"

    remote("inject.text", "x" + "é" * 600)
    press(remote, "up")
    press(remote, "down")
    press(remote, "enter")
    assert history.read_text().splitlines() == ['state.a = "one tw"', "x" + "é" * 511]


def wait_for_editor(remote, terminal):
    """libedit shows its prompt just before it takes the keys over from the terminal."""
    remote.game.wait_until(lambda: not termios.tcgetattr(terminal)[3] & termios.ICANON, "libedit")


def type_on_terminal(cirrate, remote, steps):
    """Each step is what to type or to call, and what to wait for after that. Gives all shown."""
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    environment = cirrate.environment | {"TERM": "xterm", "EDITRC": os.devnull}
    process = subprocess.Popen(
        [cirrate.program, "console", remote.port_file], env=environment, **streams
    )
    transcript = b""
    try:
        for typed, *awaited in [("", "Connected", "> "), *steps]:
            wait_for_editor(remote, theirs)
            if callable(typed):
                typed()
            else:
                os.write(ours, typed.encode())
            shown = b""
            for text in awaited:
                while text.encode() not in shown:
                    assert select.select([ours], [], [], PATIENCE_SECONDS)[0], (text, shown)
                    piece = os.read(ours, 4096)
                    shown += piece
                    transcript += piece
                shown = shown.split(text.encode(), 1)[1]
        if b"has ended" not in transcript:
            wait_for_editor(remote, theirs)
            os.write(ours, b"\x04")
        assert process.wait(PATIENCE_SECONDS) == 0, os.read(ours, 4096).decode()
        return transcript.decode()
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_a_terminal_completes_browses_and_remembers(cirrate, remote, history):
    steps = [
        ("se\t\t", "console.", "window."),
        ("window.vs\t\t", "false", "true"),
        ("\t\t\x1b[Z\r", "\n", "> "),
        ('state.count = state.count + #"é"\r', "\n", "> "),
    ]
    type_on_terminal(cirrate, remote, steps)
    assert history.read_text().splitlines()[0] == "set window.vsync false"
    assert remote("variable.get", "window.vsync") is False

    type_on_terminal(cirrate, remote, [("\x1b[A\r", "\n", "> ")])
    assert remote("lua.eval", "state.count") == 4


def test_a_terminal_follows_the_log_and_keeps_what_is_being_typed(cirrate, project, history):
    project.write(GAME)
    flags = ("--no-render", "--paused", "--listen", "127.0.0.2")
    with serve(cirrate, "run", project.root, *flags) as remote:
        steps = [
            ("print(6 * ", "6 * "),
            (lambda: remote("log.warning", "from afar"), "from afar", "> print(6 *"),
            ("7) return 3 * 5\r", "42", "15", "> "),
            ("for i = 1, 999 do print(i * 2) end\r", "1998", "> "),
            (lambda: remote("lua.eval", "for i = 1, 999 do print(-i) end"), "-999", "> "),
            (lambda: remote("engine.quit"), "The game has ended."),
        ]
        assert type_on_terminal(cirrate, remote, steps).count("\n1998") == 1
        assert remote.game.wait_for_exit() == 0


def test_the_world_that_a_console_uses_is_not_the_game_s(cirrate, remote):
    remote("lua.eval", "state.other = cir.world.create()")
    before = remote("engine.stats")["state_hash"]
    done = pipe(
        cirrate,
        remote,
        "cir.world.use(state.other) return cir.entity.count()",
        "cir.engine.stats().state_hash",
        "cir.world.use(state.other) cir.engine.step(1) return cir.entity.count()",
    )
    assert done.stdout.replace('"', "").split() == ["0", before, "1"], done.stderr

    remote("lua.eval", "cir.world.use(state.other)")
    assert remote("entity.count") == 1


def test_typing_into_the_real_console(cirrate, project, desktop, history):
    script = """
        local game = {}
        function game.init(state) state.count = 0 end
        function game.update(state)
            if cir.input.pressed("t") then state.count = state.count + 1 end
        end
        return game
    """
    project.write(GAME | {"main.lua": script})
    flags = ["--size", "480x240", "--render-config", UNLIT]
    with serve(cirrate, "run", project.root, *flags, DISPLAY=desktop.name) as remote:
        game = remote.game
        window = desktop.window_of(game)

        def enter(line):
            desktop.xdotool("type", line)
            desktop.xdotool("key", "Return")

        def error_box():
            return box_of(window.picture(), lambda color: is_near(color, ERROR_COLOR, 40))

        desktop.xdotool("key", "grave")
        enter("print('typed', 6 * 7)")
        game.wait_for_output("typed\t42\n")

        # As markup, ^b would turn the rest of the line turquoise.
        enter("error('^b' .. ('H'):rep(20))")
        game.wait_until(lambda: (box := error_box()) and box[2] > 240, "a whole line of red")
        assert error_box()[3] <= 120

        desktop.xdotool("type", "bi\t")
        enter(" ctrl+alt+f print('bound')")
        desktop.xdotool("key", "grave")
        game.wait_until(lambda: not error_box(), "the console to close")

        desktop.xdotool("key", "t", "ctrl+alt+f")
        game.wait_for_output("bound")
        game.wait_until(lambda: remote("lua.eval", "state.count"), "the game to get its key")
        assert remote("lua.eval", "state.count") == 1

    assert history.read_text().splitlines()[0] == "print('typed', 6 * 7)"


def test_the_html_log_holds_each_line_as_text(cirrate, project, tmp_path):
    line = "<b>é & ^a</b> &amp;"
    script = f'return {{ init = function() print("{line}") cir.log.warning("{line}") end }}'
    project.write(GAME | {"main.lua": script})
    cirrate.simulate("run", project.root, "--log-html", "log.html")

    class Page(html.parser.HTMLParser):
        tags, texts = [], []

        def handle_starttag(self, tag, attrs):
            self.tags.append((tag, dict(attrs).get("class")))

        def handle_data(self, data):
            self.texts.append(data.strip())

    Page().feed((tmp_path / "log.html").read_text())
    assert [kind for tag, kind in Page.tags if tag in ("p", "b")] == ["output", "warning"]
    assert line in Page.texts and f"cirrate: warning: {line}" in Page.texts

"""A game with no project files, which gets all of its content from `cirrate file-server`."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from remote import CLOSE, GAME, WebSocket, serve

MOVED = GAME["start.level"].replace("1 2 3", "4 5 6")


def file_server(cirrate, project, *flags):
    return serve(cirrate, "file-server", project.root, *flags)


def copy_port_file(server, folder):
    return shutil.copy(server.port_file, folder / "server.json")


def wait_for_crate(game, position):
    def is_there():
        return game("entity.position", game("entity.find", "crate")) == position

    game.game.wait_until(is_there, f"the crate to be at {position}")


def children_of(process):
    tasks = Path(f"/proc/{process}/task").iterdir()
    lists = [(task / "children").read_text() for task in tasks]
    return [int(child) for children in lists for child in children.split()]


def test_a_game_loads_reloads_and_outlasts_its_server(cirrate, project):
    project.write(GAME)
    elsewhere = cirrate.new_folder()
    run = ["run", elsewhere / "server.json", "--no-render", "--paused"]

    # Any address of the loopback network stands for another interface.
    with file_server(cirrate, project, "--listen", "127.0.0.2") as server:
        copy_port_file(server, elsewhere)
        with serve(cirrate, *run, XDG_CACHE_HOME=str(elsewhere)) as game:
            game("engine.step", 3)
            assert game("lua.eval", "state.count") == 3
            wait_for_crate(game, [1, 2, 3])
            assert children_of(game.game.process.pid) == []

            project.write({"start.level": "entities = [\n{ postion = 1 }]"})
            game.game.wait_for_error("start.level", 2)
            project.write({"start.level": MOVED})
            wait_for_crate(game, [4, 5, 6])

            unsaved = MOVED.replace("4 5 6", "7 8 9")
            assert game("content.override", "start.level", unsaved)["problems"] == []
            wait_for_crate(game, [7, 8, 9])
            assert (project / "start.level").read_text() == MOVED

            # Its compiler dies, and then the whole server. The unsaved text lasts through both.
            (compiler,) = children_of(server.game.process.pid)
            os.kill(compiler, signal.SIGKILL)
            server.game.wait_until(lambda: server.game.log().count("connected") == 2, "a return")
            server.game.kill()
            game.game.wait_until(lambda: "server is lost" in game.game.log(), "the loss")
            game("engine.step", 1)

            with file_server(cirrate, project) as second:
                copy_port_file(second, elsewhere)
                project.write({"main.lua": GAME["main.lua"].replace("+ 1", "+ 100")})
                game.game.wait_until(lambda: "main.lua" in game.game.log(), "the script's reload")
                game("engine.step", 1)
                assert game("lua.eval", "state.count") == 104
                wait_for_crate(game, [7, 8, 9])
                game("content.restore", "start.level")
                wait_for_crate(game, [4, 5, 6])


def test_blocks_are_kept_and_checked(cirrate, project):
    project.write(GAME | {"main.lua": "print('served') return {}"})
    elsewhere = cirrate.new_folder()

    def play():
        frame = cirrate.simulate("run", server.port_file, XDG_CACHE_HOME=str(elsewhere))
        assert (frame.output, frame.log) == ("served\n", "")
        kept = (elsewhere / "cirrate/content/served").glob("*/*")
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in kept}

    with file_server(cirrate, project) as server:
        first = play()
        assert len(first) >= 3
        assert play() == first

        for path, (content, _) in first.items():
            path.write_bytes(content[:-20] + bytes([content[-20] ^ 1]) + content[-19:])
        mended = play()
        assert all(mended[path][0] == content for path, (content, _) in first.items())


def test_the_server_gives_only_blocks_and_only_for_its_token(cirrate, project):
    project.write(GAME)
    cirrate("build", project.root)
    name = next((project / ".cirrate/blocks").iterdir()).name

    with file_server(cirrate, project) as server:
        assert server.address == "127.0.0.1"
        assert server.http(None, "GET", f"/blocks/{name}")[0] == 200
        assert server.http(None, "GET", f"/blocks/{name}", Authorization=None)[0] == 401
        assert server.http(None, "GET", f"/blocks/{name}", Origin="http://example.test")[0] == 403
        for path in ("/blocks/../../main.lua", "/blocks/..%2f..%2fmain.lua", "/main.lua", "/rpc"):
            assert server.http(None, "GET", path)[0] == 404, path

        with WebSocket(server, query="", path="/compiler") as socket:
            assert socket.status == 401
        for nonsense in (b"", bytes(16), (400).to_bytes(16, "little") + b"\xff" * 400):
            with WebSocket(server, path="/compiler") as socket:
                socket.write(2, nonsense)
                while socket.read()[0] != CLOSE:
                    pass

        def complaint(*flags, **changes):
            copy = cirrate.new_folder() / "server.json"
            copy.write_text(json.dumps(json.loads(server.port_file.read_text()) | changes))
            return cirrate("run", copy, "--no-render", "--frames", 1, *flags, status=1).stderr

        assert "another token" in complaint(token="0" * 64)
        assert "not a port file" in complaint(port="x")
        assert "give --mount to that" in complaint("--mount", project.root)
        assert "cannot be in a match" in complaint("--host", "127.0.0.1:0")
        assert "only a game can use" in cirrate("build", server.port_file, status=1).stderr
        stale = copy_port_file(server, cirrate.new_folder())

    assert "does not answer" in cirrate("run", stale, "--no-render", status=1).stderr
    assert "--port-file" in cirrate("file-server", project.root, status=2).stderr

    project.write({"project.sjson": 'plugins = ["a.so"]'})
    assert "plug-ins" in cirrate("file-server", project.root, "--port-file", "p", status=1).stderr


def test_scripts_are_interpreted_since_no_native_code_is_taken(cirrate, project):
    project.write(
        {
            "project.sjson": 'level = "start.level" native_scripts = true',
            "start.level": 'entities = [{ cplus = "a.cplus" }]',
            "a.cplus": 'property int count = 0;',
        }
    )
    with file_server(cirrate, project) as server:
        run = ["run", server.port_file, "--no-render", "--paused", "--set", "cplus.native=wait"]
        with serve(cirrate, *run) as game:
            game("engine.step", 2)
            (script,) = game("cplus.back_ends")
            assert script["back_end"] != "native"
            assert "a file server sends no native code" in script.values()


@pytest.mark.long
def test_a_game_gives_up_on_a_server_that_stays_away(cirrate, project):
    project.write(GAME)
    with file_server(cirrate, project) as server:
        with serve(cirrate, "run", server.port_file, "--no-render", "--paused") as game:
            server.game.kill()
            game.game.wait_until(lambda: "does not answer" in game.game.log(), "it to give up")
            game("engine.step", 2)
            assert game("lua.eval", "state.count") == 2

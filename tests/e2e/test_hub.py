"""`cirrate tools` without a browser: its guards, files, engines and jobs."""

import json
import os
import re
import select
import signal
from socket import create_server
from urllib.parse import urlsplit

import pytest
from harness import PATIENCE_SECONDS
from remote import CLOSE, GAME, TEXT, Remote, WebSocket, request, serve


@pytest.fixture
def hub(cirrate, project):
    project.write(GAME)
    with serve(cirrate, "tools", project.root) as remote:
        yield remote


def hear_until(socket, is_last):
    """The notifications up to the first that `is_last` accepts, as (method, params)."""
    heard = []
    while not heard or not is_last(*heard[-1]):
        message = json.loads(socket.read()[1])
        heard.append((message.get("method"), message.get("params")))
    return heard


def hear_of_files(socket, *paths):
    """Waits until each of these has been named, and gives all that were."""
    named = set()
    while not named >= set(paths):
        _, news = hear_until(socket, lambda method, _: method == "files.changed")[-1]
        named |= set(news["paths"])
    return named


def run_job(hub, command, *arguments):
    with WebSocket(hub) as socket:
        socket.call("project.get")
        job = hub("jobs.start", command, arguments)["id"]
        heard = hear_until(socket, lambda method, _: method == "job.ended")
    return [(method, params) for method, params in heard if (params or {}).get("id") == job]


def engine_of(hub, identifier):
    return next(engine for engine in hub("engines.list") if engine["id"] == identifier)


def wait_for_end(hub, identifier):
    hub.game.wait_until(lambda: engine_of(hub, identifier)["state"] == "ended", "an engine's end")
    return engine_of(hub, identifier)


def test_all_but_the_page_needs_the_token(hub):
    url = json.loads(hub.port_file.read_text())["url"]
    assert url == f"http://127.0.0.1:{hub.port}/?token={hub.token}"

    for path in ("/file/main.lua", "/manual/README.md", "/engine/1", "/rpc"):
        assert hub.http(None, "GET", path, Authorization=None)[0] == 401, path
        assert hub.http(None, "GET", f"{path}?token={'0' * 64}", Authorization=None)[0] == 401
    for path in ("/", "/file/main.lua"):
        assert hub.http(None, "GET", path, Origin="http://example.test")[0] == 403
        assert hub.http(None, "GET", path, Host="example.test")[0] == 403

    assert hub.http(None, "GET", f"/file/main.lua?token={hub.token}", Authorization=None)[0] == 200
    assert hub.http(None, "GET", "/../core/README.md", Authorization=None)[0] == 404
    assert "docs/socket.md" in hub("manual.list")
    assert hub.http(None, "GET", "/manual/docs/socket.md")[1].startswith(b"# The socket")
    assert "files.write" in [method["name"] for method in hub("rpc.discover")["methods"]]

    hub("tools.quit")
    assert hub.game.wait_for_exit() == 0
    assert not hub.port_file.exists()


def test_a_save_keeps_the_style_and_refuses_a_stale_version(hub, project):
    styles = {
        b"a = 1\nb = 2\n": "a = 1\nb = 2\n",
        b"\xef\xbb\xbfa = 1\r\nb = 2\r\n": "a = 1\nb = 2\n",
        b"a = 1\r\nb = 2\n": "a = 1\r\nb = 2\n",
        "a = 1 // é".encode(): "a = 1 // é",
    }
    for saved, seen in styles.items():
        project.write({"x.sjson": saved})
        read = hub("files.read", "x.sjson")
        assert read["text"] == seen
        written = hub("files.write", "x.sjson", seen.replace("1", "3"), read["version"])
        assert (project / "x.sjson").read_bytes() == saved.replace(b"1", b"3")
        assert written["version"] == hub("files.read", "x.sjson")["version"] != read["version"]

    before = (project / "x.sjson").read_bytes()
    for path, version in (("x.sjson", read["version"]), ("x.sjson", None), ("y", read["version"])):
        assert hub.error("files.write", path, "lost", version)["data"]["kind"] == "conflict"
    assert (project / "x.sjson").read_bytes() == before

    project.write({"latin": b"caf\xe9", "wide": "a".encode("utf-16"), "zero": b"a\0b"})
    for path in ("latin", "wide", "zero"):
        assert "UTF-8" in hub.error("files.read", path)["message"]
    assert hub.error("files.read", "absent")["data"]["kind"] == "not_found"

    hub("files.write", "new/földer/a b.txt", "made", None)
    assert hub.http(b"\0\xff", "PUT", "/file/new/f%C3%B6lder/c%20d+e.bin")[0] == 204
    assert hub.http(None, "GET", "/file/new/f%C3%B6lder/c%20d%2Be.bin") == (200, b"\0\xff")
    listed = {file["path"]: file for file in hub("files.list")}
    assert listed["new/földer/a b.txt"]["size"] == 4
    assert listed["main.lua"]["modified"] == (project / "main.lua").stat().st_mtime_ns // 10**6
    assert "core/templates/game/project.sjson" in listed

    trashed = hub("files.remove", "new")
    assert not (project / "new").exists()
    assert (project / trashed / "földer/a b.txt").read_text() == "made"
    assert not any(file["path"].startswith((".", "new")) for file in hub("files.list"))


def test_files_outside_the_project_are_out_of_reach(hub, project, tmp_path):
    outside = tmp_path / "my gäme 2"
    outside.mkdir()
    (outside / "secret").write_text("secret")
    (outside / "back").symlink_to(project / "main.lua")
    (project / "folder").symlink_to(outside)
    (project / "file").symlink_to(outside / "secret")
    (project / "nowhere").symlink_to(outside / "new")
    (project / "inside").symlink_to("main.lua")
    (project / "loop").symlink_to(".")
    os.mkfifo(project / "pipe")

    paths = ["../my gäme 2/secret", "a/../../my gäme 2/secret", "..\\my gäme 2\\secret", "file"]
    paths += [str(outside / "secret"), "folder/secret", "folder/new", "folder/back", "nowhere"]
    for path in paths:
        for call in (["files.read"], ["files.write", "x"], ["files.remove"]):
            assert hub.error(call[0], path, *call[1:])["data"]["kind"] == "access", (call, path)
        for word in (path, f"--out={path}"):
            assert hub.error("jobs.start", "json", [word])["data"]["kind"] == "access", word
    for path in ("file", "folder/secret", "folder/new", "nowhere"):
        assert hub.http(None, "GET", f"/file/{path}")[0] == 403
        assert hub.http(b"x", "PUT", f"/file/{path}")[0] == 403
    assert hub.error("engines.start", "game", False, ["--save", "folder/../x"])["code"] == -32000
    assert sorted(os.listdir(outside)) == ["back", "secret"]
    assert (outside / "secret").read_text() == "secret"

    assert hub("files.read", "core/templates/game/project.sjson")["text"]
    assert hub.error("files.write", "core/new.txt", "x")["data"]["kind"] == "access"
    assert hub.error("files.remove", ".")["data"]["kind"] == "access"
    assert "pipe" in hub.error("files.read", "pipe")["message"]
    assert hub("files.read", "inside") == hub("files.read", "main.lua")
    own = [file["path"] for file in hub("files.list") if not file["path"].startswith("core/")]
    assert own == ["inside", "main.lua", "project.sjson", "start.level"]


def test_changes_on_disk_are_told(hub, project):
    with WebSocket(hub) as socket:
        socket.call("project.get")
        project.write({"main.lua": "return {}"}, by_rename=True)
        assert hear_of_files(socket, "main.lua") == {"main.lua"}

        project.write({"a/b/c.txt": "new"})
        hear_of_files(socket, "a/b/c.txt")
        (project / "a").rename(project / "z")
        assert hear_of_files(socket, "a/b/c.txt", "z/b/c.txt") == {"a/b/c.txt", "z/b/c.txt"}
        (project / "z/b/c.txt").unlink()
        assert hear_of_files(socket, "z/b/c.txt") == {"z/b/c.txt"}


def test_a_job_tells_its_progress_lines_and_status(hub, project):
    project.write({"start.level": "entities = [\n{ postion = 1 }]"})
    heard = run_job(hub, "build")
    progress = [params for method, params in heard if method == "job.progress"]
    lines = [(params["stream"], params["text"]) for method, params in heard if method == "job.line"]

    assert "compiling main.lua" in [step["text"] for step in progress]
    assert all(0 <= step["done"] <= step["total"] for step in progress)
    assert any(stream == "stderr" and text.startswith("start.level:2:") for stream, text in lines)
    assert any(stream == "stdout" and "1 error" in text for stream, text in lines)
    assert heard[-1][1]["status"] == 1

    assert "build" in hub("jobs.commands")
    assert 'did you mean "build"' in hub.error("jobs.start", "biuld")["message"]
    assert hub.error("jobs.start", "new", ["x"])["data"]["kind"] == "unknown"
    assert hub.error("jobs.start", "json", [1])["data"]["kind"] == "type"

    # This one would wait for ever.
    os.mkfifo(project / "pipe")
    with WebSocket(hub) as socket:
        socket.call("project.get")
        hub("jobs.cancel", hub("jobs.start", "json", ["pipe"])["id"])
        ending = hear_until(socket, lambda method, _: method == "job.ended")[-1][1]
    assert ending["status"] == 128 + signal.SIGTERM


def test_a_relay_carries_calls_and_outlives_no_engine(hub, project):
    flags = ["--no-render", "--paused"]
    game = hub("engines.start", kind="game", flags=flags)["id"]
    with WebSocket(hub, path=f"/engine/{game}") as relay:
        assert relay.call("lua.eval", "print('hello') return 6 * 7") == (
            [("log", {"level": "output", "text": "hello"})],
            {"jsonrpc": "2.0", "id": 1, "result": 42},
        )

        message = json.dumps(request("lua.eval", [f"'{'x' * 300_000}'"])).encode()
        relay.write(TEXT, message[:1000], is_final=False)
        relay.write(0, message[1000:])
        assert relay.read_until_reply()[1]["result"] == "x" * 300_000

        os.kill(engine_of(hub, game)["process"], signal.SIGKILL)
        assert relay.read() == (CLOSE, (1001).to_bytes(2, "big"))
    assert wait_for_end(hub, game)["status"] == 128 + signal.SIGKILL

    broken = hub("engines.start", "game", False, ["--no-such-flag"])["id"]
    with WebSocket(hub, path=f"/engine/{broken}") as relay:
        assert relay.status == 404
    assert "--no-such-flag" in engine_of(hub, broken)["log"]

    orphan = hub("engines.start", kind="game", flags=flags)["id"]
    process = os.pidfd_open(engine_of(hub, orphan)["process"])
    hub.game.kill()
    has_ended = select.select([process], [], [], PATIENCE_SECONDS)[0]
    os.close(process)
    assert has_ended


def test_a_game_is_attached_and_let_go(hub, cirrate, project):
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as game:
        refused = hub("engines.attach", port=game.port, token="0" * 64)["id"]
        assert "token" in wait_for_end(hub, refused)["log"]
        assert hub.error("engines.attach", "absent.json")["data"]["kind"] == "not_found"

        first = hub("engines.attach", str(game.port_file))["id"]
        assert hub("engines.attach", port=game.port, token=game.token)["id"] == first
        with WebSocket(hub, path=f"/engine/{first}") as relay:
            assert relay.call("lua.eval", "state.count")[1]["result"] == 0
            hub("engines.stop", first)
            assert relay.read()[0] == CLOSE
        assert game("lua.eval", "1") == 1

        second = hub("engines.attach", str(game.port_file))["id"]
        with WebSocket(hub, path=f"/engine/{second}") as relay:
            relay.call("engine.quit")
            wait_for_end(hub, second)


def test_an_address_that_stays_silent_holds_up_nothing(hub):
    with create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE_SECONDS)
        waiting = hub("engines.attach", port=silent.getsockname()[1], token="0" * 64)["id"]
        with silent.accept()[0]:
            assert engine_of(hub, waiting)["state"] == "starting"
            hub("engines.stop", waiting)
            assert engine_of(hub, waiting)["state"] == "ended"
            hub("tools.quit")
            assert hub.game.wait_for_exit() == 0


def test_a_save_keeps_a_files_permissions(hub, project):
    for mode in (0o600, 0o755):
        (project / "main.lua").chmod(mode)
        hub("files.write", "main.lua", f"-- {mode}", hub("files.read", "main.lua")["version"])
        assert (project / "main.lua").stat().st_mode & 0o777 == mode


def test_the_browser_is_invited_once_to_choose_a_project(cirrate, project, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/new && mv {tmp_path}/new {tmp_path}/url')
    browser.chmod(0o755)
    project.write({"project.sjson": 'name = "Old"'})

    with cirrate.start("tools", BROWSER=str(browser)) as tools:
        tools.wait_until((tmp_path / "url").exists, "the browser")
        invitation = urlsplit((tmp_path / "url").read_text().strip())
        token = re.search(r"token=(\w+)", tools.output())[1]
        assert token not in invitation.geturl()
        (tmp_path / "port.json").write_text(json.dumps({"port": invitation.port, "token": token}))
        hub = Remote(tools, tmp_path / "port.json")
        assert [hub.http(None, "GET", invitation.path)[0] for _ in range(2)] == [303, 403]

        assert hub("project.get") == {"root": None, "name": None, "recent": []}
        assert "no project" in hub.error("files.read", "main.lua")["message"]
        assert "not a project" in hub.error("project.open", str(tmp_path))["message"]
        assert hub("project.open", str(project.root))["name"] == "Old"
        assert "not empty" in hub.error("project.create", str(project.root))["message"]
        made = hub("project.create", str(tmp_path / "made"))
        assert made["recent"] == [str(tmp_path / "made"), str(project.root)]
        assert hub("files.read", "project.sjson")["text"] != 'name = "Old"'

    assert "not a project" in cirrate("tools", tmp_path, status=1).stderr


def test_an_editor_ends_when_its_relay_closes(hub):
    editor = hub("engines.start", kind="editor", flags=["--no-render"])["id"]
    with WebSocket(hub, path=f"/engine/{editor}") as relay:
        assert relay.call("content.override", "start.level", "")[1]["result"] == {"problems": []}
        assert engine_of(hub, editor)["state"] == "running"
    assert wait_for_end(hub, editor)["status"] == 0

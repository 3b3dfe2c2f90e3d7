"""The socket, as a program outside sees it. Expected replies come from the JSON-RPC 2.0 text."""

import io
import json
import os
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from PIL import Image

from harness import PATIENCE_SECONDS, RED, UNLIT, assert_color
from remote import BINARY, CLOSE, GAME, PING, PONG, TEXT, WebSocket, request, serve

LIMIT = 4 << 20


@pytest.fixture
def remote(cirrate, project):
    project.write(GAME)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as served:
        yield served


def test_the_port_file_is_private_and_quitting_is_answered(remote):
    assert stat.S_IMODE(remote.port_file.stat().st_mode) == 0o600
    assert [path.name for path in remote.port_file.parent.iterdir()] == ["port.json"]

    assert remote("engine.quit") is None
    assert remote.game.wait_for_exit() == 0
    assert not remote.port_file.exists()


def test_a_port_file_that_cannot_be_written_fails_the_run(cirrate, project):
    project.write(GAME)
    done = cirrate("run", project.root, "--no-render", "--port-file", "no/such/port", status=1)
    assert "no/such/port: error: " in done.stderr


def test_strangers_are_refused_and_their_calls_do_not_run(remote):
    body = json.dumps(request("engine.quit"))
    nearly = remote.token[:-1] + ("1" if remote.token[-1] == "0" else "0")
    longer = remote.token + "0"
    for credentials in (None, "Bearer ", f"Bearer {nearly}", f"Bearer {longer}", remote.token):
        assert remote.http(body, Authorization=credentials)[0] == 401
    assert remote.http(body, path=f"/rpc?token={remote.token}", Authorization=None)[0] == 401

    own = f"127.0.0.1:{remote.port}"
    for origin in ("http://game.example", "null", f"http://{own}.example", "http://127.0.0.1:1"):
        assert remote.http(body, Origin=origin)[0] == 403
    for host in (f"game.example:{remote.port}", f"{own}0", "localhost.example"):
        assert remote.http(body, Host=host)[0] == 403

    for query, headers, status in (
        ("", "", 401),
        (f"?token={nearly}", "", 401),
        (None, "Origin: http://game.example\r\n", 403),
        ("", f"Authorization: Bearer {remote.token}\r\nOrigin: http://{own}\r\n", 101),
    ):
        with WebSocket(remote, query, headers) as connection:
            assert connection.status == status

    assert remote.http(None, method="GET")[0] == 405
    assert remote.http(body, path="/other")[0] == 404
    assert remote.http(None, **{"Content-Length": str(LIMIT + 1)})[0] == 413
    assert remote("entity.find", "crate") is not None


def test_arguments_go_by_name_or_position(remote):
    crate = remote("entity.find", name="crate")
    assert isinstance(crate, int)
    assert remote("entity.position", crate) == [1, 2, 3]

    remote("entity.set_position", position=[4, 5.5, 6], entity=crate)
    assert remote("entity.position", entity=crate) == [4, 5.5, 6]
    assert remote("lua.eval", 'return cir.entity.find("crate")') == crate
    assert remote("entity.find", "nothing") is None


def test_a_paused_game_steps_saves_and_rewinds(remote, tmp_path):
    remote("engine.step", ticks=10)
    assert remote("lua.eval", "return state.count") == 10
    stats = remote("engine.stats")
    remote("engine.save", str(tmp_path / "ten.save"))

    remote("lua.eval", "state.count = 100")
    remote("engine.step", 5)
    remote("engine.rewind", 2)
    assert remote("lua.eval", "return state.count") == 103

    remote("engine.load", str(tmp_path / "ten.save"))
    assert remote("engine.stats")["state_hash"] == stats["state_hash"]


def test_each_fault_has_its_standard_code(remote):
    def outcome(message):
        reply = remote.send(message)
        return reply["error"]["code"], reply["id"]

    for broken in (b"", b'{"jsonrpc": "2.0", "method": "a, "params": [', b'"\xff"', b"[" * 10000):
        assert outcome(broken) == (-32700, None)
    for invalid in ([], 7, {"jsonrpc": "2.0", "method": 1}, request("engine.quit", identifier=[])):
        assert outcome(invalid) == (-32600, None)
    assert outcome(request("entity.find", "crate", "a")) == (-32600, "a")
    assert outcome(request("entity.fnd", identifier=2**60 + 1)) == (-32601, 2**60 + 1)
    assert 'did you mean "entity.find"' in remote.error("entity.fnd")["message"]

    crate = remote("entity.find", "crate")
    for method, params in (
        ("entity.find", []),
        ("entity.find", [1]),
        ("entity.find", ["a\0b"]),
        ("entity.find", {"nam": "crate"}),
        ("entity.position", [1.5]),
        ("entity.position", [crate] * 7),
        ("entity.set_position", [crate, [1, 2]]),
        ("entity.set_position", [crate, [1, 2, "3"]]),
        ("engine.step", [-1]),
    ):
        assert outcome(request(method, params)) == (-32602, 1), (method, params)

    stale = remote.error("entity.position", crate + 2**24)
    assert (stale["code"], stale["data"]["kind"]) == (-32000, "handle")
    assert "on purpose" in remote.error("lua.eval", 'error("on purpose")')["message"]
    assert "error" not in remote.game.log()


def test_a_batch_runs_in_order_and_notifications_get_no_reply(remote):
    notification = {"jsonrpc": "2.0", "method": "lua.eval", "params": ["state.count = 7"]}
    failing = {"jsonrpc": "2.0", "method": "nothing"}
    replies = remote.send([notification, request("lua.eval", ["return state.count"]), failing, 1])
    assert replies[0] == {"jsonrpc": "2.0", "id": 1, "result": 7}
    assert [reply["error"]["code"] for reply in replies[1:]] == [-32600]

    assert remote.http(json.dumps(notification)) == (204, b"")
    assert remote.http(json.dumps([notification, failing])) == (204, b"")


def test_any_text_comes_back_as_json(remote):
    assert remote("lua.eval", 'return "é\U0001f600\\n\\0\\255"') == "é\U0001f600\n\0?"


def test_discovery_describes_methods_that_exist(remote):
    document = remote("rpc.discover")
    methods = {method["name"]: method for method in document["methods"]}
    assert document["openrpc"].startswith("1.")
    assert len(methods) == len(document["methods"])
    assert methods["entity.position"]["result"]["schema"]["maxItems"] == 3
    assert methods["entity.find"]["params"][0]["schema"]["type"] == "string"

    replies = remote.send([request(name, {"?": 0}) for name in methods])
    assert {reply["error"]["code"] for reply in replies} == {-32602}


def test_a_websocket_carries_calls_log_lines_and_events(remote):
    with WebSocket(remote) as connection:
        code = 'print("hi") cir.log.warning("look") cir.socket.emit("won", { score = 3 }) return 1'
        heard, reply = connection.call("lua.eval", code)
        assert reply["result"] == 1
        assert heard == [
            ("log", {"level": "output", "text": "hi"}),
            ("log", {"level": "warning", "text": "cirrate: warning: look"}),
            ("event", {"name": "warning", "data": {"message": "look", "kind": "script"}}),
            ("event", {"name": "won", "data": {"score": 3}}),
        ]

        message = json.dumps(request("lua.eval", ["return 2"])).encode()
        connection.write(TEXT, message[:9], is_final=False)
        connection.write(PING, b"there?")
        assert connection.read() == (PONG, b"there?")
        connection.write(0, message[9:])
        assert connection.read_until_reply()[1]["result"] == 2

        assert connection.call("engine.resume")[0] == [("event", {"name": "resumed", "data": None})]
        assert "does not draw" in connection.call("socket.send_frames", 1)[1]["error"]["message"]
        assert connection.call("engine.quit")[1]["result"] is None
        assert json.loads(connection.read()[1])["params"]["name"] == "quit"
        assert connection.read() == (CLOSE, (1001).to_bytes(2, "big"))
        assert remote.game.wait_for_exit() == 0


def test_a_websocket_that_oversteps_or_stalls_harms_nobody(remote):
    with WebSocket(remote) as greedy:
        greedy.write(TEXT, b" " * (LIMIT + 1))
        assert greedy.read() == (CLOSE, (1009).to_bytes(2, "big"))

    with WebSocket(remote) as deaf:
        deaf.call("engine.stats")
        remote.send([request("socket.emit", ["noise", "x" * 1000000])] * 4)
        for _ in range(20):
            remote("lua.eval", 'cir.socket.emit("noise", string.rep("x", 1000000))')
        remote("engine.quit")
        assert remote.game.wait_for_exit() == 0


def test_a_viewer_sends_frames_on_request(cirrate, project):
    project.write({"red.material": "base_color = [1 0 0 1]"})
    flags = ["--headless", "--size", "32x24", "--render-config", UNLIT]
    with serve(cirrate, "view", project / "red.material", *flags) as remote:
        assert "WebSocket" in remote.error("socket.send_frames", 30)["message"]
        with WebSocket(remote) as connection:
            connection.call("socket.send_frames", 30)
            for _ in range(2):
                opcode, payload = connection.read()
                picture = Image.open(io.BytesIO(payload)).convert("RGB")
                assert (opcode, picture.size) == (BINARY, (32, 24))
                assert_color(picture, (16, 12), RED)


def post_raw(remote, body, framing=None):
    """Sends a request, and gives the connection without waiting for a reply."""
    connection = socket.create_connection((remote.address, remote.port), PATIENCE_SECONDS)
    connection.sendall(
        f"POST /rpc HTTP/1.1\r\nHost: {remote.address}\r\nAuthorization: Bearer {remote.token}\r\n"
        f"{framing or f'Content-Length: {len(body)}'}\r\n\r\n{body}".encode()
    )
    return connection


def status_of(connection):
    with connection, connection.makefile("rb") as stream:
        return int(stream.readline().split()[1])


def test_another_interface_keeps_the_host_and_origin_rules(cirrate, project):
    project.write(GAME)
    flags = ("--no-render", "--paused", "--listen", "127.0.0.2")
    with serve(cirrate, "run", project.root, *flags) as remote:
        assert remote.address == "127.0.0.2"
        body = json.dumps(request("engine.step", [1]))
        own = f"127.0.0.2:{remote.port}"
        assert remote.http(body, Origin=f"http://{own}")[0] == 200
        assert remote.http(body, Authorization=None)[0] == 401
        for name in ("127.0.0.1", "localhost", "127.0.0.22", "game.example"):
            assert remote.http(body, Host=f"{name}:{remote.port}")[0] == 403
            assert remote.http(body, Origin=f"http://{name}:{remote.port}")[0] == 403
        with WebSocket(remote) as connection:
            assert connection.call("lua.eval", "state.count")[1]["result"] == 1


def test_listening_takes_one_plain_address_and_a_port_file(cirrate, project, tmp_path):
    project.write(GAME)
    run = ("run", project.root, "--no-render", "--frames", "1")
    assert "--port-file" in cirrate(*run, "--listen", "127.0.0.2", status=2).stderr
    for address in ("localhost", "127.0.0.256", "127.2", "127.0.0.2:80", "127.0.0.02"):
        done = cirrate(*run, "--port-file", tmp_path / "port", "--listen", address, status=2)
        assert f'"{address}"' in done.stderr


def test_a_body_that_is_cut_short_does_not_run(remote):
    body = json.dumps(request("engine.step", [1]))
    chunk = f"{len(body):x}\r\n{body}\r\n"
    chunked = "Transfer-Encoding: chunked"
    for sent, framing in ((body, f"Content-Length: {len(body) + 1}"), (chunk, chunked)):
        connection = post_raw(remote, sent, framing)
        connection.shutdown(socket.SHUT_WR)
        assert status_of(connection) == 400
    assert remote("lua.eval", "state.count") == 0

    assert status_of(post_raw(remote, chunk + "0\r\n\r\n", chunked)) == 200
    assert remote("lua.eval", "state.count") == 1


def test_a_client_that_sends_too_much_before_it_reads_is_told_so(remote):
    assert remote.http(b" " * (8 * LIMIT))[0] == 413


def test_odd_batches_and_ids_are_answered_as_the_specification_says(remote):
    replies = remote.send(b'[1, [], [{"id": 3}], "a", null, {"jsonrpc": "2.0", "method": 1}]')
    assert [(reply["id"], reply["error"]["code"]) for reply in replies] == [(None, -32600)] * 6
    assert remote.send(b"")["error"]["code"] == -32700
    for identifier in (None, 0, -7, 1.5, 2**53 - 1, "", "é\0"):
        assert remote.send(request("time.tick", identifier=identifier))["id"] == identifier


def test_a_step_outlives_the_client_that_asked_for_it(remote):
    code = 'print("begun") cir.engine.step(500)'
    with WebSocket(remote) as watcher:
        watcher.call("time.tick")
        with post_raw(remote, json.dumps(request("lua.eval", [code]))):
            assert b"begun" in watcher.read()[1]
        with WebSocket(remote) as leaver:
            leaver.write(TEXT, json.dumps(request("lua.eval", [code])).encode())
            while b"begun" not in watcher.read()[1]:
                pass
    assert remote("lua.eval", "state.count") == 1000


def test_requests_that_wait_behind_a_quit_are_refused(remote, tmp_path):
    # Saving into a pipe holds the game until the pipe is read.
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    code = f'print("begun") cir.engine.save("{pipe}") cir.engine.quit()'
    with WebSocket(remote) as quitter:
        quitter.write(TEXT, json.dumps(request("lua.eval", [code])).encode())
        assert b"begun" in quitter.read()[1]
        waiting = [post_raw(remote, json.dumps(request("time.tick"))) for _ in range(3)]

        # Connections are accepted in order, so once this is answered those three have been.
        assert remote.http("", Authorization=None)[0] == 401
        pipe.read_bytes()
        assert "result" in quitter.read_until_reply()[1]
    assert [status_of(connection) for connection in waiting] == [503] * 3
    assert remote.game.wait_for_exit() == 0


def test_many_clients_each_get_their_own_answer(remote):
    with ExitStack() as stack:
        for _ in range(8):
            assert "result" in stack.enter_context(WebSocket(remote)).call("time.tick")[1]
        assert stack.enter_context(WebSocket(remote)).status == 503

        with ThreadPoolExecutor(48) as pool:
            ticks = pool.map(lambda _: remote("engine.step", 1), range(96))
            assert sorted(ticks) == list(range(1, 97))

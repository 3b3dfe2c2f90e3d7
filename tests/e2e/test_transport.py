"""A plug-in's transport carries a match in place of ENet."""

import json
import socket
import subprocess

import pytest
from harness import ROOT, files_in

STRICT = "-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-unused-parameter".split()
SCRIPT = """
return { update = function(state) state.sum = (state.sum or 0) + math.random(100) end }
"""
CALLING = """
return {
    init = function() cir.net.join("match") end,
    update = function() if cir.time.tick() % 20 == 0 then print("alone") end end,
}
"""


def build_plugin(root, library, *extra):
    folders = [ROOT / "include", ROOT / "build" / "sanitize" / "include"]
    flags = ["-shared", "-fPIC", "-DCGLM_ALL_UNALIGNED", *(f"-I{each}" for each in folders)]
    subprocess.run(["cc", *STRICT, *flags, *extra, "local.c", "-o", library], cwd=root, check=True)


@pytest.fixture
def game(project):
    project.write(files_in("network_security.md"))
    project.write({"project.sjson": 'plugins = ["local.so"] script = "a.lua"', "a.lua": SCRIPT})
    build_plugin(project.root, "local.so")
    return project.root


def test_the_manuals_transport_carries_a_match(cirrate, game, tmp_path):
    # The programs run in tmp_path, and a socket's whole path may be too long for its address.
    serving = ("--host", "match", "--players", 1, "--frames", 20, "--stats", "server.json")
    with cirrate.start("serve", game, *serving) as server:
        server.wait_until((tmp_path / "match").is_socket, "the socket")
        client = cirrate.simulate("run", game, "--join", "match", frames=20)
        assert server.wait_for_exit() == 0

    served = json.loads((tmp_path / "server.json").read_text())
    assert client.stats["state_hash"] == served["state_hash"]
    assert not (tmp_path / "match").exists()

    failure = cirrate("run", game, "--no-render", "--join", "match", status=1)
    assert "match: No such file or directory" in failure.stderr


def test_a_new_build_waits_while_its_transport_is_calling(cirrate, game, tmp_path, monkeypatch):
    (game / "a.lua").write_text(CALLING)
    build_plugin(game, "next.so", "-O1")
    monkeypatch.chdir(tmp_path)

    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as mute_server:
        mute_server.bind("match")
        mute_server.listen()
        with cirrate.start("run", game, "--no-render", "--set", "net.timeout=600") as client:
            client.wait_for_output("alone")
            (game / "next.so").replace(game / "local.so")
            count = client.output().count("alone")
            client.wait_until(lambda: client.output().count("alone") > count + 2, "more ticks")
            assert "reloading" not in client.log()

            mute_server.accept()[0].shutdown(socket.SHUT_RDWR)
            client.wait_until(lambda: "reloading" in client.log(), "the new build")
    assert "cannot join match" in client.log()

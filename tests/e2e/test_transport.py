"""A plug-in's transport carries a match in place of ENet."""

import json
import subprocess

import pytest
from harness import ROOT, files_in

STRICT = "-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-unused-parameter".split()
SCRIPT = """
return { update = function(state) state.sum = (state.sum or 0) + math.random(100) end }
"""


@pytest.fixture
def game(project):
    project.write(files_in("network_security.md"))
    project.write({"project.sjson": 'plugins = ["local.so"] script = "a.lua"', "a.lua": SCRIPT})
    folders = [ROOT / "include", ROOT / "build" / "sanitize" / "include"]
    flags = ["-shared", "-fPIC", "-DCGLM_ALL_UNALIGNED", *(f"-I{each}" for each in folders)]
    command = ["cc", *STRICT, *flags, "local.c", "-o", "local.so"]
    subprocess.run(command, cwd=project.root, check=True)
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

"""Launches that go wrong leave no game behind."""

import json
import time
from pathlib import Path

from dap import adapter
from test_cplus_native import is_alive


def awaited_children(process: int) -> list[str]:
    """None until it sleeps, since only then has it finished starting them."""
    task = Path(f"/proc/{process}/task/{process}")
    children = (task / "children").read_text().split()
    return children if "(sleeping)" in (task / "status").read_text() else []


def test_a_game_does_not_outlive_an_adapter_that_is_killed_as_it_starts(cirrate, project):
    project.write({"main.cplus": "void main() {}"})
    cirrate.environment["TMPDIR"] = str(cirrate.new_folder())
    arguments = {"program": str(project / "main.cplus")}
    request = json.dumps({"seq": 1, "type": "request", "command": "launch", "arguments": arguments})

    with adapter(cirrate) as editor:
        editor.write(f"Content-Length: {len(request)}\r\n\r\n{request}".encode())
        while not (games := awaited_children(editor.process.pid)):
            assert time.monotonic() < editor.deadline, "the game did not start"
            time.sleep(0.001)
        editor.process.kill()

    while is_alive(games[0]):
        assert time.monotonic() < editor.deadline, "the game outlived its adapter"
        time.sleep(0.02)


def test_a_port_file_of_the_users_is_refused(cirrate, project):
    with adapter(cirrate) as editor:
        for flags in (["--port-file", "port.json"], ["--port-file=port.json"]):
            assert "attach" in editor.refusal("launch", program=str(project.root), args=flags)

"""Drives a real Blender, with the add-on installed from the build's zip."""

import json
import os
import select
import shutil
import subprocess
import textwrap
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import PATIENCE_SECONDS, Running

PUPPET = Path(__file__).with_name("blender_puppet.py")

needs_blender = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")


class Blender(Running):
    """Call it with Python source, which may use the functions of blender_puppet.py."""

    def __init__(self, process, folder, replies):
        super().__init__(process, folder)
        self.replies = replies

    def send(self, source):
        print(json.dumps(textwrap.dedent(source)), file=self.process.stdin, flush=True)
        assert select.select([self.replies], [], [], PATIENCE_SECONDS)[0], self.log()
        line = self.replies.readline()
        assert line, f"Blender ended:\n{self.log()}"
        return json.loads(line)

    def __call__(self, source):
        reply = self.send(source)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def error(self, source):
        return self.send(source)["error"]


@contextmanager
def start_blender(cirrate, *flags, **environment):
    """Blender only prints an exception in a handler or a panel, so its log must have none."""
    folder = cirrate.new_folder()
    add_on = cirrate.program.parents[1] / "share" / "cirrate" / "cirrate_blender.zip"
    reading, writing = os.pipe()
    command = ["blender", "--factory-startup", "-noaudio", *flags, "--python", PUPPET]
    command += ["--", add_on, cirrate.program, str(writing)]
    environment["PATH"] = f"{cirrate.program.parent}:{os.environ['PATH']}"
    environment["BLENDER_USER_SCRIPTS"] = str(folder / "scripts")
    environment["TMPDIR"] = str(folder)

    with (folder / "log").open("w") as log, os.fdopen(reading) as replies:
        process = subprocess.Popen(
            command,
            env=cirrate.environment | environment,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            pass_fds=[writing],
            text=True,
        )
        os.close(writing)
        blender = Blender(process, folder, replies)
        try:
            yield blender
            process.stdin.close()
            blender.wait_for_exit()
        finally:
            process.kill()
            process.wait()
    assert "Traceback" not in blender.log() and process.returncode == 0, blender.log()

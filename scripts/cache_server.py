"""Runs a real nginx as a shared build cache, for tests and benchmarks.

    with nginx_cache(folder) as server:
        subprocess.run(["cirrate", "build", "--cache", server.url])

Its `location` block is the one that docs/teams.md gives.
"""

import os
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from string import Template

MANUAL = Path(__file__).resolve().parent.parent / "docs" / "teams.md"
PATIENCE_SECONDS = 120

# With no master process it keeps its user, and so may write in a private folder.
CONFIG = Template(
    """\
daemon off;
master_process off;
pid nginx.pid;
events { }
http {
    log_format short "$$request_method $$status";
    access_log access.log short;
    client_body_temp_path temporary;
    fastcgi_temp_path temporary;
    proxy_temp_path temporary;
    scgi_temp_path temporary;
    uwsgi_temp_path temporary;
    server {
        listen 127.0.0.1:$port;
        $settings
        $location
    }
}
"""
)


@dataclass(frozen=True)
class CacheServer:
    url: str
    folder: Path

    def entries(self) -> list[Path]:
        return sorted((self.folder / "cirrate" / "ac").iterdir())

    def requests(self) -> list[str]:
        """Each so far, such as "GET 404"."""
        return (self.folder / "access.log").read_text().splitlines()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def location_in_manual() -> str:
    (block,) = re.findall(r"^```nginx\n(.*?)^```", MANUAL.read_text(), re.MULTILINE | re.DOTALL)
    return re.sub(r"root \S+;", "root .;", block)


@contextmanager
def nginx_cache(folder: Path, settings: str = "") -> Iterator[CacheServer]:
    """`settings` are more directives for the server."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        raise FileNotFoundError("nginx is not installed: install the package nginx-light")

    port = free_port()
    folder.mkdir(parents=True, exist_ok=True)
    config = CONFIG.substitute(port=port, settings=settings, location=location_in_manual())
    (folder / "nginx.conf").write_text(config)

    command = [program, "-p", str(folder), "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            # It writes this file once it listens.
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (folder / "nginx.pid").exists():
                if process.poll() is not None or time.monotonic() > deadline:
                    raise OSError(f"nginx did not start:\n{(folder / 'error.log').read_text()}")
                time.sleep(0.01)
            yield CacheServer(f"http://127.0.0.1:{port}/cirrate", folder)
        finally:
            process.terminate()

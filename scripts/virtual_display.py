"""An X server of our own, with a screen that can be read. For window tests and benchmarks."""

import mmap
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

Color = tuple[int, int, int]


class VirtualDisplay:
    """`name` is the value for DISPLAY. The screen is live: each read sees what is on it now."""

    def __init__(self, name: str, screen: mmap.mmap) -> None:
        self.name = name
        self._screen = screen

        # The screen is an XWD file: 25 big-endian words, a name, a palette, then BGRX pixels.
        header = struct.unpack_from(">25I", screen)
        self.width: int = header[4]
        self.height: int = header[5]
        self._row_size: int = header[12]
        self._start: int = header[0] + 12 * header[19]

    def pixel(self, x: int, y: int) -> Color:
        offset = self._start + y * self._row_size + 4 * x
        blue, green, red = self._screen[offset:offset + 3]
        return red, green, blue

    def bgrx_bytes(self) -> bytes:
        return self._screen[self._start:self._start + self.height * self._row_size]


@contextmanager
def virtual_display(width: int, height: int) -> Iterator[VirtualDisplay]:
    """Runs Xvfb on a free display number for as long as the block lasts."""
    with tempfile.TemporaryDirectory(prefix="xvfb-") as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24"]
        command += ["-fbdir", folder, "-nolisten", "tcp", "-noreset", "-nocursor"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout is not None
                number = server.stdout.readline().strip()
                if not number:
                    raise RuntimeError("Xvfb did not start")
                with (Path(folder) / "Xvfb_screen0").open("rb") as file:
                    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as screen:
                        yield VirtualDisplay(f":{number}", screen)
            finally:
                server.terminate()

"""Writes sound files, through libsndfile."""

import ctypes
from pathlib import Path

from sounds.synth import RATE, Wave

# From sndfile.h.
FORMATS = {
    ".wav": 0x010002,
    ".flac": 0x170002,
    ".ogg": 0x200060,
    ".opus": 0x200064,
    ".mp3": 0x230082,
}
WRITE = 0x20
SET_QUALITY = 0x1300

QUALITY = 0.2
FRAMES_AT_ONCE = 4096


class Info(ctypes.Structure):
    _fields_ = [
        ("frames", ctypes.c_int64),
        ("rate", ctypes.c_int),
        ("channels", ctypes.c_int),
        ("format", ctypes.c_int),
        ("sections", ctypes.c_int),
        ("seekable", ctypes.c_int),
    ]


def write(path: Path, *channels: Wave, rate: int = RATE, repeats: int = 1) -> None:
    library = ctypes.CDLL("libsndfile.so.1")
    library.sf_open.restype = ctypes.c_void_p

    path.parent.mkdir(parents=True, exist_ok=True)
    info = Info(rate=rate, channels=len(channels), format=FORMATS[path.suffix])
    file = ctypes.c_void_p(library.sf_open(bytes(path), WRITE, ctypes.byref(info)))
    if not file:
        raise OSError(f"{path} cannot be written")

    quality = ctypes.c_double(QUALITY)
    library.sf_command(file, SET_QUALITY, ctypes.byref(quality), ctypes.sizeof(quality))

    # The Vorbis encoder keeps all that it is given on its stack.
    samples = [sample for frame in zip(*channels) for sample in frame]
    size = FRAMES_AT_ONCE * len(channels)
    parts = [samples[first:first + size] for first in range(0, len(samples), size)]
    for floats in [(ctypes.c_float * len(part))(*part) for part in parts] * repeats:
        library.sf_writef_float(file, floats, ctypes.c_int64(len(floats) // len(channels)))
    library.sf_close(file)

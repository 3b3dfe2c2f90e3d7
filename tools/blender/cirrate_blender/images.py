"""Gives each image a path in the project, and makes the files that are not there yet."""

import struct
import zlib
from pathlib import Path
from typing import Any

import bpy
import numpy

from .project import Names, Project

# What the engine reads as it is.
EXTENSIONS = (".png", ".jpg", ".jpeg", ".tga", ".webp", ".hdr", ".dds")

# For each of red, green, blue and alpha: an image and one of its channels, or None for white.
Channels = tuple[tuple[Any, int] | None, ...]


def encode_png(pixels: Any) -> bytes:
    """From rows of 8-bit RGBA, with the top row first."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    height, width = pixels.shape[:2]
    rows = numpy.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(rows.tobytes()))
    return b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b"")


def read_channel(image: Any, channel: int, width: int, height: int) -> Any:
    """As a file would hold it, from 0 to 1, stretched to a size."""
    own_width, own_height = image.size
    pixels = numpy.empty(len(image.pixels), dtype=numpy.float32)
    image.pixels.foreach_get(pixels)
    values = pixels.reshape(own_height, own_width, -1)[::-1, :, min(channel, image.channels - 1)]
    values = numpy.clip(values, 0, 1)
    if image.is_float and channel < 3 and not image.colorspace_settings.is_data:
        values = numpy.where(values <= 0.0031308, values * 12.92, 1.055 * values**(1 / 2.4) - 0.055)

    rows = numpy.arange(height) * own_height // height
    columns = numpy.arange(width) * own_width // width
    return values[rows][:, columns]


def combine(channels: Channels) -> bytes:
    width = max(source[0].size[0] for source in channels if source is not None)
    height = max(source[0].size[1] for source in channels if source is not None)
    pixels = numpy.full((height, width, 4), 255, dtype=numpy.uint8)
    for index, source in enumerate(channels):
        if source is not None:
            pixels[:, :, index] = numpy.rint(read_channel(*source, width, height) * 255)
    return encode_png(pixels)


def file_of(image: Any) -> Path:
    return Path(bpy.path.abspath(image.filepath.replace("\\", "/"), library=image.library))


def is_missing(image: Any) -> bool:
    if image.source == "FILE" and image.packed_file is None and not image.is_dirty:
        return not file_of(image).is_file()
    return 0 in image.size[:]


class Images:
    """Remembers what it has made, since that is slow, until `forget`."""

    def __init__(self, project: Project, names: Names) -> None:
        self.project = project
        self.names = names
        self.made: dict[str, tuple[str, bytes | None]] = {}

    def forget(self) -> None:
        self.made.clear()

    def whole(self, image: Any) -> tuple[str, bytes | None]:
        """An image's path, and its bytes unless it is a file of the project already."""
        owner = f"image {image.name_full}"
        if owner not in self.made:
            self.made[owner] = self.make_whole(owner, image)
        return self.made[owner]

    def make_whole(self, owner: str, image: Any) -> tuple[str, bytes | None]:
        file = file_of(image)
        extension = file.suffix.lower()
        if image.source != "FILE" or image.is_dirty or extension not in EXTENSIONS:
            extension = ".png"
            contents = combine(tuple((image, channel) for channel in range(4)))
        elif image.packed_file is not None:
            contents = bytes(image.packed_file.data)
        elif self.project.holds(file) and not set(str(file)) & set("?|"):
            return file.resolve().relative_to(self.project.root).as_posix(), None
        else:
            contents = file.read_bytes()

        name = image.name.removesuffix(file.suffix)
        return self.names.path_for(owner, "textures", name, extension), contents

    def combined(self, name: str, channels: Channels) -> tuple[str, bytes | None]:
        """An image with each channel where the engine wants it: one of the artist's, if it fits."""
        sources = [(index, *source) for index, source in enumerate(channels) if source is not None]
        first = sources[0][1]
        if all(image == first and channel == index for index, image, channel in sources):
            return self.whole(first)

        owner = repr([(index, image.name_full, channel) for index, image, channel in sources])
        if owner not in self.made:
            path = self.names.path_for(owner, "textures", name, ".png")
            self.made[owner] = (path, combine(channels))
        return self.made[owner]

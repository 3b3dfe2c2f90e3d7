"""Checks the rules of docs/architecture.md about who may include and call what.

Usage: check_layers.py FILE...
"""

import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder includes only from itself and from those before it. "cirrate" is include/cirrate.
LAYERS = (
    "cirrate base platform jobs asset gpu world draw physics play nav anim map fx audio render "
    "ui script net app compile hub cli"
).split()

C_HEADERS = {
    f"{name}.h"
    for name in (
        "assert ctype errno float inttypes limits locale math setjmp stdalign stdarg stdatomic "
        "stdbool stddef stdint stdio stdlib stdnoreturn string time uchar wchar"
    ).split()
}

# How the headers of portable libraries start. Any other is taken to be a system's own.
LIBRARY_HEADERS = tuple(
    (
        "civetweb.h histedit.h "
        "BulletCollision/ BulletDynamics/ LinearMath/ btBullet "
        "freetype/ ft2build.h fribidi/ harfbuzz/ wordbreak.h "
        "recastnavigation/ "
        "curl/ embree3/ "
        "enet/ sodium/ "
        "AL/ mpg123.h sndfile.h vorbis/ "
        "assimp/ cglm/ draco/ lauxlib.h lua.h lualib.h meshoptimizer.h nlohmann/ physfs.h png.h "
        "sanitizer/ shaderc/ sleef.h spirv stb tiny_gltf.h turbojpeg.h utf8proc.h webp/ xxhash.h "
        "expat.h lzma.h zstd.h"
    ).split()
)

VULKAN_USERS = ("src/gpu/vulkan/", "src/platform/")
ALLOCATOR = "src/base/heap.c"

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"]+)[>"]', re.MULTILINE)
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL
)
ALLOCATION = re.compile(
    r"(?<![\w.>])(malloc|calloc|realloc|free|aligned_alloc|posix_memalign|strn?dup)\s*\("
)

# A line, counted from 1, and what is wrong with it.
Fault = tuple[int, str]


def layer_of(path: str) -> str:
    """The folder that a file under src/ or include/ belongs to."""
    return path.split("/")[1]


def is_cpp_standard_header(header: str) -> bool:
    return re.fullmatch(r"[a-z_]+", header) is not None


def check_own_include(path: str, header: str) -> str | None:
    """What is wrong with including one of the engine's headers, if anything."""
    if posixpath.normpath(header) != header or header.startswith(("../", "/")):
        return f'name "{header}" by its path from src/ or include/'

    folder, separator, _ = header.partition("/")
    if path.startswith("bench/"):
        is_private = separator and folder in LAYERS and folder != "cirrate"
        return f'"{header}" is not part of the public API' if is_private else None

    if not separator or folder not in LAYERS:
        return f'name "{header}" by its path from src/ or include/, or as <{header}> if a library'
    if layer_of(path) == "cirrate" and folder != "cirrate":
        return f'a public header may not include the private "{header}"'
    if LAYERS.index(folder) > LAYERS.index(layer_of(path)):
        return f'{layer_of(path)}/ may not include "{header}", from a later layer'
    return None


def check_outside_include(path: str, header: str) -> str | None:
    """What is wrong with including a header of the system or of a library, if anything."""
    if header.startswith("vulkan/"):
        is_allowed = path.startswith(VULKAN_USERS)
        return None if is_allowed else f"only gpu/vulkan/ and platform/ may include <{header}>"

    is_portable = (
        header in C_HEADERS or is_cpp_standard_header(header) or header.startswith(LIBRARY_HEADERS)
    )
    if is_portable or path.startswith(("src/platform/", "bench/")):
        return None
    return (
        f"only platform/ may include <{header}>; "
        "if it is a portable library's, add it to LIBRARY_HEADERS in scripts/check_layers.py"
    )


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def include_faults(path: str, text: str) -> Iterator[Fault]:
    for found in INCLUDE.finditer(text):
        bracket, header = found.groups()
        is_own = bracket == '"' or ("/" in header and header.split("/")[0] in LAYERS)
        fault = check_own_include(path, header) if is_own else check_outside_include(path, header)
        if fault:
            yield line_at(text, found.start()), fault


def allocation_faults(path: str, text: str) -> Iterator[Fault]:
    if path == ALLOCATOR or path.startswith("bench/"):
        return

    code = COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)
    for found in ALLOCATION.finditer(code):
        yield line_at(code, found.start()), f"use a CirHeap in place of {found[1]}()"


def find_faults(path: str, text: str) -> list[Fault]:
    """The faults of one file. `path` is from the repository's root."""
    if not path.startswith(("src/", "include/", "bench/")):
        return []
    if not path.startswith("bench/") and layer_of(path) not in LAYERS:
        return [(1, f'add the folder "{layer_of(path)}" to LAYERS in scripts/check_layers.py')]
    return sorted([*include_faults(path, text), *allocation_faults(path, text)])


def main(arguments: list[str]) -> int:
    status = 0
    for argument in arguments:
        file = Path(argument).resolve()
        path = file.relative_to(ROOT).as_posix()
        for line, message in find_faults(path, file.read_text(encoding="utf-8")):
            print(f"{path}:{line}:1: error: {message}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

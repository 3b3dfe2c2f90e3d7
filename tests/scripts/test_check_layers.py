"""The layer check lets through what the architecture allows, and nothing else."""

import re

import pytest

from check_layers import LAYERS, ROOT, find_faults


@pytest.mark.parametrize(
    "path, text",
    [
        ("src/world/world.c", '#include "base/heap.h"'),
        ("src/world/world.c", '#include "world/level/level.h"'),
        ("src/base/heap.h", '#include "cirrate/types.h"'),
        ("src/world/world.c", "#include <string.h>\n#include <cglm/struct.h>"),
        ("src/compile/model/gltf.cpp", "#include <vector>"),
        ("src/platform/files.c", "#include <sys/stat.h>\n#include <SDL.h>"),
        ("src/platform/window.c", "#include <vulkan/vulkan.h>"),
        ("src/gpu/vulkan/device.c", "#include <vulkan/vulkan.h>"),
        ("src/base/heap.c", "free(malloc(1));"),
        ("src/base/map.c", "cir_heap_free(heap, slots); callbacks->free(slots);"),
        ("src/base/map.c", '// Never free(slots).\nputs("malloc(1)"); /* free(x) */'),
        ("tests/unit/base/heap_test.c", '#include <unistd.h>\n#include "app/modules.h"'),
        ("bench/workloads/cubes.c", '#include "cirrate/engine.h"\n#include "workload.h"'),
    ],
)
def test_allows(path, text):
    assert find_faults(path, text) == []


@pytest.mark.parametrize(
    "path, text, mentions",
    [
        ("src/world/world.c", '#include "render/renderer.h"', "later layer"),
        ("src/world/world.c", "#  include <render/renderer.h>", "later layer"),
        ("src/physics/body.c", '#include "script/script.h"', "later layer"),
        ("src/world/world.c", '#include "../render/renderer.h"', "by its path"),
        ("src/world/world.c", '#include "base/../render/renderer.h"', "by its path"),
        ("src/world/world.c", '#include "unistd.h"', "by its path"),
        ("include/cirrate/world.h", '#include "base/heap.h"', "public header"),
        ("src/asset/assets.c", "#include <unistd.h>", "only platform/"),
        ("src/asset/assets.c", "#include <windows.h>", "only platform/"),
        ("src/gpu/vulkan/device.c", "#include <SDL2/SDL.h>", "only platform/"),
        ("src/gpu/gpu.h", "#include <vulkan/vulkan.h>", "only gpu/vulkan/"),
        ("src/platform/files.c", "char *copy = strdup(path);", "CirHeap"),
        ("src/compile/model/gltf.cpp", "std::free (bytes);", "CirHeap"),
        ("src/misc/things.c", "", "LAYERS"),
        ("bench/workloads/cubes.c", '#include "world/world.h"', "public API"),
    ],
)
def test_refuses(path, text, mentions):
    [(_, message)] = find_faults(path, text)
    assert mentions in message


def test_a_fault_names_its_line_after_comments():
    text = "/* one\n   two */\n\n#include <unistd.h>\nvoid *p = malloc(1);\n"
    assert [line for line, _ in find_faults("src/app/engine.c", text)] == [4, 5]


def test_the_order_is_that_of_the_architecture_page():
    page = (ROOT / "docs" / "architecture.md").read_text()
    documented = re.findall(r"^\| `(?:src|include)/(\w+)/`", page, re.MULTILINE)
    assert len(documented) > 5
    assert documented == [layer for layer in LAYERS if layer in documented]

"""Games and plug-ins in C, built as a stranger would: against an installation that has moved."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
from harness import ROOT, Cirrate, assert_error
from PIL import Image

STRICT = ["-Wall", "-Wextra", "-Werror", "-Wno-missing-field-initializers"]

# Defines stand for the edits between one build and the next.
COUNTER = """
#include <cirrate/cirrate.h>

#ifndef NAME
#define NAME "counter"
#endif

typedef struct Counter { int32_t count; } Counter;
static const CirField fields[] = {{CIR_FIELD(Counter, count, &cir_type_int)}};
static const CirType type = {CIR_STRUCT(NAME, Counter, fields)};
static const CirComponentType component = {.type = &type};

#ifdef PRIVATE
void cir_arena_free(void *arena);
void *private_function = cir_arena_free;
#endif

const CirModule module = {.name = "counting", .components = CIR_ALL(CirComponentType, &component)};

#if defined OLD
const CirPlugin cir_plugin = {CIR_PLUGIN_STAMP_PREFIX "0.0.7", &module};
#elif !defined UNMARKED
CIR_PLUGIN(module);
#endif
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Installation:
    def __init__(self, prefix):
        self.prefix = prefix

    def flags(self, package, *kinds):
        environment = os.environ | {"PKG_CONFIG_PATH": str(self.prefix / "lib" / "pkgconfig")}
        return shlex.split(run("pkg-config", *kinds, package, env=environment))

    def build_plugin(self, library, *arguments):
        library.parent.mkdir(exist_ok=True)
        flags = self.flags("cirrate-plugin", "--cflags")
        run("cc", "-shared", "-fPIC", *STRICT, *flags, *arguments, "-o", library)

    def build_railway(self, folder):
        self.build_plugin(folder / "build" / "railway.so", *sorted(folder.glob("src/*.c")))


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    """Of the build with the sanitisers, which so watch over the loading of plug-ins too."""
    folder = tmp_path_factory.mktemp("installation")
    run("cmake", "--install", ROOT / "build" / "sanitize", "--prefix", folder / "first")
    return Installation((folder / "first").rename(folder / "moved here"))


def copy_example(name, tmp_path):
    ignored = shutil.ignore_patterns(".cirrate", "build")
    return shutil.copytree(ROOT / "examples" / name, tmp_path / name, ignore=ignored)


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@pytest.mark.parametrize("language", [["c", "-std=c17"], ["c++", "-std=c++17"]])
def test_each_public_header_compiles_alone(installation, tmp_path, language):
    headers = sorted((installation.prefix / "include" / "cirrate").glob("*.h"))
    assert "cirrate.h" in [header.name for header in headers]
    for header in headers:
        (tmp_path / header.stem).write_text(f"#include <cirrate/{header.name}>\n")

    flags = installation.flags("cirrate", "--cflags")
    sources = [tmp_path / header.stem for header in headers]
    run("cc", "-fsyntax-only", *STRICT, *flags, "-x", *language, *sources)


def test_a_program_in_cpp_links_and_has_the_engines_trigonometry(installation, tmp_path):
    source = tmp_path / "main.cpp"
    source.write_text("""
        #include <cirrate/cirrate.h>
        #include <cstdio>
        int main() { std::puts(cir_name_text(cir_name("cirrate " CIR_VERSION))); }
    """)
    flags = installation.flags("cirrate", "--cflags", "--libs")
    assert "-ffp-contract=off" in flags
    run("c++", source, *flags, "-o", tmp_path / "main")

    assert run(tmp_path / "main") == run(installation.prefix / "bin" / "cirrate", "--version")
    for program in (tmp_path / "main", installation.prefix / "bin" / "cirrate-compile"):
        exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", program).split()
        assert {"sinf", "pow", "cir_entity_create", "cir_type_float"} <= set(exported)
        assert "cir_heap_allocate" not in exported


def test_the_game_in_c_builds_with_cmake_and_plays(installation, tmp_path, cache):
    game = copy_example("bricks", tmp_path)
    prefix = f"-DCMAKE_PREFIX_PATH={installation.prefix}"
    run("cmake", "-G", "Ninja", "-S", game, "-B", tmp_path / "build", prefix)
    run("cmake", "--build", tmp_path / "build")

    done = Cirrate(tmp_path / "build" / "bricks", game, cache)(50, "picture.png")

    # The ball is 6 m from the wall at 9 m/s and at most 35 degrees off: there within 49 ticks.
    assert int(done.stdout.removeprefix("score: ")) >= 1
    with Image.open(game / "picture.png") as picture:
        assert len(set(picture.getdata())) > 500


def test_a_plugin_adds_one_of_everything(installation, cirrate, tmp_path):
    game = copy_example("railway", tmp_path)
    installation.build_railway(game)
    assert json.loads(cirrate("build", game, "--json").stdout)["errors"] == 0

    (game / "main.lua").write_text("""
        return { update = function()
            print(cir.entity.get(cir.entity.find("engine"), "carriage.along"), cir.railway.laps())
        end }
    """)
    frame = cirrate.draw("run", game, "--size", "32x32", "--set", "railway.pace=8", frames=3)

    # The script comes first in a tick, so it sees two at 0.75 * 8 points a second, from 2.4.
    along, laps = frame.output.splitlines()[-1].split()
    assert (float(along), laps) == (pytest.approx(2.6), "0")
    assert [each["name"] for each in frame.stats["passes"]].count("tilt_shift") == 2

    # The compiler knows the schema, and a new build of it is not answered from the cache.
    edit(game / "src" / "track.c", "count >= 3", "count >= 12")
    installation.build_railway(game)
    done = cirrate("build", game, "--json", status=1)
    assert_error(done.stderr, "loop.track", mentions="not 11")

    # That leaves the level, the render_config and no shader or model to compile again.
    assert json.loads(done.stdout)["compiled"] == 2


def test_a_plugin_that_does_not_fit_is_refused_and_the_game_goes_on(installation, cirrate, project):
    project.write({"counter.c": COUNTER, "text.so": "not a library"})
    builds = {
        "good": [],
        "old": ["-DOLD"],
        "unmarked": ["-DUNMARKED"],
        "private": ["-DPRIVATE"],
        "clash": ['-DNAME="light"'],
    }
    for name, defines in builds.items():
        installation.build_plugin(project / f"{name}.so", project / "counter.c", *defines)
    good = (project / "good.so").read_bytes()

    faults = {
        "absent.so": "no such plug-in",
        "text.so": "not a shared library",
        "cut.so": "cut off",
        "old.so": '"0.0.7"',
        "unmarked.so": "not a plug-in",
        "private.so": "cir_arena_free",
        "clash.so": 'the component "light" is registered already',
    }
    names = json.dumps([*faults, "good.so", "twin.so"])
    project.write(
        {
            "cut.so": good[: len(good) // 2],
            "twin.so": good,
            "project.sjson": f'plugins = {names} level = "a.level" script = "a.lua"',
            "a.level": 'entities = [{ name = "a" counter = { count = 7 } }]',
            "a.lua": """return { init = function()
                print(cir.entity.get(cir.entity.find("a"), "counter.count"))
            end }""",
        }
    )

    frame = cirrate.simulate("run", project.root, status=1)
    assert frame.output == "7\n"
    for name, fault in {**faults, "twin.so": 'the module "counting"'}.items():
        assert_error(frame.log, name, mentions=fault)
    assert len(re.findall("error:", frame.log)) == len(faults) + 1

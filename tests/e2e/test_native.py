"""Games and plug-ins in C, built as a stranger would: against an installation that has moved."""

import http.client
import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
from harness import ROOT, Cirrate, Project, assert_error
from PIL import Image
from remote import request, serve

STRICT = "-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-unused-parameter".split()

# Defines stand for the edits between one build and the next.
COUNTER = """
#include <cirrate/cirrate.h>

#ifndef NAME
#define NAME "counter"
#endif

#ifndef STEP
#define STEP 0
#endif

typedef struct Counter {
#ifndef LEAN
    float spare;
#endif
    int32_t count;
} Counter;

static const CirField fields[] = {
#ifndef LEAN
    {CIR_FIELD(Counter, spare, &cir_type_float)},
#endif
    {CIR_FIELD(Counter, count, &cir_type_int)},
};
static const CirType type = {CIR_STRUCT(NAME, Counter, fields)};
static const CirComponentType component = {.type = &type};

#ifdef PRIVATE
void cir_arena_free(void *arena);
void *private_function = cir_arena_free;
#endif

static bool create(CirContext *context, void *data, CirError *error)
{
    return STEP >= 0 || cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "no counting down");
}

// Adds STEP once, so that the count is a record of the builds that have run.
static void tick(CirContext *context, void *data, float seconds)
{
    const CirComponentArray all = cir_component_array(context, &component);
    for (uint32_t i = 0; i < all.count && *(bool *)data == false; i++) {
        ((Counter *)all.items)[i].count += STEP;
    }
    *(bool *)data |= all.count > 0;
}
static const CirSystem counting = {"counting", sizeof(bool), .create = create, .tick = tick};

static void greet(CirContext *context, void *data)
{
    if (*(bool *)data == false && STEP > 0) {
        cir_log_info(context, "the service is new");
    }
    *(bool *)data = true;
}
static const CirService greeter = {"greeter", sizeof(bool), .between_ticks = greet};

#define COUNTER_API(API) API(counter, step, READS, INT, "Gives STEP.")
static int32_t counter_step(CirContext *context) { return STEP; }
CIR_API_DEFINE(counter_api, COUNTER_API);

const CirModule module = {
    .apis = CIR_ALL(CirApi, &counter_api),
    .name = "counting",
    .components = CIR_ALL(CirComponentType, &component),
    .systems = CIR_ALL(CirSystem, &counting),
    .services = CIR_ALL(CirService, &greeter),
};

#if defined OLD
const CirPlugin cir_plugin = {CIR_PLUGIN_STAMP_PREFIX "0.0.7", &module};
#elif !defined UNMARKED
CIR_PLUGIN(module);
#endif
"""

# With NEXT, each field and variable changes in one way.
GAUGE = """
#include <cirrate/cirrate.h>

#ifdef NEXT
typedef struct Gauge { uint32_t mode; float count; int32_t part; CirVec3 flag; } Gauge;
#define MODES "off", "fast", "slow"
#define COUNT_TYPE cir_type_float
#define PART_TYPE cir_type_int
#define FLAG_TYPE cir_type_vec3
#define TOP 3
#else
typedef struct Gauge { int32_t count; float part; uint32_t flag; uint32_t mode; } Gauge;
#define MODES "off", "slow", "fast"
#define COUNT_TYPE cir_type_int
#define PART_TYPE cir_type_float
#define FLAG_TYPE cir_type_uint
#define TOP 9
#endif

#ifndef BUILD
#define BUILD 0
#endif

static const CirType mode_type = {CIR_ENUM("mode", MODES)};
static const CirField fields[] = {
    {CIR_FIELD(Gauge, count, &COUNT_TYPE)},
    {CIR_FIELD(Gauge, part, &PART_TYPE)},
    {CIR_FIELD(Gauge, flag, &FLAG_TYPE)},
    {CIR_FIELD(Gauge, mode, &mode_type)},
#ifdef TWICE
    {CIR_FIELD(Gauge, mode, &mode_type)},
#endif
};
static const CirType type = {CIR_STRUCT("gauge", Gauge, fields)};
static const CirComponentType component = {.type = &type};
static const CirVariableDesc gear = {"gauge.gear", "", {&cir_type_int, {.integer = 1}}, 0, TOP};

// It never removes its layer.
static bool take(CirContext *context, void *data, const CirEvent *event)
{
    cir_log_info(context, "the layer is asked");
    return false;
}
static bool open_panel(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    *(CirFocusLayer *)data = (CirFocusLayer){.take = take};
    cir_focus_add(context, data);
    return BUILD >= 0 || cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "no panel");
}
static const CirService panel = {"panel", sizeof(CirFocusLayer), .create = open_panel};

bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error) { return true; }
static const CirSystem dial = {
    .name = "dial",
#if defined ONE_WAY
    .save = save,
#elif defined SHORT
    CIR_PLAIN_STATE(uint32_t, &type),
#endif
};

#define GAUGE_API(API) API(gauge, build, READS, INT, "Gives BUILD.")
static int32_t gauge_build(CirContext *context) { return BUILD; }
CIR_API_DEFINE(gauge_api, GAUGE_API);

static const CirModule module = {
    .name = "gauges",
    .apis = CIR_ALL(CirApi, &gauge_api),
    .components = CIR_ALL(CirComponentType, &component),
    .systems = CIR_ALL(CirSystem, &dial),
    .services = CIR_ALL(CirService, &panel),
    .variables = CIR_ALL(CirVariableDesc, &gear),
};
CIR_PLUGIN(module);
"""

GAUGE_SCRIPT = """
    local Clock = cir.class("Clock")
    function Clock:ring() self.rings = self.rings + 1 end
    local build = cir.gauge.build
    return {
        init = function(state) state.clock = Clock() state.clock.rings = 0 end,
        update = function(state) state.clock:ring() state.build = build() end,
    }
"""

CARGO_FIELD = "{CIR_FIELD(Carriage, cargo, &cir_type_uint)},"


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
    """By renaming, so that a running game never sees the file empty."""
    text = path.read_text()
    assert old in text
    Project(path.parent).write({path.name: text.replace(old, new)}, by_rename=True)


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
        exported = run("nm", "-D", "--defined-only", "--format=just-symbols", program).split()
        assert {"sinf", "pow", "cir_entity_create", "cir_type_float"} <= set(exported)
        assert "cir_heap_allocate" not in exported


def test_the_manuals_plugin_loads_into_the_manuals_game(installation, project, cache):
    page = (ROOT / "docs" / "native.md").read_text()
    project.write(dict(re.findall(r"```c\n// (\w+\.c)\n(.*?)```", page, re.DOTALL)))
    project.write(
        {
            "project.sjson": 'plugins = ["spinner.so"] level = "a.level" script = "a.lua"',
            "a.level": 'entities = [{ name = "wheel" spinner = { rate = 6 } }]',
            "a.lua": """return { update = function()
                print(cir.rotation.angles(cir.entity.rotation(cir.entity.find("wheel"))).y)
            end }""",
        }
    )
    installation.build_plugin(project / "spinner.so", project / "spinner.c")
    flags = installation.flags("cirrate", "--cflags", "--libs")
    run("cc", project / "game.c", *flags, "-o", project / "game")

    # In the tenth tick, the script sees the ninth's turn.
    yaws = Cirrate(project / "game", project.root, cache)().stdout.split()
    assert float(yaws[-1]) == pytest.approx(6 * 9 / 60, abs=1e-4)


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


def test_a_plugin_rebuilt_with_a_new_field_keeps_the_state(installation, cirrate, tmp_path):
    game = copy_example("railway", tmp_path)
    installation.build_railway(game)
    (game / "main.lua").write_text("""
        local game = {}
        function game.init(state)
            print("init")
            state.engine = cir.entity.find("engine")
            state.ticks = 0
            cir.entity.set(state.engine, "carriage.speed", 0)
            cir.entity.set(state.engine, "carriage.along", 7.5)
            cir.variable.set_state("railway.pace", 3)
        end
        function game.update(state)
            state.ticks = state.ticks + 1
            local has_cargo, cargo = pcall(cir.entity.get, state.engine, "carriage.cargo")
            print(state.ticks == cir.time.tick(), cir.entity.get(state.engine, "carriage.along"),
                cir.variable.get("railway.pace"), has_cargo and cargo)
        end
        return game
    """)

    source = game / "src" / "railway.c"
    edit(source, "CirName track;", "uint32_t cargo, reserved; CirName track;")
    edit(source, "carriage_fields[] = {", "carriage_fields[] = {" + CARGO_FIELD)
    edit(source, ".speed = 0.75f", ".speed = 0.75f, .cargo = 42")
    edit(game / "src" / "tilt_shift.c", 'cir_name("tilt_shift")', 'cir_name("rebuilt")')

    stats = tmp_path / "stats.json"
    with cirrate.start("run", game, "--headless", "--size", "32x32", "--stats", stats) as running:
        running.wait_for_output("false")
        installation.build_railway(game)
        running.wait_for_output("42")

        # Content may use the new field at once.
        edit(game / "table.level", "along = 2.4", "along = 2.4 cargo = 99")
        running.wait_for_output("99")

    first, *ticks = running.output().splitlines()
    assert first == "init"
    assert set(ticks) == {f"true\t7.5\t3.0\t{cargo}" for cargo in ("false", 42, 99)}
    assert "error" not in running.log()
    assert "rebuilt" in [each["name"] for each in json.loads(stats.read_text())["passes"]]


def test_only_a_good_build_replaces_a_plugin(installation, cirrate, project):
    project.write(
        {
            "counter.c": COUNTER,
            "project.sjson": 'level = "a.level" script = "a.lua"',
            "a.level": 'entities = [{ name = "a" counter = { count = 100 spare = 1 } }]',
            "a.lua": """return { update = function(state)
                local count = cir.entity.get(cir.entity.find("a"), "counter.count")
                if count ~= state.count then print(count) end
                state.count = count
            end }""",
        }
    )
    library = project / "counter.so"

    def build(*defines):
        installation.build_plugin(library, project / "counter.c", *defines)

    with cirrate.start("run", project.root, "--no-render") as running:
        # The level is of no use until the plug-in has been both listed and built.
        running.wait_for_error("a.level")
        edit(project / "project.sjson", "level =", 'plugins = ["counter.so"] level =')
        running.wait_for_error("counter.so")
        build("-DSTEP=1")
        running.wait_for_output("101")

        since = len(running.log())
        library.write_bytes(library.read_bytes()[:2000])
        running.wait_for_error("counter.so", since=since)
        assert "last good build keeps running" in running.log()

        # This one loads, but cannot start. The last good one is started again, and so counts again.
        build("-DSTEP=-1")
        running.wait_for_output("102")
        assert "no counting down" in running.log()

        # The level still has the field that this one loses, which does not stop the game.
        since = len(running.log())
        build("-DSTEP=10", "-DLEAN")
        running.wait_for_output("112")
        running.wait_for_error("a.level", since=since)

        edit(project / "a.level", "count = 100 spare = 1", "count = 500")
        running.wait_for_output("500")

    assert running.output().split() == ["100", "101", "102", "112", "500"]
    assert running.log().count("the service is new") == 3


def test_units_scripts_and_the_socket_follow_a_plugin(installation, cirrate, project):
    project.write(
        {
            "counter.c": COUNTER,
            "project.sjson": 'plugins = ["counter.so"] script = "a.lua"',
            "a.unit": 'name = "a" counter = { count = 5 } script = { class = "clock.lua" }',
            "a.lua": 'return { init = function() cir.entity.spawn("a.unit") end }',
            "clock.lua": """
                local Clock = cir.class("Clock")
                function Clock:init() print("init") self.ticks = 0 end
                function Clock:update() self.ticks = self.ticks + 1 print(self.ticks) end
                return Clock
            """,
        }
    )
    installation.build_plugin(project / "counter.so", project / "counter.c")
    installation.build_plugin(project / "next.so", project / "counter.c", "-DSTEP=10", "-DLEAN")
    port_file = project / "port.json"

    def call(method, *parameters):
        door = json.loads(port_file.read_text())
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        connection = http.client.HTTPConnection("127.0.0.1", door["port"])
        headers = {"Authorization": f"Bearer {door['token']}", "Content-Type": "application/json"}
        connection.request("POST", "/rpc", json.dumps(body), headers)
        return json.load(connection.getresponse())

    flags = ["--headless", "--size", "32x32", "--set", "hud.visible=true", "--paused"]
    with cirrate.start("run", project.root, *flags, "--port-file", port_file) as running:
        running.wait_until(port_file.exists, "the port file")
        call("engine.step", 2)
        assert call("counter.step")["result"] == 0

        (project / "next.so").replace(project / "counter.so")
        running.wait_until(lambda: call("counter.step")["result"] == 10, "the new build")
        call("engine.step", 1)
        entity = call("entity.find", "a")["result"]
        assert call("entity.get", entity, "counter.count")["result"] == 15

        edit(project / "project.sjson", '"counter.so"', "")
        running.wait_until(lambda: "error" in call("counter.step"), "the plug-in to go")
        call("engine.step", 1)

    assert running.output().split() == ["init", "1", "2", "3", "4"]


class GaugeGame:
    """A paused game whose plug-in is GAUGE."""

    def __init__(self, installation, project, remote):
        self.installation = installation
        self.project = project
        self.remote = remote

    def build(self, *defines):
        self.installation.build_plugin(self.project / "next.so", self.project / "gauge.c", *defines)
        (self.project / "next.so").replace(self.project / "gauge.so")

    def swap(self, number, *defines):
        self.build(f"-DBUILD={number}", *defines)
        self.remote.game.wait_until(lambda: self.remote("gauge.build") == number, "the new build")

    def fail_to_swap(self, fault, *defines):
        game = self.remote.game
        since = len(game.log())
        self.build(*defines)
        game.wait_until(lambda: fault in game.log()[since:], fault)


@pytest.fixture
def gauge(installation, cirrate, project):
    project.write(
        {
            "gauge.c": GAUGE,
            "project.sjson": 'plugins = ["gauge.so"] level = "a.level" script = "a.lua"',
            "a.level": 'entities = [{ name = "a" gauge = { count = 100 mode = "slow" } }]',
            "a.lua": GAUGE_SCRIPT,
        }
    )
    installation.build_plugin(project / "gauge.so", project / "gauge.c")
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        yield GaugeGame(installation, project, remote)


def test_a_retyped_field_keeps_its_value_if_that_converts(gauge):
    call = gauge.remote
    entity = call("entity.find", "a")
    played = {"count": 7, "part": 0.5, "flag": 3, "mode": "fast"}
    for field, value in played.items():
        call("entity.set", entity, f"gauge.{field}", value)

    gauge.swap(1, "-DNEXT")
    call("engine.step", 1)

    # The level has not been edited, so what it says of `count` and `mode` is not applied again.
    kept = {field: call("entity.get", entity, f"gauge.{field}") for field in played}
    assert kept == {"count": 7, "part": 0, "flag": [0, 0, 0], "mode": "fast"}


def test_scripts_history_and_focus_use_only_the_new_build(gauge):
    call = gauge.remote
    call("engine.step", 5)
    gauge.swap(1, "-DNEXT")

    call("engine.step", 3)
    assert "error" in call.send(request("engine.rewind", [6]))
    call("engine.rewind", 2)
    assert call("lua.eval", "return { state.build, state.clock.rings }") == [1, 6]

    call("inject.key", "a", True)
    assert call.game.log().count("the layer is asked") == 1


def test_an_open_menu_keeps_its_values_and_calls_the_new_build(gauge):
    call = gauge.remote
    gauge.project.write(
        {
            "a.menu": '<menu script="a.cplus"><text_field id="name" bind="script.name"/>'
            '<button id="ask" text="{script.said}" on_click="ask"/></menu>',
            "a.cplus": "string name; string said;"
            'void ask() { said = name + " " + (string)gauge.build(); }',
        }
    )
    call("menu.open", "a.menu")
    call("menu.submit", "name", "Ann")
    call("menu.click", "ask")
    assert call("menu.get", "ask.text") == "Ann 0"

    gauge.swap(1, "-DNEXT")
    call("menu.click", "ask")
    assert call("menu.get", "ask.text") == "Ann 1"


def test_a_local_variable_outlasts_a_failed_build_but_not_its_range(gauge):
    call = gauge.remote
    call("variable.set", "gauge.gear", 8)

    gauge.fail_to_swap("no panel", "-DBUILD=-1", "-DNEXT")
    assert call("variable.get", "gauge.gear") == 8

    gauge.swap(1, "-DNEXT")
    assert call("variable.get", "gauge.gear") == 1


def test_a_build_whose_state_could_not_be_saved_is_refused(gauge):
    gauge.fail_to_swap('"dial" needs a `restore`', "-DONE_WAY")
    gauge.fail_to_swap('"dial" has 4 bytes of data, but its type, gauge, has 16', "-DSHORT")
    gauge.fail_to_swap('"gauge.mode" is listed twice', "-DTWICE")
    gauge.swap(1)


def test_the_running_copy_outlasts_an_hour_of_failed_builds(gauge):
    (running,) = gauge.project.root.glob(".cirrate/plugins/*/*.so")
    an_hour_ago = running.stat().st_mtime - 3600
    os.utime(running, (an_hour_ago, an_hour_ago))

    gauge.fail_to_swap("no panel", "-DBUILD=-1")
    gauge.fail_to_swap("no panel", "-DBUILD=-2")
    assert running.exists()

    # The compiler has loaded it again, or it could not read the level.
    edit(gauge.project / "a.level", "100", "200")
    call = gauge.remote
    entity = call("entity.find", "a")
    call.game.wait_until(lambda: call("entity.get", entity, "gauge.count") == 200, "the edit")


@pytest.mark.parametrize("fault", ["local = 1", "error('not yet')"])
def test_a_swap_keeps_the_state_of_a_script_with_a_broken_edit(gauge, fault):
    call = gauge.remote
    call("engine.step", 5)
    gauge.project.write({"a.lua": fault + GAUGE_SCRIPT}, by_rename=True)
    call.game.wait_for_error("a.lua")
    gauge.swap(1)

    gauge.project.write({"a.lua": "print('mended')" + GAUGE_SCRIPT}, by_rename=True)
    call.game.wait_for_output("mended")
    call("engine.step", 1)
    assert call("lua.eval", "return { state.build, state.clock.rings }") == [1, 6]


def test_the_last_good_frame_outlives_the_modifier_that_it_uses(installation, cirrate, tmp_path):
    game = copy_example("railway", tmp_path)
    installation.build_railway(game)
    source = game / "src" / "tilt_shift.c"

    with serve(cirrate, "run", game, "--headless", "--size", "32x32", "--paused") as call:

        def passes():
            call("engine.screenshot", str(tmp_path / "frame.png"))
            return [each["name"] for each in call("engine.stats")["passes"]]

        assert "tilt_shift" in passes()
        edit(source, 'CIR_STRUCT("tilt_shift"', 'CIR_STRUCT("miniature"')
        edit(source, 'cir_name("tilt_shift")', 'cir_name("miniature")')
        installation.build_railway(game)
        call.game.wait_for_error("railway.render_config")
        assert "tilt_shift" in passes()

        edit(game / "railway.render_config", '"tilt_shift"', '"miniature"')
        call.game.wait_until(lambda: "miniature" in passes(), "the new modifier")


# The second tick and both passes of the first frame wait for each other, so they can get through
# only if all three are running at once.
MEETING = """
#include <cirrate/cirrate.h>
#include <stdatomic.h>
#include <stdio.h>
#include <threads.h>

static atomic_int arrivals;

static void meet(const char *who)
{
    if (atomic_fetch_add(&arrivals, 1) >= 3) {
        return;
    }
    for (int i = 0; i < 60000 && atomic_load(&arrivals) < 3; i++) {
        thrd_sleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    printf("%s %s\\n", who, atomic_load(&arrivals) < 3 ? "gave up" : "met");
}

static void tick(CirContext *context, void *data, float seconds)
{
    if (++*(int *)data == 2) {
        meet("tick");
    }
}
static const CirSystem ticking = {"ticking", sizeof(int), .tick = tick};

typedef struct Meeting { CirWord output; } Meeting;
static const CirField fields[] = {{CIR_FIELD(Meeting, output, &cir_type_word)}};
static const CirType type = {CIR_STRUCT("meeting", Meeting, fields)};

static void record(const CirPassCall *call) { meet("pass"); }

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    CirGraphPass *pass = cir_graph_add_draw(builder, &(CirPassDesc){
        .shader = cir_name("a.frag"), .record = record, .blend = CIR_SHADER_BLEND_ADD});
    cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &((const Meeting *)modifier)->output, 0);
}
static const CirModifierType meeting = {&type, declare};

const CirModule module = {
    .name = "meeting",
    .systems = CIR_ALL(CirSystem, &ticking),
    .modifiers = CIR_ALL(CirModifierType, &meeting),
};
CIR_PLUGIN(module);
"""

MEETING_CONFIG = """
    layer_configs = { default = [
        { name = "before" resource_generator = "meet" }
        { name = "unlit" render_targets = "back_buffer" sort = "BACK_FRONT" }
        { name = "after" resource_generator = "meet" }
    ] }
    resource_generators = { meet = { modifiers = [{ type = "meeting" output = "back_buffer" }] } }
    viewports = { default = { layer_config = "default" } }
"""


def test_a_tick_runs_while_two_jobs_record_the_frame_before(installation, cirrate, project):
    # Sorted by depth, no two neighbours are alike, so each is a draw.
    meshes = [
        f'{{ position = [0 0 {-5 - i / 10}] mesh = {{ model = "core/models/{model}" }} }}'
        for i, model in enumerate(["cube", "cone"] * 300)
    ]
    project.write(
        {
            "project.sjson": """
                plugins = ["a.so"] level = "a.level" render_config = "a.render_config"
            """,
            "a.level": f"entities = [{{ camera = {{}} }} {' '.join(meshes)}]",
            "a.render_config": MEETING_CONFIG,
            "a.frag": "#version 450\nlayout(location = 0) out vec4 c; void main() { c = vec4(0); }",
            "a.c": MEETING,
        }
    )
    installation.build_plugin(project / "a.so", project / "a.c")

    frame = cirrate.draw("run", project.root, "--size", "16x16", "--workers", 3, "--validate")
    assert sorted(frame.output.splitlines()) == ["pass met", "pass met", "tick met"]
    assert frame.stats["command_lists"] == 2

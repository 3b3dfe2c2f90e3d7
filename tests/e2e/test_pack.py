"""`cirrate pack`, and the game that it makes."""

import json
import os
import re
import shutil
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from conftest import program_of
from harness import BLACK, BLUE, GREEN, RED, ROOT, UNLIT, Cirrate, Project, assert_color
from harness import assert_error, centre
from mapping import box, entity, world
from PIL import Image
from remote import serve

SMALL = ["--size", "32x32"]

SCRIPT = """
local words = require("words")
local game = {}

function game.init(state)
    print(words.greeting)
    state.skin = "skins/" .. "plain" .. ".material"
    cir.resource.preload(state.skin)
end

function game.update(state)
    if cir.package.ready("cave.package") then
        state.ready_at = cir.time.tick()
        print("ready")
        cir.package.unload("cave.package")
    elseif not state.ready_at then
        cir.package.load("cave.package")
    end
end

return game
"""

GAME = {
    "project.sjson": f"""name = "Tin" release = "1.2" icon = "icon.png" script = "main.lua"
        level = "start.level" render_config = "{UNLIT}"
        include = ["extra/**/*.sjson"]""",
    "main.lua": SCRIPT,
    "words.lua": 'return { greeting = "hello" }',
    "start.level": """entities = [
        { position = [0 0 2] camera = {} }
        { name = "wall" mesh = { model = "core/models/cube" material = "wall.material" }
          collider = { shape = "convex" } }
    ]""",
    "wall.material": 'base_color_texture = "wall.png"',
    "wall.png": Image.new("RGB", (4, 4), RED),
    "low.target/wall.png": Image.new("RGB", (4, 4), BLUE),
    "locale/pl/wall.png": Image.new("RGB", (4, 4), GREEN),
    "icon.png": Image.new("RGBA", (16, 16), (9, 200, 7, 255)),
    "skins/plain.material": "",
    "cave.package": 'resources = ["cave.level"]',
    "cave.level": """entities = [
        { mesh = { model = "core/models/cube" material = "rock.material" } }
    ]""",
    "rock.material": "base_color = [0.2 0.2 0.2 1]",
    "extra/deep/notes.sjson": "pages = 3",
    "extra/left_out.lua": "return 1",
    "unused.material": "",
    "tests/start.lua": """test.case("the cave loads", function()
        test.step(3)
        test.equal(state.ready_at ~= nil, true)
    end)""",
}

PLUGIN = """#include <cirrate/cirrate.h>
typedef struct Counter { int32_t count; } Counter;
static const CirField fields[] = {{CIR_FIELD(Counter, count, &cir_type_int)}};
static const CirType type = {CIR_STRUCT("counter", Counter, fields)};
static const CirComponentType component = {.type = &type};
static const CirModule module = {"counter", .components = CIR_ALL(CirComponentType, &component)};
CIR_PLUGIN(module);
"""


@dataclass
class Packed:
    project: Project
    bundle: Path


@pytest.fixture(scope="module")
def packed(tmp_path_factory, cache):
    """Made once. A test that changes either part takes a copy."""
    scratch = tmp_path_factory.mktemp("packed")
    project = Project(scratch / "my gäme")
    project.write(GAME)
    Cirrate(program_of("release"), scratch, cache)("pack", project.root, "-o", scratch / "out")
    return Packed(project, scratch / "out")


@pytest.fixture
def game(packed, project):
    """A copy of the project, with its cache."""
    shutil.copytree(packed.project.root, project.root, dirs_exist_ok=True)
    return project


@pytest.fixture
def player(tmp_path, cache):
    return lambda bundle: Cirrate(bundle / "play", tmp_path, cache)


def linked_copy(bundle, folder):
    """Its files may be removed, but not written."""
    return Path(shutil.copytree(bundle, folder / "copy", copy_function=os.link))


def contents_of(folder):
    files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def units_in(pack):
    """The names in its index, in order."""
    data = pack.read_bytes()
    index = data[32:32 + int.from_bytes(data[16:24], "little")]
    return [name.decode() for name in re.findall(rb"[\w/]+\.[a-z]{3,}[\w?,=]*(?=\0)", index)]


def wall_in(frame):
    return frame.picture, centre(frame.picture)


def test_a_bundle_plays_as_its_project_does(packed, player, release, cirrate):
    played = player(packed.bundle).draw(*SMALL, frames=4)
    source = release.simulate("run", packed.project.root, frames=4)
    assert_color(*wall_in(played), RED)
    assert (played.output, played.log) == ("hello\nready\n", "")
    assert played.stats["state_hash"] == source.stats["state_hash"]
    assert player(packed.bundle)("--version").stdout.startswith("Tin 1.2 (Cirrate ")

    polish = player(packed.bundle).draw(*SMALL, "--set", "locale.language=pl")
    assert_color(*wall_in(polish), GREEN)

    # The same loader, under the sanitisers.
    assert cirrate.simulate("run", packed.bundle, frames=4).output == played.output


def test_it_holds_what_is_used_in_load_order(packed):
    cave = units_in(packed.bundle / "packs" / "cave.package.pack")
    assert cave == ["cave.package", "cave.level", "rock.material"]

    main = units_in(packed.bundle / "packs" / "game.pack")
    chain = ["project.sjson", "start.level", "wall.material", "wall.png"]
    start = [main.index(name) for name in chain]
    assert start == sorted(start) and start[0] == 0
    assert {"skins/plain.material", "extra/deep/notes.sjson"} <= set(main)
    assert not {"unused.material", "icon.png", "tests/start.lua"} & set(main)


def test_all_that_the_built_in_menus_name_is_packed(packed):
    main = set(units_in(packed.bundle / "packs" / "game.pack"))
    for file in (ROOT / "core" / "menus").iterdir():
        assert set(re.findall(r'"(core/[\w/]+\.\w+)"', file.read_text())) <= main, file


def test_every_library_comes_with_its_licence(packed):
    shipped = {path.name.split(".so")[0] for path in (packed.bundle / "lib").rglob("*.so*")}
    loaded = {
        f"lib{stem}"
        for folder in ("platform", "audio", "ui", "net")
        for file in (ROOT / "src" / folder).rglob("*.c")
        for stem in re.findall(r'cir_library_open\("([^"]+)"', file.read_text())
    }
    assert len(loaded) > 10 and loaded - {"libcurl"} <= shipped
    assert not {"libc", "libstdc++", "libvulkan", "libcivetweb", "libassimp"} & shipped

    licences = {path.name for path in (packed.bundle / "licences").rglob("*")}
    assert {"cirrate.txt", "libopenal1.txt", "LGPL-2.1", "LICENSE-sans"} <= licences

    needs = subprocess.check_output(["ldd", packed.bundle / "play"], text=True)
    assert re.search(rf"libBulletDynamics\S+ => {re.escape(str(packed.bundle))}/lib/", needs)


def test_a_spare_that_goes_by_another_name_can_be_found_by_searching(packed):
    for spare in (packed.bundle / "lib" / "spare").iterdir():
        header = subprocess.check_output(["readelf", "--dynamic", spare], text=True)
        assert f"soname: [{spare.name}]" in header or (packed.bundle / "lib" / spare.name).exists()


def test_the_player_is_small_and_has_no_compiler_or_socket(packed, player, tmp_path):
    program = (packed.bundle / "play").read_bytes()
    assert len(program) < 5_000_000
    assert b"cir_engine_create\0" in program
    for name in (b"cir_job_emit\0", b"cir_server_start\0", b"mg_start"):
        assert name not in program.replace(b"__wrap_" + name, b"")

    refusal = player(packed.bundle)("--no-render", "--port-file", tmp_path / "port", status=1)
    assert "--development" in refusal.stderr
    assert "`play --help`" in player(packed.bundle)("--fames", status=2).stderr


def test_the_same_input_gives_the_same_bytes(packed, game, release):
    (game / "wall.png").touch()
    release("pack", "--workers", 1, cwd=game.root)
    assert contents_of(game / "bundle") == contents_of(packed.bundle)


def test_an_error_leaves_the_last_output_alone(packed, game, release, tmp_path):
    output = linked_copy(packed.bundle, tmp_path / "output")
    before = (output / "packs" / "game.pack").stat().st_ino

    for name, text, line, mentions in [
        ("unused.material", "base_colour = 1", 1, "base_color"),
        ("words.lua", "return {", 1, ""),
        ("words.lua", 'return { later = function()\nrequire("nowhere") end }', 2, "nowhere"),
        ("words.lua", "\nerror('at the start')", 2, "at the start"),
        ("project.sjson", 'include = ["nothing/*.png"]', 1, "nothing"),
    ]:
        game.write({name: text})
        log = release("pack", game.root, "-o", output, status=1).stderr
        assert_error(log, name, line, mentions)
        game.write({name: GAME[name]})

    assert (output / "packs" / "game.pack").stat().st_ino == before
    assert list(output.parent.iterdir()) == [output]


def test_it_replaces_nothing_but_a_bundle(packed, release):
    project = packed.project.root
    assert "no packed game" in release("pack", project, "-o", project / "skins", status=1).stderr
    assert "low.target" in release("pack", project, "--target", "lwo", status=1).stderr
    assert "no sources" in release("build", packed.bundle, status=1).stderr


def test_it_loses_no_file_that_it_did_not_write(packed, game, cirrate, tmp_path):
    bundle = linked_copy(packed.bundle, tmp_path)
    for name in ("README.txt", ".git/HEAD", "mods/a.pack"):
        Project(bundle).write({name: "mine"})
        log = cirrate("pack", game.root, "-o", bundle, status=1).stderr
        assert_error(log, name.split("/")[0], mentions="would be lost")
        (bundle / name).unlink()

    game.write({"other.pack": "mine"})
    for flags, mentions in [
        (["-o", game / "absent/../skins"], "no packed game"),
        (["-o", "."], "no packed game"),
        (["--patch", bundle, "-o", game / "other.pack"], "no patch or mod"),
        (["--patch", bundle, "-o", bundle / "packs/game.pack"], "game's own content"),
    ]:
        assert mentions in cirrate("pack", *flags, cwd=game.root, status=1).stderr


def test_a_later_format_is_not_taken_for_damage(packed, cirrate, tmp_path):
    bundle = linked_copy(packed.bundle, tmp_path)
    for name, old, new, mentions in [
        ("packs/cave.package.pack", b"CIRRPACK\1", b"CIRRPACK\2", "another Cirrate"),
        ("game.bundle", b"format = 1", b"format = 2 new_key = 1", "later Cirrate"),
    ]:
        changed = (bundle / name).read_bytes().replace(old, new, 1)
        (bundle / name).unlink()
        (bundle / name).write_bytes(changed)
        log = cirrate("run", bundle, "--no-render", "--frames", 1, status=1).stderr
        assert_error(log, name, mentions=mentions)


def test_the_maps_that_an_exit_leads_to_are_packed(game, release, tmp_path):
    def map_to(name):
        shape = (0, 0, 0), (32, 32, 32)
        return world(box(*shape, "clip")) + entity("trigger_changelevel", box(*shape), map=name)

    game.write({
        "cave.package": 'resources = ["maps/a.map"]',
        "maps/a.map": map_to("b"),
        "maps/b.map": map_to("c"),
        "maps/c.map": map_to("a"),
        "maps/unused.map": map_to("a"),
    })
    release("pack", game.root, "-o", tmp_path / "out", "--development")
    run = ["run", tmp_path / "out", "--no-render", "--frames", 1, "--level"]
    release(*run, "maps/c.map")
    assert "packed without" in release(*run, "maps/unused.map", status=1).stderr


def test_a_damaged_package_is_named(packed, cirrate, tmp_path):
    bundle = linked_copy(packed.bundle, tmp_path)
    pack = bundle / "packs" / "cave.package.pack"
    whole = pack.read_bytes()

    def flipped(offset):
        return whole[:offset] + bytes([whole[offset] ^ 0x10]) + whole[offset + 1:]

    for damaged in (b"", whole[:-1], flipped(40), flipped(len(whole) - 20), None):
        pack.unlink()
        if damaged is not None:
            pack.write_bytes(damaged)
        log = cirrate("run", bundle, "--no-render", "--frames", 3, status=1).stderr
        assert re.search(r"cave\.package\.pack: .*(damaged|no such)", log, re.I), log


def test_a_games_tests_run_against_its_bundle(packed, game, release):
    # They must see the game that was packed, and nothing that the project has gained since.
    game.write({"tests/late.lua": 'test.case("late", function() require("extra.left_out") end)'})
    done = release("test", game.root, "--bundle", packed.bundle, status=1)
    assert "ok   tests/start.lua" in done.stdout and "FAIL tests/late.lua" in done.stdout
    assert 'packed without "extra/left_out.lua"' in done.stderr


def test_a_patch_and_a_mod_lie_over_a_bundle(packed, game, cirrate, release, player, tmp_path):
    bundle = linked_copy(packed.bundle, tmp_path)
    game.write({"words.lua": 'return { greeting = "patched" }'})
    release("pack", game.root, "--patch", bundle, "-o", bundle / "mods" / "1.pack")
    assert (bundle / "mods" / "1.pack").stat().st_size < 16_000

    mod = Project(tmp_path / "mod")
    mod.write({"project.sjson": "", "wall.png": Image.new("RGB", (4, 4), BLUE)})
    cirrate("pack", mod.root, "--mod", bundle, "-o", tmp_path / "blue.pack")

    frame = player(bundle).draw(*SMALL, "--mount", tmp_path / "blue.pack")
    assert frame.output.startswith("patched")
    assert_color(*wall_in(frame), BLUE)
    assert "--mod" in player(bundle)("--no-render", "--mount", mod.root, status=1).stderr

    # This patch holds no script, since it has the bundle's again.
    game.write({"words.lua": GAME["words.lua"]})
    release("pack", game.root, "--patch", bundle, "-o", bundle / "mods" / "2.pack")
    assert cirrate.simulate("run", bundle, frames=1).output.startswith("hello")


def test_a_patch_cannot_change_the_plugins(packed, game, cirrate, tmp_path):
    game.write({"project.sjson": 'plugins = ["new.so"]'})
    log = cirrate("pack", game.root, "--patch", packed.bundle, "-o", tmp_path / "a.pack", status=1)
    assert "a patch cannot change them" in log.stderr


def test_a_target_with_the_socket(packed, game, release, player, tmp_path):
    bundle = linked_copy(packed.bundle, tmp_path)
    release("pack", game.root, "--patch", bundle, "-o", tmp_path / "old.pack")
    release("pack", game.root, "-o", bundle, "--target", "low", "--development")
    assert_color(*wall_in(player(bundle).draw(*SMALL)), BLUE)

    with serve(player(bundle), "--no-render", "--paused") as remote:
        assert remote("lua.eval", "state.skin") == "skins/plain.material"

    refusal = player(bundle)("--no-render", "--mount", tmp_path / "old.pack", status=1)
    assert_error(refusal.stderr, "old.pack", mentions="another release")


def test_a_packages_arrival_is_recorded_as_input(packed, player, tmp_path):
    recording = tmp_path / "run.play"
    first = player(packed.bundle).simulate("--record", recording, "--check-determinism", frames=6)
    again = player(packed.bundle)("--no-render", "--replay", recording)
    assert first.output.count("ready") == again.stdout.count("ready") == 1


def test_a_crash_leaves_a_stack_trace(packed, player, tmp_path):
    play = player(packed.bundle)
    with play.start("--no-render", XDG_STATE_HOME=str(tmp_path)) as running:
        running.wait_for_output("ready")
        running.was_killed = True
        running.process.send_signal(signal.SIGSEGV)
        assert running.wait_for_exit() == -signal.SIGSEGV

    path = tmp_path / "cirrate" / "games" / "Tin" / "crash.log"
    assert str(path) in running.log()
    assert re.search(r"Tin 1\.2.*segmentation fault.*\n  cir_engine_run \(.*  hello\n",
                     path.read_text(), re.DOTALL)


def test_a_bundle_joins_a_server_that_runs_the_project(packed, player, release, tmp_path):
    ending = ["--players", 1, "--frames", 20, "--stats", tmp_path / "server.json"]
    with release.start("serve", packed.project.root, "--host", "127.0.0.1:0", *ending) as server:
        port = server.wait_until(lambda: re.search(r"on port (\d+)", server.log()), "a port")
        joining = ["--join", f"127.0.0.1:{port[1]}", "--stats", tmp_path / "client.json"]
        player(packed.bundle)("--no-render", *joining)
        assert server.wait_for_exit() == 0

    hashes = [json.loads((tmp_path / f"{end}.json").read_text()) for end in ("server", "client")]
    assert hashes[0]["state_hash"] == hashes[1]["state_hash"]


@pytest.mark.long
def test_the_progress_screen_covers_a_slow_load(game, release, desktop):
    # Compiling this takes many frames.
    noise = Image.frombytes("RGB", (4096, 4096), os.urandom(4096 * 4096 * 3))
    game.write({"noise.tga": noise, "rock.material": 'base_color_texture = "noise.tga"'})

    with release.start("run", game.root, "--size", "240x240", DISPLAY=desktop.name) as run:
        window = desktop.window_of(run)
        run.wait_until(lambda: min(window.pixel((73, 180))) > 200, "the bar")
        assert window.pixel() == BLACK
        run.wait_for_output("ready")
        window.wait_for_color(RED)


@pytest.mark.long
def test_the_window_has_the_games_name_and_icon(packed, player, desktop):
    with player(packed.bundle).start("--size", "64x64", DISPLAY=desktop.name) as run:
        window = desktop.window_of(run)
        window.wait_for_color(RED)
        assert window.title() == "Tin"

        command = ["xprop", "-display", desktop.name, "-id", str(window.identifier)]
        icon = subprocess.check_output([*command, "-f", "_NET_WM_ICON", "32c", "_NET_WM_ICON"])
        assert f"16, 16, {0xFF09C807}" in icon.decode()


@pytest.mark.long
def test_native_code_is_packed_and_is_the_same_each_time(game, release, player, tmp_path):
    release.share_nothing()
    game.write({
        "counter.c": PLUGIN,
        "project.sjson": f"""name = "A" plugins = ["counter.so"] level = "a.level"
            render_config = "{UNLIT}" """,
        "a.level": 'entities = [{ counter = { count = 2 } cplus = { script = "a.cplus" } }]',
        "a.cplus": "int turns;\nvoid main() { turns++; }\n",
    })
    headers = [f"-I{ROOT}/include", f"-I{ROOT}/build/release/include", "-DCGLM_ALL_UNALIGNED"]
    command = ["cc", "-shared", "-fPIC", *headers, "counter.c", "-o", "counter.so"]
    subprocess.run(command, cwd=game.root, check=True)

    release("pack", game.root, "-o", tmp_path / "first", "--development")
    shutil.rmtree(game / ".cirrate")
    moved = game.root.rename(tmp_path / "moved")
    release("pack", moved, "-o", tmp_path / "second", "--development")
    shutil.rmtree(moved)
    first, second = contents_of(tmp_path / "first"), contents_of(tmp_path / "second")
    assert [name for name in first if first[name] != second[name]] == []

    flags = ["--no-render", "--paused", "--set", "cplus.native=wait"]
    with serve(player(tmp_path / "first"), *flags, PATH="") as remote:
        remote("engine.step", 2)
        assert remote("cplus.back_ends")[0]["back_end"] == "native"
        assert "error" not in remote.game.log()


@pytest.mark.long
@pytest.mark.parametrize("example", ["lanterns", "playground", "gallery", "vault"])
def test_an_example_looks_the_same_when_packed(example, release, player, tmp_path):
    project = shutil.copytree(ROOT / "examples" / example, tmp_path / example)
    release("pack", project, "-o", tmp_path / "out")
    played = player(tmp_path / "out").draw("--size", "160x90", frames=10)
    source = release.draw("run", project, "--size", "160x90", frames=10)
    assert played.log == source.log
    assert played.stats["state_hash"] == source.stats["state_hash"]
    assert played.picture.tobytes() == source.picture.tobytes()

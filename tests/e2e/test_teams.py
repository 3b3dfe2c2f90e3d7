"""`build --cache`, `--shard` and `--watch`."""

import json
import os
import random
import re
import shutil
import socket
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cache_server import nginx_cache
from harness import PATIENCE_SECONDS, ROOT, UNLIT, Project, assert_error, long_only
from mapping import entity, room, world
from PIL import Image

GAME = {
    "project.sjson": f'render_config = "{UNLIT}" level = "start.level"',
    "start.level": 'entities = [ { unit = "crate.unit" } ]',
    "crate.unit": 'mesh = { model = "core/models/cube" material = "crate.material" }',
    "crate.material": "roughness = 1\nroughness = 0.5",  # With a warning.
}


def noise(seed):
    return Image.frombytes("RGB", (8, 8), random.Random(seed).randbytes(8 * 8 * 3))


@pytest.fixture(autouse=True)
def no_other_cache(cirrate, release):
    for program in (cirrate, release):
        program.share_nothing().environment["no_proxy"] = "127.0.0.1"


@pytest.fixture
def check_out(tmp_path):
    """Makes a clean copy of the game, each time in a new folder."""

    def make(more=None):
        project = Project(tmp_path / f"checkout{len(list(tmp_path.glob('checkout*')))}")
        project.write(GAME | {f"art/{i}.png": noise(i) for i in range(8)} | (more or {}))
        return project

    return make


@pytest.fixture
def nginx(tmp_path):
    with nginx_cache(tmp_path / "nginx") as server:
        yield server


class Built:
    def __init__(self, program, project, *flags, **options):
        done = program("build", project.root, "--json", "--progress", *flags, **options)
        self.counts = json.loads(done.stdout)
        self.log = done.stderr
        self.compiled = set(re.findall(r"^\[\d+/\d+\] compiling (\S+)", self.log, re.MULTILINE))
        self.cache_warnings = re.findall(r"warning: the shared cache .*", self.log)


def blocks_of(project):
    return {path.name: path.read_bytes() for path in (project / ".cirrate/blocks").iterdir()}


def test_a_second_checkout_compiles_nothing_through_nginx(cirrate, nginx, check_out):
    first, second = check_out(), check_out()
    cold = Built(cirrate, first, "--cache", nginx.url)
    warm = Built(cirrate, second, "--cache", f"{nginx.url}/")

    assert cold.counts["cached"] == 0 and not cold.cache_warnings
    assert warm.counts == cold.counts | {"compiled": 0, "cached": cold.counts["compiled"]}
    assert f"{second.root}/crate.material:2:1: warning: " in warm.log
    assert blocks_of(second) == blocks_of(first)
    assert all(re.fullmatch("[0-9a-f]{64}", entry.name) for entry in nginx.entries())

    asked = nginx.requests()
    assert not Built(cirrate, second, "--cache", nginx.url).compiled
    assert nginx.requests() == asked, "a build with nothing to do asks nothing"


def test_a_result_serves_only_where_all_that_it_read_is_the_same(release, check_out):
    def compiled(files):
        return Built(release, check_out(files), CIRRATE_CACHE="a földer").compiled

    settings = {"art/0.png.import": 'filter = "nearest"'}
    assert "art/0.png" in compiled({})
    assert compiled(settings) == {"art/0.png"}
    assert compiled({"art/1.png": noise(99)}) == {"art/1.png"}
    assert compiled(settings) == compiled({}) == set()


def test_errors_and_results_that_point_to_this_disk_are_not_shared(release, check_out):
    walls = room((-64, -64, 0), (64, 64, 64), top=None)
    leaky = world(walls) + entity("info_player_start", origin=(0, 0, 24))
    files = {"bad.level": "entitys = []", "e1.map": leaky, "textures/stone.material": ""}
    Built(release, check_out(files), "--cache", "store", status=1)

    project = check_out(files)
    second = Built(release, project, "--cache", "store", status=1)
    assert_error(second.log, "bad.level", 1)
    assert second.compiled == {"bad.level", "e1.map"}
    assert list(project.root.glob(".cirrate/aside/*"))


def test_what_was_built_before_there_was_a_cache_is_shared_too(release, check_out):
    project = check_out()
    Built(release, project)
    assert not Built(release, project, "--cache", "store").compiled
    assert not Built(release, check_out(), "--cache", "store").compiled


def test_a_prefix_limits_what_is_shared(release, check_out):
    options = {"CIRRATE_CACHE": "store", "CIRRATE_CACHE_ONLY": "core/"}
    project = check_out()
    first = Built(release, project, **options).compiled
    own = {name for name in first if (project / name).exists()}
    assert Built(release, check_out(), **options).compiled == own != first


def test_a_game_gives_takes_and_warns(release, nginx, check_out):
    release.simulate("run", check_out().root, "--cache", nginx.url)
    given = nginx.requests()
    assert "PUT 201" in given

    release.simulate("run", check_out().root, "--cache", nginx.url)
    assert set(nginx.requests()[len(given):]) == {"GET 200"}

    with refusing_server() as url:
        log = release.simulate("run", check_out().root, "--cache", url).log
    assert log.count("warning: the shared cache") == 1


def flip_a_byte(entries):
    for number, entry in enumerate(entries):
        content = bytearray(entry.read_bytes())
        content[random.Random(number).randrange(len(content))] ^= 0x10
        entry.write_bytes(content)


def cut_short(entries):
    for number, entry in enumerate(entries):
        entry.write_bytes(entry.read_bytes()[:number])


def swap(entries):
    contents = [entry.read_bytes() for entry in entries]
    for entry, content in zip(entries, contents[1:] + contents[:1]):
        entry.write_bytes(content)


def test_wrong_bytes_cost_one_warning_and_are_mended(release, nginx, check_out):
    first = check_out()
    Built(release, first, "--cache", nginx.url)

    # With only some damaged, a good index may lead to bad blocks.
    for damage, step in ((flip_a_byte, 1), (cut_short, 2), (swap, 1), (swap, 2)):
        damage(nginx.entries()[::step])
        project = check_out()
        built = Built(release, project, "--cache", nginx.url)
        assert len(built.cache_warnings) == 1 and "wrong bytes" in built.cache_warnings[0]
        assert built.compiled and blocks_of(project) == blocks_of(first)

    mended = Built(release, check_out(), "--cache", nginx.url)
    assert not mended.compiled and not mended.cache_warnings


def test_a_read_only_server_is_still_read(release, check_out, tmp_path):
    Built(release, check_out(), "--cache", tmp_path / "nginx" / "cirrate")
    with nginx_cache(tmp_path / "nginx", "if ($request_method = PUT) { return 403; }") as server:
        built = Built(release, check_out({"art/0.png": noise(99)}), "--cache", server.url)
    assert built.compiled == {"art/0.png"}
    assert len(built.cache_warnings) == 1 and "403" in built.cache_warnings[0]


def test_a_password_is_sent_but_never_shown(release, check_out, tmp_path):
    Project(tmp_path / "nginx").write({"users": "ann:{PLAIN}sesame\n"})
    settings = 'auth_basic "cache"; auth_basic_user_file users;'
    with nginx_cache(tmp_path / "nginx", settings) as server:
        right = Built(release, check_out(), "--cache", server.url.replace("//", "//ann:sesame@"))
        wrong = Built(release, check_out(), "--cache", server.url.replace("//", "//ann:barley@"))
    assert not right.cache_warnings and server.entries()
    assert len(wrong.cache_warnings) == 1 and "401" in wrong.log and "barley" not in wrong.log


@contextmanager
def refusing_server(listens=False):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def silent_server():
    return refusing_server(listens=True)


@contextmanager
def server_that(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body = answer()
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

        do_PUT = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def failing_server():
    return server_that(lambda: (503, b"later"))


def login_page():
    return server_that(lambda: (200, b"<html>Please sign in</html>"))


def sluggish_server():
    return server_that(lambda: time.sleep(0.6) or (404, b""))


@pytest.mark.parametrize(
    "server",
    [refusing_server, silent_server, failing_server, login_page, *long_only(sluggish_server)],
)
def test_a_bad_server_costs_one_warning(release, check_out, server):
    with server() as url:
        built = Built(release, check_out(), "--cache", url, "--workers", 8)
    assert len(built.cache_warnings) == 1 and url in built.cache_warnings[0]
    assert (built.counts["cached"], built.counts["errors"]) == (0, 0)


def test_a_folder_that_cannot_be_written_costs_one_warning(release, check_out):
    project = check_out()
    assert len(Built(release, project, "--cache", project / "start.level").cache_warnings) == 1


def test_shards_split_the_costly_files_and_together_make_the_whole(release, check_out):
    # No shard shares a cache, so none can lean on one that ran before it.
    parts = [
        Built(release, check_out(), "--cache", f"part{number}", "--shard", f"{number}/3")
        for number in (1, 2, 3)
    ]
    for ending in (".png", (".vert", ".frag")):
        shares = [{name for name in part.compiled if name.endswith(ending)} for part in parts]
        everything = set.union(*shares)
        assert sum(map(len, shares)) == len(everything) and everything not in shares

    for part in release.scratch.glob("part?"):
        shutil.copytree(part, release.scratch / "all", dirs_exist_ok=True)
    assert not Built(release, check_out(), "--cache", "all").compiled


def test_a_build_with_nothing_to_do_repeats_the_last_but_misses_no_change(release, check_out):
    project = check_out({".hidden/a.unit": ""})
    summary = project / ".cirrate/last_build"

    def settle():
        """A file's time is trusted only once it is a little old."""
        summary.unlink(missing_ok=True)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not summary.exists():
            assert time.monotonic() < deadline
            built = Built(release, project)
        return built

    settle()
    full = settle()
    written = summary.stat().st_mtime_ns
    idle = Built(release, project)
    assert (idle.counts, idle.log) == (full.counts, full.log) and "warning" in idle.log
    assert summary.stat().st_mtime_ns == written, "the build was not run again"

    next((project / ".cirrate/blocks").iterdir()).unlink()
    assert len(Built(release, project).compiled) == 1
    settle()

    old = (project / "art/0.png").stat()
    project.write({"art/0.png": noise(99)})
    os.utime(project / "art/0.png", ns=(old.st_atime_ns, old.st_mtime_ns))
    assert Built(release, project).compiled == {"art/0.png"}

    project.write({"start.level": 'entities = [ { unit = ".hidden/a.unit" } ]'})
    for _ in range(3):
        Built(release, project)
    project.write({".hidden/a.unit": "{"})
    for _ in range(2):
        assert_error(Built(release, project, status=1).log, ".hidden/a.unit")


def test_bad_flags_are_usage_errors(release, project):
    for shard in ("0/2", "3/2", "1", "1/", "/2", "1/2x", "-1/2", "1/0", "1/4294967298", ""):
        assert "I/N" in release("build", "--cache=store", f"--shard={shard}", status=2).stderr
    assert "--cache" in release("build", "--shard", "1/2", status=2).stderr
    assert "http://" in release("build", "--cache", "grpc://127.0.0.1", status=2).stderr


def test_watch_builds_after_each_change(release, check_out, tmp_path):
    project = check_out()
    outside = Project(tmp_path / "outside")
    outside.write({"linked.level": ""})
    (project / "linked.level").symlink_to(outside / "linked.level")
    (project / "art/ring").symlink_to(project.root)

    with release.start("build", project.root, "--watch", "--json") as watch:

        def wait_for(**wanted):
            def has_come():
                lines = watch.output().split("\n")[:-1]
                return lines and wanted.items() <= json.loads(lines[-1]).items()

            watch.wait_until(has_come, f"a build with {wanted}")

        wait_for(cached=0, errors=0)
        project.write({"new/deep/a.level": "entitys = []"})
        wait_for(errors=1)
        assert_error(watch.log(), "new/deep/a.level", 1)

        project.write({"new/deep/a.level": "entities = []"}, by_rename=True)
        wait_for(errors=0)
        outside.write({"linked.level": "{"})
        wait_for(errors=1)
        (project / "linked.level").unlink()
        wait_for(errors=0)

        project.write({"project.sjson": 'mounts = ["absent"]'})
        wait_for(errors=1)
        project.write(GAME)
        wait_for(errors=0)
        watch.kill()
    assert not Built(release, project).compiled


@pytest.mark.long
def test_the_recipe_for_ci_builds_tests_and_packs_a_new_game(release, nginx, tmp_path):
    manual = (ROOT / "docs/teams.md").read_text()
    (recipe,) = re.findall(r"^```sh\n(#!.*?)^```", manual, re.MULTILINE | re.DOTALL)
    game = Project(tmp_path / "game")
    release("new", game.root)
    game.write({"ci.sh": recipe})

    search_path = f"{release.program.parent}:{release.environment['PATH']}"
    release.program = "sh"
    for arguments in (["1/2"], ["2/2"], []):
        release("ci.sh", *arguments, cwd=game.root, PATH=search_path, CIRRATE_CACHE=nginx.url)
    assert (game / ".ci-out/game.tar.gz").exists() and (game / ".ci-out/tests.xml").exists()

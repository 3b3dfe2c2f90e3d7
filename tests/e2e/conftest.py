"""The fixtures that the end-to-end tests share."""

import os

import pytest

pytest.register_assert_rewrite("harness", "desktop", "studio")

from desktop import Desktop  # noqa: E402
from harness import ROOT, Cirrate, Project  # noqa: E402
from studio import Studio  # noqa: E402
from virtual_display import virtual_display  # noqa: E402


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not os.environ.get("CIRRATE_TEST_LONG"):
        pytest.skip("slow: run ./dev test --long")


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """One XDG_CACHE_HOME for all tests, so that the driver compiles each shader once."""
    return tmp_path_factory.mktemp("cache")


def program_of(build):
    program = ROOT / "build" / build / "bin" / "cirrate"
    assert program.exists(), f"{program} is not built: run ./dev test"
    return program


@pytest.fixture
def cirrate(tmp_path, cache):
    """The program built with the sanitisers."""
    return Cirrate(program_of("sanitize"), tmp_path, cache)


@pytest.fixture
def release(tmp_path, cache):
    """The optimised program, for tests that would be slow under the sanitisers."""
    return Cirrate(program_of("release"), tmp_path, cache)


@pytest.fixture
def project(tmp_path):
    """An empty project, in a folder whose name is as awkward as a user's."""
    return Project(tmp_path / "my gäme")


@pytest.fixture
def desktop():
    with virtual_display(640, 480) as display:
        yield Desktop(display)


@pytest.fixture(scope="session")
def studio_root(tmp_path_factory):
    return tmp_path_factory.mktemp("studio")


@pytest.fixture
def studio(cirrate, release, studio_root, request):
    """Takes pictures of small scenes: see studio.py."""
    return Studio(cirrate, release, studio_root, request.node.name)

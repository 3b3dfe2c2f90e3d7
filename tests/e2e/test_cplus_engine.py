"""Each example in docs/cplus_engine.md prints what its comments say."""

import re

import pytest
from harness import ROOT

EXAMPLES = re.findall(r"```c\n(.*?)```", (ROOT / "docs/cplus_engine.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_an_example_prints_what_it_says(release, project, number):
    project.write({"example.cplus": EXAMPLES[number]})
    result = release("script", project.root / "example.cplus")
    assert result.stdout.splitlines() == re.findall(r"// Prints: (.*)", EXAMPLES[number])
    assert result.stdout != "" and result.stderr == ""


def test_a_passing_handle_does_not_outlast_a_wait(release, project):
    script = "thread void main() {\n table t = table.make();\n yield();\n print(t.count());\n}"
    project.write({"late.cplus": script})
    result = release("script", project.root / "late.cplus", status=1)
    assert re.search(r"late\.cplus:4:\d+: error: table\.count: .* stale", result.stderr)


def test_a_script_may_include_the_header(release, project):
    script = '#include "cirrate.cplus"\nvoid main() { print(entity.create("a").name()); }'
    project.write({"cirrate.cplus": release("reference", "cplus").stdout, "a.cplus": script})
    assert release("script", project.root / "a.cplus").stdout == "a\n"


def test_a_path_round_a_wall_outlasts_the_next_query(release, project):
    project.write({
        "project.sjson": 'level = "a.level"',
        "a.level": """entities = [
            { nav_mesh = {} cplus = "walk.cplus" }
            { position = [0 -0.5 0] scale = [20 1 20] collider = {} }
            { position = [0 1.5 -3] scale = [1 3 14] collider = {} }
        ]""",
        "walk.cplus": """event thread void engine::init() {
            yield();
            nav_path detour = nav.path(vector(-5, 0, 0), vector(5, 0, 0));
            nav_path direct = nav.path(vector(-5, 0, 8), vector(5, 0, 8));
            vec3_list points = detour.points();
            float sum, farthest;
            for (int i = 1; i < points.count(); i++) {
                sum += length(points.at(i) - points.at(i - 1));
                farthest = max(farthest, points.at(i).z);
            }
            print("path", detour.is_partial(), points.at(0).x, points.at(points.count() - 1).x,
                  farthest > 4, abs(sum - detour.length()) < 0.01, (int)(direct.length() + 0.5));
        }""",
    })
    result = release("run", project.root, "--no-render", "--frames", 3)
    assert "path 0 -5 5 1 1 10\n" in result.stdout and result.stderr == ""


def test_an_unknown_group_is_the_only_error_of_a_script_with_no_project(release, project):
    ray = 'physics.raycast(vector(0, 0, 0), vector(0, 1, 0), "groups = [\\"ghosts\\"]");'
    project.write({"ray.cplus": "void main() { " + ray + " }"})
    errors = release("script", project.root / "ray.cplus", status=1).stderr
    assert errors.count("error:") == 1 and "neither built in" in errors


def test_a_filter_in_sjson_takes_its_groups_as_words(release, project):
    project.write({"ray.cplus": r"""void main() {
        entity.spawn("", "collider = { groups = \"melee\" }");
        vector from = vector(0, 0, 5);
        print(physics.raycast_all(from, -from, "groups = \"player melee\"").count(),
              physics.raycast_all(from, -from, "groups = \"player\"").count());
    }"""})
    assert release("script", project.root / "ray.cplus").stdout == "1 0\n"


def test_with_no_home_a_script_uses_a_private_temporary_cache(release, project, tmp_path):
    project.write({"a.cplus": "void main() { print(1); }"})
    homeless = {"HOME": project.root / "a.cplus", "XDG_CACHE_HOME": "", "TMPDIR": tmp_path}
    homeless = {name: str(value) for name, value in homeless.items()}
    result = release("script", project.root / "a.cplus", **homeless)
    assert (result.stdout, result.stderr) == ("1\n", "")

    (cache,) = tmp_path.glob("cirrate-*")
    cache.chmod(0o777)
    result = release("script", project.root / "a.cplus", status=1, **homeless)
    assert "cannot make the folder" in result.stderr

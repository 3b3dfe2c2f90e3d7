"""`cirrate graph`: what it says of a frame, with no GPU."""

import json
from itertools import combinations
from xml.etree import ElementTree

import pytest
from frames import CONFIG, SHADERS, config, copy, fill, target
from harness import assert_error
from studio import DEFERRED, LIGHT_PREPASS, TOON

NO_DRIVER = {"VK_ICD_FILENAMES": "none.json", "VK_DRIVER_FILES": "none.json"}

CHAIN = config(
    [target("a"), target("b"), target("c"), target("unused"), target("glow", "R8")],
    [
        fill("a", "1 0 0 1", 'name = "start"'),
        copy("a", "b"),
        fill("unused", "0 0 0 0", 'name = "idle"'),
        copy("b", "c"),
        fill("glow", "1 1 1 1", 'name = "shine" if = ["level > 1" "scene.sun_count"]'),
        copy("c"),
        copy("glow", keys='name = "add" if = ["level > 1" "scene.sun_count"] blend = "add"'),
        fill("history", "0 0 0 0", 'name = "remember"'),
    ],
    kept=[target("history", "R32F")],
    settings="level = 1",
)


def chart_of(cirrate, path, *flags):
    return json.loads(cirrate("graph", path, "--json", *flags, **NO_DRIVER).stdout)


def by_name(items):
    return {item["name"]: item for item in items}


def texts_of(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter() if element.text]


def test_it_tells_what_runs_and_what_sharing_saves(cirrate, project):
    project.write(SHADERS | {CONFIG: CHAIN})
    chart = chart_of(cirrate, project / CONFIG, "--size", "64x32")
    statuses = [each["status"] for each in chart["passes"]]
    assert statuses == ["runs", "runs", "culled", "runs", "off", "runs", "off", "runs"]
    assert by_name(chart["passes"])["shine"]["needs"] == "level > 1 and scene.sun_count"
    assert (chart["passes"][1]["reads"], chart["passes"][1]["writes"]) == (["a"], ["b"])

    # `c` is born after `a` dies, so three images take the room of two.
    image = 64 * 32 * 8
    resources = by_name(chart["resources"])
    assert resources["a"]["offset"] == resources["c"]["offset"] != resources["b"]["offset"]
    assert resources["unused"]["bytes"] == 0 and "glow" not in resources
    assert (chart["heap_bytes"], chart["saved_bytes"]) == (2 * image, image)
    assert (chart["kept_bytes"], chart["bytes"]) == (image // 2, 2 * image + image // 2)

    flags = ("--set", "render.level=2", "--set", "scene.sun_count=1")
    passes = by_name(chart_of(cirrate, project / CONFIG, *flags)["passes"])
    assert passes["shine"]["status"] == "runs" and passes["add"]["continues"]

    texts = texts_of(cirrate("graph", project / CONFIG, "--size", "64x32").stdout)
    for text in ("5 passes", "1 culled, 2 switched off", "(culled) idle", "16 KiB", "shine, add"):
        assert text in texts
    assert sorted(path.name for path in project.root.iterdir()) == sorted([*SHADERS, CONFIG])


@pytest.mark.parametrize("pipeline", [DEFERRED, LIGHT_PREPASS, TOON])
def test_no_two_targets_of_a_pipeline_have_the_same_bytes_at_once(cirrate, pipeline):
    chart = chart_of(cirrate, pipeline, "--set", "render.bloom=0.1", "--set", "render.fxaa=true")
    placed = [each for each in chart["resources"] if "offset" in each]
    assert chart["saved_bytes"] > 0
    assert max(each["offset"] + each["bytes"] for each in placed) == chart["heap_bytes"]

    for one, other in combinations(placed, 2):
        if one["first"] <= other["last"] and other["first"] <= one["last"]:
            low, high = sorted((one, other), key=lambda each: each["offset"])
            assert low["offset"] + low["bytes"] <= high["offset"]


def test_a_feature_of_the_scene_can_be_set(cirrate):
    for value, status in (0, "off"), (1, "runs"):
        chart = chart_of(cirrate, DEFERRED, "--set", f"scene_has_sky_map={value}")
        assert by_name(chart["passes"])["air.frag"]["status"] == status


def test_names_stay_text(cirrate, project):
    name = "<b>a&é'</b>"
    modifiers = [fill(name, "1 0 0 1", 'name = "]]>\\"\\u0007<i>"'), copy(name)]
    project.write(SHADERS | {"a&b.render_config": config([target(name)], modifiers)})
    assert cirrate("graph", project / "a&b.render_config", "-o", project / "a.svg").stdout == ""

    svg = (project / "a.svg").read_text()
    assert {name, 'post: ]]>"\ufffd<i>', "a&b.render_config"} <= set(texts_of(svg))
    tags = {element.tag.split("}")[1] for element in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "rect", "circle", "path", "text", "title"}


def test_what_is_wrong_is_said_and_nothing_is_drawn(cirrate, project):
    broken = config([target("a")], [copy("a")])
    project.write(SHADERS | {CONFIG: CHAIN, "broken.render_config": broken})
    done = cirrate("graph", project / "broken.render_config", status=1)
    assert_error(done.stderr, "broken.render_config", 4, "read before")

    for arguments, mention in [
        ((project / "absent.render_config",), "absent.render_config"),
        ((project / "copy.frag",), "render_config"),
        (("core/pipelines/parts/lights.render_config",), "only a part"),
        ((project / CONFIG, "--set", "render.levle=2"), 'did you mean "render.level"'),
        ((project / CONFIG, "--set", "render.level=high"), '"render.level"'),
        ((project / CONFIG, "--viewport", "defualt"), 'did you mean "default"'),
        ((project / CONFIG, "-o", project / CONFIG / "a.svg"), "a.svg"),
    ]:
        done = cirrate("graph", *arguments, status=1)
        assert mention in done.stderr and done.stdout == ""

"""What a frame debugger sees of a game, as a Vulkan layer of our own reports it."""

import json
import subprocess
from pathlib import Path

import pytest
from studio import DEFERRED, FORWARD, Camera, box, floor

LAYER = "VK_LAYER_CIRRATE_names"

SCENE = (
    floor()
    + box((0, 0.5, 0))
    + "{ rotation = [-50 30 0] light = { shadows = true } }"
    + '{ position = [1 2 1] light = { type = "point" range = 5 shadows = true } }'
)


@pytest.fixture(scope="module")
def layer(tmp_path_factory):
    """The environment that puts the layer between the engine and the driver."""
    folder = tmp_path_factory.mktemp("layer")
    source = Path(__file__).with_name("names_layer.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", folder / "names.so"], check=True)

    about = {"name": LAYER, "type": "GLOBAL", "library_path": "./names.so", "description": ""}
    versions = {"api_version": "1.3.0", "implementation_version": "1"}
    manifest = {"file_format_version": "1.0.0", "layer": about | versions}
    (folder / "names.json").write_text(json.dumps(manifest))
    return {"VK_ADD_LAYER_PATH": str(folder), "VK_INSTANCE_LAYERS": LAYER}


def events_of(shot):
    return [line.split(" ", 2) for line in shot.output.splitlines()]


def names_by_kind(events):
    """An object that is never named has the name None."""
    objects = []
    latest = {}
    for what, handle, text in events:
        if what == "made":
            latest[handle] = {"kind": text, "name": None}
            objects.append(latest[handle])
        elif what == "named" and handle in latest:
            latest[handle]["name"] = text

    names = {}
    for each in objects:
        names.setdefault(each["kind"], set()).add(each["name"])
    return names


def labels_of_work(events):
    """For each draw and dispatch, the labels that are open in its command buffer."""
    open_labels = {}
    found = set()
    for what, commands, text in events:
        labels = open_labels.setdefault(commands, [])
        if what == "begin":
            labels.append(text)
        elif what == "end":
            del labels[-1:]
        elif what == "work":
            found.add(tuple(labels))
    return found


def test_every_object_has_a_name_and_all_work_a_label(studio, layer):
    settings = {"bloom": 0.1, "adaptation": 1}
    shot = studio.shoot(SCENE, Camera((0, 3, 5)), DEFERRED, settings, **layer)
    events = events_of(shot)

    names = names_by_kind(events)
    assert set(names) == {"Image", "ImageView", "Buffer", "BufferView", "Sampler", "Pipeline"}
    assert [kind for kind in names if not all(names[kind])] == []
    assert {"depth", "radiance", "back_buffer"} <= names["Image"]
    assert {"bloom:2", "depth"} <= names["ImageView"]
    assert "core/models/cube" in names["Buffer"]
    assert any("bloom_down.frag" in name for name in names["Pipeline"])

    # Each pass that draws is told from the others, though few of them have a name in the config.
    flags = [f"--set=render.{name}={value}" for name, value in settings.items()]
    chart = json.loads(studio.cirrate("graph", DEFERRED, "--json", *flags).stdout)
    expected = {f"{each['name']} > {', '.join(each['writes'])}" for each in chart["passes"]}
    innermost = {labels[-1] if labels else None for labels in labels_of_work(events)}
    assert len(innermost) > 15
    titles = {each["name"] for each in chart["passes"]}
    assert {label.split(" > ")[0] for label in innermost} <= titles
    assert {label for label in expected if "bloom" in label} <= innermost


@pytest.mark.parametrize("pipeline", [FORWARD, DEFERRED])
def test_no_pipeline_is_made_once_the_first_frame_is_drawn(studio, layer, pipeline):
    """Each frame switches an effect on, and moves the camera."""
    script = """return { draw = function()
        local changes = { { "bloom", 0.1 }, { "taa", true }, { "fxaa", true }, { "adaptation", 1 } }
        local change = changes[cir.time.tick() - 1]
        if change then
            cir.variable.set("render." .. change[1], change[2])
        end
    end, update = function()
        cir.entity.set_position(cir.entity.find("camera"), { 0, 3, 5 * cir.time.tick() + 5 })
    end }"""
    shot = studio.shoot(SCENE, Camera((0, 3, 5)), pipeline, script=script, frames=7, **layer)
    events = events_of(shot)

    first_work = next(i for i, event in enumerate(events) if event[0] == "work")
    later = events[first_work:]
    assert any(what == "begin" and "fxaa" in text for what, _, text in later)
    assert [text for what, _, text in later if what == "made" and text == "Pipeline"] == []

"""A .blend file in a project is a model. So is the FBX file that another program exports."""

import json
import shutil

import pytest
from PIL import Image

from blender import needs_blender, start_blender
from harness import BLUE, GREEN, RED, UNLIT, assert_color, assert_error

LEVEL = """entities = [
    { position = [0 0 10] camera = { orthographic_height = 8 } }
    { mesh = "art/post.blend" collider = { shape = "mesh" } }
]"""
GAME = {"project.sjson": f'level = "start.level" render_config = "{UNLIT}"', "start.level": LEVEL}
NO_BLENDER = {"CIRRATE_BLENDER": "/no/such/blender"}


def counting_blender(folder):
    """A program that adds a line to `runs` and then is Blender."""
    program = folder / "counting-blender"
    program.write_text(f'#!/bin/sh\necho >> "{folder}/runs"\nexec {shutil.which("blender")} "$@"\n')
    program.chmod(0o755)
    return {"CIRRATE_BLENDER": str(program)}


@needs_blender
def test_a_blend_file_imports_with_its_images_and_libraries(cirrate, release, project, tmp_path):
    project.write(GAME | {"shared/images/paint.png": Image.new("RGB", (2, 2), RED)})
    (project / "art").mkdir()
    with start_blender(release, "--background") as blender:
        blender(f"""
            start_afresh()
            image = bpy.data.images.load("{project.root}/shared/images/paint.png")
            cap = add("cube", "Cap", location=(0, 0, 3))
            feed(paint(cap, "Paint", (1, 1, 1)), "Base Color", image)
            save("{project.root}/shared/.cap.blend")
            bpy.ops.file.make_paths_relative()
            save("{project.root}/shared/.cap.blend")

            start_afresh()
            post = add("cube", "Post", location=(-3, 0, 0))
            post.modifiers.new("Row", "ARRAY").relative_offset_displace = (3, 0, 0)
            paint(post, "Green", (0, 1, 0))
            add("cube", "Unrendered").hide_render = True
            trap = bpy.data.texts.new("trap.py")
            trap.write("open('{tmp_path}/sprung', 'w')")
            trap.use_module = True
            save("{project.root}/art/post.blend")
            library = "//../shared/.cap.blend"
            with bpy.data.libraries.load(library, link=True, relative=True) as (_, to):
                to.objects = ["Cap"]
            bpy.context.scene.collection.objects.link(to.objects[0])
            save("{project.root}/art/post.blend", compress=True)
        """)

    counting = counting_blender(tmp_path)
    assert "warning" not in cirrate("build", project.root, **counting).stderr
    assert (tmp_path / "runs").read_text() == "\n", "the model and its collider share one run"
    assert not (tmp_path / "sprung").exists()

    project.write({"shared/images/paint.png": Image.new("RGB", (2, 2), BLUE)})
    picture = release.draw("run", project.root, "--size", "64x64").picture
    assert_color(picture, (8, 32), GREEN)
    assert_color(picture, (56, 32), GREEN)
    assert_color(picture, (32, 8), BLUE)
    assert picture.getpixel((32, 32)) == picture.getpixel((32, 56))


def test_without_blender_only_a_file_that_is_used_is_an_error(cirrate, project):
    project.write({"project.sjson": "", "art/post.blend": b"BLENDER-v304"})
    cirrate("build", project.root, **NO_BLENDER)

    project.write(GAME)
    log = cirrate("build", project.root, status=1, **NO_BLENDER).stderr
    assert_error(log, "art/post.blend", mentions="needs Blender")
    assert log.count("error:") == 1, log

    project.write({"art/post.blend": "a note"})
    log = cirrate("build", project.root, status=1, **NO_BLENDER).stderr
    assert_error(log, "art/post.blend", mentions="not a Blender file")


@needs_blender
@pytest.mark.long
def test_a_damaged_file_is_an_error_and_a_missing_image_a_warning(cirrate, release, project):
    project.write(GAME | {"art/lost.png": Image.new("RGB", (2, 2), RED)})
    with start_blender(release, "--background") as blender:
        blender(f"""
            start_afresh()
            image = bpy.data.images.load("{project.root}/art/lost.png")
            feed(paint(add("cube", "Post"), "Paint", (1, 1, 1)), "Base Color", image)
            image.filepath = "C:\\\\Users\\\\ann\\\\lost.png"
            save("{project.root}/art/post.blend", relative_remap=False)
        """)
    assert "warning" not in cirrate("build", project.root).stderr

    (project / "art/lost.png").unlink()
    log = cirrate("build", project.root).stderr
    assert log.count("warning:") == 1 and "lost.png" in log, log

    project.write({"art/post.blend": (project / "art/post.blend").read_bytes()[:5000]})
    log = cirrate("build", project.root, status=1).stderr
    assert_error(log, "art/post.blend", mentions="damaged")


@needs_blender
@pytest.mark.long
def test_an_fbx_file_in_centimetres_with_y_up_arrives_in_metres(cirrate, release, project):
    """Those are Maya's units and axes."""
    with start_blender(release, "--background") as blender:
        blender(f"""
            start_afresh()
            bpy.context.scene.unit_settings.scale_length = 0.01
            add("cube", "Crate", size=100, location=(0, 0, 50))
            bpy.ops.export_scene.fbx(
                filepath="{project.root}/crate.fbx", apply_scale_options="FBX_SCALE_UNITS"
            )
        """)
    facts = json.loads(cirrate("inspect", "--json", project / "crate.fbx").stdout)
    assert facts["bounds"] == pytest.approx([-0.5, 0, -0.5, 0.5, 1, 0.5], abs=1e-4)

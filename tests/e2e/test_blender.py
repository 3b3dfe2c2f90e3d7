"""The add-on, in a real Blender: export, components, the live link and the viewport."""

import json
import math

import pytest
from PIL import Image, ImageChops

from blender import needs_blender, start_blender
from conftest import program_of
from desktop import Desktop
from harness import BLUE, GREEN, RED, UNLIT, YELLOW, Cirrate, assert_color, is_near, long_only
from remote import serve
from virtual_display import virtual_display

pytestmark = needs_blender

PROJECT = {"project.sjson": f'level = "yard.level" render_config = "{UNLIT}"'}


@pytest.fixture(scope="module")
def headless(tmp_path_factory, cache):
    program = Cirrate(program_of("release"), tmp_path_factory.mktemp("blender"), cache)
    with start_blender(program, "--background") as blender:
        yield blender


@pytest.fixture
def blender(headless, project):
    """With an empty scene, saved in a folder of the project."""
    project.write(PROJECT)
    (project / ".art").mkdir()
    headless(f'start_afresh(); save("{project.root}/.art/yard.blend")')
    return headless


def read(release, path):
    return json.loads(release("json", path).stdout)


def entities_of(release, project):
    return {each["name"]: each for each in read(release, project / "yard.level")["entities"]}


def picture_of(game, path):
    game("engine.screenshot", str(path))
    with Image.open(path) as file:
        return file.convert("RGB")


def test_a_running_game_follows_moves_lights_and_materials(blender, release, project, tmp_path):
    blender("""
        look_north()
        crate = add("cube", "Crate", location=(-2, 0, 2))
        crate.cirrate.static = True
        wood = paint(crate, "Wood", (1, 0, 0))
        lamp = add("POINT", "Lamp")
        bpy.ops.cirrate.export()
    """)
    exported = {path: path.read_bytes() for path in project.root.glob("yard*/**/*.material")}
    exported[project / "yard.level"] = (project / "yard.level").read_bytes()

    with serve(release, "run", project.root, "--headless", "--paused", "--size", "64x64") as game:

        def wait_for_color(point, color):
            def has_color():
                return is_near(picture_of(game, tmp_path / "now.png").getpixel(point), color)

            game.game.wait_until(has_color, f"{color} at {point}")

        wait_for_color((16, 16), RED)
        crate = game("entity.find", "Crate")
        blender(f'bpy.ops.cirrate.attach(filepath="{game.port_file}")')

        blender("crate.location = (2, 1, -2); lamp.data.energy = 400 * math.pi")
        wait_for_color((48, 48), RED)
        assert not is_near(picture_of(game, tmp_path / "now.png").getpixel((16, 16)), RED)
        assert game("entity.position", crate) == [2, -2, -1]
        lamp = game("entity.find", "Lamp")
        assert game("entity.get", lamp, "light.intensity") == pytest.approx(100)

        blender('wood.inputs["Base Color"].default_value = (0, 0, 1, 1)')
        wait_for_color((48, 48), BLUE)

        blender('new = add("cube", "New", location=(2, 0, 2))')
        blender('moss = paint(new, "Moss", (0, 1, 0))')
        wait_for_color((48, 16), GREEN)

        blender("""
            new.data.materials[0].name = "Straw"
            moss.inputs["Base Color"].default_value = (1, 1, 0, 1)
            for vertex in new.data.vertices:
                vertex.co.x -= 4
        """)
        wait_for_color((16, 16), YELLOW)
        assert blender("session.errors + session.engine_problems()") == []

        blender('give(lamp, "joint").other = "Nobody"')
        problems = blender.wait_until(lambda: blender("session.engine_problems()"), "the error")
        assert "Nobody" in problems[0]
        blender('bpy.ops.cirrate.remove(component="joint")')
        blender.wait_until(lambda: not blender("session.engine_problems()"), "the error to go")

        blender("bpy.ops.cirrate.stop()")
        wait_for_color((16, 16), RED)
    assert all(path.read_bytes() == before for path, before in exported.items())


def test_poses_arrive_as_blender_shows_them(blender, release, project):
    expected = blender("""
        base = add("empty", "Base", location=(1, 2, 3), rotation=(0.3, 0.5, 1.1))
        base.scale = (2, 2, 2)
        spot = add("SPOT", "Spot", location=(0, 1, 0), rotation=(1.2, 0.1, -2))
        spot.parent = base
        tip = add("empty", 'Tip "ü"', location=(0.5, 0, -1), rotation=(math.pi / 2, 0, 1))
        tip.parent = spot
        tip.matrix_parent_inverse.translation = (0, 0, 4)

        kit = bpy.data.collections.new("Street lamp")
        kit.instance_offset = (10, 0, 0)
        bulb = add("POINT", "Bulb", location=(10, 0, 3))
        bpy.context.scene.collection.objects.unlink(bulb)
        kit.objects.link(bulb)
        copy = add("empty", "Copy", location=(0, 5, 0))
        copy.instance_type, copy.instance_collection = "COLLECTION", kit

        bpy.ops.cirrate.export()
        def y_up(vector):
            return [vector.x, vector.z, -vector.y]
        def aim(thing, axis):
            return y_up(thing.matrix_world.to_quaternion() @ Vector(axis))
        [y_up(tip.matrix_world.translation), aim(tip, (0, 1, 0)), aim(spot, (0, 0, -1))]
    """)
    assert entities_of(release, project)["Copy"]["unit"] == "yard/units/Street_lamp.unit"

    with serve(release, "run", project.root, "--no-render", "--paused") as game:
        tip, spot, bulb = (game("entity.find", name) for name in ('Tip "ü"', "Spot", "Bulb"))
        found = [game("entity.position", tip), game("entity.forward", tip)]
        for got, wanted in zip([*found, game("entity.forward", spot)], expected):
            assert got == pytest.approx(wanted, abs=2e-3)
        assert game("entity.position", bulb) == [0, 3, -5]


def test_components_come_from_the_schema_and_make_a_level_that_plays(blender, release, project):
    project.write({"hero.unit": 'name = "hero" player = {} camera = {}'})
    defaults = blender("""
        look_north()
        give(add("plane", "Floor", size=20), "collider")
        crate = add("cube", "Crate", size=1, location=(0, 0, 1))
        give(crate, "collider")
        body = give(crate, "body")
        defaults = [body.type, body.mass, body.continuous]
        body.mass, body.gravity_scale = 0.1, 1e9
        bpy.ops.cirrate.remove(component="body", field="gravity_scale")
        body.damping = -4
        give(add("empty", "Gate", type="CUBE", radius=2), "trigger").actors = "players"
        start = give(add("empty", "Start", location=(3, 0, 0)), "player_start")
        defaults
    """)
    assert defaults == ["dynamic", 1, True]

    assert '"Start": Player Start, Unit: it needs' in blender.error("bpy.ops.cirrate.export()")
    assert 'no "her.unit"' in blender.error('start.unit = "her.unit"; bpy.ops.cirrate.export()')
    assert not (project / "yard.level").exists()

    blender('start.unit = "hero.unit"; bpy.ops.cirrate.export()')
    entities = entities_of(release, project)
    assert entities["Crate"]["body"] == {"mass": 0.1, "damping": 0}
    assert entities["Gate"]["trigger"] == {"size": [4, 4, 4], "actors": "players"}
    with serve(release, "run", project.root, "--no-render", "--paused") as game:
        game("engine.step", 90)
        assert game("entity.position", game("entity.find", "hero"))[0] == 3
        assert game("entity.position", game("entity.find", "Crate"))[1] == pytest.approx(0.5, 0.05)


def test_every_field_of_every_component_can_be_read_and_set(blender, release, project):
    schema = json.loads(release("schema", project.root).stdout)["components"]
    names = {name: [field["name"] for field in each["fields"]] for name, each in schema.items()}
    stored = blender(f"""
        thing = add("empty", "All")
        for component, names_of_fields in {names}.items():
            group = getattr(thing.cirrate_fields, component)
            for name in names_of_fields:
                name = "name_" if name == "name" else name
                if not isinstance(value := getattr(group, name), str) or value.isalpha():
                    setattr(group, name, value)
        json.loads(thing.cirrate.components)
    """)
    compared_count = 0
    for component, described in schema.items():
        for field in described["fields"]:
            if "default" in field and field["name"] in stored.get(component, {}):
                compared_count += 1
                assert stored[component][field["name"]] == pytest.approx(field["default"], 1e-5)
    assert compared_count > 200


def test_text_that_does_not_parse_is_kept_at_its_field_and_never_stored(blender):
    assert blender("""
        thing = add("empty", "Guard")
        script = give(thing, "script")
        script.other_keys = "speed = 2 route = [1, 2]"
        script.other_keys = "speed = ] }"
        [script.other_keys, json.loads(thing.cirrate.components)]
    """) == ["speed = ] }", {"script": {"speed": 2, "route": [1, 2]}}]


def test_an_export_changes_only_what_it_must_and_only_what_is_its_own(blender, project, tmp_path):
    blender("""
        crate = add("cube", "Crate")
        paint(crate, "Wood", (1, 0, 0))
        twin = crate.copy()
        bpy.context.scene.collection.objects.link(twin)
        add("cube", "crate")
        add("cube", "../a|b?")
        bpy.ops.cirrate.export()
    """)
    models = sorted(path.name.casefold() for path in (project / "yard/models").glob("*.glb"))
    assert len(set(models)) == len(models) == 3

    settings = next((project / "yard/models").glob("*.import"))
    own = {settings: settings.read_text() + "lods = 0\n"}
    own[project / "yard/materials/Wood.material"] = "roughness = 1\n"
    project.write(own)
    before = (project / "yard.level").read_text().splitlines()
    assert blender("twin.location.x = 3; session.export(is_saving=True)") == 1
    after = (project / "yard.level").read_text().splitlines()
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 1
    assert all(path.read_text() == text for path, text in own.items())

    project.write({"mine.level": "entities = []"})
    (project / "out").symlink_to(tmp_path)
    for level, fault in [("mine", "not written"), ("../x", "inside the"), ("out/x", "leads out")]:
        source = f'bpy.context.scene.cirrate.level = "{level}"; bpy.ops.cirrate.export()'
        assert fault in blender.error(source)
    assert (project / "mine.level").read_text() == "entities = []"
    assert not list(tmp_path.glob("x*"))


def test_images_keep_their_way_up_and_their_channels(blender, release, project):
    quarters = Image.new("RGB", (2, 2))
    quarters.putdata([RED, GREEN, BLUE, BLUE])
    project.write({"quarters.png": quarters})
    warnings = blender(f"""
        look_north()
        sign = add("plane", "Sign", size=8, rotation=(math.pi / 2, 0, 0))
        shader = paint(sign, "Paint", (0, 0, 0))
        tree = shader.id_data
        picture = feed(shader, "Base Color", bpy.data.images.load("{project.root}/quarters.png"))
        picture.interpolation = "Closest"
        mapping = tree.nodes.new("ShaderNodeMapping")
        mapping.inputs["Rotation"].default_value[2] = math.pi / 2
        mapping.inputs["Scale"].default_value[0] = 2
        tree.links.new(mapping.outputs[0], picture.inputs[0])

        grey = bpy.data.images.new("Grey", 1, 2, is_data=True)
        grey.pixels = [0.2, 0.2, 0.2, 1, 0.6, 0.6, 0.6, 1]
        feed(shader, "Roughness", grey)
        tree.links.new(tree.nodes.new("ShaderNodeTexNoise").outputs[0], shader.inputs["Metallic"])
        bpy.ops.cirrate.export()
        session.warnings
    """)
    assert len(warnings) == 1 and "Noise Texture" in warnings[0]

    material = read(release, project / "yard/materials/Paint.material")
    assert material["base_color_texture"]["image"] == "quarters.png"
    with Image.open(project / material["metallic_roughness_texture"]) as finish:
        assert [finish.getpixel((0, y))[1] for y in (0, 1)] == [153, 51]

    # The mapping takes (u, v) to (-v, 2u), and the image's top row is where that is over a half.
    picture = release.draw("run", project.root, "--size", "64x64").picture
    assert_color(picture, (24, 16), RED)
    assert_color(picture, (24, 48), GREEN)
    assert_color(picture, (8, 16), BLUE)


def test_a_rig_is_one_model_in_its_own_space_with_its_clips(blender, release, project):
    blender("""
        rig = add("armature", "Hero", location=(5, 0, 0))
        skin = add("cube", "Skin", location=(0, 0, 1))
        paint(skin, "Cloth", (0, 1, 0))
        skin.parent = rig
        skin.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
        skin.modifiers.new("Rig", "ARMATURE").object = rig
        for frame in (1, 10):
            rig.pose.bones[0].location.x = frame - 1
            rig.pose.bones[0].keyframe_insert("location", frame=frame)
        rig.animation_data.action.name = "slide"
        bpy.context.view_layer.objects.active = rig
        bpy.ops.object.mode_set(mode="POSE")
        bpy.ops.cirrate.export()
    """)
    entities = entities_of(release, project)
    assert list(entities) == ["Hero"] and entities["Hero"]["position"] == [5, 0, 0]
    done = release("inspect", "--json", project / entities["Hero"]["mesh"]["model"])
    assert json.loads(done.stdout)["bounds"] == pytest.approx([-1, 0, -1, 1, 2, 1], abs=1e-4)
    assert "slide" in done.stdout and not done.stderr
    assert blender("len(bpy.data.collections), rig.mode") == [0, "POSE"]


def test_play_starts_the_game_in_this_level_and_reports_its_death(blender, project):
    project.write({"project.sjson": f'level = "title.level" render_config = "{UNLIT}"'})
    project.write({"title.level": ""})
    blender('add("empty", "Here"); bpy.ops.cirrate.play()')
    blender('game = session.links["game"]; found = []')
    ask = 'game.call("entity.find", "Here", then=found.append); any(found)'
    blender.wait_until(lambda: blender(ask), "the level")

    blender("game.process.child.kill()")
    assert "ended" in blender.wait_until(lambda: blender("session.errors"), "the report")[0]
    assert "not a port file" in blender.error(f'bpy.ops.cirrate.attach(filepath="{project.root}")')


def red_box(picture):
    red, green, blue = picture.split()
    redness = ImageChops.subtract(red, ImageChops.add(green, blue))
    return redness.point(lambda value: value > 248).getbbox()


@pytest.mark.parametrize("is_whole", [False, *long_only(True)])
def test_the_viewport_shows_the_engine_s_picture(release, project, is_whole):
    """Only the engine knows of the tint, so Blender's own shading could not pass."""
    project.write(PROJECT)
    with virtual_display(640, 480) as display:
        desktop = Desktop(display)
        flags = ["--window-geometry", "0", "0", "640", "480"]
        with start_blender(release, *flags, DISPLAY=display.name) as blender:
            blender(f"""
                save("{project.root}/yard.blend")
                window = bpy.context.window_manager.windows[0]
                area = next(each for each in window.screen.areas if each.type == "VIEW_3D")
                region = next(each for each in area.regions if each.type == "WINDOW")
                view = area.spaces.active.region_3d
                area.spaces.active.overlay.show_overlays = False
                area.spaces.active.show_gizmo = False
                view.view_distance = 30
                cube = bpy.data.objects["Cube"]
                cube.scale = (0.3, 0.3, 0.3)
                cube.data.materials.clear()
                with bpy.context.temp_override(window=window, area=area, region=region):
                    give(cube, "mesh").tint = (1.25, 0, 0, 1)
                    bpy.ops.cirrate.show()
            """)

            def wait_for_cube_at(location):
                x, y = blender(f"""
                    from bpy_extras.view3d_utils import location_3d_to_region_2d as project
                    cube.location = {location}
                    with bpy.context.temp_override(window=window, area=area, region=region):
                        bpy.ops.wm.redraw_timer(type="DRAW", iterations=1)
                    point = project(region, view, cube.location)
                    [region.x + point.x, window.height - region.y - point.y]
                """)

                def is_there():
                    box = red_box(desktop.screenshot())
                    middle = box and ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
                    return box and math.dist(middle, (x, y)) < 3

                blender.wait_until(is_there, f"the cube at {x}, {y}")

            wait_for_cube_at((3, 2, 1))
            if not is_whole:
                return

            wait_for_cube_at((0, 0, 0))
            blender("view.view_perspective = 'ORTHO'")
            wait_for_cube_at((3, 2, 1))
            blender("view.view_perspective = 'CAMERA'; view.view_camera_offset = (0.1, -0.05)")
            wait_for_cube_at((0, 0, 0))

            blender("next(iter(session.links.values())).process.child.kill()")
            wait_for_cube_at((1, 0, -0.5))

"""Makes docs/images/tools/blender.webp, with the release build. Run it with Debian's Python."""

import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path += [str(ROOT / "tests" / "e2e"), str(ROOT / "scripts")]

from blender import start_blender  # noqa: E402
from desktop import Desktop  # noqa: E402
from harness import Cirrate  # noqa: E402
from virtual_display import virtual_display  # noqa: E402

WIDTH, HEIGHT = 1440, 900

SCENE = """
    for thing in list(bpy.data.objects):
        bpy.data.objects.remove(thing)

    def block(name, location, size, material, turn=0):
        thing = add("cube", name, location=location, rotation=(0, 0, turn), size=1, scale=size)
        thing.modifiers.new("Bevel", "BEVEL").width = 0.04
        thing.data.materials.append(bpy.data.materials[material])
        give(thing, "collider")
        return thing

    ball = add("uv_sphere", "Ball", location=(2.4, -1.6, 0.6), radius=0.6)
    bpy.ops.object.shade_smooth()
    brass = paint(ball, "Brass", (0.9, 0.65, 0.3))
    brass.inputs["Metallic"].default_value = 1
    brass.inputs["Roughness"].default_value = 0.25
    paint(ball, "Stone", (0.5, 0.45, 0.38))
    paint(ball, "Grass", (0.12, 0.2, 0.08)).inputs["Roughness"].default_value = 1
    paint(ball, "Wood", (0.45, 0.2, 0.07))

    block("Lawn", (0, 0, -0.3), (200, 200, 0.2), "Grass")
    block("Court", (0, 0, -0.1), (11, 9, 0.2), "Stone")
    block("Lintel", (0, 3.5, 3.2), (10, 0.9, 0.4), "Stone")
    for x in (-4.5, -1.5, 1.5, 4.5):
        block("Pillar", (x, 3.5, 1.5), (0.6, 0.6, 3), "Stone")
    block("Crate", (-2.3, 0, 0.5), (1, 1, 1), "Wood", 0.1)
    block("Crate", (-1.1, 0.1, 0.5), (1, 1, 1), "Wood", -0.1)
    crate = block("Top crate", (-1.7, 0, 1.5), (1, 1, 1), "Wood", 0.5)
    give(add("empty", "Gate", type="CUBE", location=(0, 3.5, 1.2), radius=1.2), "trigger")
    add("SUN", "Sun", location=(0, 0, 9), rotation=(1, 0, 1.1)).data.energy = 4
    tree = bpy.context.scene.world.node_tree
    sky = tree.nodes.new("ShaderNodeTexSky")
    tree.links.new(sky.outputs[0], tree.nodes["Background"].inputs[0])

    give(crate, "body").mass = 12
    crate.cirrate_fields.collider.is_folded = True
    crate.select_set(True)
"""

VIEW = """
    from mathutils import Euler
    space = area.spaces.active
    space.show_region_ui = True
    space.overlay.show_floor = space.overlay.show_axis_x = space.overlay.show_axis_y = False
    space.region_3d.view_location = (2.4, 1, 1)
    space.region_3d.view_distance = 17
    space.region_3d.view_rotation = Euler((1.2, 0, 0.4)).to_quaternion()
    bpy.ops.cirrate.show()
"""


def in_viewport(blender, source):
    blender(f"""
        import textwrap
        window = bpy.context.window_manager.windows[0]
        area = next(each for each in window.screen.areas if each.type == "VIEW_3D")
        with bpy.context.temp_override(window=window, area=area, region=area.regions[-1]):
            exec(textwrap.dedent({source!r}))
    """)


def take_picture(folder, display):
    program = Cirrate(ROOT / "build" / "release" / "bin" / "cirrate", folder, folder / "cache")
    desktop = Desktop(display)
    flags = ["--window-geometry", "0", "0", str(WIDTH), str(HEIGHT)]
    (folder / "courtyard").mkdir()

    with start_blender(program, *flags, DISPLAY=display.name) as blender:
        blender(f'save("{folder}/courtyard/yard.blend")')
        in_viewport(blender, SCENE)
        in_viewport(blender, VIEW)
        pictures = 'sys.modules["cirrate_blender.viewport"].pictures.values()'
        blender.wait_until(lambda: blender(f"any(each.frame for each in {pictures})"), "a frame")

        # Python cannot choose a tab of the sidebar.
        x, y = blender("area.x + area.width - 10, window.height - area.y - area.height + 210")
        desktop.xdotool("mousemove", x, y, "sleep", 1, "click", 1)
        edge = blender('next(each.x for each in area.regions if each.type == "UI")')
        desktop.xdotool("mousemove", edge + 7, y, "sleep", 1, "mousedown", 1, "sleep", 1)
        desktop.xdotool("mousemove", edge - 150, y, "sleep", 1, "mouseup", 1)
        time.sleep(10)
        return desktop.screenshot()


def main():
    with tempfile.TemporaryDirectory() as folder, virtual_display(WIDTH, HEIGHT) as display:
        picture = take_picture(Path(folder), display)
    picture.save(ROOT / "docs" / "images" / "tools" / "blender.webp", quality=88)


if __name__ == "__main__":
    main()

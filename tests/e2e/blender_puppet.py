"""Runs inside Blender for blender.py: installs the add-on, and then obeys each line of input.

A line is Python source as a JSON string. Its reply has the value of its last expression.
"""

import ast
import json
import math
import os
import select
import sys
import traceback

import bpy
from mathutils import Vector

ADD_ON, PROGRAM, REPLIES = sys.argv[-3:]
replies = os.fdopen(int(REPLIES), "w", buffering=1)


def start_afresh():
    bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)


def add(kind, name, **options):
    """Gives a new object: a primitive such as "cube", a light such as "SUN", or an "empty"."""
    if kind.isupper():
        bpy.ops.object.light_add(type=kind, **options)
    elif kind in ("empty", "camera", "armature"):
        getattr(bpy.ops.object, f"{kind}_add")(**options)
    else:
        getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    thing = bpy.context.object
    thing.name = name
    if thing.data is not None:
        thing.data.name = name
    return thing


def paint(thing, name, color):
    """Gives the Principled BSDF of a new material on the object."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    thing.data.materials.append(material)
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*color, 1)
    return shader


def feed(shader, name, image, output="Color"):
    tree = shader.id_data
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    tree.links.new(node.outputs[output], shader.inputs[name])
    return node


def give(thing, component):
    """Adds a component with the panel's button, and gives its fields."""
    bpy.ops.object.select_all(action="DESELECT")
    bpy.context.view_layer.objects.active = thing
    bpy.ops.cirrate.add_component(component=component)
    return getattr(thing.cirrate_fields, component)


def look_north():
    """A camera that sees 8 by 8 metres of the XZ plane."""
    camera = add("camera", "Camera", location=(0, -10, 0), rotation=(math.pi / 2, 0, 0))
    camera.data.type = "ORTHO"
    camera.data.ortho_scale = 8
    bpy.context.scene.camera = camera
    bpy.context.scene.render.resolution_x = bpy.context.scene.render.resolution_y = 64


def save(path, **options):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), **options)


def evaluate(source):
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(tree, "test", "exec"), names)
    expression = ast.fix_missing_locations(ast.Expression(last))
    return eval(compile(expression, "test", "eval"), names)


def obey(seconds):
    """Gives False at the end of the input."""
    if not select.select([sys.stdin], [], [], seconds)[0]:
        return True
    if not (line := sys.stdin.readline()):
        return False
    try:
        reply = {"result": evaluate(json.loads(line))}
    except Exception:
        reply = {"error": traceback.format_exc()}
    print(json.dumps(reply, default=repr), file=replies)
    return True


def obey_between_events():
    if not obey(0):
        bpy.ops.wm.quit_blender()
    return 0.02


bpy.context.preferences.view.show_splash = False
bpy.context.preferences.filepaths.save_version = 0
bpy.context.preferences.filepaths.file_preview_type = "NONE"
bpy.ops.preferences.addon_install(filepath=ADD_ON)
bpy.ops.preferences.addon_enable(module="cirrate_blender")
bpy.context.preferences.addons["cirrate_blender"].preferences.program = PROGRAM
live = sys.modules["cirrate_blender.live"]
names = globals() | {"session": live.session, "Vector": Vector}

if bpy.app.background:
    # With no window there is no event loop, so this does its part.
    while obey(0.01):
        bpy.context.view_layer.update()
        if bpy.app.timers.is_registered(live.tick):
            live.tick()
else:
    bpy.app.timers.register(obey_between_events, persistent=True)

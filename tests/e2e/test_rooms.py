"""Hand-placed rooms, portals and seals."""

from harness import files_in
from studio import FORWARD, Camera, box, shape
from survey import Tally, survey_of

# Three rooms in a row along X, 6 metres square. The doorways are not in line, and the last room has
# a window to the outside.
DOORWAYS = {3: -2, 9: 2}
MIDDLES = [(0, 1.5, 0), (6, 1.5, 0), (12, 1.5, 0)]
DOORWAY = (3, 1.5, -2)


def solid(position, size, keys=""):
    return box(position, size, keys=f"collider = {{}} {keys}")


def wall_with_gap(x, z):
    """Across the row, with a gap that is 1 metre wide."""
    return (
        solid((x, 1.5, (z - 3.5) / 2), (0.4, 3, z + 2.5))
        + solid((x, 1.5, (z + 3.5) / 2), (0.4, 3, 2.5 - z))
        + f"{{ position = [{x} 1.5 {z}] rotation = [0 90 0] portal = [1 3] }}"
    )


def furnished_room(x, shape_keys):
    walls = [solid((x, 1.5, z), (6, 3, 0.4)) for z in (-3, 3)]
    walls += [solid((x, y, 0), (6, 0.4, 6)) for y in (-0.2, 3.2)]
    balls = [
        shape("sphere", (x + dx, 0.5, dz), mesh_keys=f"tint = [{x / 12} 0.5 {dz / 4 + 0.5}]")
        for dx in (-2, 0, 2)
        for dz in (-2, 0, 2)
    ]
    lamp = f'{{ position = [{x} 1.7 0] light = {{ type = "point" range = 2.3 shadows = true }} }}'
    room = f"{{ position = [{x} 1.5 0] room = {{ size = [5.8 3.2 5.8] {shape_keys} }} }}"
    return "".join(walls + balls) + lamp + room


HOUSE = (
    furnished_room(0, "")
    + furnished_room(6, 'model = "core/models/cube"')
    + furnished_room(12, "")
    + solid((-3, 1.5, 0), (0.4, 3, 6))
    + "".join(wall_with_gap(x, z) for x, z in DOORWAYS.items())
    + wall_with_gap(15, 0)
    + shape("torus", (18, 1, 0))
    + solid((6, -1, 0), (60, 1, 60))
)
DOOR = box(DOORWAY, (0.1, 3, 1), keys='name = "door" seal = {}')


def test_rooms_change_no_picture_and_remove_much(release, project):
    with survey_of(release, project, f"{{ rotation = [0 25 0] children = [ {HOUSE} ] }}") as survey:
        starts = [(0, 1.5, 0), (5.4, 1.5, -2.5), (10.9, 1.5, -5.1), (20, 1.5, -9)]
        tally = survey.wander(starts, count=60, seed=3)
        assert not tally.differences
        assert tally.share_removed() > 0.25
        assert survey.remote.game.log() == ""


def test_doorways_seals_lights_and_freezing(release, project):
    flags = ("--render-config", FORWARD, "--validate", "--set", "render.lod_threshold=0")
    with survey_of(release, project, HOUSE + DOOR, *flags) as survey:
        remote = survey.remote
        door = remote("entity.find", "door")
        survey.stand((-2, 1.5, -1), DOORWAY)
        shut, whole = survey.look(True), survey.look(False)
        assert shut.picture == whole.picture
        assert (shut.stats["shadow_maps"], whole.stats["shadow_maps"]) == (6, 18)
        assert shut.stats["triangles"] < whole.stats["triangles"] / 2

        remote("entity.set", door, "mesh.hidden", True)
        remote("entity.set", door, "seal.closed", False)
        assert survey.look(True).stats["shadow_maps"] == 12

        # On each side of the opening, in it, and with the near plane through a wall.
        tally = Tally()
        for eye in [(2.7, 1.5, -2), (2.95, 1.5, -2), (3, 1.5, -2), (3.15, 1.5, -2), (2.75, 1, 1)]:
            survey.compare(tally, eye, (6, 0.5, -1))
            survey.compare(tally, eye, (0, 0.5, -1))
        remote("entity.set", survey.camera, "camera.orthographic_height", 2)
        survey.compare(tally, (0, 1.2, -1), (6, 1, -2.5))
        assert not tally.differences

        remote("entity.set", survey.camera, "camera.orthographic_height", 0)
        survey.stand((0, 1.5, 0), (-3, 1.5, 0))
        survey.look()
        remote("variable.set", "render.freeze_visibility", True)
        survey.stand((14, 1.5, 0), (10, 0.5, 0))
        frozen = survey.look()
        remote("variable.set", "render.freeze_visibility", False)
        assert frozen.picture != survey.look().picture

        plain = survey.look()
        remote("variable.set", "debug.portals", True)
        assert survey.look().picture != plain.picture


def test_each_mistake_gets_one_warning(studio):
    entities = """
        { room = 10 }
        { name = "astray" position = [20 0 0] portal = {} }
        { name = "within" portal = {} }
        { name = "round" position = [0 30 0] room = { model = "core/models/sphere" } }
    """
    lines = studio.shoot(entities, Camera((0, 0, 3)), frames=4).log.splitlines()
    assert len(lines) == 3 and all("warning: " in line for line in lines)
    assert 'room "round" at [0 30 0]' in lines[0] and "32 faces" in lines[0]
    assert 'portal "astray" at [20 0 0] touches no room' in lines[1]
    assert 'portal "within" at [0 0 0] has the same room on both sides' in lines[2]


def test_the_manuals_rooms_load_without_a_warning(release, project):
    project.write(files_in("visibility.md") | {"project.sjson": 'level = "house.level"'})
    assert release.draw("run", project.root, "--size", "32x32").log == ""

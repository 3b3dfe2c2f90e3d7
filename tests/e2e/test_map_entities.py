"""How a map's entities become units: keys, classes, targets, starts, edits and inclusion."""

import os
import re
from pathlib import Path

import pytest
from map_play import EAR, hall, play, start
from mapping import box, entity

GATE = box((-8, -64, 0), (8, 64, 128))

PROBE = {
    "probe.lua": """
        local Probe = cir.class("Probe")
        Probe.properties = { rate = 1.0, label = "", armed = false, spot = cir.vec2(0), reach = 0.0,
                             aim = cir.vec3(0), shift = cir.vec3(0), loud = false, quiet = true }
        return Probe""",
    "entities/probe.unit": """
        map_class = {
            keys = {
                reach = { type = "length" default = 64 }
                aim = "direction"
                shift = "offset"
                glow = { type = "color" field = "light.color" }
            }
            flags = { loud = 2 quiet = 4 }
        }
        script = { class = "probe.lua" rate = 2 label = "" armed = false spot = [0 0] }
        light = { type = "point" }""",
}


def line_of(text, needle):
    return text[: text.index(needle)].count("\n") + 1


def warnings_in(log):
    found = re.findall(r"e1\.map:(\d+):\d+: warning: (.*)", log)
    return [(int(line), text) for line, text in found]


def test_keys_set_properties_and_fields_by_their_types(cirrate, project):
    keys = {"rate": 0.1, "label": "7", "armed": 1, "spot": (3, 4), "shift": (32, 64, 96),
            "glow": (255, 128, 0), "spawnflags": 2, "light.range": 5, "light.shadows": "true",
            "sounds": 3, "reach": "", "tags": "big red", "angle": -2}
    text = hall(start(), entity("probe", origin=(32, 64, 96), targetname="it", **keys))
    log = play(cirrate, project, text, """
        local it = find("it")
        local probe = it:script()
        test.equal({ probe.rate, probe.label, probe.armed }, { 0.1, "7", true })
        test.equal(probe.spot, { 3, 4 })
        test.equal({ probe.reach, probe.shift, probe.aim }, { 2, { 1, 3, -2 }, { 0, -1, 0 } })
        test.equal({ probe.loud, probe.quiet }, { true, false })
        test.near(it:get("light.color"), { 1, 0.2159, 0 })
        test.equal({ it:get("light.range"), it:get("light.shadows") }, { 5, true })
        test.equal(it:position(), { 1, 3, -2 })
        test.check(it:has_tag("probe") and it:has_tag("red"))""", files=PROBE)
    assert log == ""


def test_angles_turn_an_entity_and_aim_a_light(cirrate, project):
    places = {"east": {}, "north": {"angle": 90}, "up": {"angle": -1},
              "dip": {"angles": (30, 180, 0)}, "bent": {"mangle": (30, 180, 0)}}
    text = hall(
        start(),
        *(entity("info_null", origin=(0, 0, 8), targetname=n, **k) for n, k in places.items()),
        entity("light", origin=(0, 0, 72), target="east", tags="aimed", angle=60),
        entity("light_torch", origin=(0, 0, 72), mangle=(90, -30, 0), tags="turned", style=5),
        _sunlight=256, _sun_mangle=(180, -30, 0), _sunlight2=256, _sunlight2_color=(255, 0, 0),
    )
    log = play(cirrate, project, text, """
        local level = math.sqrt(0.75)
        test.near(find("east"):forward(), { 1, 0, 0 })
        test.near(find("north"):forward(), { 0, 0, -1 })
        test.near(find("up"):forward(), { 0, 1, 0 })
        test.near(find("dip"):forward(), { -level, -0.5, 0 })
        test.near(find("bent"):forward(), { -level, -0.5, 0 })

        local aimed, turned = cir.entity.all_tagged("aimed")[1], cir.entity.all_tagged("turned")[1]
        test.near(aimed:forward(), { 0, -1, 0 })
        test.equal({ aimed:get("light.type"), aimed:get("light.outer_angle") }, { "spot", 30 })
        test.near(turned:forward(), { 0, -0.5, -level })
        test.equal({ turned:get("light.mode"), turned:get("light.style") }, { "baked", "5" })
        test.near(turned:get("light.range"), 300 / 32)

        test.near(find("sun"):forward(), { -level, -0.5, 0 })
        test.near(find("sun"):get("light.intensity"), math.pi)
        test.near(find("worldspawn"):get("baked_light.sky_above"), { 1, 0, 0 })""")
    assert log == ""


def test_a_bad_value_is_a_warning_at_its_line_and_the_rest_holds(cirrate, project):
    bad = {"rate": "fast", "reach": "1e99", "spot": "1 2 3", "light.range": "-5", "angle": "nan",
           "light.type": "laser", "mesh.model": "absent.md3", "joint.other": "nobody"}
    text = hall(
        start(),
        entity("probe", origin=(0, 0, 32), targetname="it", label="kept", **bad),
        entity("info_null", origin=(0, 0, 32), **{"collider.shape": "mesh"}),
    )
    log = play(cirrate, project, text, """
        local probe = find("it"):script()
        test.equal({ probe.rate, probe.reach, probe.label }, { 2, 2, "kept" })
        test.equal(find("it"):get("light.type"), "point")""", files=PROBE)
    lines = [line_of(text, f'"{key}" "{value}"') for key, value in bad.items()]
    lines.append(line_of(text, '"info_null"') - 1)
    assert sorted(line for line, _ in warnings_in(log)) == lines, log


def test_an_unknown_class_is_one_warning_and_its_brushes_are_solid(cirrate, project):
    text = hall(
        start(-64),
        *[entity("monster_ogre", origin=(64 * i, 0, 24)) for i in range(3)],
        entity("trigger_odd", box((-40, -64, 0), (-32, 64, 128))),
        entity("func_odd", GATE),
        entity("func_wall", box((-48, -64, 0), (-44, 64, 128)), spawnflags=256 + 512 + 1024),
    )
    log = play(cirrate, project, text, """
        test.equal(cir.entity.all_tagged("monster_ogre")[3]:position(), { 4, 0.75, 0 })
        test.check(cir.entity.all_tagged("func_odd")[1]:has("mesh"))
        walk(1)
        test.between(player():position().x, -0.75, -0.65)""")
    messages = [message for _, message in warnings_in(log)]
    assert len(messages) == 3 and '"monster_ogre", of 3 entities' in messages[0], log


def test_a_projects_unit_hides_cores_and_models_and_bodies_work(cirrate, project):
    files = {
        "entities/func_door.unit": """
            unit = "core/entities/func_door.unit"
            map_class = { keys = { speed = { type = "length" default = 320 } } }""",
        "entities/func_crate.unit": "map_class = { brushes = true } body = {} collider = {}",
    }
    text = hall(
        start(),
        entity("func_door", GATE, targetname="door"),
        entity("func_crate", box((64, 0, 64), (96, 32, 96)), targetname="crate"),
        entity("misc_model", origin=(256, 0, 0), model="core/models/cube", modelscale=2,
               spawnflags=2),
    )
    log = play(cirrate, project, text, """
        test.equal({ find("door"):script().speed, find("door"):script().lip }, { 10, 0.25 })
        test.near(cir.physics.raycast({ 8, 4, 0 }, { 8, -1, 0 }).position.y, 1)
        seconds(1.5)
        test.near(find("crate"):position(), { 2.5, 0.5, -0.5 }, 0.02)""", files=files)
    assert log == ""


def test_the_best_start_gets_a_player_who_goes_on_to_the_next_map(cirrate, project):
    text = hall(entity("info_player_deathmatch", origin=(0, 0, 24)), start(64, 32, angle=90))
    play(cirrate, project, text, """
        test.near({ player():position(), player():get("player.yaw") }, { { 2, 0, -1 }, 0 }, 0.02)
        local first = player()
        cir.level.replace("e2.map")
        test.step(2)
        test.equal(cir.entity.all_with("player"), { first })
        test.near(cir.player.camera():forward(), { -1, 0, 0 })
        test.near(player():position(), { -4, 0, 0 }, 0.02)""",
         files={"e2.map": hall(start(-128, angle=180))})


def test_a_level_includes_a_map_twice_and_each_keeps_its_own_names(cirrate, project):
    text = hall(
        start(),
        entity("func_door", GATE, angle=90, targetname="door"),
        entity("trigger_relay", origin=(0, 0, 8), targetname="go", target="door",
               **{"targets.target2": "bell"}),
        entity("light", origin=(0, 0, 200)),
    )
    level = """entities = [
        { camera = {} baked_light = {} }
        { name = "bell" unit = "entities/ear.unit" }
        { name = "west" unit = "e1.map" }
        { name = "east" unit = "e1.map" position = [100 0 0] rotation = [0 90 0]
          children = [{ name = "door" script = { lip = 1 } }] }
    ]"""
    log = play(cirrate, project, text, """
        test.equal(player(), nil, "the level has a camera")
        test.equal(#cir.entity.all_with("baked_light"), 1)
        test.equal(#cir.target.find("door"), 2)

        cir.target.activate("go", nil, find("east"))
        seconds(1.5)
        test.equal(slid(find("west"):find_child("door")), { 0, 0, 0 })
        test.near(find("east"):find_child("brushes"):position(), { 97, 2, 0 })
        test.equal(heard("bell"), 1)""", level="both.level", files={"both.level": level})
    assert log == ""


def test_targets_that_feed_each_other_are_an_error_and_no_hang(cirrate, project):
    relay = entity("trigger_relay", origin=(0, 0, 8), targetname="loop", target="loop")
    trigger = entity("trigger_once", box((-300, -32, 0), (-200, 32, 64)), target="loop")
    text = hall(start(), trigger, relay * 2)
    project.write({"project.sjson": 'level = "e1.map"', "e1.map": text})
    assert "in a circle" in cirrate.simulate("run", project.root, frames=16, status=1).log


def test_saving_a_map_changes_only_what_was_edited(cirrate, project):
    def text(*more, wait=-1):
        door = entity("func_door", GATE, angle=-1, targetname="door", wait=wait, speed=4000)
        return hall(*more, start(), door, *[entity("ear", origin=(x, 0, 8)) for x in (0, 64)])

    script = """
        local game = {}
        function game.update(state)
            local player, door = cir.player.entity(), cir.entity.find("door")
            if not state.ears and player then
                state.ears, state.door, state.player = cir.entity.all_tagged("ear"), door, player
                player:set_position({ 5, 0, 5 })
                cir.target.activate("door")
            elseif state.ears and door:script().progress == 1 and not state.is_open then
                state.is_open = true
                print("open")
            elseif door:script().wait == 9 and not state.is_done then
                state.is_done = true
                local ears = state.ears
                print("edited", door == state.door, door:find_child("brushes"):local_position().y,
                      player == state.player, math.floor(player:position().z + 0.5),
                      ears[1]:position().x, ears[2]:position().x, #cir.entity.all_tagged("ear"))
            end
        end
        return game"""
    project.write(EAR | {"project.sjson": 'level = "e1.map" script = "main.lua"',
                         "main.lua": script, "e1.map": text()})
    with cirrate.start("run", project.root, "--no-render") as game:
        game.wait_for_output("open")
        added = entity("func_wall", box((64, 64, 0), (96, 96, 32))), entity("ear", origin=(9, 9, 9))
        project.write({"e1.map": text(*added, wait=9)}, by_rename=True)
        game.wait_for_output("edited")
        assert game.output().split()[2:] == "true 3.75 true 5 0.0 2.0 3".split()


def test_a_maps_navigation_mesh_passes_doors_and_stops_at_agent_clips(cirrate, project):
    walls = box((-8, 64, 0), (8, 256, 512)) + box((-8, -256, 0), (8, -64, 512))
    clip = box((256, -256, 0), (272, 256, 128), "monsterclip")
    text = hall(start(), entity("func_door", GATE, angle=-1), brushes=walls + clip, _navigation=1)
    play(cirrate, project, text, """
        local agent = cir.entity.spawn(nil, { position = { -4, 0, 4 }, agent = {}, character = {} })
        cir.agent.go_to(agent, { 12, 0, 0 })
        seconds(7)
        test.near(agent:position().x, 7.4, 0.4)

        put(7, 0, -4)
        walk(1)
        test.check(player():position().x > 10, "a player is not stopped")""")


def sample(name):
    folder = os.environ.get("CIRRATE_TEST_DATA")
    if not folder:
        pytest.skip("CIRRATE_TEST_DATA is not set")
    return (Path(folder) / "maps" / name).read_bytes()


def test_a_player_walks_up_and_down_the_sample_stairs(cirrate, project):
    play(cirrate, project, sample("standard/stairsteptest.map"), """
        -- Expects it where a whole number of ticks takes it, which may be half a stride off.
        local function walk_to(x, y, z, place)
            local way = cir.vec3(x, 0, z) - player():position() * cir.vec3(1, 0, 1)
            local stride = player():get("character.speed") / 60
            local ticks = math.floor(way:length() / stride + 0.5)
            local goal = cir.vec3(x, y, z) + way * (ticks * stride / way:length() - 1)
            player():set("player.yaw", math.deg(math.atan(-way.x, -way.z)))
            walk(ticks / 60)
            seconds(0.3)
            test.near(player():position(), goal, 0.2, place)
        end
        walk_to(3, -2.5, 2, "the foot of the stairs")
        walk_to(-8, 1, 2, "the landing, seven steps up")
        walk_to(3, -2.5, 2, "the foot again")""")


def test_an_agent_crosses_a_full_level(release, project):
    text = sample("valve220/lqdm2.map")
    text = text.replace(b'"worldspawn"', b'"worldspawn"\n"_navigation" "1"', 1)
    play(release, project, text, """
        -- The two starts that are farthest apart, of those that need no jump or teleporter.
        local starts = cir.entity.all_tagged("info_player_deathmatch")
        local from, to, apart = nil, nil, 0
        for _, one in ipairs(starts) do
            for _, other in ipairs(starts) do
                local a, b = one:position(), other:position()
                if a:distance(b) > apart and not cir.nav.path(a, b).is_partial then
                    from, to, apart = a, b, a:distance(b)
                end
            end
        end
        test.between(apart, 40, 100)

        player():destroy()
        local agent = cir.entity.spawn("core/entities/player.unit", {
            position = from, player = false, agent = { radius = 0.4, height = 1.7, speed = 5 },
        })
        cir.agent.go_to(agent, to)
        test.step_until(function() return agent:get("agent.has_arrived") end, 3600)
        test.near(agent:position(), to, 1)""")

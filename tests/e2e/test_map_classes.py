"""The classes of core/entities, each in a tiny map."""

from map_play import ear, hall, play, start
from mapping import box, entity

GATE = box((-8, -64, 0), (8, 64, 128))


def test_a_door_opens_for_a_player_waits_and_closes(cirrate, project):
    text = hall(start(), entity("func_door", GATE, angle=-1, lip=16, wait=1, target="e"), ear("e"))
    log = play(cirrate, project, text, """
        local door = cir.entity.all_tagged("func_door")[1]
        seconds(0.5)
        test.equal(slid(door), { 0, 0, 0 })
        test.check(door:get("seal.closed"))
        test.near(door:get("seal.size"), { 0.5, 4, 4 })

        put(-1.5, 0, 0)
        seconds(0.5)
        test.near(slid(door), { 0, 0.5 * 100 / 32, 0 }, 0.06)
        test.check(not door:get("seal.closed"))
        seconds(3)
        test.near(slid(door), { 0, 3.5, 0 }, 0.0001, "it is held open")

        walk(1)
        test.check(player():position().x > 4)
        seconds(2.5)
        test.equal(slid(door), { 0, 0, 0 })
        test.check(door:get("seal.closed"))
        test.equal(heard("e"), 1)""")
    assert log == ""


def test_doors_that_touch_toggle_as_one_and_only_when_fired(cirrate, project):
    left, right = box((-8, 0, 0), (8, 64, 128)), box((-8, -64, 0), (8, 0, 128))
    text = hall(
        start(-64),
        entity("func_door", left, angle=90, targetname="gate", spawnflags=32, speed=400),
        entity("func_door", right, angle=270, spawnflags=32, speed=400),
        entity("func_door", box((8, -32, 0), (16, 32, 128)), angle=-1, spawnflags=4 + 1,
               targetname="open"),
    )
    play(cirrate, project, text, """
        local left, right = table.unpack(cir.entity.all_tagged("func_door"))
        walk(1)
        test.between(player():position().x, -0.75, -0.65, "the door stops it")
        test.equal(slid(right), { 0, 0, 0 })

        cir.target.activate("gate")
        seconds(5)
        test.near({ slid(left), slid(right) }, { { 0, 0, -1.75 }, { 0, 0, 1.75 } })
        test.near(slid(find("open")), { 0, 3.75, 0 })
        test.check(not find("open"):get("seal.closed"))

        cir.target.activate("gate")
        seconds(0.5)
        test.equal({ slid(left), slid(right) }, { { 0, 0, 0 }, { 0, 0, 0 } })""")


def test_a_blocked_door_goes_back_or_stops(cirrate, project):
    def door(name, y, wait):
        return entity("func_door", box((-32, y - 32, 0), (32, y + 32, 128)), angle=-1, speed=200,
                      targetname=name, wait=wait, spawnflags=1)

    play(cirrate, project, hall(start(0), door("back", 0, 1), door("stop", 128, -1)), """
        cir.target.activate("back")
        local lowest = math.huge
        for _ = 1, 60 do
            test.step()
            lowest = math.min(lowest, slid(find("back")).y)
        end
        test.near(lowest, 1.72, 0.12)
        test.near(slid(find("back")).y, 3.75)
        test.near(player():position(), { 0, 0, 0 }, 0.05)

        put(0, 0, -4)
        cir.target.activate("stop")
        seconds(1)
        test.near(slid(find("stop")).y, 1.72, 0.12)
        put(-4, 0, 0)
        seconds(0.5)
        test.near(slid(find("stop")).y, 0)""")


def test_brushes_turn_about_their_origin_brush(cirrate, project):
    hinge = box((-4, 60, 0), (4, 68, 8), "origin")
    disc = box((192, -64, 0), (320, 64, 8))
    text = hall(
        start(),
        entity("func_door_rotating", GATE, hinge, targetname="door", speed=180, wait=-1),
        entity("func_rotating", disc, targetname="disc", speed=90),
    )
    play(cirrate, project, text, """
        local function hit(from, to) return cir.physics.raycast(from, to) end
        test.check(hit({ -1, 1, 0 }, { 1, 1, 0 }))
        cir.target.activate("door")
        seconds(0.6)
        test.check(not hit({ -1, 1, 0 }, { 1, 1, 0 }))
        test.near(hit({ 3, 1, 0 }, { 3, 1, -4 }).position.z, -1.75, 0.001)

        put(9, 0.25, 0)
        seconds(0.2)
        test.near(player():position().x, 9, 0.001)
        cir.target.activate("disc")
        seconds(1)
        test.near(player():position(), { 8, 0.25, -1 }, 0.06, "it rides a quarter turn")""")


def test_a_platform_lifts_its_rider_and_goes_back_down(cirrate, project):
    lift = box((-64, -64, 0), (64, 64, 136))
    ledge = box((64, -64, 0), (512, 64, 136))
    play(cirrate, project, hall(start(-96), entity("func_plat", lift, wait=1), brushes=ledge), """
        local lift = cir.entity.all_tagged("func_plat")[1]
        test.near(slid(lift).y, -4)
        walk(0.4)
        seconds(3)
        test.near(player():position().y, 4.25, 0.03)
        walk(0.8)
        seconds(2.5)
        test.near(player():position().y, 4.25, 0.03)
        test.near(slid(lift).y, -4)""")


def test_a_train_carries_its_rider_from_corner_to_corner(cirrate, project):
    text = hall(
        start(),
        entity("func_train", box((0, 0, 200), (64, 64, 216)), target="a", speed=128,
               targetname="train"),
        entity("path_corner", origin=(0, 0, 16), targetname="a", target="b"),
        entity("path_corner", origin=(128, 0, 16), targetname="b", target="c", wait=1),
        entity("path_corner", origin=(128, 0, 144), targetname="c", target="a", wait=-1),
    )
    play(cirrate, project, text, """
        test.near(find("train"):position(), { 1, 0.75, -1 })
        put(1, 1, -1)
        seconds(0.5)
        cir.target.activate("train")
        seconds(1.5)
        test.near(player():position(), { 5, 1, -1 }, 0.03)
        seconds(3)
        test.near(player():position(), { 5, 5, -1 }, 0.03)""")


def test_a_button_fires_through_a_relay_and_a_counter(cirrate, project):
    text = hall(
        start(-64),
        entity("func_button", box((0, -16, 16), (8, 16, 48)), angle=0, target="relay", wait=0.2),
        entity("trigger_relay", origin=(0, 0, 8), targetname="relay", target="count",
               target2="each", delay=0.5),
        entity("trigger_counter", origin=(0, 0, 8), targetname="count", target="done",
               killtarget="wall"),
        entity("func_wall", box((64, -16, 0), (72, 16, 64)), targetname="wall"),
        entity("func_illusionary", box((-48, -16, 0), (-40, 16, 64)), targetname="veil"),
        ear("each"), ear("done"),
    )
    play(cirrate, project, text, """
        test.check(find("veil"):has("mesh") and find("wall"):is_static())
        for press = 1, 2 do
            test.equal({ heard("done"), find("wall") ~= nil }, { 0, true })
            walk(0.5)
            put(-2, 0, 0)
            test.equal(heard("each"), press - 1, "it waits for the delay")
            seconds(1)
            test.equal(heard("each"), press)
        end
        test.equal({ heard("done"), find("wall") ~= nil }, { 1, false })
        test.equal(find("done"):script().activator, player())""")


def test_triggers_fire_once_or_at_intervals_in_any_of_their_brushes(cirrate, project):
    near, far = box((0, -32, 0), (32, 32, 64)), box((128, -32, 0), (160, 32, 64))
    text = hall(
        start(),
        entity("trigger_once", near, far, target="once", message="Mind the gap"),
        entity("trigger_multiple", near, far, target="many", wait=0.5),
        entity("trigger_hurt", far, dmg=20),
        ear("once"), ear("many"),
    )
    game = """
        local game = {}
        function game.init() cir.listen("hurt", "hurt") cir.listen("message", "say") end
        function game.hurt(state, actor, damage) state.damage = (state.damage or 0) + damage end
        function game.say(state, text) state.said = text end
        return game"""
    files = {"main.lua": game, "project.sjson": 'level = "e1.map" script = "main.lua"'}
    play(cirrate, project, text, """
        put(4.5, 0, 0)
        seconds(1.25)
        test.equal({ heard("once"), heard("many") }, { 1, 3 })
        test.equal({ state.damage, state.said }, { 40, "Mind the gap" })

        put(-4, 0, 0)
        cir.entity.spawn(nil, { position = { 4.5, 1, 0 }, trigger_actor = {} })
        seconds(1)
        test.equal(heard("many"), 3, "only players count")
        put(0.5, 0, 0)
        seconds(0.25)
        test.equal({ heard("once"), heard("many") }, { 1, 4 })""", files=files)


def test_a_teleporter_moves_and_turns_a_player(cirrate, project):
    text = hall(
        start(-64),
        entity("trigger_teleport", box((0, -32, 0), (16, 32, 64)), target="there"),
        entity("info_teleport_destination", origin=(256, 128, 0), angle=90, targetname="there"),
    )
    play(cirrate, project, text, """
        put(-0.4, 0, 0)
        test.step(2)
        test.near(player():position(), { 8, 0, -4 }, 0.15)
        walk(0.25)
        test.near(player():position().x, 8, 0.01)
        test.check(player():position().z < -5)""")


def test_a_push_throws_a_player_up_or_over_its_target(cirrate, project):
    text = hall(
        start(),
        entity("trigger_push", box((-32, -32, 0), (32, 32, 8)), target="top"),
        entity("target_position", origin=(192, 0, 192), targetname="top"),
        entity("trigger_push", box((-32, 96, 0), (32, 160, 8)), angle=-1, speed=40),
    )
    play(cirrate, project, text, """
        local function top_of_flight()
            seconds(0.1)
            test.step_until(function() return player():get("character.velocity").y <= 0 end)
            return player():position()
        end
        put(0, 0, 0)
        test.near(top_of_flight(), { 6, 6, 0 }, 0.3)
        put(0, 0, -4)
        player():set("character.velocity", { 0, 0, 0 })
        test.near(top_of_flight(), { 0, 3.4, -4 }, 0.3)""")


def test_a_named_light_is_a_switch(cirrate, project):
    text = hall(start(), entity("light", origin=(0, 0, 64), targetname="lamp", spawnflags=1))
    play(cirrate, project, text, """
        test.equal(find("lamp"):get("light.style"), "lamp")
        test.equal(cir.light.style_level("lamp"), 0)
        cir.target.activate("lamp")
        test.step()
        test.equal(cir.light.style_level("lamp"), 1)""")


def test_liquids_ladders_and_clips_act_on_a_player(cirrate, project):
    brushes = (
        box((-512, -256, 0), (-384, -128, 128), "*water")
        + box((-512, 128, 0), (-384, 256, 128), "*lava")
        + box((0, -32, 0), (16, 32, 128), "clip")
        + box((256, 64, 0), (512, 256, 128)) + box((248, 112, 0), (256, 144, 128), "ladder")
    )
    play(cirrate, project, hall(start(-64), brushes=brushes), """
        walk(0.6)
        test.between(player():position().x, -0.5, -0.4, "the clip stops it")
        test.check(not cir.physics.raycast({ -0.01, 3, 0 }, { 1, 3, 0 }, { groups = "ballistics" }))

        put(7, 0, -4)
        walk(1.6)
        test.near(player():position().y, 4, 0.05, "it has climbed")

        put(-14, 0, 6)
        seconds(0.1)
        test.equal({ player():get("character.mode"), #cir.trigger.around(player()) }, { "swim", 0 })
        put(-14, 0, -6)
        seconds(0.1)
        test.check(cir.trigger.around(player())[1]:has_tag("lava"))""")


def test_a_secret_door_draws_back_and_then_slides(cirrate, project):
    text = hall(
        start(-64),
        entity("func_door_secret", GATE, angle=90, speed=64, wait=1),
        entity("func_door_secret", box((128, 0, 64), (144, 64, 128)), angle=90, speed=999, wait=0,
               t_length=32, spawnflags=1 + 4, targetname="hatch"),
    )
    log = play(cirrate, project, text, """
        local door = cir.entity.all_tagged("func_door_secret")[1]
        cir.target.activate("hatch")
        put(-1, 0, 0)
        seconds(1)
        test.equal(slid(door), { 0, 0, 0 }, "to be near is not enough")
        test.near(slid(find("hatch")), { 0, -2, -1 })

        put(-0.72, 0, 0)
        seconds(0.25)
        test.near(slid(door), { 0.5, 0, 0 }, 0.08)
        put(-3, 0, 0)
        seconds(2.2)
        test.near(slid(door), { 0.5, 0, -4 })
        test.check(not door:get("seal.closed"))
        seconds(3.2)
        test.equal(slid(door), { 0, 0, 0 })""")
    assert log == ""


def test_bobbing_brushes_swing_and_carry_a_rider(cirrate, project):
    text = hall(
        start(),
        entity("func_bobbing", box((-32, -32, 64), (32, 32, 96)), targetname="raft"),
        entity("func_bobbing", box((128, 0, 0), (160, 32, 32)), targetname="ram", spawnflags=2,
               height=64, speed=2, phase=0.25),
    )
    log = play(cirrate, project, text, """
        test.near(slid(find("ram")), { 0, 0, 2 }, 0.01)
        put(0, 3.1, 0)
        seconds(1)
        test.near(slid(find("ram")), { 0, 0, -2 }, 0.01)
        test.near(player():position(), { 0, 4, 0 }, 0.05)
        seconds(2)
        test.near(player():position(), { 0, 2, 0 }, 0.05)""")
    assert log == ""


def test_an_exit_leads_to_the_map_beside_its_own_if_there_is_one(cirrate, project):
    first = hall(
        start(),
        entity("trigger_changelevel", box((0, -32, 0), (16, 32, 64)) * 2, map="second"),
        entity("trigger_changelevel", box((128, -32, 0), (144, 32, 64)), map="absent"),
    )
    files = {"maps/first.map": first, "maps/second.map": hall(start(256, 128))}
    log = play(cirrate, project, "", """
        local before = player()
        put(4.2, 0, 0)
        test.step(2)
        test.check(cir.level.is_loaded("maps/first.map"))

        put(0.2, 0, 0)
        test.step(3)
        test.check(cir.level.is_loaded("maps/second.map"))
        test.check(not cir.level.is_loaded("maps/first.map"))
        test.equal(player(), before)
        test.near(player():position(), { 8, 0, -4 }, 0.1)""", level="maps/first.map", files=files)
    assert log.count("warning") == 1 and '"map" is "absent"' in log


def test_a_target_delay_waits(cirrate, project):
    text = hall(start(), entity("target_delay", targetname="fuse", target="e", wait=0.5), ear("e"))
    play(cirrate, project, text, """
        cir.target.activate("fuse")
        seconds(0.45)
        test.equal(heard("e"), 0)
        seconds(0.1)
        test.equal(heard("e"), 1)""")

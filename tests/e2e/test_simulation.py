"""A game gives the same state however it is run."""

import pytest

from harness import box_of

# The project of the design's contract, without the components of systems that are yet to come.
CRATE_GAME = {
    "project.sjson": """
        name = "Demo"
        render_config = "core/pipelines/forward.render_config"
        level = "start.level"
        script = "main.lua"
    """,
    "start.level": """entities = [
        { name = "camera" position = [0 2 6] rotation = [-10 0 0] camera = { fov = 60 } }
        { name = "sun" rotation = [-50 30 0] light = { type = "directional" shadows = true } }
        { name = "floor" position = [0 -0.5 0] scale = [20 1 20]
          mesh = { model = "core/models/cube" } }
        { name = "crate" position = [0 4 0]
          mesh = { model = "core/models/cube" material = "red.material" } }
    ]""",
    "red.material": "base_color = [1 0 0 1]",
    "main.lua": """local game = {}

        function game.init(state)
            state.crate = cir.entity.find("crate")
        end

        function game.update(state, dt)
            local at = cir.entity.position(state.crate)
            cir.entity.set_position(state.crate, { at.x + dt, at.y, at.z })
        end

        return game""",
}

# Enough entities to be split among workers, with chance, trigonometry, spawns and removals.
BUSY_SCRIPT = """local game = {}

function game.init(state)
    state.all = {}
    for i = 1, 3000 do
        local entity = cir.entity.create("", state.all[i // 3])
        cir.entity.add(entity, "mesh")
        cir.entity.set(entity, "mesh.model", "core/models/cube")
        cir.entity.set_local_position(entity, cir.random.direction())
        state.all[i] = entity
    end
end

function game.update(state)
    local time = cir.time.seconds()
    for i = 1, 40 do
        local turn = cir.rotation.from_angles(math.sin(time * i), time ^ 1.5, math.random())
        cir.entity.set_local_rotation(state.all[i], turn)
    end

    cir.entity.destroy(table.remove(state.all))
    state.far = cir.entity.position(state.all[#state.all])
end

return game"""


@pytest.fixture
def busy(project):
    project.write(CRATE_GAME | {"main.lua": BUSY_SCRIPT})
    return project.root


def test_the_crate_moves_a_metre_a_second(release, project):
    project.write(CRATE_GAME)

    def right_edge(frames):
        picture = release.draw("run", project.root, "--size", "200x200", frames=frames).picture
        return box_of(picture, lambda color: color[0] > 2 * color[1] + 30)[2]

    # The nearest of the crate that is in the picture is at a height of 4 on its front face. That is
    # 5.5 cos 10 - 2 sin 10 = 5.07 m ahead, where a metre spans 100 / tan 30 / 5.07 = 34.2 pixels.
    assert right_edge(0) == pytest.approx(100 + 0.5 * 34.2, abs=1)
    assert right_edge(60) == pytest.approx(100 + 1.5 * 34.2, abs=1)


def test_the_hash_does_not_depend_on_how_the_game_is_run(cirrate, release, busy):
    runs = [
        release.simulate("run", busy, "--workers", 1, frames=20),
        release.simulate("run", busy, "--workers", 2, frames=20),
        release.simulate("run", busy, "--workers", 7, frames=20),
        release.draw("run", busy, "--size", "32x32", frames=20),
        cirrate.simulate("run", busy, "--seed", 0, frames=20),
    ]
    assert len({run.stats["state_hash"] for run in runs}) == 1


def test_the_hash_depends_on_the_seed_and_the_tick(release, busy):
    runs = [
        release.simulate("run", busy, frames=5),
        release.simulate("run", busy, frames=6),
        release.simulate("run", busy, "--seed", 1, frames=5),
        release.simulate("run", busy, "--seed", 2**40, frames=5),
    ]
    assert len({run.stats["state_hash"] for run in runs}) == len(runs)


def test_the_picture_does_not_depend_on_the_worker_count(release, busy):
    one, many = (release.draw("run", busy, "--size", "64x64", "--workers", n) for n in (1, 5))
    assert one.picture.tobytes() == many.picture.tobytes()


@pytest.mark.long
def test_the_builds_still_agree_after_many_ticks(cirrate, release, busy):
    slow, quick = (program.simulate("run", busy, frames=2000) for program in (cirrate, release))
    assert slow.stats["state_hash"] == quick.stats["state_hash"]


def test_a_function_in_the_state_fails_a_run_with_or_without_stats(cirrate, project):
    script = "return { update = function(state) state.think = function() end end }"
    project.write(CRATE_GAME | {"main.lua": script})

    plain = cirrate("run", project.root, "--no-render", "--frames", 3, status=1)
    assert "state.think is a function" in plain.stderr

    measured = cirrate.simulate("run", project.root, frames=3, status=1)
    assert measured.log == plain.stderr
    assert measured.stats["errors"] == 1
    assert measured.stats["state_hash"] is None

"""Scripts on entities, through the real program."""

import re
import subprocess

from harness import ROOT, box_of

COUNT_BOLTS = """
return { update = function()
    if cir.time.tick() == 61 then
        local first = cir.entity.all_with("script")[2]
        print(#cir.entity.all_with("script") - 1, ("%.2f"):format(first:position().z))
    end
end }"""


def write_the_manuals_turret(project, script=""):
    text = (ROOT / "docs" / "scripting.md").read_text()
    pattern = r"^```\w*\n(?:--|//) (\S+\.\w+)\n(.*?)^```"
    project.write(dict(re.findall(pattern, text, re.MULTILINE | re.DOTALL)))
    project.write({"project.sjson": f'level = "start.level" {script}', "main.lua": COUNT_BOLTS})


def test_the_manuals_turret_fires_on_time(cirrate, project):
    write_the_manuals_turret(project, 'script = "main.lua"')
    run = cirrate.simulate("run", project.root, "--check-determinism", frames=61)

    # Four shots in a second. The first has flown for ticks 15 to 60, at half a metre each.
    assert run.output.split() == ["4", "-23.00"]


def test_a_turret_draws_and_goes_on_from_a_save_in_a_new_process(cirrate, project):
    write_the_manuals_turret(project)
    early, late = project / "early.save", project / "late.save"
    whole = cirrate.simulate("run", project.root, "--save", late, frames=150)
    cirrate.simulate("run", project.root, "--save", early, frames=40)
    rest = cirrate.simulate("run", project.root, "--load", early, frames=110)
    assert rest.stats["state_hash"] == whole.stats["state_hash"]

    differences = cirrate("diff", early, late, status=1).stdout
    assert re.search(r"tasks\[2\]\.remaining", differences)
    assert re.search(r"scripts\[entity\(\d+:\d+\)\]\.velocity.*vec3\(-?0, -?0, -30\)", differences)

    picture = cirrate.draw("run", project.root, "--size", "96x96").picture
    assert box_of(picture, lambda color: min(color) > 200)


def test_the_editors_definitions_are_lua_and_cover_the_api(cirrate, tmp_path):
    stubs = cirrate("reference", "lua").stdout
    for line in (
        "function cir.entity.position(entity) end",
        "function methods.entity:set_position(position) end",
        "function View:text(",
        "---@field light? cir.component.light",
        "cir.class = nil",
    ):
        assert line in stubs

    (tmp_path / "cir.lua").write_text(stubs)
    syntax_only = ["luacheck", "--no-config", "--only", "011", "--", tmp_path / "cir.lua"]
    assert subprocess.run(syntax_only, check=False).returncode == 0


def test_mending_an_entitys_script_resumes_from_the_tick_before(cirrate, project):
    counter = """local Counter = cir.class("Counter")
function Counter:init() self.count = 0 self:every(1 / 60, "add") end
function Counter:add()
    self.count = self.count + 1
    if self.count == 3 then SLIP end
end
return Counter"""
    project.write(
        {
            "project.sjson": 'level = "start.level"',
            "start.level": 'entities = [{ script = { class = "counter.lua" } }]',
            "counter.lua": counter.replace("SLIP", "self.entity:postion()"),
        }
    )
    with cirrate.start("run", project.root, "--no-render") as game:
        game.wait_for_error("counter.lua", 5)
        project.write({"counter.lua": counter.replace("SLIP", "print('at', cir.time.tick())")})
        game.wait_for_output("at\t3")


def test_the_top_level_of_a_file_may_not_read_the_game(cirrate, project):
    project.write(
        {
            "project.sjson": 'script = "main.lua"',
            "main.lua": """return { update = function()
                print(select(2, pcall(require, "clock")), require("pure").is_loaded)
            end }""",
            "clock.lua": "return { tick = cir.time.tick() }",
            "pure.lua": "return { turn = cir.rotation.from_angles(0, 1, 0), is_loaded = true }",
        }
    )
    output = cirrate.simulate("run", project.root, frames=1).output
    assert "clock.lua:1: cir.time.tick reads the game" in output
    assert output.split()[-1] == "true"


def test_an_effect_that_fails_in_a_tick_is_reported_and_returns(cirrate, project):
    script = """return { update = function(state)
        state.returned = pcall(cir.variable.set, "no.such", 1)
        print(state.returned)
    end }"""
    project.write({"project.sjson": 'script = "main.lua"', "main.lua": script})
    flags = ("--no-render", "--frames", "3", "--check-determinism")
    done = cirrate("run", project.root, *flags, status=1)
    assert done.stdout.split() == ["true"] * 3
    (error,) = (line for line in done.stderr.splitlines() if "error:" in line)
    assert "main.lua:2:" in error and "no.such" in error

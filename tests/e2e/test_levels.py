"""Where entities came from, as `diff` and the reload log tell it."""

GAME = {
    "project.sjson": 'level = "a.level" script = "a.lua"',
    "a.level": "entities = []",
    "b.level": 'entities = [{ name = "post" unit = "lamp.unit" }]',
    "lamp.unit": 'name = "lamp" children = [{ unit = "moth.unit" }]',
    "moth.unit": 'name = "moth"',
    "a.lua": """return { update = function()
        if cir.time.tick() == 2 then
            cir.level.load("b.level")
            cir.entity.spawn("moth.unit", { name = "stray" })
        end
    end }""",
}


def test_diff_names_the_level_and_the_unit_that_an_entity_came_from(cirrate, project):
    project.write(GAME)
    cirrate.simulate("run", project.root, "--save", "one.save", frames=1)
    cirrate.simulate("run", project.root, "--save", "two.save", frames=2)

    lines = cirrate("diff", "one.save", "two.save", status=1).stdout.splitlines()
    after = {line.split(": ")[0]: line.split(" -> ")[-1] for line in lines}
    assert after["levels.loaded[1].path"] == '"b.level"'
    assert after["post[1].origin.level"] == after["moth[2].origin.level"] == '"b.level"'
    assert after["post[1].origin.unit"] == '"lamp.unit"'
    assert after["moth[2].origin.unit"] == after["stray[3].origin.unit"] == '"moth.unit"'
    assert "stray[3].origin.level" not in after


def test_the_log_names_the_unit_that_was_edited_and_not_its_users(cirrate, project, tmp_path):
    project.write({**GAME, "project.sjson": 'level = "b.level"'})
    port_file = tmp_path / "port"
    with cirrate.start("run", project.root, "--no-render", "--paused", "--port-file",
                       port_file) as game:
        game.wait_until(port_file.exists, "the port file")
        project.write({"moth.unit": 'name = "moth" scale = 2'}, by_rename=True)
        game.wait_until(lambda: "reloading" in game.log(), "the reload")
        assert "reloading moth.unit" in game.log() and "b.level" not in game.log()

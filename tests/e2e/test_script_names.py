"""Names in scripts, levels and saves that lead nowhere: each error says where, and what to do."""

import pytest

from harness import assert_error

CLASS = """local Class = cir.class("{}")
Class.properties = {{ speed = 1 }}
function Class:init() self.age = 0 end
function Class:update() self.age = self.age + 1 end
function Class:greet() return "{}" end
return Class"""

MAIN = """local game = {{}}
function game.init(state)
    {}
end
function game.update(state)
    {}
end
function game.migrate(state) {} end
return game"""

MAKE = """state.bat = cir.spawn(nil, { script = { class = "bat.lua" } })
    state.pets = { { require("pet")() } }"""
GREET = "print(state.bat:script():greet(), state.bat:script().age, state.pets[1][1]:greet())"


def write_game(project, init="", update="", migrate="", version=0, level="entities = []"):
    project.write(
        {
            "project.sjson": f'level = "a.level" script = "main.lua" version = {version}',
            "a.level": level,
            "main.lua": MAIN.format(init, update, migrate),
        }
    )


def run(cirrate, project, *arguments, frames=1, status=0):
    return cirrate("run", project.root, "--headless", "--frames", frames, *arguments, status=status)


@pytest.fixture
def save(cirrate, project, tmp_path):
    """Has an entity's Bat, three ticks old, and a Pet deep in `state`."""
    write_game(project, MAKE)
    project.write({"bat.lua": CLASS.format("Bat", "old"), "pet.lua": CLASS.format("Pet", "old")})
    run(cirrate, project, "--save", tmp_path / "a.save", frames=3)
    return tmp_path / "a.save"


def test_a_save_whose_files_are_renamed_is_refused_until_migrate_mends_it(cirrate, project, save):
    (project / "bat.lua").unlink()
    (project / "pet.lua").unlink()
    project.write({"fly.lua": CLASS.format("Fly", "fly"), "dog.lua": CLASS.format("Pet", "dog")})
    write_game(project, update=GREET)
    (line,) = run(cirrate, project, "--load", save, status=1).stderr.splitlines()
    assert '.lua" is missing' in line and "cir.replace_class(" in line

    mend = 'cir.replace_class("Bat", require("fly")) cir.replace_class("Pet", require("dog"))'
    update = GREET + ' print(state.bat:get("script.class"))'
    write_game(project, update=update, migrate=mend, version=1)
    result = run(cirrate, project, "--load", save)
    assert (result.stdout, result.stderr) == ("fly\t3\tdog\nfly.lua\n", "")


def test_a_class_renamed_in_its_file_is_followed_only_for_an_entity(cirrate, project, save):
    write_game(project, update=GREET)
    project.write({"bat.lua": CLASS.format("Fly", "fly")})
    assert run(cirrate, project, "--load", save).stdout == "fly\t3\told\n"

    project.write({"pet.lua": CLASS.format("Dog", "dog")})
    errors = run(cirrate, project, "--load", save, status=1).stderr
    assert 'the class "Pet", and "pet.lua" no longer defines it' in errors


@pytest.mark.parametrize(
    "line, part",
    [
        ('cir.spawn(nil, { mesh = { model = "fxo.glb" } })', "fxo.glb"),
        ('local e = cir.entity.create("e") e:add("mesh") e:set("mesh.model", "no.glb")', "no.glb"),
        ('cir.spawn(nil, { mesh = { model = "a.level" } })', "a.level"),
        ('cir.spawn(nil, { mesh = {} }):set("mesh.model", "project.sjson")', "project.sjson"),
    ],
)
def test_a_bad_resource_path_is_reported_at_the_scripts_line(cirrate, project, line, part):
    write_game(project, line)
    assert_error(run(cirrate, project, status=1).stderr, "main.lua", 3, part)


def test_a_bad_property_is_reported_in_the_file_that_sets_it(cirrate, project):
    level = 'entities = [\n{}\n{ unit = "bat.unit"\nscript = { speed = "x" } }]'
    write_game(project, level=level)
    unit = 'script = {\nclass = "bat.lua"\nsped = 2\nspeed = 3 }'
    project.write({"bat.lua": CLASS.format("Bat", ""), "bat.unit": unit})

    errors = run(cirrate, project, status=1).stderr
    assert f'{project / "bat.unit"}:3:1: error: an entity sets "sped"' in errors
    assert f'{project / "a.level"}:4:12: error: an entity sets "speed"' in errors

"""`cirrate trenchbroom`, and the guide that uses it."""

import json
import re
import shutil

from harness import ROOT, assert_error, files_in
from map_play import hall, play, start
from mapping import box, entity
from PIL import Image

# A class of an FGD, once each string is known to end on its own line and has been emptied.
CHOICES = r' =\s*\[(?:\s*(?:""|\d+) : ""(?: : 0)?)+\s*\]'
KEY = rf'\s*[\w.-]+\(\w+\)(?: : ""(?: : (?:""|\d+))?)?(?:{CHOICES})?'
CLASS = rf'\s*@(Base|Point|Solid)Class(?: \w+\([^()]*\))* = ([\w-]+)(?: : "")?\s*\[(?:{KEY})*\s*\]'


def classes_in(fgd):
    """The kind of each class by its name. Fails unless the whole text is classes."""
    bare = re.sub(r'"[^"\n\\]*"', '""', re.sub(r"^//.*", "", fgd, flags=re.MULTILINE))
    assert re.sub(CLASS, "", bare).strip() == ""
    found = [(name, kind) for kind, name in re.findall(CLASS, bare)]
    assert len(dict(found)) == len(found)
    return dict(found)


def test_the_configuration_has_cores_classes_and_the_projects(cirrate, project):
    project.write({
        "project.sjson": r'name = "My \"best\"\\game" level = "not yet made.map"',
        "textures/tools/clip.png": b"mine",
        "entities/func_door.unit": 'map_class = { doc = "My own." brushes = true }',
        "entities/item_gem.unit": r'''
            map_class = {
                doc = "A \"gem\"\n] @PointClass = forged : \"x\" [ \\"
                color = [1 0 0] box_min = [-4 -4 0] box_max = [4 4 8]
                keys = { value = { default = 5 doc = "\" ]" }
                         is_real = { type = "bool" default = true } }
                flags = { spins = 2 }
            }
            script = { class = "gem.lua" label = "a\"b" "odd key" = 1 }''',
        "gem.lua": """
            local Gem = cir.class("Gem")
            Gem.properties = { value = 1, is_real = true, spins = false }
            return Gem""",
    })
    done = cirrate("trenchbroom", project.root)
    assert done.stderr == "" and ".TrenchBroom/games" in done.stdout

    config = json.loads((project / "trenchbroom/GameConfig.cfg").read_text())
    assert (config["version"], config["name"]) == (9, "My _best__game")
    assert Image.open(project / "trenchbroom" / config["icon"]).size == (32, 32)
    assert Image.open(project / "textures/tools/trigger.png").size == (64, 64)
    assert (project / "textures/tools/weapclip.png").exists()
    assert (project / "textures/tools/clip.png").read_bytes() == b"mine"

    fgd = (project / "trenchbroom" / config["entities"]["definitions"][0]).read_text()
    classes = classes_in(fgd)
    assert (classes["func_plat"], classes["light"]) == ("Solid", "Point")
    assert "forged" not in classes and "player" not in classes
    assert '= func_door : "My own."' in fgd
    assert "color(255 0 0) size(-4 -4 0, 4 4 8) = item_gem" in fgd
    for line in ('value(float) : "\' ]" : "5"', 'label(string) : "" : "a\'b"', '2 : "spins" : 0'):
        assert line in fgd


def test_a_mistake_in_a_class_is_an_error_at_its_line(cirrate, project):
    unit = 'map_class = {\nkeys = { speed = "lenght" }\nflags = { spins = 3 } }'
    project.write({"project.sjson": "", "entities/item.unit": unit})
    log = cirrate("trenchbroom", project.root, "--to", project / "out", status=1).stderr
    assert_error(log, "entities/item.unit", 2, "length")
    assert_error(log, "entities/item.unit", 3, "power of two")
    assert not (project / "out").exists()


def test_the_guides_map_plays(cirrate, tmp_path):
    game = tmp_path / "door"
    shutil.copytree(ROOT / "examples" / "door", game, ignore=shutil.ignore_patterns(".cirrate"))
    assert (game / "project.sjson").read_text() == files_in("trenchbroom.md")["project.sjson"]
    assert cirrate("test", game).stderr == ""


def test_the_manuals_class_works(cirrate, project):
    files = files_in("map_entities.md")
    page = (ROOT / "docs" / "map_entities.md").read_text()
    files["gem.lua"] = re.search(r"```lua\n-- gem.lua\n(.*?)```", page, re.DOTALL)[1]
    text = hall(
        start(-64),
        entity("item_gem", origin=(0, 0, 16), target="gate", value=7, reach=96),
        entity("func_door", box((64, -64, 0), (72, 64, 128)), targetname="gate"),
    )
    log = play(cirrate, project, text, """
        seconds(0.1)
        test.equal(find("gate"):script().goal, 0)
        walk(0.2)
        test.equal({ state.score, find("gate"):script().goal }, { 7, 1 })""", files=files)
    assert log == ""

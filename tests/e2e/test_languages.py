"""Translations, held against GNU gettext's own tools, and as the manual shows them."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from harness import BLUE, RED, ROOT, UNLIT, assert_color, assert_error, centre, long_only

COUNTS = range(201)

# Real forms are often alike, so this entry's are their own numbers.
PROBE = '\nmsgid "probe"\nmsgid_plural "probes"\n'

CHOOSER = f"""return {{ draw = function()
    for count = 0, {COUNTS[-1]} do print(cir.locale.plural("probe", "probes", count)) end
end }}"""


def gettext_tool(*arguments, **environment):
    done = subprocess.run(
        list(map(str, arguments)),
        env=os.environ | {"LC_ALL": "C.UTF-8"} | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done


def assert_plurals_match_gettext(cirrate, project, catalogue):
    text = catalogue.read_text()
    form_count = int(re.search(r"nplurals=(\d+)", text)[1])
    forms = "".join(f'msgstr[{form}] "{form}"\n' for form in range(form_count))
    project.write({
        "project.sjson": 'script = "main.lua"',
        "main.lua": CHOOSER,
        "locale/xx.po": text + PROBE + forms,
    })

    compiled = cirrate.new_folder()
    (compiled / "xx" / "LC_MESSAGES").mkdir(parents=True)
    gettext_tool("msgfmt", project / "locale/xx.po", "-o", compiled / "xx/LC_MESSAGES/game.mo")
    loop = 'for count; do ngettext -d game probe probes "$count"; echo; done'
    theirs = gettext_tool("sh", "-c", loop, "sh", *COUNTS, LANGUAGE="xx", TEXTDOMAINDIR=compiled)

    ours = cirrate.draw("run", project.root, "--size", "8x8", "--render-config", UNLIT,
                        "--set", "locale.language=xx", frames=1)
    assert len(set(theirs.stdout.split())) >= form_count - 1  # One may be only for fractions.
    assert ours.output.split() == theirs.stdout.split()


@pytest.mark.parametrize("language", ["ar", "ja", "pl"])
def test_sample_catalogues_choose_plurals_as_gettext_does(release, project, language):
    if "CIRRATE_TEST_DATA" not in os.environ:
        pytest.skip("CIRRATE_TEST_DATA names no folder of sample files")
    samples = Path(os.environ["CIRRATE_TEST_DATA"])
    assert_plurals_match_gettext(release, project, samples / "text" / f"{language}.po")


@pytest.mark.parametrize("language", ["pl", *long_only("ar", "ja")])
def test_the_ready_menus_choose_plurals_as_gettext_does(release, project, language):
    assert_plurals_match_gettext(release, project, ROOT / "core" / "locale" / f"{language}.po")


def test_a_build_refuses_a_translation_with_other_arguments(cirrate, project):
    project.write({
        "project.sjson": "",
        "locale/de.po": 'msgid "Hello, {name}"\nmsgstr "Hallo, {Name}"\n',
    })
    assert_error(cirrate("build", project.root, status=1).stderr, "locale/de.po", 2, "{Name}")


def test_a_picture_has_its_languages_variant_from_the_first_frame(release, project):
    project.write({
        "project.sjson": f'level = "start.level" render_config = "{UNLIT}"',
        "start.level": """entities = [
            { position = [0 0 2] camera = {} }
            { mesh = { model = "core/models/cube" material = "sign.material" } }
        ]""",
        "sign.material": 'base_color_texture = "sign.png"',
        "sign.png": Image.new("RGB", (4, 4), RED),
        "locale/pl/sign.png": Image.new("RGB", (4, 4), BLUE),
    })

    for language, color in ("pl_PL", BLUE), ("en", RED):
        flags = ["--size", "16x16", "--set", f"locale.language={language}"]
        picture = release.draw("run", project.root, *flags, frames=1).picture
        assert_color(picture, centre(picture), color)


def test_a_window_takes_the_systems_language_and_its_recording_plays_in_another(
    release, project, desktop, tmp_path
):
    project.write({
        "project.sjson": f'script = "main.lua" render_config = "{UNLIT}"',
        "main.lua": """return { draw = function()
            cir.canvas.sprite("sign.png", { 0, 0 })
            print(cir.locale.text("Exit"))
        end }""",
        "sign.png": Image.new("RGB", (4, 4), RED),
        "locale/pl/sign.png": Image.new("RGB", (4, 4), BLUE),
        "locale/pl.po": 'msgid "Exit"\nmsgstr "Wyjście"\n',
    })
    run = ["run", project.root, "--size", "16x16"]
    system = {"LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de:pl_PL:en"}

    recording = tmp_path / "game.replay"
    played = release(*run, "--frames", 5, "--record", recording, DISPLAY=desktop.name, **system)
    assert set(played.stdout.split()) == {"Wyjście"}

    replayed = release(*run, "--headless", "--replay", recording, **system)
    assert set(replayed.stdout.split()) == {"Exit"}
    assert "warning" not in replayed.stderr


def test_the_manuals_game_is_extracted_translated_and_shown(cirrate, project):
    page = (ROOT / "docs" / "languages.md").read_text()
    project.write(dict(re.findall(r"```\w*\n(?://|--|<!--) (\S+).*?\n(.*?)```", page, re.DOTALL)))
    project.write({"project.sjson": 'script = "main.lua"'})
    cirrate("extract", project.root)

    template = project / "locale" / "messages.pot"
    assert '#. A verb.\n#: hud.menu:3\nmsgctxt "door"\nmsgid "Open"\n' in template.read_text()
    assert "#: hud.menu:2\n#: main.lua:10\n" in template.read_text()

    polish = project / "locale" / "pl.po"
    gettext_tool("msginit", "--no-translator", "-i", template, "-o", polish, "-l", "pl.UTF-8")
    translated = polish.read_text().replace('msgstr[2] ""', 'msgstr[2] "{count} klejnotów"')
    project.write({
        "locale/pl.po": translated.replace('msgstr[0] ""', 'msgstr[0] "klejnot"'),
        "tests/hud.lua": """test.case("switching", function()
            cir.menu.show("hud.menu")
            test.equal(cir.menu.inspect("hud.menu").children[1].text, "5 gems")
            cir.variable.set("locale.language", "pl")
            test.equal(cir.menu.inspect("hud.menu").children[1].text, "5 klejnotów")
        end)""",
    })
    assert cirrate("test", project.root).stderr == ""


def test_the_signs_of_levels_units_and_maps_are_extracted(cirrate, project):
    project.write({
        "project.sjson": "",
        "start.level": """\ufeffentities = [\r
            { sign = "Way out" children = [{ sign = { text = "Mind the step" } }] }\r
            { sign = { text = "Ann" plain = true } } { sign = "12" } { sign = false }\r
            { lua = { file = "star.lua" properties = { sign = "Libra" } } }]""".encode(),
        "door.unit": 'sign = "Closed"',
        "town.map": """{ "classname" "worldspawn" }\r
            { "classname" "info_null" "sign.text" "Café" }\r
            { "classname" "info_null" "sign.text" "Bob" "sign.plain" "1" }""".encode("cp1252"),
    })
    cirrate("extract", project.root)

    template = (project / "locale" / "messages.pot").read_text()
    assert re.findall(r'#: (.*)\nmsgid "(.*)"', template) == [
        ("door.unit:1", "Closed"),
        ("start.level:2", "Way out"),
        ("start.level:2", "Mind the step"),
        ("town.map", "Café"),
    ]

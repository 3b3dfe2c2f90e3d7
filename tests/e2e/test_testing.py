"""`cirrate test` runs a game's tests, and says exactly what failed and where."""

from xml.etree import ElementTree

from harness import RED, UNLIT, assert_color, assert_error
from PIL import Image

GAME = {
    "project.sjson": f'level = "start.level" script = "main.lua" render_config = "{UNLIT}"',
    "start.level": """entities = [
        { position = [0 0 3] camera = {} }
        { name = "cube" mesh = { model = "core/models/cube" material = "paint.material" } }
    ]""",
    "paint.material": "base_color = [0 0 1 1]",
    "main.lua": """local game = {}
        function game.init(state)
            state.cube = cir.entity.find("cube")
            state.ticks = 0
            state.bag = { coins = { 1, 2 } }
        end
        function game.update(state)
            state.ticks = state.ticks + 1
            if cir.input.held("w") then
                cir.entity.set_position(state.cube, cir.entity.position(state.cube) + { 0.1, 0, 0 })
            end
            if cir.input.pressed("x") then error("the game broke") end
            if cir.input.pressed("q") then cir.engine.quit() end
        end
        return game""",
}

# With no driver to find, anything that draws fails.
NO_VULKAN = {"VK_ICD_FILENAMES": "/dev/null", "VK_DRIVER_FILES": "/dev/null"}


def last_line(done):
    return done.stdout.splitlines()[-1]


def test_each_test_drives_a_fresh_game_with_no_driver(cirrate, project):
    tests = """\ufefflocal helper = require("tests.support.helper")\r
        test.case("moves", function()
            test.press_key("w", 10)
            test.near(cir.entity.position(state.cube), { 1, 0, 0 })
            test.equal(test.step_until(function() return state.ticks == 15 end), 5)
            test.equal(state.bag, { coins = { 1, 2 } })
            helper.visits = helper.visits + 1
            state.bag.coins[1] = 9
        end)
        test.case("starts afresh", function()
            test.equal({ state.ticks, state.bag.coins[1], helper.visits }, { 0, 1, 0 })
            test.equal(cir.vec3(0.1, 0.2, 0.3), { 0.1, 0.2, 0.3 })
            test.fails(function() test.press_key("nonsense") end, "nonsense")
            test.press_key("q")
            test.check(test.has_quit())
        end)
        test.case("has a level", { level = "tests/high.level" }, function()
            test.between(cir.entity.position(state.cube).y, 7, 7)
        end)"""
    project.write(GAME | {"tests/Wälk.LUA": tests, "tests/.#lock.lua": "not Lua"})
    project.write({"tests/support/helper.lua": "return { visits = 0 }"})
    project.write({"tests/high.level": 'entities = [{ name = "cube" position = [0 7 0] }]'})

    done = cirrate("test", cwd=project.root, **NO_VULKAN)
    assert last_line(done) == "3 passed, 0 failed" and done.stderr == ""
    assert last_line(cirrate("test", project.root, "--filter", "afresh")) == "1 passed, 0 failed"
    assert cirrate("build", project.root).stderr == ""


def test_a_test_saves_loads_and_rewinds_apart_from_the_players_files(cirrate, project, tmp_path):
    tests = """
        test.case("goes back", function()
            test.step(5)
            local before = test.hash()
            test.save("quick")
            test.check(cir.engine.has_save("quick"))
            test.press_key("w", 20)
            test.differs(test.hash(), before)
            test.rewind(10)
            test.near({ state.ticks, cir.entity.position(state.cube).x }, { 15, 1 })
            test.load("quick")
            test.equal(test.hash(), before)
        end)
        test.case("has no saves", function()
            test.equal(cir.engine.has_save("quick"), false)
            test.fails(function() test.load("quick") end, "quick")
        end)"""
    project.write(GAME | {"tests/time.lua": tests})

    outside = tmp_path / "outside"
    outside.mkdir()
    done = cirrate("test", project.root, XDG_DATA_HOME=str(outside), TMPDIR=str(outside))
    assert last_line(done) == "2 passed, 0 failed"
    assert list(outside.iterdir()) == []


def test_a_failure_gives_its_line_and_what_was_got_and_wanted(cirrate, project):
    bodies = {
        'test.equal(state.ticks, 1, "ticks")': "ticks: got 0, wanted 1",
        "test.equal(state.bag, { coins = { 1, 3 } })": "at .coins[2], got 2, wanted 3",
        "test.equal(state.bag, {})": "at .coins, got {1, 2}, wanted nil",
        "test.near(cir.vec3(1, 2, 3), { 1, 2, 3.2 }, 0.1)": "wanted {1, 2, 3.2} within 0.1",
        "test.near(0 / 0, 0 / 0, 1)": "got nan",
        'test.differs("a", "a")': 'got "a", wanted anything else',
        "test.between(3, 0, 2)": "got 3, wanted from 0 to 2",
        "test.fails(function() end)": "got no error",
        "test.step_until(function() end, 3)": "after 3 ticks",
        "test.step(-1)": "not -1",
        "test.step(1e9)": "tick_limit",
        'test.press_key("q", 2)': "has quit",
        'assert(false, "plain")': "plain",
    }
    lines = [f'test.case("{i}", function() {body} end)' for i, body in enumerate(bodies)]
    project.write(GAME | {"tests/wrong.lua": "\n".join(lines)})

    done = cirrate("test", project.root, status=1)
    assert last_line(done) == f"0 passed, {len(bodies)} failed"
    for line, message in enumerate(bodies.values(), 1):
        assert_error(done.stderr, "tests/wrong.lua", line, message)
    assert "core/" not in done.stderr


def test_an_error_in_the_game_or_a_file_fails_and_junit_holds_any_text(cirrate, project):
    tests = r"""
        test.case("<a & \"b\">\n\1\255é", function() pcall(test.press_key, "x") end)
        test.case("hides a function", function() cir.lua.eval("state.f = print") end)
        test.case("passes", function() test.step() end)"""
    project.write(GAME | {"tests/a.lua": tests, "tests/b.lua": "\nlocal = 1", "tests/c.lua": ""})

    done = cirrate("test", project.root, "--junit", project / "results.xml", status=1)
    assert last_line(done) == "1 passed, 4 failed"
    assert_error(done.stderr, "main.lua", 12, "the game broke")
    assert_error(done.stderr, "tests/b.lua", 2)
    assert_error(done.stderr, "tests/c.lua", None, "declares no test")
    assert "state.f" in done.stderr

    results = ElementTree.parse(project / "results.xml").getroot()
    assert (results.get("tests"), results.get("failures"), len(results)) == ("5", "4", 3)
    assert results[0][0].get("name") == '<a & "b">\n\ufffd\ufffdé'
    assert "main.lua:12" in results[0][0].find("failure").text

    project.write({"start.level": "entities = [{ postion = 1 }]"})
    done = cirrate("test", project.root, "--filter", "passes", status=1)
    assert "FAIL tests/a.lua: passes" in done.stdout
    assert_error(done.stderr, "start.level", 1, "postion")


def test_a_warning_fails_nothing_and_is_given_once(cirrate, project):
    tests = 'for i = 1, 2 do test.case("case " .. i, function() end) end'
    project.write(GAME | {"tests/a.lua": tests, "start.level": "entities = [] entities = []"})
    assert cirrate("test", project.root).stderr.count(": warning: ") == 1


def test_finding_no_tests_is_a_failure(cirrate, project):
    assert "project.sjson" in cirrate("test", project.root, status=1).stderr
    project.write(GAME)
    assert "no tests found" in cirrate("test", project.root, status=1).stderr

    project.write({"tests/a.lua": 'test.case("one", function() end)'})
    assert '"two"' in cirrate("test", project.root, "--filter", "two", status=1).stderr
    cirrate("test", project.root, "--junit", status=2)


def test_a_picture_is_held_against_its_reference(cirrate, project):
    tests = 'test.case("cube", { size = { 32, 32 } }, function() test.picture("cube", %s) end)'
    project.write(GAME | {"tests/look.lua": tests % "{}"})
    pictures = project / "tests/pictures"

    assert_error(cirrate("test", project.root, status=1).stderr, "look.lua", 1, "no reference")
    cirrate("test", project.root, "--accept")
    assert [path.name for path in pictures.iterdir()] == ["cube.png"]

    # Two pixels out by 10, and one by 3, which the default tolerance allows.
    with Image.open(pictures / "cube.png") as file:
        reference = file.convert("RGB")
    assert_color(reference, (16, 16), (0, 0, 255))
    for x, red in enumerate((10, 10, 3)):
        reference.putpixel((x, 0), (red, 0, 0))
    reference.save(pictures / "cube.png")

    assert_error(cirrate("test", project.root, status=1).stderr, "look.lua", 1, "2 pixels differ")
    with Image.open(pictures / "cube.difference.png") as file:
        difference = list(file.convert("RGB").getdata())
    assert [i for i, color in enumerate(difference) if color == RED] == [0, 1]
    assert (pictures / "cube.actual.png").exists()

    for options in ("{ tolerance = 10 }", "{ pixels = 2 }"):
        project.write({"tests/look.lua": tests % options})
        cirrate("test", project.root)
    assert [path.name for path in pictures.iterdir()] == ["cube.png"]

    project.write({"tests/pictures/cube.png": (pictures / "cube.png").read_bytes()[:60]})
    assert_error(cirrate("test", project.root, status=1).stderr, "look.lua", 1, "cannot read")

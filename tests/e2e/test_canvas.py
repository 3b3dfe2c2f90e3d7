"""The canvas, text, dynamic meshes and the HUD, by the pixels that they give."""

import re

from harness import (BLACK, BLUE, GREEN, RED, ROOT, UNLIT, WHITE, assert_color, assert_error,
                     box_of, is_near, srgb)

# Five metres away, a metre is 10 pixels of a picture that is 100 high. The cube's face is there.
LEVEL = """entities = [
    { name = "camera" position = [0 0 5] camera = { fov = 90 } }
    { position = [0 0 -1] scale = [2 2 2] mesh = { model = "core/models/cube" tint = [0 0 1 1] } }
    %s
]"""

OWN_CONFIG = """global_resources = [ { name = "depth" format = "D32F" } ]
layer_configs = { default = [
    { name = "unlit" render_targets = "back_buffer" depth_stencil_target = "depth" } ] }
viewports = { default = { layer_config = "default" } }"""


def write_game(project, draw, entities=""):
    project.write({
        "project.sjson": f'level = "start.level" script = "main.lua" render_config = "{UNLIT}"',
        "start.level": LEVEL % entities,
        "main.lua": f"local canvas = cir.canvas\nreturn {{ draw = function()\n{draw}\nend }}",
    })
    return ("run", project.root, "--size", "100x100")


def is_blue(color):
    return color[2] > 200 and color[0] < 20 and color[1] < 20


def box_of_color(picture, wanted):
    return box_of(picture, lambda color: is_near(color, wanted, 60))


def test_lines_go_behind_meshes_unless_on_top_or_the_config_has_no_canvas(cirrate, project):
    run = write_game(project, """
        canvas.line({ -8, 1, -5 }, { 8, 1, -5 }, { 1, 0, 0, 1 })
        canvas.line({ -8, -1, -5 }, { 8, -1, -5 }, { 0, 1, 0, 1 }, 0, true)
        canvas.line({ 0, -3, 0 }, { 0, -3, 50 })
        canvas.text({ 0, 0, 9 }, "behind the camera")""")
    frame = cirrate.draw(*run, "--validate")
    picture = frame.picture

    # At ten metres a metre is 5 pixels, and a line covers one pixel on each side.
    assert frame.stats["validation_errors"] == 0
    assert [picture.getpixel((20, y)) for y in range(43, 47)] == [BLACK, RED, RED, BLACK]
    assert is_blue(picture.getpixel((50, 45))) and is_blue(picture.getpixel((50, 50)))
    assert_color(picture, (50, 55), GREEN)

    # The line that passes under the camera runs from 30 pixels below the centre to the edge.
    assert box_of_color(picture, WHITE) == (49, 79, 51, 100)

    project.write({"own.render_config": OWN_CONFIG})
    picture = cirrate.draw(*run, "--render-config", "own.render_config").picture
    assert_color(picture, (50, 45), RED)


def test_the_screen_is_drawn_in_order_blended_and_clipped(cirrate, project):
    run = write_game(project, """
        canvas.rectangle({ 2, 3 }, { 20, 10 }, { 1, 0, 0, 1 })
        canvas.rectangle({ 12, 3 }, { 10, 10 }, { 0, 0, 1, 0.5 })
        canvas.set_clip({ 70, 70 }, { 10, 20 })
        canvas.screen_line({ -1e6, 80 }, { 1e6, 80 }, { 0, 1, 0, 1 })""")
    picture = cirrate.draw(*run).picture

    assert box_of_color(picture, RED) == (2, 3, 12, 13)
    assert_color(picture, (15, 5), srgb(0.5, 0, 0.5))
    assert box_of_color(picture, GREEN) == (70, 79, 80, 81)


def test_markup_colours_aligns_and_tabs_unless_it_is_off(cirrate, project):
    # A full block fills its cell, which is 12 pixels wide, and overhangs it by less than one.
    run = write_game(project, """
        canvas.set_font("mono", 20)
        canvas.set_user_color("A", { 0, 1, 0 })
        canvas.screen_text({ 0, 0 }, "█|030^A█^>^a█", { 1, 0, 0, 1 }, 0, 100)
        canvas.set_markup(false)
        canvas.screen_text({ 0, 70 }, "^>^a█")""")
    picture = cirrate.draw(*run).picture

    assert_color(picture, (6, 12), RED)
    assert box_of_color(picture, GREEN)[0::2] == (30, 42)
    assert_color(picture, (94, 12), (255, 77, 77))
    assert_color(picture, (54, 82), WHITE)


def test_a_label_is_centred_on_its_point_and_may_be_hidden(cirrate, project):
    run = write_game(project, """
        canvas.set_font("mono", 10)
        canvas.text({ -3, 3, 0 }, "█", { 0, 1, 0, 1 })
        canvas.text({ 0, 0, -5 }, "█", { 1, 0, 0, 1 }, 0, true)""")
    picture = cirrate.draw(*run).picture

    left, top, right, bottom = box_of_color(picture, GREEN)
    assert abs((left + right) / 2 - 20) <= 1 and abs((top + bottom) / 2 - 20) <= 1
    assert box_of_color(picture, RED) is None


def test_a_font_of_the_project_is_used_and_a_bad_one_gives_way_to_sans(cirrate, project):
    mono = (ROOT / "core" / "fonts" / "mono.ttf").read_bytes()
    project.write({"fonts/Żółw 1.TTF": mono, "cut.ttf": mono[:100]})
    run = write_game(project, r"""
        for _, font in ipairs({ "fonts\\Żółw 1.TTF", "mono", "cut.ttf", "gone.otf", "sans" }) do
            canvas.set_font(font, 20)
            print(canvas.measure("iiii").x)
        end""")
    frame = cirrate.simulate(*run, frames=1, status=1)

    # Of an em, an "i" takes 1233/2048 in the one font and 569/2048 in the other.
    assert [float(width) for width in frame.output.split()] == [48, 48, 24, 24, 24]
    assert_error(frame.log, "main.lua", mentions="cut.ttf: this is not a TrueType")
    assert re.search(r"gone\.otf.*warning|warning.*gone\.otf", frame.log)


def test_a_dynamic_mesh_follows_its_entity_and_is_no_part_of_the_state(cirrate, project):
    entity = '{ position = [2 2 0] dynamic_mesh = { name = "tile" material = "red.material" } }'
    project.write({"red.material": "base_color = [1 0 0 1]"})
    run = write_game(project, """
        local top = cir.time.tick()
        cir.dynamic_mesh.set("tile", {
            positions = { { 0, 0, 0 }, { 1, 0, 0 }, { 1, top, 0 }, { 0, top, 0 } },
            indices = { 1, 2, 3, 1, 3, 4 } })""", entity)
    frame = cirrate.draw(*run, "--validate")
    assert box_of_color(frame.picture, RED) == (70, 10, 80, 30)
    assert frame.stats["validation_errors"] == 0

    write_game(project, "", entity)
    assert cirrate.simulate(*run).stats["state_hash"] == frame.stats["state_hash"]

    # With no material it has the default one, from the first picture on.
    write_game(project, 'cir.dynamic_mesh.set("tile", { positions = { 0,0,0, 2,0,0, 0,2,0 } })',
               '{ position = [2 2 0] dynamic_mesh = "tile" }')
    assert min(cirrate.draw(*run, frames=1).picture.getpixel((75, 25))) > 100

    write_game(project, 'cir.dynamic_mesh.set("tile", { position = {} })', entity)
    assert_error(cirrate.simulate(*run, status=1).log, "main.lua", 3, "positions")


def has_error_panel(picture):
    """Its top edge is a red line across the whole picture."""
    edge = srgb(1, 0.1, 0.09)
    return any(is_near(picture.getpixel((1, y)), edge) for y in range(picture.height))


def test_errors_stay_out_of_a_headless_picture_unless_asked_for(cirrate, project):
    run = write_game(project, "error('oh')")
    assert not has_error_panel(cirrate.draw(*run, status=1).picture)
    assert has_error_panel(cirrate.draw(*run, "--set", "hud.errors=always", status=1).picture)

    # With no config that works, the overlay is all that draws.
    project.write({"own.render_config": "layer_configs = {"})
    flags = ("--set", "hud.errors=always", "--render-config", "own.render_config", "--validate")
    frame = cirrate.draw(*run, *flags, status=1)
    assert has_error_panel(frame.picture) and frame.stats["validation_errors"] == 0


def test_a_window_shows_errors_until_they_are_mended_and_f3_shows_figures(
    cirrate, project, desktop
):
    write_game(project, "canvas.rectangle({ 0, 0 }, { 999, 999 }, { 0, 0, 1, 1 })")
    good = (project / "main.lua").read_text()
    with cirrate.start("run", project.root, "--size", "400x300", DISPLAY=desktop.name) as game:
        window = desktop.window_of(game)
        window.wait_for_color(BLUE)

        for broken in ("return {", "return { update = function() error('oh') end }"):
            project.write({"main.lua": broken})
            game.wait_until(lambda: has_error_panel(window.picture()), "the errors")
            project.write({"main.lua": good})
            window.wait_for_color(BLUE, (1, 295))

        desktop.xdotool("key", "F3")
        game.wait_until(lambda: window.pixel((385, 15))[2] < 100, "the HUD")
        desktop.xdotool("key", "F3")
        window.wait_for_color(BLUE, (385, 15))


def test_the_manuals_script_draws_cleanly(cirrate, project):
    page = (ROOT / "docs" / "canvas.md").read_text()
    scripts = re.findall(r"^```lua\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert scripts

    run = write_game(project, "", '{ name = "turret" dynamic_mesh = "sail" }')
    empty = cirrate.draw(*run)
    for script in scripts:
        project.write({"main.lua": f"local game = {{}}\n{script}\nreturn game"})
        frame = cirrate.draw(*run)
        assert frame.log == "" and frame.stats["draw_calls"] > empty.stats["draw_calls"]


def test_lines_show_only_in_views_of_the_world_that_they_were_drawn_in(cirrate, project):
    run = write_game(project, "")
    script = """local function line(y, color) cir.canvas.line({ -8, y, 0 }, { 8, y, 0 }, color) end
    return {
        init = function(state)
            state.other = cir.world.create()
            state.main_camera = cir.entity.find("camera")
            cir.world.use(state.other)
            state.other_camera = cir.entity.spawn(nil, { position = { 0, 0, 5 },
                camera = { fov = 90 }, script = { class = "marker.lua" } })
            cir.world.use(cir.world.main())
        end,
        update = function(state)
            line(2, { 1, 0, 0, 1 })
            cir.world.use(state.other)
            line(-2, { 0, 1, 0, 1 })
            cir.world.use(cir.world.main())
        end,
        draw = function(state)
            cir.render.world(%s, "default")
            cir.canvas.rectangle({ 0, 0 }, { 4, 4 })
        end,
    }"""
    marker = """local Marker = cir.class("Marker")
    function Marker:draw() cir.canvas.line({ -8, -3, 0 }, { 8, -3, 0 }) end
    return Marker"""

    for view, expected in [("cir.world.main(), state.main_camera", [RED, BLACK, BLACK]),
                           ("state.other, state.other_camera", [BLACK, GREEN, WHITE])]:
        project.write({"main.lua": script % view, "marker.lua": marker})
        picture = cirrate.draw(*run).picture
        assert [picture.getpixel((10, y)) for y in (30, 70, 80)] == expected
        assert picture.getpixel((2, 2)) == WHITE

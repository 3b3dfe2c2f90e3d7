"""An open menu gets the mouse and the keys, and the game gets them again once it closes."""

from remote import serve

GAME = {
    "project.sjson": 'script = "a.lua"',
    "a.lua": """return { update = function(state)
        state.pressed = cir.input.mouse_pressed("left")
        state.released = cir.input.mouse_released("left")
        state.cursor = cir.input.mouse_position()
    end }""",
}


def test_a_click_goes_to_the_top_menu_and_else_to_the_game(cirrate, project):
    project.write(GAME)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as call:

        def click(position):
            call("inject.mouse_position", position)
            call("inject.mouse_button", "left", True)
            call("inject.mouse_button", "left", False)
            call("engine.step", 1)
            return call("lua.eval", "return state")

        call("menu.open", "pause")
        call("menu.open", "options")
        assert call("menu.top") == "options"
        assert not click([10, 20])["pressed"]
        call.game.wait_until(lambda: call("menu.cursor") == [10, 20], "the menu's next frame")

        call("menu.close")
        assert call("menu.top") == "pause"
        call("menu.close")
        assert click([30, 40]) == {"pressed": True, "released": True, "cursor": [30, 40]}

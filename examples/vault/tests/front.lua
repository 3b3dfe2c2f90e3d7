-- The menus, the HUD and the music, as a player meets them.

local play = require("tests.support.player")

local YARD = { level = "tests/levels/yard.level" }
local BEAT = { level = "tests/levels/beat.level" }
local BEFORE_THE_SENTRY = { -12, 0, -11 }

---@param name string
local function expect_menu(name)
    test.step(2)
    test.equal(cir.menu.top(), name ~= "" and "front/menus/" .. name .. ".menu" or "")
end

---@param name string
local function open_from_pause(name)
    test.step()
    test.press("pause")
    expect_menu("pause")
    cir.menu.click(name)
    expect_menu(name)
end

local function resume()
    cir.menu.close()
    cir.menu.click("resume")
    expect_menu("")
end

---@param id string
---@return string
local function text_of(id)
    test.step()
    return cir.menu.get(id .. ".text")
end

---@param track string
local function await_music(track)
    test.step_until(function()
        return cir.music.current() == "sounds/music/" .. track .. ".ogg"
    end, 600, "the music is " .. track)
end

test.case("the title starts a game, which it can later continue", function()
    expect_menu("title")
    await_music("title")
    test.check(not cir.menu.inspect("continue").shown, "nothing to continue")

    test.press_key("enter")
    play.await_level("hall")
    expect_menu("")
    test.equal(text_of("objective"), "Find a way into the bank")

    test.press("pause")
    expect_menu("pause")
    cir.menu.click("leave")
    cir.menu.click("to_title")
    test.step_until(function()
        return state.phase == "title"
    end)
    expect_menu("title")
    cir.menu.click("continue")
    expect_menu("")
    test.equal({ state.level, state.phase }, { "hall", "playing" })
end)

test.case("a hint names the key as it is bound now", YARD, function()
    state.hint, state.hint_seconds = "move", 5
    test.step()
    test.equal(text_of("hint_key"), "W A S D")

    state.hint = "rewind"
    test.equal(text_of("hint_key"), "R")
    cir.bindings.set("rewind", { "pad_y", "mouse_right" })
    test.equal(text_of("hint_key"), "Mouse right")
end)

test.case("the options change the language and the speed of looking", YARD, function()
    open_from_pause("options")
    cir.menu.submit("language", "pl")
    cir.menu.submit("look_speed", 2)
    resume()
    test.step(60)
    test.equal(text_of("objective"), "Znajdź wejście do banku")
    test.equal(cir.player.entity():get("player.look_speed"), 360)
end)

test.case("the controls for walking can be changed from the title", function()
    expect_menu("title")
    cir.menu.click("options")
    expect_menu("options")
    test.equal(cir.menu.get("bindings.rows"), #cir.bindings.list() - 4, "all but the mouse's ways")
    test.check(cir.menu.get("bindings.rows") > 10, "the stock bindings among them")
end)

test.case("a game is saved anywhere, and loaded", YARD, function()
    play.go({ 3, 0, 1 })
    test.step(30)
    local place = cir.player.entity():position()
    open_from_pause("saves")
    test.equal(text_of("place[0]"), "Empty")
    cir.menu.click("save")
    test.equal(text_of("place[0]"), "The banking hall")
    resume()

    play.go({ 0, 0, 3 })
    open_from_pause("saves")
    cir.menu.click("load")
    expect_menu("")
    test.near(cir.player.entity():position(), place, 0.01)
end)

test.case("a quick save is shown for a moment", YARD, function()
    local notice = "front/menus/saved.menu"
    test.step(2)
    test.check(not cir.menu.is_open(notice), "not shown at first")

    test.press_key("f5")
    test.step(2)
    test.check(cir.engine.has_save("quick"), "saved")
    test.check(cir.menu.is_open(notice), "shown")

    test.step(180)
    test.check(not cir.menu.is_open(notice), "gone again")

    open_from_pause("saves")
    test.equal(text_of("place[5]"), "The banking hall", "its row says where")
end)

test.case("being seen, chased and caught is shown and heard", BEAT, function()
    await_music("calm")
    test.step()
    test.check(not cir.menu.inspect("seen").shown, "unseen at first")

    cir.player.entity():set_position(BEFORE_THE_SENTRY)
    await_music("alarm")
    test.step()
    test.between(cir.menu.get("suspicion"), 0.9, 1)

    await_music("lost")
    expect_menu("lost")
    test.equal(text_of("front/menus/lost.menu#reason"), "Caught")
    cir.menu.click("retry")
    expect_menu("")
    await_music("calm")
end)

test.case("the bells ring for as long as the alarm does", BEAT, function()
    local lamp = cir.entity.find("alarm")
    test.step()
    cir.send("alarm::raised", lamp:position())
    test.equal(lamp:get("sound.file"), "sounds/alarm.ogg")
    cir.send("alarm::ended")
    test.check(not lamp:has("sound"), "silence")
end)

test.case("a win shows its time, and the best so far", YARD, function()
    cir.profile.set("best_seconds", 61)
    state.score.seconds = 545
    cir.send("escape::won")
    expect_menu("won")
    test.equal({ text_of("time"), text_of("best") }, { "9:05", "1:01" })
end)

local menu = cir.menu

---@param position number[]
local function click_at(position)
    cir.inject.mouse_position(position)
    cir.inject.mouse_button("left", true)
    cir.inject.mouse_button("left", false)
end

---@param widget string
---@return number[]
local function middle_of(widget)
    local box = menu.inspect(widget).box
    return { box.x + box.width / 2, box.y + box.height / 2 }
end

test.case("a HUD follows the game, and changes nothing of it", function()
    test.equal(menu.top(), "")
    test.equal(menu.get("gold.text"), "Gold: 12")
    test.equal(menu.get("lamp.text"), "7")
    test.equal(menu.get("model.text"), "panel.material")
    test.equal(menu.get("alive.visible"), true)

    menu.set("alive.visible", false)
    test.equal(menu.get("alive.visible"), true, "a binding overrides what is set")

    test.save()
    state.gold, state.is_dead = 3, true
    cir.entity.destroy(cir.entity.find("lamp"))
    test.equal(menu.get("hud.menu#gold.text"), "Gold: 3")
    test.equal(menu.get("lamp.text"), "")
    test.equal(menu.get("alive.visible"), false)

    test.load()
    test.equal(menu.get("gold.text"), "Gold: 12")
    test.step(3)
    local hash = test.hash()

    test.load()
    menu.hide("hud.menu")
    test.fails(function() menu.get("hud.menu#gold") end, "is not open or shown")
    menu.open("shop.menu")
    menu.submit("note", "local")
    test.step(3)
    test.equal(test.hash(), hash)
end)

test.case("a HUD takes only the clicks on its controls, and the keys while typed in", function()
    click_at(middle_of("wave"))
    test.step()
    test.equal({ state.choices, state.clicks }, { { "wave=true/0" }, 0 })

    click_at(middle_of("gold"))
    test.step()
    test.equal(state.clicks, 1)

    click_at(middle_of("say"))
    test.equal(menu.focused(), "say")
    cir.inject.text("héllo")
    test.press_key("enter")
    test.equal(state.choices[2], "say=héllo/0")
    test.check(not cir.input.pressed("enter"))

    test.equal(menu.focused(), "")
    test.press_key("w")
    test.check(cir.input.pressed("w"))
end)

test.case("choices reach Lua and C+ one a tick, and a rewind takes them back", function()
    menu.open("shop.menu")
    test.equal(menu.get("name[1].text"), "2. ^ashield", "a value is never markup")
    test.fails(function() menu.click("buy[1]") end, "is disabled")

    test.step()
    menu.click("buy[0]")
    menu.submit("tip", 2)
    menu.submit("tip", 3)
    menu.click("buy[0]", 15)
    test.equal(state.gold, 12)

    test.step()
    test.equal(state.choices, { "buy=sword/0", "buy=sword/15" })
    test.equal(state.gold, -8)
    local till = cir.entity.find("till")
    test.equal({ till:get("cplus.sales"), till:get("cplus.last") }, { 2, "sword" })

    test.step(3)
    test.equal({ #state.choices, state.choices[3] }, { 3, "tip=3.0/0" })
    test.rewind(3)
    test.equal(state.gold, -8, "history has simulated the choices again")
    test.rewind(1)
    test.equal(menu.get("buy[0].enabled"), true)

    test.fails(function() menu.choose("two words") end, "cannot name a choice")
    test.fails(function() menu.choose("say", ("x"):rep(40)) end, "the most is 39")
    test.fails(function() menu.choose("go", { 1, 2, 3 }) end, "must be a boolean")
end)

test.case("a Lua script's handlers and bindings", function()
    test.press_key("escape")
    test.equal({ menu.top(), menu.focused() }, { "shop.menu", "done" })
    test.equal(menu.get("note"), "none")

    menu.submit("note", "gift", 2)
    test.equal({ menu.get("echo.text"), menu.get("heard.text") }, { "gift", "note gift 2 12" })
    menu.submit("wrap", "box")
    test.equal(menu.get("heard.text"), "wrap box 0 12")

    menu.submit("zoom", 1.5)
    test.near(cir.variable.get("menu.zoom"), 1.5)
    cir.variable.set("menu.zoom", 1)
    test.near(menu.get("zoom"), 1)

    local frames = tonumber(menu.get("frames.text"))
    test.step(5)
    test.between(tonumber(menu.get("frames.text")) - frames, 5, 6)

    test.fails(function() menu.get("nite") end, 'did you mean "note"')
    test.fails(function() menu.click("heard") end, "is not a control")
    test.fails(function() menu.click("wave") end, "is under another menu")
    test.fails(function() menu.set_items("note", { "a" }) end, "not a list")
    test.fails(function() menu.submit("tip", "lots") end, "must be of type float")

    click_at(middle_of("done"))
    test.step()
    test.equal({ menu.top(), state.choices, state.clicks }, { "", { "farewell=gift/0" }, 0 })

    test.press_key("escape")
    test.press_key("escape")
    test.step()
    test.equal(menu.top(), "", "the Escape that closes it does not open it again")
end)

test.case("a C+ script's handlers and bindings", function()
    menu.open("shop.menu")
    menu.click("more")
    test.equal(menu.top(), "counter.menu")
    test.equal(menu.get("name[1].text"), "second")

    menu.click("add")
    menu.submit("rate", 3.2)
    menu.click("add")
    test.equal({ menu.get("total.text"), menu.get("by.text") }, { "120", "add" })

    test.press_key("escape")
    test.equal(menu.top(), "counter.menu")
    menu.click("pay", 3)
    test.step()
    test.equal({ menu.top(), state.choices }, { "shop.menu", { "pay=120/3" } })
end)

test.case("a surface is pointed at through the camera", function()
    -- The panel covers 180 by 90 pixels about the middle, and its button the top left quarter.
    local on_button, beside_button = { 150, 80 }, { 170, 80 }

    ---@param position number[]
    ---@return integer lifts
    ---@return integer clicks
    local function try(position)
        state.choices, state.clicks = {}, 0
        click_at(position)
        test.step()
        return #state.choices, state.clicks
    end

    test.equal({ try(on_button) }, { 1, 0 })
    test.equal(state.choices, { "lift=up/0" })
    test.equal({ try(beside_button) }, { 0, 0 })
    test.equal({ try({ 150, 100 }) }, { 0, 0 })
    test.equal({ try({ 300, 20 }) }, { 0, 1 })

    local panel = cir.entity.find("panel")
    panel:set("menu.reach", 1)
    test.equal({ try(on_button) }, { 0, 1 }, "out of reach")
    panel:set("menu.reach", 5)

    local wall = cir.spawn(nil, { position = { 0, 0, -1 }, collider = { shape = "box" } })
    test.equal({ try(on_button) }, { 0, 1 }, "behind a wall")
    wall:destroy()
    test.equal({ try(on_button) }, { 1, 0 })

    panel:destroy()
    test.check(not menu.is_open("panel.menu"))
end)

local game = {}

---@class State
---@field gold integer
---@field wares { name: string, price: integer }[]
---@field choices string[] Each as `name=value/player`, as `cir.input` gave it.
---@field clicks integer

---@param state State
function game.init(state)
    state.gold = 12
    state.wares = { { name = "sword", price = 10 }, { name = "^ashield", price = 20 } }
    state.choices = {}
    state.clicks = 0
    cir.listen("choice::buy", "buy")
    cir.menu.show("hud.menu")
end

---@param state State
---@param name string
function game.buy(state, name)
    for _, ware in ipairs(state.wares) do
        if ware.name == name then
            state.gold = state.gold - ware.price
        end
    end
end

---@param state State
function game.update(state)
    for player = 0, 15 do
        local name = cir.input.choice(player)
        if name ~= "" then
            local value = cir.input.choice_value(player)
            table.insert(state.choices, ("%s=%s/%d"):format(name, value, player))
        end
    end

    if cir.input.mouse_pressed("left") then
        state.clicks = state.clicks + 1
    end
    if cir.input.pressed("escape") then
        cir.menu.open("shop.menu")
    end
end

return game

-- Eight players run from sixteen chasers, round a pen of thirty crates.

local PLAYERS, CHASERS, CRATES = 8, 16, 30

local game = {}

---@param share number Of a whole turn.
---@param radius number
local function on_circle(share, radius)
    local angle = 2 * math.pi * share
    return cir.vec3(math.cos(angle), 0, math.sin(angle)) * radius
end

function game.init(state)
    state.scores = {}
    for player = 0, PLAYERS - 1 do
        local walker = cir.spawn("player.unit", { position = on_circle(player / PLAYERS, 7) })
        walker:set("player.index", player)
        state.scores[player + 1] = { shots = 0, caught = 0 }
    end

    for chaser = 1, CHASERS do
        cir.spawn("chaser.unit", { position = on_circle(chaser / CHASERS, 12) })
    end

    for crate = 0, CRATES - 1 do
        local position = cir.vec3(crate % 5 - 2, 1 + crate // 15, crate // 5 % 3 - 1)
        cir.spawn("crate.unit", { position = position })
    end
end

return game

-- Each part has a table of its own in `state`. To add one, write it in parts/ and list it here.

---@class ScenePart
---@field init fun(state: table)
---@field update fun(state: table, dt: number)

---@type ScenePart[]
local parts = {
    (require("parts.crowd")),
    (require("parts.spawner")),
    (require("parts.places")),
    (require("parts.objects")),
    (require("parts.pile")),
    (require("parts.queries")),
    (require("parts.agents")),
    (require("parts.forest")),
    (require("parts.traffic")),
    (require("parts.players")),
    (require("parts.characters")),
    (require("parts.walkers")),
    (require("parts.maze")),
    (require("parts.joints")),
    (require("parts.works")),
    (require("parts.seals")),
    (require("parts.styles")),
    (require("parts.couriers")),
    (require("parts.limbs")),
    (require("parts.dancers")),
    (require("parts.marks")),
    (require("parts.noises")),
    (require("parts.tunes")),
    (require("parts.signs")),
}

local game = {}

---@param state table
function game.init(state)
    for index, part in ipairs(parts) do
        state[index] = {}
        part.init(state[index])
    end
end

---@param state table
---@param dt number
function game.update(state, dt)
    for index, part in ipairs(parts) do
        part.update(state[index], dt)
    end
end

return game

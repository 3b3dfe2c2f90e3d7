-- Each entity whose `script` names this file has a Gem of its own, which is saved with the game.

---@class Gem: cir.Object
---@field points integer
---@field reach number
local Gem = cir.class("Gem")

-- Defaults. A unit or a level can set others: script = { points = 5 }
Gem.properties = { points = 1, reach = 0.8 }

function Gem:update()
    self.entity:set_rotation(cir.rotation.from_angles(0.6, 2 * cir.time.seconds(), 0.8))

    local player = cir.entity.find("player")
    if self.entity:position():distance(player:position()) < self.reach then
        self:emit("collected", self.points)
        self:move_elsewhere()
    end
end

function Gem:move_elsewhere()
    local height = self.entity:position().y
    self.entity:set_position({ cir.random.range(-4, 4), height, cir.random.range(-3, 3) })
    self.entity:jump() -- Or it would be drawn on its way there.
end

return Gem

-- A tree that falls across the road. Whoever has seen it once knows which side to take.

---@class FallingTree: cir.Object
---@field has_fallen boolean?
local FallingTree = cir.class("FallingTree")

local FALL_SECONDS = 1.6
local FALLEN = cir.rotation.from_angles(0, 0, math.rad(86))

function FallingTree:on_enter()
    if self.has_fallen then
        return
    end

    self.has_fallen = true
    cir.send("cue::play", "walkway_creak", self.entity)
    self:tween({
        target = self.entity:find_child("tree"),
        to = { local_rotation = FALLEN },
        seconds = FALL_SECONDS,
        easing = "in_cubic",
        done = "land",
    })
end

function FallingTree:land()
    cir.send("cue::play", "walkway_fall", self.entity)
    cir.effect.play("effects/dust.effect", self.entity:socket("crown").position)
end

return FallingTree

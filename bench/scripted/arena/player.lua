-- A player's figure: it aims, fires, looks about and makes footsteps.

---@class Player: cir.Object
---@field walker cir.Entity The character, which is this entity's parent.
---@field blaster cir.Entity
local Player = cir.class("Player")

function Player:init()
    self.walker = self.entity:parent()
    self.blaster = self.entity:find_child("blaster")
end

---@param player integer
---@param camera cir.Entity
function Player:aim(player, camera)
    self.entity:machine_set("aim_pitch", self.walker:get("player.pitch"))
    if cir.action.pressed("fire", player) then
        local score = cir.state().scores[player + 1]
        score.shots = score.shots + 1
        self.entity:machine_send("fire")
        self.blaster:send("blaster::fire", camera, self.walker)
    end
end

function Player:update()
    local player = self.walker:get("player.index")
    local camera = cir.player.camera(player)
    if not camera then
        return
    end

    local is_aiming = cir.action.held("aim", player)
    self.entity:machine_set_flag("aiming", is_aiming)
    self.walker:set("character.facing", is_aiming and "view" or "movement")
    self.entity:ik_aim("head", camera:position() + camera:forward() * 30)
    if is_aiming then
        self:aim(player, camera)
    end
end

-- The clips' events are named for the foot that has just come down.
---@param foot string
function Player:on_animation(foot)
    local ankle = self.entity:animation_joint_position(foot)
    local below = ankle - cir.vec3(0, 0.3, 0)
    local ground = cir.physics.raycast(ankle, below, { ignore = { self.walker } })
    if ground then
        cir.sound.play("core/sounds/step.sound", ground.position)
    end
end

return Player

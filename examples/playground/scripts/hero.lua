-- The third-person character's figure. hero.animation chooses the clips from how the character
-- moves, which leaves this to aim, to look about, to go limp and to mark the ground.

---@class Hero: cir.Object
---@field walker cir.Entity The character, which is this entity's parent.
---@field blaster cir.Entity
---@field is_aiming boolean
local Hero = cir.class("Hero")

local STROLL_SPEED, AIM_SPEED, RUN_SPEED, SPRINT_SPEED = 1.4, 1.8, 4, 7
local AIM_DISTANCE, USUAL_DISTANCE = 2.4, 4 -- Of the camera.
local DUST = "core/effects/dust.effect"

function Hero:init()
    self.walker = self.entity:parent()
    self.blaster = self.entity:find_child("blaster")
    self.is_aiming = false
    self:listen("land", "on_land", self.walker)
end

function Hero:is_played()
    return cir.player.entity() == self.walker and not self.walker:get("player.frozen")
end

---@param action string
function Hero:holds(action)
    return self:is_played() and cir.action.held(action)
end

---@param action string
function Hero:presses(action)
    return self:is_played() and cir.action.pressed(action)
end

function Hero:choose_pace()
    local slowed = self.is_aiming and AIM_SPEED or self:holds("stroll") and STROLL_SPEED
    self.walker:set("character.speed", slowed or RUN_SPEED)
    self.walker:set("character.sprint_speed", slowed or SPRINT_SPEED)
end

---@param is_aiming boolean
function Hero:set_aiming(is_aiming)
    self.is_aiming = is_aiming
    self.entity:machine_set_flag("aiming", is_aiming)
    self.walker:set("character.facing", is_aiming and "view" or "movement")
    self:tween({
        target = self.walker:find_child("eye"),
        to = { ["camera_rig.distance"] = is_aiming and AIM_DISTANCE or USUAL_DISTANCE },
        seconds = 0.2,
        easing = "out_quad",
    })
end

function Hero:aim()
    local camera = cir.player.camera()
    self.entity:machine_set("aim_pitch", math.deg(cir.rotation.angles(camera:rotation()).x))
    self.entity:machine_set_flag("turning", math.abs(cir.action.vector("look").x) > 0.1)
    if self:presses("fire") then
        self.entity:machine_send("fire")
        self.blaster:send("blaster::fire", camera, self.walker)
    end
end

-- Standing, it looks where its player does, or else at the camera.
function Hero:look_about()
    local camera = cir.player.camera()
    local is_seen_from_behind = camera:forward():dot(self.walker:forward()) > 0
    local ahead = self:is_played() and is_seen_from_behind and 30 or 0
    self.entity:ik_aim("head", camera:position() + camera:forward() * ahead)
end

function Hero:flop()
    if self.entity:ragdoll_is_active() then
        self.entity:ragdoll_stop(0.5)
    else
        local head = self.entity:animation_joint_position("head")
        self.entity:ragdoll_start()
        self.entity:ragdoll_push(self.walker:forward() * 60, head)
    end
end

function Hero:update()
    if self:presses("flop") then
        self:flop()
    end

    local is_limp = self.entity:ragdoll_is_active()
    local is_aiming = self:holds("aim") and not is_limp
    if is_aiming ~= self.is_aiming then
        self:set_aiming(is_aiming)
    end

    if is_aiming then
        self:aim()
    end
    if is_aiming or self.entity:machine_get("speed") > 0.1 then
        self.entity:ik_release("head")
    else
        self:look_about()
    end

    self:choose_pace()
    self.entity:machine_set_flag("driving", self.walker:parent() ~= nil)
end

-- The clips' events are named for the foot that has just come down.
---@param foot string
function Hero:on_animation(foot)
    local ankle = self.entity:animation_joint_position(foot)
    local toes = self.entity:animation_joint_rotation(foot) * cir.vec3(0, 0, 1)
    local middle = ankle + toes * 0.065
    local below = middle - cir.vec3(0, 0.3, 0)
    local ground = cir.physics.raycast(middle, below, { ignore = { self.walker } })
    if not ground then
        return
    end

    cir.decal.add(ground.position, ground.normal, {
        material = "core/decals/footprint.material",
        size = { 0.15, 0.32 },
        up = toes,
        mirrored = foot == "left_foot",
        lifetime = 12,
        ignore = self.walker,
    })

    local speed = self.entity:machine_get("speed")
    cir.sound.play("core/sounds/step.sound", ground.position, { volume = 0.4 + speed / 8 })
    if speed > STROLL_SPEED + 0.1 then
        cir.effect.play(DUST, ground.position, nil, 0.3 + speed / 12)
    end
end

---@param _ground cir.Entity
---@param feet cir.Vector
---@param _normal cir.Vector
---@param speed number
function Hero:on_land(_ground, feet, _normal, speed)
    cir.effect.play(DUST, feet, self.walker:rotation(), math.min(speed / 4, 2))
    cir.sound.play("core/sounds/thud.sound", feet, { volume = math.min(speed / 8, 1.5) })
end

return Hero

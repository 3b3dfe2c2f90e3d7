-- A player on foot. The engine's character does the walking; this adds the hands and the noise.

---@class Thief: cir.Object
---@field prompt string? What `use` would do now, as a key of the HUD's texts.
---@field is_carrying boolean
---@field load cir.Entity? What is carried.
---@field grab cir.Entity? The joint that holds it.
---@field stride number The metres since the last footfall.
local Thief = cir.class("Thief")

---@class Gait
---@field cue string
---@field stride number The metres between footfalls.
---@field noise number The metres within which guards hear one.

---@type table<string, Gait>
local GAITS = {
    crouch = { cue = "step_crouch", stride = 1.1, noise = 0 },
    walk = { cue = "step", stride = 1.6, noise = 3 },
    run = { cue = "step_run", stride = 2.1, noise = 9 },
}

local REACH = 2.2
local AIM = { radius = 0.15 } -- A bottle is too thin to hit with a ray, by a stick.
local RUNNING_SPEED = 4
local LOUD_LANDING_SPEED = 5
local CARRY_DISTANCE = 1.3
local CARRY_DROP = cir.vec3(0, -0.4, 0) -- So that the thief can see over the load.
local MOST_LAG = 1.5 -- A load that is stuck this far behind is let go.
local WATCH_POCKETED = cir.vec3(0.2, -0.32, -0.3) -- From the eye.
local WATCH_RAISED = cir.vec3(0.14, -0.09, -0.34)
local THROW_SPEED = 12
local THROW_IMPULSE = 70 -- Newton seconds, which leave a crate with far less than that.

---@param entity cir.Entity?
---@return cir.Entity? # The nearest on or above it that hands can work.
local function handle_of(entity)
    while entity and not (entity:has_tag("usable") or entity:has_tag("portable")) do
        entity = entity:parent()
    end
    return entity
end

---@param target cir.Entity
---@return string?
local function prompt_of(target)
    local prompt = target:has("cplus") and target:get("cplus.prompt") or target:script().prompt
    return prompt ~= "" and prompt or nil
end

function Thief:init()
    self.is_carrying = false
    self.stride = 0
end

---@return integer
function Thief:player()
    return self.entity:get("player.index")
end

---@return cir.Entity? # What is looked at, within reach.
function Thief:target()
    local eye = cir.player.camera(self:player())
    local from, to = eye:position(), eye:position() + eye:forward() * REACH
    local filter = { ignore = self.entity, groups = "melee" }

    local hit = cir.physics.raycast(from, to, filter)
    local target = handle_of(hit and hit.entity)
    if not target then
        hit = cir.physics.sweep(AIM, from, to, filter)
        target = handle_of(hit and hit.entity)
    end
    return target
end

---@param load cir.Entity
function Thief:take(load)
    self.load = load
    self.grab = cir.grab.start(load, load:position(), self.entity)
    cir.grab.turn(self.grab, self.entity:rotation())
    load:script():on_taken()
    cir.send("cue::play", "take", load)
end

---@param cue string
---@param speed number
function Thief:let_go(cue, speed)
    cir.grab.release(self.grab, cir.player.camera(self:player()):forward() * speed)
    cir.send("cue::play", cue, self.load)
    self.load = nil
    self.grab = nil
end

function Thief:reach()
    local target = self:target()
    self.prompt = target and prompt_of(target)
    if not (target and cir.action.pressed("use", self:player())) then
        return
    end

    if target:has_tag("portable") then
        self:take(target)
    else
        target:send("device::use", self.entity)
    end
end

function Thief:carry()
    local player = self:player()
    local eye = cir.player.camera(player)
    local hands = eye:position() + eye:forward() * CARRY_DISTANCE + CARRY_DROP
    local is_stuck = self.load:position():distance(eye:position()) > REACH + MOST_LAG

    self.prompt = "drop"
    if cir.action.pressed("throw", player) then
        self.load:script():on_thrown()
        self:let_go("throw", math.min(THROW_SPEED, THROW_IMPULSE / self.load:get("body.mass")))
    elseif cir.action.pressed("use", player) or is_stuck then
        self:let_go("drop", 0)
    else
        cir.grab.move(self.grab, hands)
    end
end

---@param gait Gait
---@param cue string
function Thief:make_noise(gait, cue)
    cir.send("cue::play", cue, self.entity)
    if gait.noise > 0 then
        cir.send("noise::made", self.entity:position(), gait.noise)
    end
end

---@param seconds number
function Thief:tread(seconds)
    if not cir.character.is_on_ground(self.entity) then
        return
    end

    local speed = cir.vec3(self.entity:get("character.velocity")):length()
    local gait = speed > RUNNING_SPEED and GAITS.run or GAITS.walk
    if self.entity:get("character.is_crouching") then
        gait = GAITS.crouch
    end

    self.stride = self.stride + speed * seconds
    if self.stride >= gait.stride then
        self.stride = 0
        self:make_noise(gait, gait.cue)
    end
end

---@param speed number
function Thief:on_land(_, _, _, speed)
    if math.abs(speed) > 2 then
        self:make_noise(math.abs(speed) > LOUD_LANDING_SPEED and GAITS.run or GAITS.walk, "land")
    end
end

---@param raised number From 0 to 1.
function Thief:hold_watch(raised)
    local watch = self.entity:find_child("watch")
    watch:set("mesh.hidden", raised == 0)
    watch:set_local_position(WATCH_POCKETED:lerp(WATCH_RAISED, raised * (2 - raised)))
end

---@param seconds number
function Thief:update(seconds)
    self:hold_watch(cir.state().watch.raised)
    if cir.entity.exists(self.grab) then
        self:carry()
    else
        self:reach()
    end
    self.is_carrying = cir.entity.exists(self.grab)
    self:tread(seconds)
end

-- A player may leave a match with full hands.
function Thief:destroy()
    if cir.entity.exists(self.grab) then
        cir.grab.release(self.grab)
    end
end

return Thief

-- What each `cue::play(name, entity)` sounds like.

---@class Cue
---@field file string
---@field options table As `sound.play` takes them.
---@field is_flat boolean? It has no place, so every player hears it alike.
---@field stops string? The tag of a sound on the same entity that it cuts short.
---@field rumble number? How hard it shakes the controllers, from 0 to 1.

---@param file string
---@param volume number
---@param radius number? The metres within which it is at its full volume.
---@param tag string?
---@return Cue
local function placed(file, volume, radius, tag)
    radius = radius or 2
    local options = { volume = volume, radius = radius, range = radius * 12, tag = tag }
    return { file = file, options = options }
end

---@param file string
---@param volume number
---@param rumble number?
---@return Cue
local function flat(file, volume, rumble)
    -- The world stands still at a setback, and with it the sounds of every other bus.
    local options = { volume = volume, bus = "menu" }
    return { file = file, options = options, is_flat = true, rumble = rumble }
end

---@param cue Cue
---@return Cue
local function halting(cue)
    cue.stops = "motor"
    return cue
end

---@type table<string, Cue>
return {
    step = placed("sounds/step.sound", 0.22),
    step_run = placed("sounds/step.sound", 0.55),
    step_crouch = placed("sounds/step.sound", 0.06),
    land = placed("sounds/land.ogg", 0.5),
    take = placed("sounds/take.ogg", 0.35),
    drop = placed("sounds/drop.ogg", 0.25),
    throw = placed("sounds/throw.ogg", 0.4),
    crate_hit = placed("sounds/crate_hit.ogg", 0.7, 3),
    bottle_hit = placed("sounds/bottle_hit.ogg", 0.7, 5),

    charge = flat("sounds/charge.ogg", 0.4, 0.2),
    star = flat("sounds/star.ogg", 0.7, 0.4),
    clue = flat("sounds/clue.ogg", 0.45),
    objective = flat("sounds/objective.ogg", 0.3),
    checkpoint = flat("sounds/checkpoint.ogg", 0.22),
    caught = flat("sounds/caught.ogg", 0.8, 1),
    watch_empty = flat("sounds/watch_empty.ogg", 0.5, 0.3),

    door_move = placed("sounds/door_move.ogg", 0.4, 3, "motor"),
    door_stop = halting(placed("sounds/door_stop.ogg", 0.45, 3)),
    door_locked = placed("sounds/door_locked.ogg", 0.5),
    lift_move = placed("sounds/lift_move.ogg", 0.5, 3, "motor"),
    lift_stop = halting(placed("sounds/lift_stop.ogg", 0.55, 3)),
    plate_down = placed("sounds/plate_down.ogg", 0.5),
    plate_up = placed("sounds/plate_up.ogg", 0.4),
    lever = placed("sounds/lever.ogg", 0.55),
    key_press = placed("sounds/key_press.ogg", 0.4),
    key_accept = placed("sounds/key_accept.ogg", 0.35),
    key_refuse = placed("sounds/key_refuse.ogg", 0.3),
    safe_dial = placed("sounds/safe_dial.ogg", 0.4),
    safe_open = placed("sounds/safe_open.ogg", 0.6),
    lock_tick = placed("sounds/lock_tick.ogg", 0.35, 5),
    lock_wind = placed("sounds/lock_wind.ogg", 0.55),
    lock_release = placed("sounds/lock_release.ogg", 0.55, 6),
    beam_trip = placed("sounds/beam_trip.ogg", 0.4, 8),
    walkway_creak = placed("sounds/walkway_creak.ogg", 0.55, 3),
    walkway_fall = placed("sounds/walkway_fall.ogg", 0.7, 5),
    vault_bolts = placed("sounds/vault_bolts.ogg", 0.8, 8),
    vault_swing = placed("sounds/vault_swing.ogg", 0.8, 8),

    guard_step = placed("sounds/boot.sound", 0.55, 2.5),
    guard_curious = placed("sounds/guard_curious.ogg", 0.55, 5),
    guard_whistle = placed("sounds/guard_whistle.ogg", 0.45, 8),
    guard_give_up = placed("sounds/guard_give_up.ogg", 0.45, 4),

    bridge_bell = placed("sounds/bridge_bell.ogg", 0.6, 60),
    bridge_move = placed("sounds/bridge_move.ogg", 0.7, 30),
    car_crash = placed("sounds/car_crash.ogg", 0.8, 8),
}

-- The words for each key that the state holds. locale/ has their translations.

---@class Advice
---@field text string
---@field action string? Whose control is shown beside it.

local mark = cir.locale.mark

local texts = {}

---@type table<string, string>
texts.levels = {
    hall = mark("The banking hall"),
    archive = mark("The archive"),
    vault = mark("The vault"),
    escape = mark("The border road"),
}

---@type table<string, string>
texts.objectives = {
    enter_bank = mark("Find a way into the bank"),
    find_code = mark("Find the lift's code in the manager's office"),
    use_code = mark("Type the code at the lift"),
    cross_archive = mark("Cross the archive"),
    open_vault = mark("Open the vault"),
    take_star = mark("Take the Meridian Star"),
    reach_garage = mark("Run for the garage"),
    reach_bridge = mark("Cross the bridge before it lifts"),
}

---@type table<Setback, string>
texts.setbacks = {
    caught = mark("Caught"),
    fell = mark("You fell"),
    late = mark("Too late"),
}

---@type table<string, Advice>
texts.hints = {
    move = { action = "move", text = mark("Walk, and look about you.") },
    sprint = { action = "sprint", text = mark("Hold to run. Guards hear it from far off.") },
    crouch = { action = "crouch", text = mark("Hold to crouch: silent, and harder to see.") },
    jump = { action = "jump", text = mark("Jump.") },
    use = { action = "use", text = mark("Use what you are looking at.") },
    carry = { action = "use", text = mark("Pick up a crate. Its weight holds a plate down.") },
    plate = { text = mark("The door stays open while something weighs on the plate.") },
    throw = { action = "throw", text = mark("Throw a bottle, and guards go after the noise.") },
    guard = { text = mark("Keep out of the guards' sight. The eye shows what they suspect.") },
    safe = { text = mark("The safe is wired. But what you learn, no rewind can take from you.") },
    rewind = { action = "rewind", text = mark("Hold to turn time back. You will keep the code.") },
    charge = { text = mark("Hourglasses wind the watch.") },
    beams = { text = mark("Red beams sound the alarm. Watch their rhythm.") },
    counterweight = { text = mark("Weigh the pan down, and the lift goes up.") },
    walkway = { action = "sprint", text = mark("The walkway will not hold. Run!") },
    locks = { text = mark("Wind all three locks before the first runs down.") },
    drive = { action = "move", text = mark("Drive. The watch works here too.") },
}

---@type table<string, Advice>
texts.prompts = {
    open = { action = "use", text = mark("Open") },
    shut = { action = "use", text = mark("Shut") },
    locked = { text = mark("Locked") },
    pull = { action = "use", text = mark("Pull") },
    type_code = { action = "use", text = mark("Type the code") },
    crack = { action = "use", text = mark("Crack the safe") },
    wind = { action = "use", text = mark("Wind the lock") },
    take = { action = "use", text = mark("Pick up") },
    drop = { action = "use", text = mark("Put down") },
    take_star = { action = "use", text = mark("Take the Star") },
}

-- The options menu makes these from the names in vault.input, where no translator would find them.
texts.actions = {
    mark("Use", "action"),
    mark("Throw", "action"),
    mark("Rewind", "action"),
    mark("Quick save", "action"),
    mark("Quick load", "action"),
}

---@param seconds number
---@return string # Such as "9:05".
function texts.duration(seconds)
    return string.format("%d:%02d", seconds // 60, math.floor(seconds % 60))
end

return texts

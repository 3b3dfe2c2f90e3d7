-- An instance of a class, with timers that are under way at any tick.
local Clock = cir.class("Clock")

function Clock:init()
    self.count = 0
    self:every(0.1, "strike")
end

function Clock:strike()
    self:after(math.random() * 0.3, "echo")
end

function Clock:echo()
    self.count = self.count + 1
end

local objects = {}

---@param state table
function objects.init(state)
    state.clock = Clock()
end

---@param state table
function objects.update(state)
    assert(cir.time.tick() < 60 or state.clock.count > 0, "the timers must be running")
end

return objects

-- Fires its targets once, when it has been activated `count` times.
local Counter = cir.class("MapCounter")
Counter.properties = { count = 2 }

---@param activator userdata?
function Counter:on_activate(activator)
    self.heard = (self.heard or 0) + 1
    if self.heard >= self.count and not self.is_spent then
        self.is_spent = true
        cir.target.fire(self.entity, activator)
    end
end

return Counter

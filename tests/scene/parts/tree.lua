local Tree = cir.class("Tree")
Tree.properties = { health = 3, seconds_live = 0.0 }

---@param dt number
function Tree:update(dt)
    self.seconds_live = self.seconds_live + dt
    if self.health <= 0 then
        self.entity:destroy()
    end
end

return Tree

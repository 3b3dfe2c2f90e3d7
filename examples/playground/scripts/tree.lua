-- Falls after three chops, or when the car hits it hard. Its prop keeps `health` while dormant.

---@class Tree: cir.Object
---@field health integer
local Tree = cir.class("Tree")
Tree.properties = { health = 3 }

local CRASH = 3000 -- Newton seconds.

---@param direction cir.Vector
function Tree:fall(direction)
    self.health = 0
    self.entity:set_parent(nil) -- It leaves the pool, and is an ordinary entity from now on.
    self.entity:remove_tag("tree")
    self.entity:add("body")
    self.entity:set("body.mass", 120)
    self.entity:body_add_impulse_at(direction * 150, self.entity:position() + cir.vec3(0, 5, 0))
end

---@param direction cir.Vector
function Tree:chop(direction)
    self.health = self.health - 1
    if self.health == 0 then
        self:fall(direction)
    end
end

---@param other cir.Entity
---@param _point cir.Vector
---@param _normal cir.Vector
---@param impulse number
function Tree:on_contact(other, _point, _normal, impulse)
    if self.health > 0 and impulse > CRASH then
        self:fall((self.entity:position() - other:position()):normalized())
    end
end

---@param view cir.View
function Tree:draw(view)
    if self.health > 0 and self.health < Tree.properties.health then
        view:text(self.entity:position() + cir.vec3(0, 1.5, 0), self.health .. " to go")
    end
end

return Tree

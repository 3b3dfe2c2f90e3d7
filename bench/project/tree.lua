local Tree = cir.class("Tree")
Tree.properties = { visits = 0 }

function Tree:init()
    self.visits = self.visits + 1
end

return Tree

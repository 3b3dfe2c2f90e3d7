-- A stop on a train's way.
local PathCorner = cir.class("MapPathCorner")
PathCorner.properties = { wait = 0.0 }

return PathCorner

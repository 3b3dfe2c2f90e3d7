---Gives a turn about the map's Z, which is up, or about the axis that a class's flags choose.
---@param flags { about_x: boolean, about_y: boolean, reverses: boolean }
---@param degrees number
---@return userdata rotation
return function(flags, degrees)
    local angle = math.rad(flags.reverses and -degrees or degrees)
    if flags.about_x then
        return cir.rotation.from_angles(angle, 0, 0)
    elseif flags.about_y then
        return cir.rotation.from_angles(0, 0, -angle)
    end
    return cir.rotation.from_angles(0, angle, 0)
end

-- What is easier to place with a loop than in the level.

local LANTERN_COUNT = 7
local FIREFLY_COUNT = 70
local FIREFLY_SIZE = cir.vec3(0.035, 0.07, 0.035)

local scenery = {}

---@param angle number
---@param radius number
---@param height number
---@return cir.Vector
local function around(angle, radius, height)
    return cir.vec3(radius * math.sin(angle), height, radius * math.cos(angle))
end

---@param model string
---@param material string
---@param position cir.Vector
---@param scale cir.Vector
---@return cir.entity
local function place(model, material, position, scale)
    local entity = cir.entity.create()
    cir.entity.add(entity, "mesh")
    cir.entity.set(entity, "mesh.model", model)
    cir.entity.set(entity, "mesh.material", "materials/" .. material .. ".material")

    local turn = cir.rotation.from_angles(0, 6 * math.random())
    cir.entity.set_local_pose(entity, position, turn, scale)
    return entity
end

---@param color cir.Vector
---@return cir.entity[] flames
function scenery.place_lanterns(color)
    local flames = {}
    for index = 1, LANTERN_COUNT do
        local foot = around(2 * math.pi * (index - 0.45) / LANTERN_COUNT, 4.4, 0.35)
        place("models/lantern.obj", "stone", foot, cir.vec3(1))

        local wick = foot + cir.vec3(0, 1.1, 0)
        local flame = place("core/models/cylinder", "glow", wick, cir.vec3(0.32))
        cir.entity.add(flame, "light")
        cir.entity.set(flame, "light.type", "point")
        cir.entity.set(flame, "light.color", color)
        cir.entity.set(flame, "light.range", 7)
        flames[index] = flame
    end
    return flames
end

function scenery.plant_woods()
    for island = 1, 11 do
        local centre = around(2 * math.pi * (island + 0.02) / 11, 26 + 9 * (island % 3), 0)
        place("models/rock.obj", "pine", centre, cir.vec3(11, 1.2, 9))
        for _ = 1, 7 do
            local foot = centre + around(7 * math.random(), 3.5 * math.random(), 0.1)
            place("models/pine.obj", "pine", foot, cir.vec3(0.6 + 0.9 * math.random()))
        end
    end

    for _ = 1, 26 do
        local foot = around(7 * math.random(), 6.3 + 4 * math.random() ^ 2, 0)
        place("models/rock.obj", "stone", foot, cir.vec3(0.3 + math.random() ^ 2))
    end
end

---@return cir.entity[]
function scenery.release_fireflies()
    local fireflies = {}
    for index = 1, FIREFLY_COUNT do
        fireflies[index] = place("models/rock.obj", "glow", cir.vec3(0), FIREFLY_SIZE)
        cir.entity.set(fireflies[index], "mesh.tint", { 5, 5, 1, 1 })
    end
    return fireflies
end

---@param fireflies cir.entity[]
function scenery.drift(fireflies)
    local time = cir.time.seconds()
    for index, firefly in ipairs(fireflies) do
        local radius = 8 + 3 * math.sin(index * 1.7 + 0.2 * time)
        local height = 1.5 + math.sin(index * 4.1 + 0.6 * time)
        cir.entity.set_position(firefly, around(index * 2.4 + 0.04 * time, radius, height))
    end
end

return scenery

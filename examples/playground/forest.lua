-- Plants the trees round the yard, as props: see tree.prop.
local forest = {}

local TREE_COUNT = 5000
local INNER_RADIUS = 36
local OUTER_RADIUS = 230

-- Turning by this angle from one tree to the next spreads them evenly, as a sunflower's seeds are.
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

function forest.plant()
    local parent = cir.entity.create("forest")
    for index = 1, TREE_COUNT do
        local share = index / TREE_COUNT
        local radius = math.sqrt(INNER_RADIUS ^ 2 * (1 - share) + OUTER_RADIUS ^ 2 * share)
        local turn = cir.rotation.from_angles(0, index * GOLDEN_ANGLE)
        local stray = cir.vec3(cir.random.range(-1.5, 1.5), 0, cir.random.range(-1.5, 1.5))
        local shade = cir.random.range(0.7, 1.2)

        cir.entity.spawn(nil, {
            position = turn * cir.vec3(0, 0, radius) + stray,
            rotation = turn,
            scale = cir.random.range(0.9, 1.5),
            prop = "tree.prop",
            mesh = { model = "models/tree.obj", tint = { shade, shade, shade } }, -- The stand-in.
        }, parent)
    end
end

return forest

-- Two figures on a slope, one of them mirrored, which reach, look, go limp and get up again.
local limbs = {}

local X = -300

---@param state table
function limbs.init(state)
    cir.entity.spawn(nil, {
        position = { X, 40, 0 },
        rotation = { 0, 0, 10 },
        collider = { size = { 20, 1, 20 }, offset = { 0, -0.5, 0 } },
    })

    state.figures = {}
    for i, scale in ipairs({ { 1, 1, 1 }, { -1.5, 1.5, 1.5 } }) do
        local character = cir.entity.spawn(nil, { position = { X, 40.1, i * 2 }, character = {} })
        state.figures[i] = cir.entity.spawn(nil, {
            scale = scale,
            animator = { file = "parts/limbs.animation", clip = "wave" },
        }, character)
    end

    cir.ik.follow(state.figures[1], "head", state.figures[2], { 0, 1, 0 })
    cir.ragdoll.start(state.figures[2])
end

---@param state table
function limbs.update(state)
    local first, second = state.figures[1], state.figures[2]
    if cir.input.pressed("a") then
        cir.ik.aim(first, "right_hand", cir.entity.position(first) + cir.random.direction())
    elseif cir.input.pressed("d") then
        cir.ik.release(first, "right_hand")
    end

    if cir.input.pressed("space") then
        local figure = state.figures[math.random(2)]
        if cir.ragdoll.is_active(figure) then
            cir.ragdoll.stop(figure)
        else
            cir.ragdoll.start(figure)
            cir.ragdoll.push(figure, cir.random.direction() * 50, cir.entity.position(figure))
        end
    end

    state.hand = cir.animation.joint_position(first, "right_hand")
    state.head = cir.animation.joint_position(second, "head")
end

return limbs

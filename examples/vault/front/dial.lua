-- Draws the watch in a corner of the screen: a pip for each second of its charge, and hands that
-- follow the game's own clock, so that they are seen to run backwards.

local canvas = cir.canvas

local FACE = "front/images/dial.png"
local FACE_CORNER = cir.vec2(-128, -148) -- From the hands' pivot. These lengths are its texels.
local PIP_CORNER, PIP_SIZE = cir.vec2(-9, -88), cir.vec2(18, 13)
local MARGIN = 150
local TEXELS_A_SCREEN = 1400
local SWELL = 0.25 -- How much larger it is while in use.

local CYAN = cir.vec4(0.33, 0.86, 0.91, 1)
local SPENT = cir.vec4(0.01, 0.05, 0.06, 1)
local CREAM = cir.vec4(0.9, 0.8, 0.58, 1)

local dial = {}

---@param turns number Clockwise from twelve.
---@param corner cir.Vector
---@param size cir.Vector
---@param color cir.Vector
local function draw_spoke(turns, corner, size, color)
    canvas.push()
    canvas.rotate(turns * 2 * math.pi)
    canvas.rounded_box(corner, size, { color = color, radius = 2 })
    canvas.pop()
end

---@param watch Watch
local function draw_face(watch)
    canvas.sprite(FACE, FACE_CORNER)
    for second = 1, watch.capacity do
        local fullness = math.min(math.max(watch.charge - second + 1, 0), 1)
        local turns = (second - 0.5) / watch.capacity
        draw_spoke(turns, PIP_CORNER, PIP_SIZE, SPENT:lerp(CYAN, fullness))
    end
end

---@param seconds number
local function draw_hands(seconds)
    draw_spoke(seconds / 600, cir.vec2(-4, -44), cir.vec2(8, 48), CREAM)
    draw_spoke(seconds / 10, cir.vec2(-2, -68), cir.vec2(4, 84), CYAN)
    canvas.disc({ 0, 0 }, 8, CREAM)
end

---@param state VaultState
function dial.draw(state)
    local picture = cir.window.picture_size()
    local scale = picture.y / TEXELS_A_SCREEN * cir.variable.get("menu.zoom")
    scale = scale * (1 + SWELL * state.watch.raised)

    -- In split screen it lies between the players, who share it.
    local is_shared = cir.input.is_present(1) and cir.net.is_local(0) and cir.net.is_local(1)
    local across = is_shared and picture.x / 2 or picture.x - MARGIN * scale

    canvas.push()
    canvas.translate({ across, picture.y - MARGIN * scale })
    canvas.scale(scale)
    draw_face(state.watch)
    draw_hands(state.score.seconds)
    canvas.pop()
end

return dial

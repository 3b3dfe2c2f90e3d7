-- Shows a cut scene: the view from its camera, between black bars, with its caption.
local letterbox = {}

local BLACK = { 0, 0, 0, 1 }
local BAR_SHARE = 0.11

---@param view cir.View
---@param camera cir.Entity
function letterbox.draw(view, camera)
    cir.render.world(cir.world.current(), camera, "default")

    local size = cir.window.picture_size()
    local bar = cir.vec2(size.x, size.y * BAR_SHARE)
    view:rectangle(cir.vec2(0), bar, BLACK)
    view:rectangle(size - bar, bar, BLACK)

    local caption = camera:get("cplus.caption")
    view:set_font("sans", math.max(bar.y / 3, 4))
    view:screen_text(cir.vec2(size.x / 2, size.y - bar.y / 2) - view:measure(caption) / 2, caption)
end

return letterbox

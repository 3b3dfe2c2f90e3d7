-- The script of pause.menu.

local texts = require("front.texts")

local FILE = "front/menus/pause.menu"

local pause = {}

---@param state VaultState
---@return string
function pause.place(state)
    return texts.levels[state.level] or ""
end

-- Start resumes, as it paused. Escape is Back, and needs no help.
function pause.update()
    for seat = 0, 3 do
        local has_pressed_start = cir.controller.is_in_use(seat) and cir.menu.pressed("pause", seat)
        if has_pressed_start and cir.menu.top() == FILE then
            cir.menu.close(FILE)
        end
    end
end

-- A guest goes alone, and does not end the heist for the others.
function pause.leave()
    if cir.net.status().role == "client" then
        cir.net.leave()
        cir.engine.restart()
    else
        cir.menu.choose("title")
    end
    cir.menu.close(FILE)
end

return pause

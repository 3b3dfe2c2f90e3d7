-- The script of saved.menu. Its clock is no part of the state, or each load would show it again.

local SHOWN_SECONDS = 2

local saved = { seconds_left = 0 }

function saved.open()
    saved.seconds_left = SHOWN_SECONDS
end

function saved.update()
    saved.seconds_left = saved.seconds_left - cir.window.frame_seconds()
    if saved.seconds_left <= 0 then
        cir.menu.hide("front/menus/saved.menu")
    end
end

return saved

-- The script of title.menu.

local title = { can_continue = false }

function title.open()
    title.can_continue = cir.engine.has_save("checkpoint") and cir.net.status().role ~= "client"
end

function title.continue()
    cir.engine.load("checkpoint")
end

return title

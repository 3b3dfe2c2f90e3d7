local shop = { order = { note = "none" }, heard = "", frames = 0 }

function shop.fill()
    cir.menu.set_items("wrap", { "paper", { text = "A box", value = "box" } })
    cir.menu.set_focus("done")
end

function shop.count()
    shop.frames = shop.frames + 1
end

function shop.farewell()
    cir.menu.choose("farewell", shop.order.note)
end

---@param state State
---@param row integer
---@return boolean
function shop.can_buy(state, row)
    return state.wares[row + 1].price <= state.gold
end

---@param state State
---@param value any
---@param widget string
---@param player integer
function shop.log(state, value, widget, player)
    shop.heard = ("%s %s %d %d"):format(widget, value, player, state.gold)
end

return shop

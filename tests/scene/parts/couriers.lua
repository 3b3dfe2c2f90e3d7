-- Entities with C+ threads, which come and go in the middle of their waits.
local couriers = {}

---@return userdata
local function hire()
    local courier = cir.entity.create("courier")
    cir.entity.add(courier, "cplus")
    cir.entity.set(courier, "cplus.script", "parts/couriers.cplus")
    cir.entity.set(courier, "cplus.speed", math.random(4, 9))
    return courier
end

---@param state table
function couriers.init(state)
    state.all = { hire(), hire(), hire() }
end

---@param state table
function couriers.update(state)
    if cir.input.pressed("space") or math.random(30) == 1 then
        cir.cplus.send_event("courier::ring", { math.random(0, 3) })
    end

    if math.random(25) == 1 then
        local dismissed = table.remove(state.all, 1)
        state.deliveries = cir.entity.get(dismissed, "cplus.deliveries")
        cir.entity.destroy(dismissed)
        table.insert(state.all, hire())
    end
end

return couriers

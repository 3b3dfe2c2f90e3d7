-- Switches and flickers styles of light.
local styles = {}

---@param state table
function styles.init(state)
    state.total = 0
end

---@param state table
function styles.update(state)
    if cir.input.pressed("space") then
        cir.light.set_style("hall", math.random())
    elseif cir.input.pressed("w") then
        cir.light.set_style("hall", "amzq")
    elseif cir.input.pressed("a") then
        cir.light.set_style("hall", nil)
    end
    state.total = state.total + cir.light.style_level("hall") + cir.light.style_level("1")
end

return styles

-- The picture's own rules: its quality, and what rewinding and the alarm do to it.
local quality = require("look.quality")

local YARD = { level = "tests/levels/yard.level" }

---Stands in for a machine that draws that many frames, each of which takes that long.
---@param count integer
---@param seconds number
local function draw_frames(count, seconds)
    cir.window.frame_seconds = function() -- luacheck: ignore 122
        return seconds
    end
    for _ = 1, count do
        quality.apply()
    end
end

---@return "low"|"medium"|"high"
local function preset()
    if not cir.variable.get("render.shadows") then
        return "low"
    end
    return cir.variable.get("render.msaa") and "high" or "medium"
end

test.case("a slow machine steps down, and a hitch does not", YARD, function()
    draw_frames(10, 0.5)
    draw_frames(170, 1 / 60)
    test.equal(preset(), "high")

    draw_frames(50, 1 / 20)
    test.equal(preset(), "medium")
    draw_frames(500, 1 / 20)
    test.equal(preset(), "low")
end)

test.case("the player's choice of quality holds on any machine", YARD, function()
    quality.set("high")
    draw_frames(500, 1)
    test.equal({ quality.get(), preset() }, { "high", "high" })
end)

test.case("the low preset halves a large picture", { size = { 1280, 720 } }, function()
    quality.set("low")
    test.step()
    test.check(cir.variable.get("render.half_size"))
end)

test.case("the picture drains while time runs back, and then recovers", YARD, function()
    test.step(240)
    test.press("rewind", 20)
    test.equal(cir.variable.get("render.rewind"), 1)
    test.step(20)
    test.equal(cir.variable.get("render.rewind"), 0)
end)

test.case("the picture is red for as long as the alarm rings", YARD, function()
    local grade = cir.entity.find("look") or cir.spawn(nil, { name = "look", environment = {} })
    cir.send("alarm::raised", cir.vec3(0))
    test.step(100)
    test.between(grade:get("environment.blend"), 0.39, 1)

    cir.send("alarm::ended")
    test.step(2)
    test.equal(grade:get("environment.blend"), 0)
end)

local play = require("tests.support.player")

for _, level in ipairs({ "hall", "archive", "vault", "escape" }) do
    test.case("route: " .. level, { level = "levels/" .. level .. ".level" }, function()
        play.follow_route(level)
        test.equal(state.phase, level == "escape" and "won" or "loading")
    end)
end

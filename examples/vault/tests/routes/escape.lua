-- Down the valley at a safe speed, round each hazard, and over the bridge.
local line = cir.data("tests/routes/escape.sjson")

return function(play)
    for _, point in ipairs(line.points) do
        play.drive(point, 0.7)
    end
end

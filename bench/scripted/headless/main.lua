-- From the start of `cirrate run --no-render` to a script's first tick.
local game = {}

function game.update()
    print("@first")
    cir.engine.quit()
end

return game

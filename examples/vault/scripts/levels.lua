-- The levels of the game, by name. Each has a package, which loads it in the background.

---@class Level
---@field file string
---@field package string
---@field objective string? The first one there.
---@field hint string? The same.
---@field next string?
---@field is_driven boolean? Whether the players are in the car.

---@type table<string, Level>
return {
    title = { file = "levels/title.level", package = "packages/title.package", next = "hall" },
    hall = {
        file = "levels/hall.level",
        package = "packages/hall.package",
        objective = "enter_bank",
        next = "archive",
    },
    archive = {
        file = "levels/archive.level",
        package = "packages/archive.package",
        objective = "cross_archive",
        next = "vault",
    },
    vault = {
        file = "levels/vault.level",
        package = "packages/vault.package",
        objective = "open_vault",
        next = "escape",
    },
    escape = {
        file = "levels/escape.level",
        package = "packages/escape.package",
        objective = "reach_bridge",
        hint = "drive",
        is_driven = true,
    },
}

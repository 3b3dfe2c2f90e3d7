-- Sets nvim-dap up for a Cirrate game's C+ and Lua: require("cirrate").setup()
local cirrate = {}

local configurations = {
    { type = "cirrate", request = "launch", name = "Game", program = "${workspaceFolder}" },
    { type = "cirrate", request = "launch", name = "This script", program = "${file}" },
    {
        type = "cirrate",
        request = "attach",
        name = "Attach",
        portFile = "${workspaceFolder}/port.json",
    },
}

---@param program string? The cirrate program, if it is not on the PATH.
function cirrate.setup(program)
    local dap = require("dap")
    local is_set_up = dap.adapters.cirrate ~= nil
    dap.adapters.cirrate = {
        type = "executable",
        command = program or "cirrate",
        args = { "debug" },
    }
    if is_set_up then
        return -- Reloading init.lua must not list each configuration again.
    end

    for _, language in ipairs({ "cplus", "lua" }) do
        dap.configurations[language] = dap.configurations[language] or {}
        for _, configuration in ipairs(configurations) do
            table.insert(dap.configurations[language], configuration)
        end
    end
end

return cirrate

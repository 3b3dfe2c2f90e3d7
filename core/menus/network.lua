-- The script of network.menu. What was typed, but for the password, is kept in the profile.

local match = require("core.menus.match")

---@class PlayerRow
---@field player integer
---@field name string
---@field is_local boolean
---@field round_trip integer
---@field has_round_trip boolean

local KEPT_FIELDS = { "name", "address", "port" }
local CHAT_LINES = 10

local network = {
    is_in_match = false,
    can_kick = false,
    players = {}, ---@type PlayerRow[]
    chat = "",
    status = "",
}

---What is wrong with the form. It stays until the next try.
---@type string?
local complaint

---@param field string
---@return string
local function typed(field)
    return cir.menu.get(field):match("^%s*(.-)%s*$")
end

---@return PlayerRow?
local function selected_player()
    return network.players[cir.menu.get("players") + 1]
end

local function list_players()
    network.players = {}
    for index, entry in ipairs(cir.net.players()) do
        network.players[index] = {
            player = entry.player,
            name = match.name_of(entry),
            is_local = entry.is_local,
            round_trip = math.floor(entry.round_trip + 0.5),
            has_round_trip = entry.round_trip > 0,
        }
    end
end

---@param status table
---@return string
local function describe(status)
    local trouble = complaint or match.trouble(status)
    if trouble == "" and status.role == "host" then
        return cir.locale.text("Hosting on port {port}", { port = tostring(status.port) })
    end
    return trouble
end

function network.update()
    local status = cir.net.status()
    local was_in_match = network.is_in_match
    network.is_in_match = status.role ~= "offline"
    network.status = describe(status)
    network.chat = match.chat(CHAT_LINES, math.huge)
    list_players()

    local selected = selected_player()
    network.can_kick = status.role == "host" and selected ~= nil and not selected.is_local
    if network.is_in_match ~= was_in_match then
        cir.menu.set_focus(network.is_in_match and "line" or "address")
    end
end

function network.open()
    for _, field in ipairs(KEPT_FIELDS) do
        local kept = cir.profile.get("menus.network." .. field)
        if type(kept) == "string" then
            cir.menu.set(field, kept)
        end
    end
    if cir.variable.get("net.name") ~= "" then
        cir.menu.set("name", cir.variable.get("net.name"))
    end
    network.update()
end

---@return string? # Nil, with a complaint, unless it is a port.
local function read_port()
    local port = typed("port")
    if port:match("^%d+$") and tonumber(port) <= 65535 then
        return port
    end
    complaint = cir.locale.text("A port is a number, such as 7777.")
    cir.menu.set_focus("port")
end

---@param start fun(address: string, options: table)
---@param address string
local function enter_match(start, address)
    complaint = nil
    for _, field in ipairs(KEPT_FIELDS) do
        cir.profile.set("menus.network." .. field, typed(field))
    end
    cir.variable.set("net.name", typed("name"))
    start(address, { password = cir.menu.get("password") })
end

function network.host()
    local port = read_port()
    if port then
        enter_match(cir.net.host, port)
    end
end

function network.join()
    local address = typed("address")
    if address == "" then
        complaint = cir.locale.text("Type the address of the host.")
        cir.menu.set_focus("address")
    elseif address:match(":%d+$") then
        enter_match(cir.net.join, address)
    else
        local port = read_port()
        if port then
            enter_match(cir.net.join, address .. ":" .. port)
        end
    end
end

function network.leave()
    cir.net.leave()
end

function network.kick()
    local selected = selected_player()
    if selected then
        cir.net.kick(selected.player)
    end
end

---@param seat integer
function network.say(_, _, _, seat)
    local line = typed("line")
    if line ~= "" then
        cir.net.say(line, seat)
    end
    cir.menu.set("line", "")
end

return network

-- The script of chat.menu: the latest lines, and a notice of how the match stands.

local match = require("core.menus.match")

local LINES = 5
local SECONDS = 10
local STALL_SECONDS = 1.5

local chat = { lines = "", has_lines = false, notice = "", has_notice = false }

---@type string?
local phase
local seconds_in_phase = 0

---@type integer?
local confirmed_tick
local seconds_at_tick = 0

---@param status table
---@return string
local function notice_of(status)
    local is_news = seconds_in_phase < SECONDS
    if status.phase == "playing" then
        -- A client's picture stands still until `net.timeout`, which would look like a hang.
        if status.role == "client" and seconds_at_tick > STALL_SECONDS then
            return cir.locale.text("Waiting for the server…")
        end
        return is_news and cir.locale.text("F2: players and chat") or ""
    end
    return (is_news or status.role ~= "offline") and match.trouble(status) or ""
end

---@param seconds number?
function chat.update(_, seconds)
    local status = cir.net.status()
    seconds_in_phase = status.phase == phase and seconds_in_phase + (seconds or 0) or 0
    phase = status.phase
    seconds_at_tick = status.tick == confirmed_tick and seconds_at_tick + (seconds or 0) or 0
    confirmed_tick = status.tick

    chat.lines = match.chat(LINES, SECONDS)
    chat.has_lines = chat.lines ~= ""
    chat.notice = notice_of(status)
    chat.has_notice = chat.notice ~= ""
end

return chat

-- Words for how a match stands, which network.menu and chat.menu share.
local match = {}

---@param speaker { player: integer, name: string } A player, or a line of chat.
---@return string
function match.name_of(speaker)
    if speaker.player < 0 then
        return cir.locale.text("Server")
    elseif speaker.name == "" then
        return cir.locale.text("Player {number}", { number = speaker.player + 1 })
    end
    return speaker.name
end

---@param count integer The most lines to give.
---@param seconds number How old a line may be.
---@return string
function match.chat(count, seconds)
    local all, shown = cir.net.chat(), {}
    for index = math.max(#all - count + 1, 1), #all do
        local line = all[index]
        if line.age <= seconds then
            shown[#shown + 1] = match.name_of(line) .. ": " .. line.text
        end
    end
    return table.concat(shown, "\n")
end

---@param status table As `net.status` gives it.
---@return string # Empty while there is nothing to wait for, and nothing has gone wrong.
function match.trouble(status)
    if status.phase == "connecting" or status.phase == "loading" then
        return cir.locale.text("Joining {address}…", { address = status.address })
    elseif status.phase == "waiting" then
        local counts = { present = status.players, wanted = status.awaited_players }
        return cir.locale.text("Waiting for players: {present} of {wanted}", counts)
    elseif status.phase == "refused" or status.phase == "lost" then
        return cir.locale.text("Not connected: {reason}", { reason = status.reason })
    end
    return ""
end

return match

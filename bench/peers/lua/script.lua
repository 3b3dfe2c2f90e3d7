-- The `script` kernels, for Lua 5.4 and LuaJIT alike. Writes measure.py's marks.
--
--     lua5.4 script.lua KERNEL
local sqrt = math.sqrt
local floor = math.floor

---@type table<string, fun(): number>
local kernels = {}

---@param n integer
---@return integer
local function fib(n)
    if n < 2 then
        return n
    end
    return fib(n - 1) + fib(n - 2)
end

---@param m integer
---@param n integer
---@return integer
local function ackermann(m, n)
    if m == 0 then
        return n + 1
    end
    if n == 0 then
        return ackermann(m - 1, 1)
    end
    return ackermann(m - 1, ackermann(m, n - 1))
end

function kernels.fib()
    return fib(32)
end

function kernels.ackermann()
    return ackermann(3, 9)
end

function kernels.loop()
    local x = 1
    for i = 0, 39999999 do
        x = (x * 31 + i) % 1000003
    end
    return x
end

function kernels.sieve()
    local flags = { false }
    local count = 0
    for _ = 1, 8 do
        for i = 2, 1000000 do
            flags[i] = true
        end
        for i = 2, 1000000 do
            if flags[i] then
                count = count + 1
                for k = i + i, 1000000, i do
                    flags[k] = false
                end
            end
        end
    end
    return count
end

function kernels.mandelbrot()
    local total = 0
    for py = 0, 799 do
        local ci = py * 3.0 / 800.0 - 1.5
        for px = 0, 799 do
            local cr = px * 3.0 / 800.0 - 2.0
            local x, y = 0.0, 0.0
            for _ = 1, 100 do
                local xx, yy = x * x, y * y
                if xx + yy > 4.0 then
                    break
                end
                y = 2.0 * x * y + ci
                x = xx - yy + cr
                total = total + 1
            end
        end
    end
    return total
end

-- Works on coordinates, since making a table for each vector would be several times slower.
function kernels.nbody()
    local positions, velocities = {}, {}
    for i = 0, 63 do
        local p = { x = i % 4 - 1.5, y = floor(i / 4) % 4 - 1.5, z = floor(i / 16) - 1.5 }
        positions[i + 1] = p
        velocities[i + 1] = { x = -0.5 * p.y, y = 0.5 * p.x, z = 0.0 }
    end

    for _ = 1, 1000 do
        for i = 1, 64 do
            local p, v = positions[i], velocities[i]
            local x, y, z = p.x, p.y, p.z
            local ax, ay, az = 0.0, 0.0, 0.0
            for j = 1, 64 do
                local other = positions[j]
                local dx, dy, dz = other.x - x, other.y - y, other.z - z
                local square = dx * dx + dy * dy + dz * dz + 0.25
                local pull = 0.1 / (square * sqrt(square))
                ax, ay, az = ax + dx * pull, ay + dy * pull, az + dz * pull
            end
            v.x, v.y, v.z = v.x + ax * 0.001, v.y + ay * 0.001, v.z + az * 0.001
        end
        for i = 1, 64 do
            local p, v = positions[i], velocities[i]
            p.x, p.y, p.z = p.x + v.x * 0.001, p.y + v.y * 0.001, p.z + v.z * 0.001
        end
    end

    local sum = 0.0
    for _, p in ipairs(positions) do
        sum = sum + p.x * p.x + p.y * p.y + p.z * p.z
    end
    return sum
end

local kernel = assert(kernels[arg[1]], "unknown kernel")
io.stderr:write("@begin\n")
local result = kernel()
io.stderr:write("@end steps=1\n")
io.stderr:write(("@check %f\n"):format(result))

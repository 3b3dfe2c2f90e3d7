"""Plays a map with `cirrate test`. The map's point (x, y, z) is the game's (x, z, -y) / 32."""

import textwrap

from mapping import entity, room, world

HALL = room((-512, -256, 0), (512, 256, 512))

PRELUDE = """
local find = cir.entity.find
local function player() return cir.player.entity() end
local function seconds(count) test.step(math.floor(count * 60 + 0.5)) end
local function walk(count) test.tilt("move", { 0, 1 }, math.floor(count * 60 + 0.5)) end
local function put(x, y, z)
    player():set_position({ x, y, z })
    player():jump()
end
local function slid(entity) return entity:find_child("brushes"):local_position() end
local function heard(name) return find(name):script().count end
"""

# A class that counts how often it is activated.
EAR = {
    "entities/ear.unit": 'script = { class = "ear.lua" }',
    "ear.lua": """
        local Ear = cir.class("Ear")
        function Ear:init() self.count = 0 end
        function Ear:on_activate(activator)
            self.count, self.activator, self.tick = self.count + 1, activator, cir.time.tick()
        end
        return Ear""",
}


def start(x=-256, y=0, angle=0):
    """A player who stands on the floor, and by default faces +X."""
    return entity("info_player_start", origin=(x, y, 24), angle=angle)


def ear(name):
    return entity("ear", origin=(0, 0, 64), targetname=name)


def hall(*entities, brushes="", **keys):
    return world(HALL, brushes, **keys) + "".join(entities)


def play(cirrate, project, text, lua, level="e1.map", files=None):
    """Runs `lua` as a test, one tick into the game, and gives what was logged."""
    body = textwrap.indent(textwrap.dedent(lua), "    ")
    project.write({
        "project.sjson": f'level = "{level}"',
        "e1.map": text,
        "textures/stone.material": "",
        "tests/play.lua": f'{PRELUDE}test.case("it plays", function()\ntest.step()\n{body}\nend)',
    } | EAR | (files or {}))
    done = cirrate("test", project.root)
    assert "1 passed" in done.stdout + done.stderr
    return done.stderr

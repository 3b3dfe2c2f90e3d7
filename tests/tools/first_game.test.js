// Goes from tool to tool, as someone does who is making a first game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Workbench, isRed } from "./entities.js";
import { isLong, until, withTools } from "./harness.js";

const GEM = `local Gem = cir.class("Gem")
Gem.properties = { points = 1, owner = cir.NO_ENTITY, tilt = cir.rotation.from_angles(0, math.pi / 4, 0) }
return Gem
`;

const LEVEL = `entities = [
    { name = "camera" position = [0 3 6] rotation = [-25 0 0] camera = {} }
    { name = "floor" position = [0 -0.5 0] scale = [20 1 20] collider = {}
      mesh = { model = "core/models/cube" tint = [1 0 0 1] } }
    { name = "gem" position = [4 1 0] script = { class = "gem.lua" } }
    { name = "door" position = [-4 1 0] cplus = { script = "door.cplus" } }
]
`;

const files = {
    "project.sjson": 'level = "start.level"\n',
    "start.level": LEVEL,
    "gem.lua": GEM,
    "door.cplus": "property float seconds = 1.5;\nint uses;\n",
    "crate.unit": 'children = [{ name = "box" scale = 2 mesh = "core/models/cube" }]\n',
};
const FLOOR = [0.36, 0.83];

async function makeGame(tools) {
    const { page } = tools;
    const level = new Workbench(tools, "start.level");
    const saved = async (name) => (await level.save()).entities.find((each) => each.name === name);
    const field = (name) => page.getByRole("textbox", { name, exact: true });
    const untilValue = (name, value) =>
        until(async () => (await field(name).inputValue()) === value);
    const goTo = (name) => page.getByRole("navigation").getByRole("link", { name }).click();

    await tools.step("lists what a Lua class declares, and follows its edits", async () => {
        await level.open("level?path=start.level");
        await level.row("gem").click();
        await untilValue("Points", "1");
        await untilValue("Tilt Yaw", "45");
        await level.type("Script", "points", 5);
        await level.type("Script", "owner", "door");
        assert.deepEqual((await saved("gem")).script, {
            class: "gem.lua",
            points: 5,
            owner: "door",
        });

        tools.write({ "gem.lua": GEM.replace("points = 1", "points = 1, reach = 0.8") });
        await untilValue("Reach", "0.8");
    });

    await tools.step("lists a C+ script's properties, and no other global", async () => {
        await level.row("door").click();
        await untilValue("Seconds", "1.5");
        assert.equal(await field("Uses").count(), 0);
        await level.type("C+", "seconds", 3);
        assert.equal((await saved("door")).cplus.seconds, 3);
    });

    await tools.step("hides an entity through edits, and leaves the file alone", async () => {
        await tools.button("Show the grid").click();
        await tools.untilColor(FLOOR, isRed);
        await level.row("floor").click();
        await page.keyboard.press("v");
        await tools.untilColor(FLOOR, (color) => !isRed(color));

        await level.row("camera").click();
        await page.keyboard.press("Control+d");
        await level.untilSelected("camera 2");
        assert.deepEqual(Object.keys((await saved("floor")).mesh), ["model", "tint"]);
        assert(!isRed(await tools.color(FLOOR)));

        await page.keyboard.press("Shift+V");
        await tools.untilColor(FLOOR, isRed);
    });

    await tools.step("rests a unit on the floor, and cuts and pastes it by the menu", async () => {
        await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
        await level.dropFile("crate.unit", [0.5, 0.4]);
        await level.untilSelected("crate");
        const crate = await saved("crate");
        assert.equal(crate.position[1], 1);

        await tools.button("Edit").click();
        await level.choose("Cut");
        await level.row("crate").waitFor({ state: "detached" });
        await tools.button("Edit").click();
        await level.choose("Paste");
        await level.untilSelected("crate");
        assert.deepEqual(await saved("crate"), crate);
    });

    await tools.step("keeps playing while the inspector looks into the game", async () => {
        await tools.button("More ways to play").click();
        await level.choose("Play in the viewport");
        await page.getByRole("region", { name: "Game", exact: true }).waitFor();
        const { id } = await tools.engine("game");

        await goTo("Inspector");
        await page.getByRole("treeitem", { name: /^gem script/ }).click();
        await level.addComponent("joint");
        await level.section("Joint").waitFor();
        await field("Other").fill("door");
        await field("Other").press("Enter");
        const code = "cir.entity.find('gem'):get('joint.other') == cir.entity.find('door')";
        await until(() => tools.callGame(id, "lua.eval", [code]));

        await goTo("Level editor");
        await page.getByRole("region", { name: "Game", exact: true }).waitFor();
        await tools.button("Stop playing").click();
        await until(async () => {
            const engines = await tools.callHub("engines.list");
            return engines.every((each) => each.id !== id || each.state === "ended");
        });
    });

    await tools.step("gives a new unit its ending, and offers no template's files", async () => {
        await goTo("Unit editor");
        await page.getByPlaceholder("Find a file").fill("gem.unit");
        await page.getByText("No file matches.").waitFor();
        await tools.button("New unit").click();
        await level.answer("props/torch");
        await until(() => tools.exists("props/torch.unit"));
    });
}

if (isLong) {
    withTools("A first game", { files, size: [1100, 700] }, makeGame);
} else {
    test("A first game", { skip: "a long test" });
}

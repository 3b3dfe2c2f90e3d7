// Builds a small game from an empty project with the mouse and the keyboard, and plays it.

import assert from "node:assert/strict";
import { Workbench, isRed, largeProject } from "./entities.js";
import { until, withTools } from "./harness.js";

const COIN = `local Coin = cir.class("Coin")

function Coin:on_enter()
    cir.entity.destroy(self.entity)
end

return Coin
`;

const files = { "coin.lua": COIN, "red.material": "base_color = [0.9 0.01 0.01 1]\n" };
const MIDDLE = [0.5, 0.49];

withTools("The level editor", { files, size: [940, 560] }, async (tools) => {
    const { page } = tools;
    const level = new Workbench(tools, "yard.level");
    const saved = async (name) => (await level.save()).entities.find((each) => each.name === name);
    const running = async () => {
        return (await tools.callHub("engines.list")).filter(({ state }) => state === "running");
    };

    await tools.step("starts a level from nothing", async () => {
        await level.open("level");
        await tools.button("New level").click();
        await level.answer("yard.level");
        await level.untilDrawn();

        await level.add("Floor", "floor");
        assert.deepEqual((await saved("floor")).position, [0, -0.5, 0]);
        await level.add("Cube", "cube");
        assert.deepEqual((await saved("cube")).position, [0, 0.5, 0]);
    });

    await tools.step("paints what a material is dropped on, before it is saved", async () => {
        await level.dropFile("red.material", MIDDLE);
        await tools.untilColor(MIDDLE, isRed);
        assert.doesNotMatch(tools.read("yard.level"), /red/);
        assert.equal((await saved("cube")).mesh.material, "red.material");
    });

    await tools.step(
        "moves the picture during a drag, and back at Escape",
        async () => {
            await level.dragUntil("Move along X", [6, 2], "X 2 m");
            await tools.untilColor(MIDDLE, (color) => !isRed(color));
            await page.keyboard.press("Escape");
            await page.mouse.up();
            await tools.untilColor(MIDDLE, isRed);
            assert.deepEqual((await saved("cube")).position, [0, 0.5, 0]);
        },
        { long: true },
    );

    await tools.step("moves on the grid, changes one line, and undoes", async () => {
        const before = tools.read("yard.level");
        await level.drag("Move along X", [6, 2], "X 2.5 m");
        await level.save();
        assert.equal(tools.read("yard.level"), before.replace("[0 0.5 0]", "[2.5 0.5 0]"));

        await page.keyboard.press("Control+z");
        await tools.untilColor(MIDDLE, isRed);
        await page.keyboard.press("Control+Shift+z");
        await tools.untilColor(MIDDLE, (color) => !isRed(color));
    });

    await tools.step("resizes, scales and rotates it into a wall", async () => {
        await page.keyboard.press("t");
        await level.drag("Move the top face", [0, -5], "Y 2 m");
        await page.keyboard.press("r");
        await level.drag("Scale along X", [25, 8], "× 2");
        await page.keyboard.press("e");
        await level.drag("Rotate about Y", [8, 0], "Y 45°");
        await page.keyboard.press("F2");
        await level.answer("wall");

        const { position, rotation, scale } = await saved("wall");
        assert.deepEqual(
            [position, rotation, scale],
            [
                [2.5, 1, 0],
                [0, 45, 0],
                [2, 2, 1],
            ],
        );
    });

    await tools.step("makes a coin of a sphere, a trigger and a script", async () => {
        await page.keyboard.press("w");
        await level.add("Sphere", "sphere");
        await tools.button("Remove Collider").click();
        await level.addComponent("trigger");
        await level.dropFile("coin.lua", MIDDLE);
        await level.section("Script").waitFor();

        await tools.button("Edit").click();
        await level.choose("Make a unit of it…");
        await level.answer("coin.unit");
        await tools.untilFile("coin.unit", /trigger = {}\nscript = { class = "coin.lua" }/);
        await page.getByRole("link", { name: "coin.unit" }).waitFor();
        await level.type("Transform", "position", 0, 0.5, -2);
        assert.deepEqual(await saved("sphere"), {
            name: "sphere",
            position: [0, 0.5, -2],
            unit: "coin.unit",
        });
    });

    await tools.step("places a unit, duplicates it and groups the copies", async () => {
        await level.dropFile("coin.unit", [0.2, 0.7]);
        await level.untilSelected("coin");
        await page.keyboard.press("Control+d");
        await level.untilSelected("coin 2");
        await level.type("Transform", "position", -4, 0.5, 1);

        await level.row("coin").click({ modifiers: ["Control"] });
        await page.keyboard.press("Control+g");
        await level.untilSelected("group");
        await level.row("sphere").dragTo(level.row("group"));

        const { position, children } = await saved("group");
        assert.deepEqual(
            children.map(({ name }) => name),
            ["coin", "coin 2", "sphere"],
        );
        const inWorld = (child) => child.position.map((value, axis) => value + position[axis]);
        assert.deepEqual(children.slice(1).map(inWorld), [
            [-4, 0.5, 1],
            [0, 0.5, -2],
        ]);
    });

    await tools.step("selects by a box, and deletes", async () => {
        await page.mouse.move(...(await level.pixel([0.02, 0.95])));
        await page.mouse.down();
        await page.mouse.move(...(await level.pixel([0.4, 0.2])), { steps: 2 });
        await page.mouse.up();
        await level.untilSelected("coin 2");
        await page.keyboard.press("Delete");
        assert.deepEqual(
            (await saved("group")).children.map(({ name }) => name),
            ["sphere"],
        );
    });

    await tools.step("refuses a value that is out of range, at its field", async () => {
        await level.add("Sun", "sun");
        const intensity = level.section("Light").locator('[data-key="intensity"]');
        await intensity.locator("input").fill("-5");
        await intensity.locator("input").press("Enter");
        await intensity.getByRole("alert").waitFor();
        await level.type("Light", "range", 3);
        const { light } = await saved("sun");
        assert.deepEqual([light.intensity, light.range], [undefined, 3]);
    });

    await tools.step("picks, and keeps unsaved edits when the engine dies", async () => {
        await level.row("wall").dblclick();
        await page.keyboard.press("Escape");
        await tools.untilColor([0.5, 0.6], isRed);
        await page.mouse.click(...(await level.pixel([0.5, 0.6])));
        await level.untilSelected("wall");
        await level.type("Transform", "position", 8);
        await tools.untilColor([0.5, 0.6], (color) => !isRed(color));

        // The notice may come and go unseen, so what is waited for is the engine's successor.
        const killed = await running();
        killed.forEach((engine) => process.kill(engine.process, "SIGKILL"));
        const newest = Math.max(...killed.map(({ id }) => id));
        await until(async () => (await running()).some(({ id }) => id > newest));
        await page.getByText("Starting the engine again").waitFor({ state: "detached" });
        await page.keyboard.press("f");
        await tools.untilColor([0.5, 0.6], isRed);
        assert.deepEqual((await saved("wall")).position, [8, 1, 0]);
    });

    await tools.step("plays the unsaved level from here, and takes the coin", async () => {
        await level.row("floor").dblclick();
        await tools.button("Look from the front").click();
        await page.mouse.move(...(await level.pixel([0.5, 0.5])));
        await page.mouse.down({ button: "middle" });
        await page.mouse.move(...(await level.pixel([0.5, 0.9])));
        await page.mouse.up({ button: "middle" });
        await level.add("First-person player", "player");
        await level.type("Transform", "position", -8, 0, 8);

        await page.keyboard.press("F5");
        await page.getByRole("region", { name: "Game" }).waitFor();
        const { id } = await tools.engine("game");
        const evaluate = (code) => tools.callGame(id, "lua.eval", [code]);
        const [x, , z] = await evaluate("cir.player.entity():position()");
        assert(Math.abs(x) < 0.5 && Math.abs(z) < 1.5, `the player starts at ${x}, ${z}`);
        assert(await evaluate("cir.entity.find('sphere') ~= nil"));

        const picture = page.getByRole("region", { name: "Game" }).locator("canvas");
        await tools.untilColor([0.5, 0.05], ([red, , blue]) => blue > red + 20, picture);

        await page.keyboard.down("w");
        await until(() => evaluate("cir.entity.find('sphere') == nil"));
        await page.keyboard.up("w");
        await page.keyboard.press("F5");
        await until(async () => (await running()).every((engine) => engine.id !== id));
    });

    await tools.step("makes it the game's first level", async () => {
        await level.save();
        await tools.button("More ways to play").click();
        await level.choose("Start the game with this level");
        await tools.untilFile("project.sjson", 'level = "yard.level"\n');
    });

    await tools.step(
        "slides an entity over the floor, pastes a copy, and flies",
        async () => {
            await level.row("floor").dblclick();
            await level.row("sphere").click();
            await tools.button("Slide over surfaces").hover();
            await page.mouse.down();
            await page.mouse.move(...(await level.pixel([0.35, 0.6])), { steps: 2 });
            await page.mouse.up();
            await page.getByRole("img", { name: "Unsaved" }).waitFor();

            await page.keyboard.press("Control+c");
            await page.keyboard.press("Control+v");
            await page.getByRole("treeitem", { level: 1, name: "sphere" }).waitFor();
            const { position, unit } = await saved("sphere");
            assert.deepEqual(
                [position[1], position[0] % 0.5 === 0, unit],
                [0.5, true, "coin.unit"],
            );
            assert(position[0] < -1);

            const knob = () => tools.button("Slide over surfaces").boundingBox();
            const before = await knob();
            await page.mouse.down({ button: "right" });
            await page.keyboard.down("a");
            await until(async () => (await knob()).x > before.x + 20);
            await page.keyboard.up("a");
            await page.mouse.up({ button: "right" });
        },
        { long: true },
    );

    await tools.step(
        "finds, moves and saves among 10,000 entities",
        async () => {
            tools.write(largeProject(100));
            const field = new Workbench(tools, "field.level");
            await field.open("level?path=field.level");
            await page.getByText("10,000 entities").waitFor();
            assert((await page.getByRole("treeitem").count()) < 60);

            await page.getByPlaceholder("Name, component or tag").fill("thing 9998");
            await field.untilDrawn();
            await field.row("thing 9998").dblclick();
            const [middle] = await field.pixel([0.5, 0.5]);
            const knob = tools.button("Slide over surfaces");
            await until(async () => Math.abs((await knob.boundingBox()).x - middle) < 15);
            await tools.untilColor([0.55, 0.55], isRed);
            await field.drag("Move along Y", [0, -15], "Y 0.5 m");
            await field.save();
            const before = largeProject(100)["field.level"];
            assert.equal(tools.read("field.level"), before.replace("[96 0.5 98]", "[96 1 98]"));

            await page.keyboard.press("Control+a");
            await field.type("Transform", "scale", 0.5);
            assert((await field.save()).entities.every(({ scale }) => scale[0] === 0.5));
        },
        { long: true },
    );
});

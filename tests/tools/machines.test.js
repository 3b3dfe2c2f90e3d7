import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { attach, playElsewhere } from "./elsewhere.js";
import { until, withTools } from "./harness.js";

const RED_PAINT = "base_color = [1 0 0 1]\n";
const FLAGS = ["--paused", "--size", "96x54"];

// The wall fills the game's own view. The level editor frames it from further back.
const files = {
    "project.sjson": 'level = "start.level" render_config = "core/pipelines/unlit.render_config"',
    "start.level": `entities = [
        { name = "wall" scale = 8 mesh = { model = "core/models/cube" material = "paint.material" } }
        { name = "camera" position = [0 0 7] camera = { fov = 40 } }
    ]`,
    "paint.material": RED_PAINT,
};

const MIDDLE = [0.53, 0.42];
const CORNER = [0.03, 0.05];
const isRed = ([red, green, blue]) => red > 200 && green < 50 && blue < 50;
const isGreen = ([red, green, blue]) => green > 200 && red < 50 && blue < 50;

async function mirrorToBoth(tools, elsewhere) {
    const { page } = tools;
    const cards = page.locator(".target-card");
    const [near, far] = [cards.nth(0), cards.nth(1)];
    const untilCard = (card, point, test) => tools.untilColor(point, test, card.locator("canvas"));

    async function untilBoth(point, isWanted) {
        await tools.open("machines");
        await untilCard(near, point, isWanted);
        await untilCard(far, point, isWanted);
    }

    await tools.step("shows a game with no project files beside one with them", async () => {
        await attach(tools, elsewhere.portFile);
        await untilBoth(CORNER, isRed);
        assert.deepEqual(readdirSync(elsewhere.folder).sort(), ["game.json", "server.json"]);
    });

    await tools.step("mirrors one unsaved edit to both", async () => {
        await tools.open("text?path=paint.material");
        await page.getByText("base_color").click();
        await page.keyboard.press("Control+a");
        await page.keyboard.insertText("base_color = [0 1 0 1]\n");
        await untilBoth(MIDDLE, isGreen);
        assert.equal(tools.read("paint.material"), RED_PAINT);

        await near.getByLabel("Unsaved edits").uncheck();
        await untilCard(near, MIDDLE, isRed);
        assert(isGreen(await tools.color(MIDDLE, far.locator("canvas"))));
        await near.getByLabel("Unsaved edits").check();
    });

    await tools.step("mirrors the level editor's camera", async () => {
        await tools.button("Mirror the level editor's camera").click();
        await page.evaluate(() => localStorage.setItem("content:built-in", "false"));
        await tools.open("level?path=start.level");
        await page.locator(".viewport[aria-busy=false]").waitFor();
        await page.keyboard.press("f");
        await tools.untilColor(MIDDLE, isGreen);
        await untilBoth(CORNER, (color) => !isGreen(color) && !isRed(color));
        await untilBoth(MIDDLE, isGreen);

        await near.getByLabel("Editor's camera").uncheck();
        await untilCard(near, CORNER, isGreen);
    });

    await tools.step("gives a game its files and its camera back on detaching", async () => {
        await far.getByRole("button", { name: "Detach" }).click();
        await until(async () => (await cards.count()) === 1);

        // With nothing unsaved, attaching again tells it nothing, so it shows what it was left with.
        await tools.open("text?path=paint.material");
        await page.getByText("base_color").click();
        await page.keyboard.press("Control+z");
        await tools.open("machines");
        await attach(tools, elsewhere.portFile);
        await untilBoth(CORNER, isRed);
    });

    await tools.step("reloads both when a file is saved", async () => {
        tools.write({ "paint.material": "base_color = [0 1 0 1]\n" });
        await untilBoth(MIDDLE, isGreen);
        await page.getByRole("log").getByText("reloading paint.material").first().waitFor();
    });

    await tools.step("stops mirroring when the page goes, but goes on serving", async () => {
        await far.getByLabel("Editor's camera").check();
        await untilCard(far, CORNER, (color) => !isGreen(color));
        await page.reload();
        await untilBoth(CORNER, isGreen);

        await tools.button("Stop serving").click();
        await tools.button("Serve").waitFor();
    });
}

withTools("Games and machines", { files, size: [1200, 500] }, async (tools) => {
    await tools.open("machines");
    await tools.callHub("engines.start", { kind: "game", flags: FLAGS });
    await playElsewhere(tools, FLAGS, (elsewhere) => mirrorToBoth(tools, elsewhere));
});

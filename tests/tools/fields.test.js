import assert from "node:assert/strict";
import { until, withTools } from "./harness.js";

// A ring, so that the middle is outside the shape.
const RING = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
    <circle cx="5" cy="5" r="3" fill="none" stroke="teal" stroke-width="4"/></svg>`;

const MIDDLE = [0.5, 0.5];
const ON_THE_RING = [0.5, 0.3];

const isWhite = (color) => color.every((value) => value > 170);
const isWall = (color) => color.every((value) => value > 15 && value < 110);
const isBlack = (color) => color.every((value) => value < 10);

withTools("The distance-field maker", { size: [900, 620] }, async (tools) => {
    const { page } = tools;

    async function enter(label, text) {
        await page.getByLabel(label, { exact: true }).and(page.locator("input")).fill(text);
        await page.keyboard.press("Enter");
    }

    await tools.step("makes a field of some text, and shows each change", async () => {
        await tools.open("fields");
        await tools.button("New from text").click();
        await page.keyboard.type("signs/logo\n");

        await enter("Text", "O");
        await tools.untilColor(MIDDLE, isWall);
        await enter("Text", "I");
        await tools.untilColor(MIDDLE, isWhite);
        await page.keyboard.press("Control+s");
        await tools.untilFile(
            "signs/logo.distance_field",
            'text = "I"\nwidth = 256\nheight = 96\n',
        );
    });

    await tools.step(
        "shows a letter that the font lacks at its field, and does not save it",
        async () => {
            await enter("Text", "口");
            await page.locator(".form").getByText("U+53E3").waitFor();
            await page.keyboard.press("Control+s");
            await page.getByText("was not saved").waitFor();
            assert.match(tools.read("signs/logo.distance_field"), /"I"/);
            await page.keyboard.press("Control+z");
        },
    );

    await tools.step("makes one of an SVG, and gives it an outline", async () => {
        const choosing = page.waitForEvent("filechooser");
        await tools.button("New from a drawing").click();
        const drawing = { name: "ring.svg", mimeType: "image/svg+xml", buffer: Buffer.from(RING) };
        await (await choosing).setFiles(drawing);
        await tools.button("Make").click();

        await page.getByText("ring.distance_field").waitFor();
        await tools.untilColor(ON_THE_RING, isWhite);
        await tools.untilColor(MIDDLE, isWall);

        await enter("Spread", "20");
        await enter("Outline width", "0.6");
        await tools.untilColor(MIDDLE, isBlack);
        await page.keyboard.press("Control+s");
        await tools.untilFile("ring.distance_field", 'image = "ring_shape.png"\nspread = 20\n');
        await tools.untilFile(
            "ring.material",
            /field = "ring.distance_field"\noutline_width = 0.6\n$/,
        );
    });

    async function surviveDeath() {
        await enter("Outline width", "0");
        await tools.untilColor(MIDDLE, isWall);
        const engine = await tools.engine("editor");
        process.kill(engine.process, "SIGKILL");
        await until(async () => (await tools.engine("editor")).id !== engine.id);

        await page.getByRole("tab", { name: "Distances" }).click();
        await tools.untilColor(MIDDLE, ([red]) => red > 80);
        await page.getByRole("tab", { name: "Result" }).click();
        await tools.untilColor(MIDDLE, ([red]) => red > 15 && red < 70);
    }
    await tools.step("has its preview and its edits in a new engine", surviveDeath, { long: true });
});

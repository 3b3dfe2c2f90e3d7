import assert from "node:assert/strict";
import { until, withTools } from "./harness.js";

/** A red square whose clip "slide" takes it far out of view in two seconds. */
function slidingSquare() {
    const corners = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0];
    const bytes = Buffer.from(new Float32Array([...corners, 0, 2, 0, 0, 0, 0, 40, 0]).buffer);
    const floats = (start, count, type, more) => {
        return { bufferView: 0, byteOffset: 4 * start, componentType: 5126, count, type, ...more };
    };

    return JSON.stringify({
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [{ name: "square", mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
        materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } }],
        animations: [
            {
                name: "slide",
                samplers: [{ input: 1, output: 2 }],
                channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
            },
        ],
        accessors: [
            floats(0, 6, "VEC3", { min: [-1, -1, 0], max: [1, 1, 0] }),
            floats(18, 2, "SCALAR", { min: [0], max: [2] }),
            floats(20, 2, "VEC3"),
        ],
        bufferViews: [{ buffer: 0, byteLength: bytes.length }],
        buffers: [
            {
                byteLength: bytes.length,
                uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
            },
        ],
    });
}

// On the square, and above the lines of the grid.
const SPOT = [0.5, 0.45];
const isRed = ([red, green]) => red > 2 * green;

withTools("The animation manager", { files: { "square.gltf": slidingSquare() } }, async (tools) => {
    const { page } = tools;
    const { keyboard, mouse } = page;
    const row = (name) => page.getByRole("row", { name });

    async function pointAt(share) {
        const { x, y, width } = await page.locator(".animations-track").boundingBox();
        return [x + share * width, y + 8];
    }

    async function type(label, text) {
        await page.getByLabel(label, { exact: true }).first().click();
        await keyboard.press("Control+a");
        await keyboard.type(text);
        await keyboard.press("Enter");
    }

    await tools.step("poses the model as its clip is scrubbed", async () => {
        await tools.open("animations?path=square.gltf");
        await row(/slide 2.00 s \d+ B/).waitFor();
        await tools.untilColor(SPOT, isRed);
        await mouse.click(...(await pointAt(0.5)));
        await tools.untilColor(SPOT, (color) => !isRed(color));
        await keyboard.press("0");
        await tools.untilColor(SPOT, isRed);
    });

    await tools.step("saves import settings beside the model", async () => {
        await type("Scale", "0.5");
        await keyboard.press("Control+s");
        await tools.untilFile("square.gltf.import", "scale = 0.5\n");
        await page.getByText("1.00 × 1.00 × 0.00 m").waitFor();
    });

    await tools.step("makes an .animation file, and adds and drags an event", async () => {
        await page.getByRole("tab", { name: "Clip" }).click();
        await tools.button("Make square.animation").click();
        await page.waitForURL(/square.animation/);
        await row(/slide/).waitFor();
        await mouse.click(...(await pointAt(0.25)));
        await keyboard.press("k");
        await page.getByRole("dialog").waitFor();
        await keyboard.type("bump");
        await keyboard.press("Enter");

        await tools.button("bump").hover({ position: { x: 1, y: 5 } });
        await mouse.down();
        await mouse.move(...(await pointAt(0.75)), { steps: 3 });
        await mouse.up();
        await keyboard.press("Control+s");

        const text = await tools.untilFile("square.animation", /name = "bump"/);
        const time = Number(/time = ([\d.]+)/.exec(text)[1]);
        assert(Math.abs(time - 1.5) < 0.05, text);
    });

    await tools.step("cuts a new clip, which the engine plays before it is saved", async () => {
        await tools.button("Cut a new clip from this one").click();
        await page.getByRole("dialog").waitFor();
        await keyboard.type("late");
        await keyboard.press("Enter");
        await row(/late 2.00 s/).waitFor();
        await tools.untilColor(SPOT, isRed);

        await type("Start", "1.5");
        await row(/late 0.50 s/).waitFor();
        await tools.untilColor(SPOT, (color) => !isRed(color));
        assert.doesNotMatch(tools.read("square.animation"), /late/);
    });

    await tools.step(
        "keeps the unsaved clip when its engine dies, and plays it",
        async () => {
            const engine = await tools.engine("editor");
            process.kill(engine.process, "SIGKILL");
            await until(async () => (await tools.engine("editor")).id !== engine.id);
            await row(/slide/).click();
            await tools.untilColor(SPOT, isRed);
            await row(/late 0.50 s/).waitFor();

            await keyboard.press("Space");
            await tools.untilColor(SPOT, (color) => !isRed(color));
        },
        { long: true },
    );
});

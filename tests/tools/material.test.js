// The material editor, and through it what every editor does with bad input and a changing disk.

import assert from "node:assert/strict";
import { drag, field, image, type } from "./fields.js";
import { until, withTools } from "./harness.js";

const PATH = "paint.material";
const PAINT = "// Wet paint.\r\nbase_color = [1 0 0 1.0] // Red.\r\n\r\nroughness   = 0.5\r\n";
const MIDDLE = [0.5, 0.5];

const files = {
    [PATH]: `\uFEFF${PAINT}`,
    "blue.tga": image(2, () => [0, 0, 255]),
};

const isRed = ([red, green, blue]) => red > 2 * green && red > 2 * blue;
const isGreen = ([red, green, blue]) => green > 2 * red && green > 2 * blue;
const isBlue = ([red, green, blue]) => blue > 2 * red && blue > 2 * green;

withTools("The material editor", { files, size: [900, 640] }, async (tools) => {
    const { page } = tools;
    const save = () => page.keyboard.press("Control+s");
    const noteAt = (key) => page.locator(`[data-key="${key}"]`).getByRole("alert");
    const untilValue = (label, text) =>
        until(async () => (await field(tools, label).inputValue()) === text);

    await tools.step("shows an edit at once, and saves only the values that changed", async () => {
        await tools.open(`material?path=${PATH}`);
        await tools.untilColor(MIDDLE, isRed);

        await type(tools, "Base color", "#00ff00");
        await drag(tools, field(tools, "Roughness"), 30);
        await tools.untilColor(MIDDLE, isGreen);
        assert.equal(tools.read(PATH), files[PATH]);

        await save();
        await tools.untilFile(PATH, files[PATH].replace("1 0 0", "0 1 0").replace("0.5", "0.8"));
    });

    await tools.step("undoes a whole drag at a time", async () => {
        await page.keyboard.press("Control+z");
        await untilValue("Roughness", "0.5");
        await page.keyboard.press("Control+z");
        await tools.untilColor(MIDDLE, isRed);
        await save();
        await tools.untilFile(PATH, files[PATH]);
    });

    await tools.step("shows an invalid value at its field, and never saves it", async () => {
        await type(tools, "Roughness", "7");
        await noteAt("roughness").getByText("The most is 1.").waitFor();
        await page.keyboard.press("Escape");
        await untilValue("Roughness", "0.5");

        await type(tools, "Shader", "<b>lost</b>.shader");
        await noteAt("shader").getByText("<b>lost</b>.shader").waitFor();
        await save();
        await page.getByText(`${PATH} was not saved`).waitFor();
        assert.equal(tools.read(PATH), files[PATH]);
        await tools.button("Reset Shader").click();
    });

    await tools.step("takes a texture from the picker, and its keys with it", async () => {
        await tools.button("Reset Base color").click();
        await tools.button("Choose Base color texture").click();
        await page.keyboard.type("blu");
        await page.keyboard.press("Enter");
        await tools.untilColor(MIDDLE, isBlue);

        await tools.button("More of Base color texture").click();
        await type(tools, "Scale X", "4");
        await save();
        await tools.untilFile(
            PATH,
            /^base_color_texture = { image = "blue.tga" scale = \[4 1\] }\r$/m,
        );
    });

    await tools.step("picks up a change on disk, and asks if there is unsaved work", async () => {
        tools.write({ [PATH]: PAINT });
        await untilValue("Base color", "#ff0000");

        await type(tools, "Base color", "#00ff00");
        tools.write({ [PATH]: PAINT.replace("0.5", "0.9") });
        await tools.button("Keep both").click();
        await untilValue("Roughness", "0.9");
        await tools.untilColor(MIDDLE, isGreen);
    });

    await tools.step("keeps unsaved work when the engine dies", async () => {
        const before = await tools.callHub("engines.list");
        const engines = before.filter(({ state }) => state === "running");
        await page
            .locator("main canvas")
            .first()
            .evaluate((canvas) => (canvas.width += 1));
        engines.forEach((engine) => process.kill(engine.process, "SIGKILL"));
        await until(
            async () =>
                (await tools.engine("editor")).id > Math.max(...engines.map(({ id }) => id)),
        );

        await tools.untilColor(MIDDLE, isGreen);
        assert.match(tools.read(PATH), /1 0 0/);
    });

    await tools.step("edits the same document as text, with errors in place", async () => {
        await page.getByRole("tab", { name: "Text" }).click();
        await page.getByLabel(`Text of ${PATH}`).click();
        await page.keyboard.press("Control+End");
        await page.keyboard.type("metalic = 1");
        await page.locator(".cm-lintRange-error").getByText("metalic").waitFor();

        await page.keyboard.press("Shift+Home");
        await page.keyboard.type("matte = true\n");
        await save();
        await tools.untilFile(
            PATH,
            `${PAINT.replace("1 0 0", "0 1 0").replace("0.5", "0.9")}matte = true\r\n`,
        );
        await page.getByRole("tab", { name: "Properties" }).click();
    });

    const reload = async () => {
        await tools.button("Pick Base color").click();
        await drag(tools, page.locator(".color-hue"), 38);
        const picked = await field(tools, "Base color").inputValue();
        assert.match(picked, /^#0.0.ff$/);

        await page.reload();
        await untilValue("Base color", picked);
        await tools.untilColor(MIDDLE, isBlue);
    };
    await tools.step("keeps unsaved work when the page is loaded again", reload, { long: true });

    const ownShader = async () => {
        tools.write({
            "flat.shader": `extend = "core/shaders/passes.shader" surface = "flat.glsl"
                parameters = { flat_color = [1 0 0] // What it is painted.
                }`,
            "flat.glsl": `uniform Flat { vec3 flat_color; };
                Surface material_surface() {
                    Surface surface = plain_surface();
                    surface.base_color = flat_color;
                    return surface;
                }`,
        });
        await tools.button("New material").click();
        await page.keyboard.press("Enter");
        await tools.button("Reset Base color").click();
        await type(tools, "Shader", "flat.shader");
        await page.getByTitle("What it is painted.").waitFor();
        await type(tools, "Flat color", "#0f0");
        await tools.untilColor(MIDDLE, isGreen);
        await save();
        await tools.untilFile("new.material", 'shader = "flat.shader"\nflat_color = [0 1 0]\n');
    };
    await tools.step("makes a form for a project's own shader", ownShader, { long: true });
});

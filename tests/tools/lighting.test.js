import assert from "node:assert/strict";
import { drag, field, type } from "./fields.js";
import { withTools } from "./harness.js";

const PATH = "room.level";
const LEVEL = `entities = [
    { name = "eye" position = [0 6 6] rotation = [-45 0 0] camera = {} }
    { name = "night" sky = { intensity = 0 } }
    // The only light.
    { name = "sun" rotation = [-90 0 0] light = { color = [1 0 0] } }
    { name = "floor" scale = [40 1 40] mesh = "core/models/plane" }
]
`;
const FLOOR = [0.5, 0.6];

withTools("The lighting editor", { files: { [PATH]: LEVEL }, size: [900, 640] }, async (tools) => {
    const { page } = tools;
    const save = () => page.keyboard.press("Control+s");
    const add = async (name) => {
        await tools.button("Add").click();
        await page.getByRole("menuitem", { name }).click();
    };

    await tools.step("lowers the sun", async () => {
        await tools.open(`lighting?path=${PATH}`);
        const [noon] = await tools.untilColor(FLOOR, ([red, green]) => red > 150 && green < 80);

        await drag(tools, page.getByRole("img", { name: "Direction" }), 44);
        await tools.untilColor(FLOOR, ([red]) => red < noon * 0.7);
        await save();
        const text = await tools.untilFile(PATH, /rotation = \[-1\d 90 0\]/);
        assert.equal(text.replace(/-1\d 90 0/, "-90 0 0"), LEVEL);
    });

    await tools.step("adds a lamp, colours it and drags it", async () => {
        await add("Point light");
        await field(tools, "Range").waitFor();
        await type(tools, "Color", "#00ff00");
        await tools.untilColor(FLOOR, ([red, green]) => green > red);

        await drag(tools, tools.button("lamp"), 40);
        await save();
        await tools.untilFile(PATH, /name = "lamp"\s+position = \[0\.\d+ 2 .*color = \[0 1 0\] }/s);
    });

    await tools.step("makes a shading environment, and saves both files", async () => {
        await add("Shading environment");
        await tools.button("New environment").click();
        await page.keyboard.press("Enter");

        await type(tools, "Exposure", "0.01");
        await tools.untilColor(FLOOR, (color) => Math.max(...color) < 40);
        await page.keyboard.press("Control+z");
        await tools.untilColor(FLOOR, (color) => Math.max(...color) > 100);
        await page.keyboard.press("Control+Shift+z");

        await save();
        await tools.untilFile("new.shading_environment", "exposure = 0.01\n");
        await tools.untilFile(PATH, /{ name = "look" environment = "new.shading_environment" }/);
    });

    const inUnit = async () => {
        const bulb = '{ name = "bulb" light = { type = "point" color = [0 0 1] intensity = 0 } }';
        const post = '    { name = "post" unit = "post.unit" position = [0 2 1] }\n';
        tools.write({
            "post.unit": `children = [${bulb}]`,
            [PATH]: LEVEL.replace(/]\n$/, `${post}]\n`),
        });

        await page.getByRole("option", { name: "post / bulb" }).click();
        await tools.button("Change it here").click();
        await type(tools, "Intensity", "200");
        await tools.untilColor(FLOOR, ([, , blue]) => blue > 150);
        await save();
        await tools.untilFile(PATH, /{ name = "bulb" light = { intensity = 200 } }/);
    };
    await tools.step("overrides a light of a unit", inUnit, { long: true });

    const alone = async () => {
        await tools.open("lighting?path=new.shading_environment");
        await field(tools, "Tone mapper").selectOption("aces");
        await tools.button("Reset Exposure").click();
        await page.getByRole("region", { name: "Shading environment" }).waitFor();
        await tools.untilColor([0.5, 0.05], ([, , blue]) => blue > 60);
        await save();
        await tools.untilFile("new.shading_environment", 'tone_mapper = "aces"\n');
    };
    await tools.step("shows an environment by itself on a sample scene", alone, { long: true });
});

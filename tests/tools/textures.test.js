import assert from "node:assert/strict";
import { field, image, type } from "./fields.js";
import { withTools } from "./harness.js";

const files = {
    "halves.tga": image(64, (x) => (x < 32 ? [255, 0, 0] : [0, 0, 255])),
    "wall/broken.png": "Not an image.",
    "wall/white.tga": image(8, () => [255, 255, 255]),
    "wall/white.tga.import": '// Sharp.\nfilter = "nearest"\n',
};
const LEFT_HALF = [0.4, 0.5];

withTools("The texture manager", { files, size: [1100, 560] }, async (tools) => {
    const { page } = tools;
    const row = (name) => page.getByRole("row", { name });

    await tools.step("lists each image's size, and marks a broken one", async () => {
        await tools.open("textures");
        await row("halves.tga").getByText("64 × 64").waitFor();
        await row("halves.tga").getByText("21.3 KiB").waitFor();
        await row("broken.png").getByText("Broken", { exact: true }).waitFor();
        await tools.untilColor(LEFT_HALF, ([red, , blue]) => red > 200 && blue < 40);
    });

    await tools.step(
        "shows settings before they are saved, then writes them beside the image",
        async () => {
            await type(tools, "Max size", "1");
            await tools.untilColor(LEFT_HALF, ([red, , blue]) => red > 100 && blue > 100);
            assert.ok(!tools.exists("halves.tga.import"));

            await type(tools, "Max size", "16");
            await field(tools, "Compression").selectOption("bc1");
            await page.keyboard.press("Control+s");
            await tools.untilFile("halves.tga.import", 'max_size = 16\ncompression = "bc1"\n');
            await row("halves.tga").getByText("16 × 16").waitFor();
            await row("halves.tga").getByText("BC1").waitFor();
        },
    );

    await tools.step("gives the same settings to all that a search lists", async () => {
        await page.getByLabel("Find an image").fill("tga");
        await tools.button("Use these settings for every listed image").click();
        await tools.button("Replace").click();
        await page.getByText("2 images now have").waitFor();
        await page.keyboard.press("Control+s");

        await tools.untilFile(
            "wall/white.tga.import",
            '// Sharp.\nmax_size = 16\ncompression = "bc1"\n',
        );
        assert.ok(!tools.exists("wall/broken.png.import"));
    });
});

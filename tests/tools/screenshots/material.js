import { forScreenshots } from "../harness.js";

const wall = `textures = { image = "core/textures/bricks.procedural" scale = [2 2] }
base_color = [1 0.85 0.75 1]
roughness = 0.8
`;

const options = { copy: "examples/gallery", files: { "materials/wall.material": wall } };
await forScreenshots(options, async (tools) => {
    await tools.open("material?path=materials/wall.material");
    await tools.page.getByRole("option", { name: "water" }).locator("img").waitFor();
    await tools.page.getByRole("option", { name: "awning" }).locator("img").waitFor();
    await tools.page.locator('.viewport[aria-busy="false"]').waitFor();
    await tools.screenshot("material");
});

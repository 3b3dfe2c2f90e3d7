import { readFileSync } from "node:fs";
import { join } from "node:path";
import { forScreenshots, root } from "../harness.js";

const files = { "posters/playground.jpg.import": 'compression = "auto"\nwrap = "clamp"\n' };
for (const name of ["decals", "pipelines", "playground", "procedural"]) {
    files[`posters/${name}.jpg`] = readFileSync(join(root, "docs/images", `${name}.jpg`));
}

await forScreenshots({ copy: "examples/door", files }, async (tools) => {
    await tools.open("textures?path=posters/playground.jpg");
    await tools.page.getByText(/images, \d/).waitFor();
    await tools.page.getByLabel("Compression", { exact: true }).waitFor();
    await tools.page.locator('.viewport[aria-busy="false"]').waitFor();
    await tools.screenshot("textures");
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { forScreenshots, root } from "../harness.js";

const files = { "effects/fire.effect": readFileSync(join(root, "core/effects/fire.effect")) };

await forScreenshots({ files }, async (tools) => {
    const { page } = tools;
    await tools.open("particles?path=effects/fire.effect");
    await page
        .getByRole("status")
        .getByText(/^[1-9]\d+ particles/)
        .waitFor();
    await page.getByRole("treeitem").getByText("Color", { exact: true }).first().click();
    await tools.screenshot("particles");
});

import { forScreenshots } from "../harness.js";

const files = { "barrel.unit": 'mesh = { model = "models/barrel.glb" }' };

await forScreenshots({ copy: "examples/playground", files }, async (tools) => {
    await tools.open("dependencies?path=models/hero.glb");
    await tools.page.getByRole("tab", { name: "All files" }).click();
    await tools.page.locator(".content-thumbnail img").waitFor();
    await tools.screenshot("dependencies");
});

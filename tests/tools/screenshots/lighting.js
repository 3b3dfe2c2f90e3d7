import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/gallery" }, async (tools) => {
    await tools.open("lighting?path=court.level");
    await tools.page.getByRole("img", { name: "Direction" }).waitFor();
    await tools.page.locator('.viewport[aria-busy="false"]').waitFor();
    await tools.screenshot("lighting");
});

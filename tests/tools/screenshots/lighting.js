import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/lanterns" }, async (tools) => {
    await tools.open("lighting?path=pond.level");
    await tools.page.getByRole("img", { name: "Direction" }).waitFor();
    await tools.page.locator('.viewport[aria-busy="false"]').waitFor();
    await tools.screenshot("lighting");
});

import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/gallery" }, async (tools) => {
    const { page } = tools;
    await tools.open("level?path=court.level");
    await page.getByRole("treeitem", { name: "gold" }).click();
    await page.locator(".viewport[aria-busy=false]").waitFor();
    await page.waitForTimeout(15000);
    await tools.screenshot("level");
});

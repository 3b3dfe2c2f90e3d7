import { forScreenshots, until } from "../harness.js";

await forScreenshots({ copy: "examples/playground" }, async (tools) => {
    const { page } = tools;
    await tools.open("content");
    await page.getByLabel("Search this folder").fill(".");
    await page.getByRole("option", { name: "units/crate.unit" }).click();
    await until(async () => (await page.locator("[data-drawing]").count()) === 0);
    await tools.screenshot("content");
});

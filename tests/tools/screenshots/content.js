import { forScreenshots, until } from "../harness.js";

await forScreenshots({ copy: "examples/playground" }, async (tools) => {
    const { page } = tools;
    await tools.open("content");
    await tools.button("Show the files of the folders below too").click();
    await page.getByRole("option", { name: "units/crate.unit" }).click();
    await until(async () => (await page.locator("[data-drawing]").count()) === 0);
    await tools.screenshot("content");
});

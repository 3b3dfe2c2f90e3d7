// The tool centre, the build page, the text editor and the manual.

import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/lanterns" }, async (tools) => {
    const { page } = tools;
    await tools.open("centre");
    await page.getByLabel("Where the game runs").selectOption("Without drawing");
    await tools.button("Run").click();
    await page.getByText("Running", { exact: true }).waitFor();
    await page.mouse.move(0, 0);
    await tools.screenshot("centre");
    await page.keyboard.press("F8");

    await tools.open("manual?path=docs/languages.md");
    await page.getByRole("searchbox").fill("plural");
    await page.locator(".manual-result").first().waitFor();
    await tools.screenshot("manual");

    tools.write({
        "pond.level": tools.read("pond.level").replace("position", "positon"),
        "materials/reeds.material": 'base_color_texture = "reeds.png"\n',
        "scenery.lua": tools
            .read("scenery.lua")
            .replace("* math.cos(angle)", "* * math.cos(angle)"),
    });
    await tools.open("build");
    await tools.button("Run all").click();
    await page.getByRole("region", { name: "Compile: failed" }).waitFor();
    await page.getByText("positon").click();
    await page.locator(".cm-lintRange").waitFor();
    await tools.screenshot("build");

    await tools.open("text?path=scenery.lua");
    await page.getByRole("list", { name: "Problems" }).getByRole("listitem").click();
    await tools.screenshot("text");
});

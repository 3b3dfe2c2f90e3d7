import { attach, playElsewhere } from "../elsewhere.js";
import { forScreenshots } from "../harness.js";

const FLAGS = ["--paused", "--size", "640x360"];

await forScreenshots({ copy: "examples/lanterns" }, async (tools) => {
    const { page } = tools;
    await page.addInitScript(() => localStorage.setItem("content:built-in", "false"));
    await tools.open("machines");
    await tools.callHub("engines.start", { kind: "game", flags: FLAGS });

    await playElsewhere(tools, FLAGS, async ({ portFile }) => {
        await attach(tools, portFile);
        for (const kind of ["game", "attached"]) {
            await tools.callGame((await tools.engine(kind)).id, "engine.step", [120]);
        }

        await tools.open("text?path=materials/lacquer.material");
        await page.getByText("roughness").click();
        await page.keyboard.press("Control+a");
        await page.keyboard.insertText(
            tools.read("materials/lacquer.material").replace("0.75 0.07 0.025", "0.05 0.4 0.8"),
        );

        await tools.open("level?path=pond.level");
        await page.locator(".viewport[aria-busy=false]").waitFor();
        await tools.open("machines");
        await page.getByLabel("Editor's camera", { exact: true }).nth(1).check();
        await tools.callGame((await tools.engine("attached")).id, "engine.step", [1]);
        await page.locator(".viewport[aria-busy=false]").nth(1).waitFor();
        await tools.screenshot("machines");
    });
});

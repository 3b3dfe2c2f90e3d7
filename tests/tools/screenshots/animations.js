import { setTimeout as sleep } from "node:timers/promises";
import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/playground" }, async (tools) => {
    const { page } = tools;
    await tools.open("animations?path=hero.animation");
    await page.getByRole("cell", { name: /^run/ }).click();
    await tools.button("right_foot").click();
    await page.getByText("of keys").waitFor();
    await page.locator(".viewport[aria-busy=false]").waitFor();
    await sleep(2000);
    await tools.screenshot("animations");
});

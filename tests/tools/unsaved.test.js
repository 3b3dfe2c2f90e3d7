// What becomes of unsaved work when things go wrong, with the real hub and the real compiler.

import assert from "node:assert/strict";
import { join } from "node:path";
import { field, type } from "./fields.js";
import { until, withTools } from "./harness.js";

const BROKEN = 'roughness = 0.5\nshine = "much"\n';
const files = { "old.material": BROKEN, "other/project.sjson": "", "other/old.material": BROKEN };

withTools("Unsaved work", { files, size: [900, 500] }, async (tools) => {
    const { page } = tools;
    const untilRoughness = (value) =>
        until(async () => (await field(tools, "Roughness").inputValue()) === value);

    // As in a crash, the page is never told that it is going.
    await page.addInitScript(() =>
        addEventListener("pagehide", (event) => event.stopImmediatePropagation()),
    );

    await tools.step("outlives a page that gets no last word", async () => {
        await tools.open("material?path=old.material");
        await type(tools, "Roughness", "0.25");
        await page.waitForFunction(() => Object.values(sessionStorage).join().includes("0.25"));
        await page.reload();
        await untilRoughness("0.25");
        assert.equal(tools.read("old.material"), BROKEN);
    });

    await tools.step("is saved despite an error that the file had already", async () => {
        await tools.button("1 error").waitFor();
        await page.keyboard.press("Control+s");
        await tools.untilFile("old.material", BROKEN.replace("0.5", "0.25"));
    });

    const whileStuck = async () => {
        const [own] = await tools
            .callHub("engines.list")
            .then((engines) =>
                engines.filter(({ state }) => state === "running").sort((a, b) => a.id - b.id),
            );
        process.kill(own.process, "SIGSTOP");
        try {
            await type(tools, "Roughness", "0.125");
            await page.keyboard.press("Control+s");
            await tools.untilFile("old.material", BROKEN.replace("0.5", "0.125"));
        } finally {
            process.kill(own.process, "SIGCONT");
        }
    };
    await tools.step("is saved while the tool's engine is stuck", whileStuck, { long: true });

    await tools.step("is never saved into a project that another tab has opened", async () => {
        const twin = tools.read("old.material");
        tools.write({ "other/old.material": twin });
        await type(tools, "Roughness", "0.75");

        const question = page.waitForEvent("dialog");
        await tools.callHub("project.open", [join(tools.folder, "other")]);
        await (await question).dismiss();
        await page.keyboard.press("Control+s");
        await page.getByText("another project has been opened").first().waitFor();
        assert.equal(tools.read("other/old.material"), twin);
    });
});

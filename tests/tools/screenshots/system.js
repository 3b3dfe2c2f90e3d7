// The console, inspector, timeline, profiler and frame tool, which share one running game.

import { forScreenshots, until } from "../harness.js";

await forScreenshots({ copy: "examples/lanterns" }, async (tools) => {
    const { page } = tools;
    const flags = ["--paused", "--size", "960x540"];
    const { id } = await tools.callHub("engines.start", { kind: "game", flags });
    const call = (method, ...params) => tools.callGame(id, method, params);
    const pictured = () => tools.untilColor([0.5, 0.3], (color) => color.some(Boolean));

    await tools.open("console");
    const prompt = page.getByLabel("Command");
    for (const line of [
        "help rewind",
        "step 400",
        "entity.count",
        "render.exposure 1.5",
        "state.lanterns[1]",
        "entity.position wisp",
        "entity.positon wisp",
        'cir.log.warning("the wisp has left the terrace")',
        "show",
    ]) {
        await prompt.fill(line);
        await prompt.press("Enter");
        await call("time.tick");
    }
    await page.getByPlaceholder("A name, a hash").fill("pond.level");
    await page.getByPlaceholder("Find a variable").fill("re");
    await prompt.fill("entity.set_l");
    await prompt.press("Tab");
    await page.getByRole("option", { name: "entity.set_local_pose" }).waitFor();
    await tools.screenshot("console");

    const [light] = await call("entity.all_with", "light");
    const wisp = await call("entity.find", "wisp");
    await tools.open(`inspector?entity=${wisp}`);
    await page.getByRole("region", { name: "Light", exact: true }).waitFor();
    await pictured();
    await tools.screenshot("inspector");

    await call("entity.set", light, "light.intensity", 3);
    await call("engine.step", 500);
    await tools.open("timeline");
    await page.getByRole("slider").click({ position: { x: 800, y: 40 } });
    await page
        .getByRole("columnheader", { name: /At tick 5/ })
        .first()
        .waitFor();
    await pictured();
    await tools.screenshot("timeline");

    await tools.open("frame");
    await page.getByRole("button", { name: /sky.frag draw/ }).click();
    await page.getByTitle("sky.frag writes radiance").click();
    await page.getByLabel("Text of shaders/sky.frag").getByText("stars").last().dblclick();
    await page.keyboard.type("moonlight");
    await page.locator(".cm-scroller").evaluate((editor) => (editor.scrollLeft = 0));
    await page.getByRole("region", { name: "Problems" }).waitFor();
    await pictured();
    await tools.screenshot("frame");

    await tools.open("profiler");
    await call("engine.resume");
    await page.getByLabel("CPU work only").check();
    await until(async () => (await page.getByText(/over [6-9]\d frames/).count()) > 0);
    await page.getByRole("img", { name: "Frames" }).click({ position: { x: 700, y: 80 } });
    await tools.screenshot("profiler");
});

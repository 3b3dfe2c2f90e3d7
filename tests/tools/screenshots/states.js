import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/playground" }, async (tools) => {
    const { page } = tools;
    await tools.open("states?path=hero.animation");
    await page.getByLabel("In idle").waitFor();
    await page.getByLabel("Slide character.speed").fill("3.5");
    await page.getByLabel("In move").waitFor();
    await tools.button("Transition 13 to move").click();
    await tools.screenshot("states");
});

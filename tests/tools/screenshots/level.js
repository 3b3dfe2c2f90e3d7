import { Workbench } from "../entities.js";
import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/gallery" }, async (tools) => {
    const level = new Workbench(tools, "court.level");
    await tools.open("level?path=court.level");
    await level.untilDrawn();
    await tools.page.getByRole("tab", { name: "Materials" }).click();
    await tools.button("Show the grid").click();
    await level.row("ring").click();

    await tools.page.mouse.move(...(await level.pixel([0.5, 0.5])));
    await tools.page.mouse.down({ button: "middle" });
    await tools.page.mouse.move(...(await level.pixel([0.5, 0.57])));
    await tools.page.mouse.up({ button: "middle" });
    await tools.page.mouse.wheel(0, 300);
    await level.untilStill();
    await tools.screenshot("level");
});

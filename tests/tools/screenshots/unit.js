import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Workbench } from "../entities.js";
import { forScreenshots, root } from "../harness.js";

const files = { "units/car.unit": readFileSync(join(root, "core/units/car.unit")) };

await forScreenshots({ copy: "examples/playground", files }, async (tools) => {
    const unit = new Workbench(tools, "units/car.unit");
    await tools.open("unit?path=units/car.unit");
    await unit.untilDrawn();
    await tools.page.getByRole("tab", { name: "Units" }).click();
    await tools.button("Resize by a face").click();
    for (const title of ["Player", "Vehicle", "Body"]) {
        await unit.section(title).getByRole("button", { name: title, exact: true }).click();
    }
    await unit.untilStill();
    await tools.screenshot("unit");
});

// The build page, in a project that has targets.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { withTools } from "./harness.js";

const game = (lives) =>
    `return { init = function(state) state.lives = ${lives} print(state.lives) end }\n`;

const files = {
    "project.sjson": 'script = "main.lua"\n',
    "main.lua": game(3),
    "easy.target/main.lua": game(9),
    "broken.target/main.lua": "return {\n",
    "tests/lives.lua": 'test.case("nine", function() test.equal(cir.state().lives, 9) end)\n',
};

withTools("Building for targets", { files }, async (tools) => {
    const tick = (name) => tools.page.getByLabel(name, { exact: true });
    const stepIs = (state) => tools.page.getByRole("region", { name: state }).waitFor();

    await tools.step("compiles, tests and packs the one that is ticked", async () => {
        await tools.open("build");
        await tick("easy").check();
        await tick("The usual files").uncheck();
        await tools.button("Run all").click();
        await stepIs("Pack: passed");

        const play = join(tools.folder, "bundle-easy", "play");
        const env = { ...process.env, XDG_DATA_HOME: tools.folder, XDG_CONFIG_HOME: tools.folder };
        const printed = execFileSync(play, ["--no-render", "--frames", "1"], { env });
        assert.equal(printed.toString(), "9\n");
        assert.ok(!existsSync(join(tools.folder, "bundle")));
    });

    await tools.step("fails if any that is ticked fails", async () => {
        await tick("The usual files").check();
        await tools.button("Test").click();
        await stepIs("Test: failed");

        await tools.button("Compile").click();
        await stepIs("Compile: passed");
        await tick("broken").check();
        await tools.button("Compile").click();
        await stepIs("Compile: failed");
    });
});

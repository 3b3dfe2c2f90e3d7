// The console, inspector, timeline, frame tool and profiler, on one running game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { until, withTools } from "./harness.js";

// The crate slides a metre to the right in 100 ticks, and so out of the picture's middle.
const files = {
    "project.sjson": 'level = "a.level" script = "a.lua" render_config = "a.render_config"',
    "a.level": `entities = [
        { name = "eye" position = [0 0 3] camera = {} }
        { name = "crate" mesh = { model = "core/models/cube.shape" material = "red.material" } }
        { name = "<b>lamp</b>" light = {} }
    ]`,
    "red.material": "base_color = [1 0 0]",
    "a.lua": `local game = {}
        function game.init(state) print("<img src=x> began") state.steps = 0 end
        function game.update(state)
            state.steps = state.steps + 1
            local crate = cir.entity.find("crate")
            local at = cir.entity.position(crate)
            cir.entity.set_position(crate, { math.min(state.steps / 100, 1), at.y, 0 })
        end
        return game`,
    "a.render_config": `settings = { tint = 0.0 }
        global_resources = [
            { name = "depth" format = "D32F" hint_needs_clearing = true }
            { name = "scene" format = "R8G8B8A8" hint_needs_clearing = true }
        ]
        layer_configs = { default = [
            { name = "unlit" render_targets = "scene" depth_stencil_target = "depth" }
            { name = "post" resource_generator = "post" }
        ] }
        resource_generators = { post = { modifiers = [
            { type = "fullscreen_pass" shader = "tint.frag" inputs = { source = "scene" }
              outputs = "back_buffer" }
        ] } }
        viewports = { default = { layer_config = "default" } }`,
    "tint.frag": `#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
uniform sampler2D source;
uniform Pass { float tint; };
void main() {
    color = vec4(0, 0, tint, 1);
    color.rgb += texture(source, uv).rgb;
}
`,
};

const MIDDLE = [0.5, 0.5];
const isRed = ([red, green, blue]) => red > 200 && green < 60 && blue < 60;
const isGreen = ([red, green]) => green > 200 && red < 60;
const isBlack = (color) => color.every((part) => part < 60);

withTools("The system tools", { files }, async (tools) => {
    const { page } = tools;
    const flags = ["--paused", "--size", "96x96"];
    const { id } = await tools.callHub("engines.start", { kind: "game", flags });
    const call = (method, ...params) => tools.callGame(id, method, params);
    const cell = (name) => page.getByRole("cell", { name, exact: true });

    async function press(...keys) {
        for (const key of keys) {
            await page.keyboard.press(key);
        }
    }

    async function enter(field, text) {
        await field.click();
        await page.keyboard.press("Control+a");
        await page.keyboard.type(`${text}\n`);
    }

    await tools.step(
        "the console shows the log as text, and runs and completes lines",
        async () => {
            await tools.open("console");
            const log = page.getByRole("log");
            await log.getByText("<img src=x> began").waitFor();

            await page.keyboard.type("entity.cou");
            await page.keyboard.press("Tab");
            await until(
                async () => (await page.getByLabel("Command").inputValue()) === "entity.count ",
            );
            await page.keyboard.press("Enter");
            await log.getByText("3", { exact: true }).waitFor();
            await page.keyboard.type("entity.fnd\n");
            await log.getByText(/did you mean "entity.find"/).waitFor();
            await page.keyboard.press("ArrowUp");
            assert.equal(await page.getByLabel("Command").inputValue(), "entity.fnd");

            await page.getByTitle("Show errors").click();
            await log.getByText(/did you mean/).waitFor({ state: "detached" });
        },
    );

    await tools.step("it sets a variable, and looks up an ID", async () => {
        await page.getByPlaceholder("Find a variable").fill("tint");
        await enter(page.getByRole("region", { name: "Render" }).locator("input"), "0.125");
        await until(async () => (await call("variable.get", "render.tint")) === 0.125);
        await page
            .getByRole("region", { name: "Render" })
            .getByRole("button", { name: /^Reset/ })
            .click();
        await until(async () => (await call("variable.get", "render.tint")) === 0);

        const lookUp = page.getByRole("region", { name: "ID look-up" });
        await lookUp.getByRole("searchbox").fill("red.material");
        await lookUp.getByRole("searchbox").fill(await lookUp.getByText(/^0x/).innerText());
        await lookUp.getByText("red.material").waitFor();
    });

    await tools.step("the inspector picks an entity in the picture, and moves it", async () => {
        await tools.open("inspector");
        await page.getByRole("treeitem", { name: "<b>lamp</b>" }).waitFor();
        await tools.untilColor(MIDDLE, isRed);
        await page.locator(".inspector-picker").click();
        await page.getByRole("treeitem", { name: "crate", selected: true }).waitFor();

        const height = page.getByLabel("Position Y");
        await enter(height, "5");
        await tools.untilColor(MIDDLE, isBlack);
        await enter(height, "0");
        await tools.untilColor(MIDDLE, isRed);
        assert.equal(tools.read("a.level"), files["a.level"]);
    });

    await tools.step("it shows a refusal at its field", async () => {
        const fields = page.getByRole("region", { name: "Fields" });
        await fields.getByRole("checkbox", { name: "Static" }).check();
        await enter(fields.getByLabel("Position X"), "2");
        await fields.getByText(/is static/).waitFor();
        await fields.getByRole("checkbox", { name: "Static" }).uncheck();
        await fields.getByText(/is static/).waitFor({ state: "detached" });
    });

    await tools.step("the timeline scrubs back and forth, and resumes", async () => {
        await call("engine.step", 200);
        await tools.open("timeline");
        await tools.untilColor(MIDDLE, isBlack);

        const track = await page.locator(".timeline-track").boundingBox();
        const xOf = (tick) => track.x + (track.width * tick) / 200;
        await page.mouse.move(xOf(150), track.y + 10);
        await page.mouse.down();
        await page.mouse.move(xOf(20), track.y + 10, { steps: 3 });
        await page.mouse.up();
        await tools.untilColor(MIDDLE, isRed);
        await cell("[0.2 0 0]").waitFor();

        await press("m", "End");
        await tools.untilColor(MIDDLE, isBlack);
        await page.getByRole("row", { name: "state.steps 20 200" }).waitFor();

        await press(",", ",");
        await page.getByRole("row", { name: "state.steps 20 198" }).waitFor();
        await press("Space");
        await page.getByRole("row", { name: "state.steps 20 200" }).waitFor();
        assert.equal((await call("timeline.status")).paused, true);

        await press("Home");
        await tools.untilColor(MIDDLE, isRed);
        await tools.button("Resume from here").click();
        await tools.button("Pause").click();
        await tools.button("Resume").waitFor();
        const { tick, last } = await call("timeline.status");
        assert.equal(last, tick);
        await call("timeline.seek", 0);
    });

    await tools.step("the frame tool shows a target, and a shader's errors in place", async () => {
        await tools.open("frame");
        await page.getByRole("button", { name: /tint.frag draw/ }).click();
        await page.getByLabel("Text of tint.frag").getByText("texture").click();
        await press("End", "ArrowLeft", "Backspace", "q");
        await page
            .getByRole("region", { name: "Problems" })
            .getByRole("link", { name: /"rgq".*tint.frag:8/ })
            .waitFor();
        await page.locator(".cm-lint-marker-error").waitFor();

        await press("Backspace", "Backspace", "Backspace", "g", "r", "b");
        await tools.untilColor(MIDDLE, isGreen);
        await page.getByRole("region", { name: "Problems" }).waitFor({ state: "detached" });
        assert.equal(tools.read("tint.frag"), files["tint.frag"]);
        await page.keyboard.press("Control+s");
        await tools.untilFile("tint.frag", files["tint.frag"].replace(").rgb", ").grb"));

        await page.getByTitle("unlit writes scene").click();
        await tools.untilColor(MIDDLE, isRed);
    });

    await tools.step("the profiler finds a script's scopes, and saves a trace", async () => {
        await tools.open("profiler");
        await until(async () => (await call("variable.get", "debug.show")) === "");
        await call("engine.resume");
        await page.getByPlaceholder("Find a scope").fill("game.update");
        await cell("game.update").waitFor();

        await page.getByLabel("CPU work only").check();
        await tools.button("Slowest frame").click();
        await page.locator(".profiler-scope").and(page.getByTitle(/^tick/)).first().waitFor();
        await until(async () => (await call("profiler.take")) === null);

        const [download] = await Promise.all([
            page.waitForEvent("download"),
            tools.button("Save trace").click(),
        ]);
        const { traceEvents } = JSON.parse(readFileSync(await download.path(), "utf8"));
        assert(traceEvents.some(({ name, dur }) => name === "game.update" && dur > 0));
    });

    await tools.step("a game that ends leaves the tool waiting for another", async () => {
        await tools.open("inspector");
        await page.getByRole("treeitem", { name: "crate" }).click();
        await page.getByRole("region", { name: "Mesh" }).waitFor();
        process.kill((await tools.engine("game")).process, "SIGKILL");
        await page.getByText("No game is running").waitFor();
    });
});

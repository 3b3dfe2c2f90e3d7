// The tool centre, the build page, the text editor and the manual.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cirrate, until, withTools } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";

const files = {
    "main.lua": "return { init = function(state) state.lives = 3 end }\n",
    "project.sjson": 'script = "main.lua"\n',
    "things/crate.unit": "// A crate.\nposition = [0 1 0]\nligth = { intensity = 2 }\n",
    "tests/lives.lua": `test.case("${MARKUP}", function() end)
test.case("starts with four lives", function()
    test.equal(state.lives, 4)
end)
`,
};

withTools("The tool centre", { files }, async (tools) => {
    const { page } = tools;
    const link = (name) => page.getByRole("link", { name }).first();
    const stepIs = (state) => page.getByRole("region", { name: state }).waitFor();

    await tools.step("names every tool, with or without scripts", async () => {
        await tools.open("centre");
        await page.locator(".centre-card").first().waitFor();
        const titles = await page.locator(".centre-card strong").allTextContents();
        const html = await (await fetch(tools.address.url)).text();

        assert(titles.includes("Level editor") && titles.length >= 20);
        assert.deepEqual(
            titles.filter((title) => !html.includes(title)),
            [],
        );
    });

    await tools.step(
        "leads from a compiler's error to its line, which is mended there",
        async () => {
            await tools.button("Compile").click();
            await stepIs("Compile: failed");
            await link("things/crate.unit:3").click();

            await page.locator(".cm-activeLine", { hasText: "ligth" }).waitFor();
            await page.keyboard.press("Home");
            await page.keyboard.press("Control+Shift+ArrowRight");
            await page.keyboard.type("light");
            await page.keyboard.press("Control+s");
            await tools.untilFile(
                "things/crate.unit",
                files["things/crate.unit"].replace("ligth", "light"),
            );
        },
    );

    await tools.step("runs the tests, and shows their names as text", async () => {
        await link("Build").click();
        await tools.button("Run all").click();
        await stepIs("Compile: passed");
        await stepIs("Test: failed");

        await page.getByRole("row", { name: "tests/lives.lua:3" }).getByText("wanted 4").click();
        await page.locator(".cm-activeLine", { hasText: "test.equal" }).waitFor();
        await page.getByRole("tab", { name: "Tests (2)" }).click();
        await page.getByRole("row", { name: `Passed ${MARKUP}` }).waitFor();
        assert.equal(await page.locator("main img").count(), 0);
    });

    await tools.step("runs the game as it is told to, and stops it", async () => {
        await link("Tool centre").click();
        await page.getByLabel("Where the game runs").selectOption("Without drawing");
        await page.getByLabel("Start paused").check();
        await tools.button("Run").click();
        await page.getByText("Running", { exact: true }).waitFor();

        const { id } = await tools.engine("game");
        assert.equal(await tools.callGame(id, "lua.eval", ["state.lives"]), 3);
        assert.equal(await tools.callGame(id, "time.tick"), 0);
        await page.keyboard.press("F8");
        await page.getByText("Running", { exact: true }).waitFor({ state: "detached" });
    });

    await tools.step(
        "packs the game, and runs the bundle",
        async () => {
            await link("Build").click();
            await tools.button("Pack").click();
            await stepIs("Pack: passed");
            assert.ok(existsSync(join(tools.folder, "bundle", "play")));

            await tools.button("Run bundle").click();
            await link("Tool centre").click();
            await page.getByText("Running", { exact: true }).waitFor();
            const { id, process } = await tools.engine("game");
            assert.match(readFileSync(`/proc/${process}/cmdline`, "utf8"), /bundle\/play/);
            assert.equal(await tools.callGame(id, "lua.eval", ["state.lives"]), 3);

            await page.keyboard.press("F8");
            await page.getByText("Running", { exact: true }).waitFor({ state: "detached" });
        },
        { long: true },
    );

    await tools.step("says why a game could not start", async () => {
        await page.getByLabel("Where the game runs").selectOption("In a window");
        await tools.button("Run").click();
        const games = page.getByRole("region", { name: "Games" });
        await games.getByText("ended with status").waitFor();
        assert.match(await games.locator("pre").textContent(), /display/i);
    });

    await tools.step("attaches to a game, and leaves it running", async () => {
        const portFile = join(tools.scratch, "game.json");
        const words = ["run", tools.folder, "--no-render", "--paused", "--port-file", portFile];
        const game = spawn(cirrate, words, { stdio: "ignore" });
        const ended = once(game, "exit");
        try {
            await until(() => existsSync(portFile));
            await tools.button("Attach").click();
            await page.keyboard.type(`${portFile}.wrong\n`);
            await page.getByRole("dialog").getByRole("alert").waitFor();

            const answer = page.getByRole("dialog").getByRole("textbox");
            const address = JSON.parse(readFileSync(portFile, "utf8"));
            await answer.fill(JSON.stringify({ ...address, token: "0".repeat(64) }));
            await page.keyboard.press("Enter");
            await page.getByRole("dialog").getByText("takes that token").waitFor();

            await answer.fill(JSON.stringify(address));
            await page.keyboard.press("Enter");
            await page.getByText("Attached", { exact: true }).waitFor();
            await tools.button("Detach").click();
            await page.getByText("Attached", { exact: true }).waitFor({ state: "detached" });
            assert.equal(game.exitCode, null);
        } finally {
            game.kill();
            await ended;
        }
    });

    await tools.step("searches the manual, and follows its links", async () => {
        await link("Manual").click();
        await page.getByRole("navigation", { name: "Contents" }).waitFor();
        await page.keyboard.type("/finding clipped\n");
        await page.getByRole("heading", { name: "Finding clipped text" }).waitFor();
        assert(page.url().endsWith("path=docs/languages.md&at=finding-clipped-text"));

        await page.getByRole("article").getByRole("link", { name: "signs" }).click();
        const heading = page.getByRole("heading", { name: "Signs" });
        await until(async () => (await heading.boundingBox()).y < 100);
    });

    await tools.step("makes a new project, and remembers the old one", async () => {
        await link("Tool centre").click();
        await tools.button("Projects").click();
        await page.getByRole("menuitem", { name: "New project" }).click();
        await page.keyboard.press("End");
        await page.keyboard.type("second\n");
        await page.getByText(`${join(tools.scratch, "second")} ·`).waitFor();
        assert(existsSync(join(tools.scratch, "second/project.sjson")));

        await tools.button("Projects").click();
        await page.getByRole("menuitem", { name: tools.folder }).waitFor();
        await page.keyboard.press("Escape");
    });

    await tools.step("offers unsaved work as a download once the hub has gone", async () => {
        await page.keyboard.press("Control+p");
        await page.getByRole("option", { name: "main.lua" }).first().waitFor();
        await page.keyboard.type("main.lua\n");
        await page.locator(".cm-line").first().click();
        await page.keyboard.insertText("-- Precious");
        await tools.callHub("tools.quit");

        const downloading = page.waitForEvent("download");
        await page.getByRole("alert").getByRole("button", { name: "main.lua" }).click();
        assert.match(readFileSync(await (await downloading).path(), "utf8"), /-- Precious/);
    });
});

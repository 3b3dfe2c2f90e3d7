// The ready menus, whose own catalogues stand in for a game's.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { forScreenshots, root, until } from "../harness.js";

const catalogue = (code) => readFileSync(join(root, `core/locale/${code}.po`), "utf8");
const without = (text, phrases) =>
    text.replace(new RegExp(`(msgid "(${phrases})"\nmsgstr) ".*"`, "g"), '$1 ""');

const files = {
    "locale/ar.po": catalogue("ar"),
    "locale/ja.po": without(catalogue("ja"), "Sprint|Space|Left|Right"),
    "locale/pl.po": without(catalogue("pl"), "Crouch").replace(
        'msgctxt "action"\nmsgid "Pause"',
        "#, fuzzy\n$&",
    ),
};

await forScreenshots({ copy: "examples/lanterns", files }, async (tools) => {
    const { page } = tools;
    await tools.open("localiser?path=locale/pl.po");
    await page.getByLabel("Ready menus").check();
    await page.getByRole("row", { name: "Pause action" }).getByText("Pauza").dblclick();

    const { id } = await tools.callHub("engines.start", {
        kind: "game",
        flags: ["--size", "640x360"],
    });
    await tools.engine("game");
    await tools.callGame(id, "menu.open", ["core/menus/pause.menu"]);
    const tick = await tools.callGame(id, "engine.stats");
    await until(async () => (await tools.callGame(id, "engine.stats")).frames > tick.frames + 20);
    await page.locator(".viewport[aria-busy=false]").waitFor();
    await tools.screenshot("localiser");
});

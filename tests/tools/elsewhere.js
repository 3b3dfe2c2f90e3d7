// Stands for another machine: a game in a folder that holds nothing but a file server's port file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { cirrate, root, until } from "./harness.js";

/** Presses Serve on the page of games and machines, and runs the game as that says to. */
export async function playElsewhere(tools, flags, body) {
    await tools.button("Serve").click();
    const cwd = fs.mkdtempSync(join(tools.scratch, "elsewhere-"));
    const shown = await tools.page.getByLabel("The port file", { exact: true }).textContent();
    fs.writeFileSync(join(cwd, "server.json"), shown);

    const env = {
        ...process.env,
        XDG_CACHE_HOME: join(root, "build/test-cache"),
        XDG_CONFIG_HOME: cwd,
        XDG_DATA_HOME: cwd,
    };
    const words = ["run", "server.json", "--port-file", "game.json", "--headless", ...flags];
    const game = spawn(cirrate, words, { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
    const ended = once(game, "exit");

    try {
        const portFile = await until(() => fs.readFileSync(join(cwd, "game.json"), "utf8"));
        await body({ folder: cwd, portFile: portFile.trim() });
    } finally {
        game.kill();
        await ended;
    }
}

export async function attach(tools, portFile) {
    await tools.button("Attach…").click();
    await tools.page.getByRole("dialog").getByRole("textbox").fill(portFile);
    await tools.page.keyboard.press("Enter");
    await tools.page.getByRole("dialog").waitFor({ state: "detached" });
}

// The content browser on a project of 10,000 files, and the check of its dependencies.

import { execFileSync } from "node:child_process";
import { cirrate, Tools } from "../../tests/tools/harness.js";

const PAIR_COUNT = 5000;

/** Units that each have a material, in 50 folders, and a level that places them all. */
function manyFiles() {
    const files = { "project.sjson": 'level = "all.level"' };
    const entities = [];
    for (let index = 0; index < PAIR_COUNT; index++) {
        const stem = `set_${index % 50}/thing_${index}`;
        files[`${stem}.material`] = `base_color = [${index / PAIR_COUNT} 0.5 0.5 1]`;
        files[`${stem}.unit`] =
            `mesh = { model = "core/models/cube" material = "${stem}.material" }`;
        entities.push(`{ unit = "${stem}.unit" }`);
    }
    return { ...files, "all.level": `entities = [\n${entities.join("\n")}\n]` };
}

/** Runs in the page: from typing a search until the frame after the one that shows its result. */
async function timeSearch(text) {
    const box = document.querySelector("input[type=search]");
    const nextFrame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    do {
        await nextFrame();
    } while (!document.querySelector(".content-tile")?.title.includes(text));
    await nextFrame();
    return performance.now() - start;
}

function timeOfTiles() {
    return document.querySelector(".content-tile") && performance.now();
}

const runCount = Number(process.argv[2]);
const samples = { content_check: [], content_open: [], content_search: [] };
const tools = await Tools.start({ files: manyFiles(), size: [1440, 900] });
try {
    for (let run = 0; run <= runCount; run++) {
        const start = performance.now();
        execFileSync(cirrate, ["dependencies", tools.folder, "--strict"]);
        samples.content_check.push(performance.now() - start);
    }

    for (let run = 0; run <= runCount; run++) {
        await tools.page.goto("about:blank");
        await tools.page.goto(`${tools.address.url}#/content`, { waitUntil: "commit" });
        const time = await tools.page.waitForFunction(timeOfTiles);
        samples.content_open.push(await time.jsonValue());
        samples.content_search.push(await tools.page.evaluate(timeSearch, "thing"));
    }

    // The first run fills the caches.
    for (const [name, all] of Object.entries(samples)) {
        console.log(JSON.stringify({ name, samples: all.slice(1) }));
    }
} finally {
    await tools.close();
}

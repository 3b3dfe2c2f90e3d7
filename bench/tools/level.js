// The level editor with 10,000 entities: the CPU time that each action takes from the page's main
// thread, which is how long the page cannot answer. It includes the pictures that the action brings.

import { setTimeout as sleep } from "node:timers/promises";
import { Workbench, largeProject } from "../../tests/tools/entities.js";
import { Tools } from "../../tests/tools/harness.js";

const QUIET_MS = 700;
const MOST_WAITS = 20;

// What a blinking caret and the asking itself take.
const IDLE_MS = 5;

const runCount = Number(process.argv[2]);
const tools = await Tools.start({ files: largeProject(100), size: [1440, 900] });
const { page } = tools;
const level = new Workbench(tools, "field.level");
const search = page.getByPlaceholder("Name, component or tag");
const press = (keys) => () => page.keyboard.press(keys);

const session = await page.context().newCDPSession(page);

async function busyMilliseconds() {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
}

async function busyOnceQuiet() {
    let before = await busyMilliseconds();
    for (let waits = 0; waits < MOST_WAITS; waits++) {
        await sleep(QUIET_MS);
        const now = await busyMilliseconds();
        if (now - before < IDLE_MS) {
            return now;
        }
        before = now;
    }
    throw new Error("the page never came to rest");
}

/** In this order, since each leaves what the next one needs. `prepare` is not timed. */
const ACTIONS = [
    { name: "select", prepare: () => level.row("thing 3").click(), act: press("ArrowDown") },
    { name: "duplicate", act: press("Control+d") },
    { name: "undo", act: press("Control+z") },
    { name: "select_all", act: press("Control+a") },
    { name: "delete_all", act: press("Delete") },
    { name: "undo_delete_all", act: press("Control+z") },
    { name: "search", prepare: () => search.focus(), act: press("7") },
];

try {
    await level.open("level?path=field.level");
    await level.untilDrawn();
    await session.send("Performance.enable", { timeDomain: "threadTicks" });

    const samples = new Map(ACTIONS.map(({ name }) => [name, []]));
    for (let run = 0; run < runCount; run++) {
        await search.fill("");
        for (const { name, prepare, act } of ACTIONS) {
            await prepare?.();
            const before = await busyOnceQuiet();
            await act();
            samples.get(name).push((await busyOnceQuiet()) - before);
        }
    }

    for (const [name, each] of samples) {
        console.log(JSON.stringify({ name: `level_${name}`, samples: each }));
    }
} finally {
    await tools.close();
}

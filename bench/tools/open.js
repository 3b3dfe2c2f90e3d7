// From loading a tool's address until it shows its content, with the engine's picture if it has one.

import { Tools } from "../../tests/tools/harness.js";

const PICTURE = ".viewport[aria-busy=false]";

const TOOLS = {
    centre: ["centre", ".centre-card"],
    manual: ["manual", "article h1"],
    text: ["text?path=main.lua", ".cm-line"],
    level: ["level?path=pond.level", PICTURE],
    material: ["material?path=core/materials/paint.material", PICTURE],
    particles: ["particles?path=core/effects/sparks.effect", PICTURE],
};

/** Runs in the page, whose clock starts as it begins to load. */
function timeOfShowing(selector) {
    return document.querySelector(selector) && performance.now();
}

const runCount = Number(process.argv[2]);
const tools = await Tools.start({ copy: "examples/lanterns", size: [1440, 900] });
try {
    for (const [name, [route, selector]] of Object.entries(TOOLS)) {
        const samples = [];
        for (let run = 0; run <= runCount; run++) {
            await tools.page.goto("about:blank");
            await tools.page.goto(`${tools.address.url}#/${route}`, { waitUntil: "commit" });
            const time = await tools.page.waitForFunction(timeOfShowing, selector);
            samples.push(await time.jsonValue());
        }

        // The first run fills the caches.
        console.log(JSON.stringify({ name: `open_${name}`, samples: samples.slice(1) }));
    }
} finally {
    await tools.close();
}

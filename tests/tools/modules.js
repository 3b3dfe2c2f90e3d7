// Loads parts of the page's TypeScript into Node, for tests that need no browser.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const sources = fileURLToPath(new URL("../../tools/centre/src", import.meta.url));

/** Bundles a text of TypeScript, whose imports start from tools/centre/src. */
export async function bundle(contents) {
    const { outputFiles } = await build({
        stdin: { contents, resolveDir: sources, loader: "ts" },
        bundle: true,
        format: "esm",
        loader: { ".css": "empty" },
        write: false,
    });
    return outputFiles[0].text;
}

/** Gives all that the modules export. Their names start from tools/centre/src. */
export async function importSources(...names) {
    const contents = names.map((name) => `export * from "./${name}";`).join("\n");
    const code = Buffer.from(await bundle(contents)).toString("base64");

    // The error's stack would hold all of the code.
    return import(`data:text/javascript;base64,${code}`).catch((error) => {
        throw new Error(error.message);
    });
}

/** A seeded source of choices. */
export class Chance {
    constructor(seed) {
        this.state = seed;
    }

    below(limit) {
        this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
        return Math.floor((this.state / 2 ** 32) * limit);
    }

    pick(choices) {
        return choices[this.below(choices.length)];
    }
}

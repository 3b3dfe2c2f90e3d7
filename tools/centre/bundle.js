// Bundles the page into a flat folder: index.html, main.js, main.css, and a script for each tool.
//
// Usage: node bundle.js FOLDER

import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const common = { absWorkingDir: here, bundle: true, format: "esm", logLevel: "warning" };

/** Gives the list in pages.ts, which the served HTML repeats for whatever runs no scripts. */
async function readPages() {
    const { outputFiles } = await build({
        ...common,
        entryPoints: ["src/pages/pages.ts"],
        write: false,
    });
    const module = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
    return module.pages;
}

async function writeIndex(folder) {
    const items = (await readPages()).map((page) => `<li>${page.title}: ${page.summary}</li>`);
    const template = await readFile(join(here, "index.html"), "utf8");
    const html = template.replace("<!-- The list of tools -->", items.join("\n"));
    await writeFile(join(folder, "index.html"), html);
}

/** The licences of the bundled packages ask that their notices go with each copy. */
async function writeLicences(folder, inputs) {
    const packages = new Set(
        inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
    );

    const notices = [];
    for (const path of [...packages].sort()) {
        const read = (name) => readFile(resolve(here, path, name), "utf8");
        const { name, license } = JSON.parse(await read("package.json"));
        const text = await Promise.any(["LICENSE", "LICENSE.md"].map(read)).catch(() => license);
        notices.push(`${name}\n\n${text}`);
    }
    await writeFile(join(folder, "licences.txt"), notices.join("\n\n"));
}

const folder = resolve(process.argv[2]);
await rm(folder, { recursive: true, force: true });
await mkdir(folder, { recursive: true });

const { metafile } = await build({
    ...common,
    entryPoints: ["src/main.tsx"],
    outdir: folder,
    splitting: true,
    loader: { ".woff2": "file" },
    minifyWhitespace: true,
    minifySyntax: true,
    target: "es2022",
    metafile: true,
});

await copyFile(join(here, "icon.svg"), join(folder, "icon.svg"));
await writeLicences(folder, Object.keys(metafile.inputs));
await writeIndex(folder);

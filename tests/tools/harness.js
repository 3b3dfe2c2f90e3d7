// Drives the browser tools as a user does: one hub and one Chromium, on a temporary project.
//
//     withTools("The material editor", { files: { "red.material": "..." } }, async (tools) => {
//         await tools.step("saves a colour", async () => {
//             await tools.open("material?path=red.material");
//             await tools.page.getByLabel("Roughness").fill("0.5");
//             await tools.page.keyboard.press("Control+s");
//             await tools.untilFile("red.material", /roughness = 0.5/);
//             await tools.untilColor([0.5, 0.5], ([red, green]) => red > 2 * green);
//         });
//     });

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cirrate = join(root, "build/release/bin/cirrate");
export const isLong = Boolean(process.env.CIRRATE_TEST_LONG);

// Only a test that is about to fail ever waits this long.
const PATIENCE_MS = 1000 * Number(process.env.CIRRATE_TEST_PATIENCE ?? 120);

const CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
];

/** Gives the first true value of `check`. Until then, what it throws only means "not yet". */
export async function until(check, describe = () => String(check)) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
        let cause;
        try {
            const value = await check();
            if (value) {
                return value;
            }
        } catch (error) {
            cause = error;
        }

        if (Date.now() > deadline) {
            throw new Error(`waited in vain for ${describe()}`, { cause });
        }
        await sleep(50);
    }
}

function findChromium() {
    const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
        ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    );
    const found = process.env.CHROMIUM ?? candidates.find(fs.existsSync);
    assert(found, "no Chromium is on PATH; install it, or name it in CHROMIUM");
    return found;
}

/** Runs in the page. */
function readPixel(canvas, [x, y]) {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = [Math.floor(x * canvas.width), Math.floor(y * canvas.height)];
    context.drawImage(canvas, left, top, 1, 1, 0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

/** Runs in the page, since Node 18 has no WebSocket. */
function callOverRelay({ url, request }) {
    return new Promise((resolve, reject) => {
        const socket = new WebSocket(url);
        socket.onopen = () => socket.send(JSON.stringify(request));
        socket.onclose = () => reject(new Error("the engine has gone"));
        socket.onmessage = ({ data }) => {
            const message = JSON.parse(data);
            if (message.id === request.id) {
                resolve(message);
                socket.close();
            }
        };
    });
}

function resultOf(reply) {
    assert(!reply.error, reply.error?.message);
    return reply.result;
}

export class Tools {
    /** What the page has thrown, or logged as an error. */
    errors = [];

    /**
     * `copy` is a folder of the repository to start from, and `files` are texts or bytes by path.
     * `size` is the window's.
     */
    static async start({ copy, files = {}, size = [1100, 700] } = {}) {
        const tools = new Tools();
        tools.scratch = fs.mkdtempSync(join(tmpdir(), "cirrate-tools-"));
        tools.folder = join(tools.scratch, basename(copy ?? "game"));

        if (copy) {
            const filter = (path) => basename(path) !== ".cirrate";
            fs.cpSync(join(root, copy), tools.folder, { recursive: true, filter });
        }
        tools.write(copy ? files : { "project.sjson": "", ...files });

        const starts = await Promise.allSettled([tools.startHub(), tools.startBrowser(size)]);
        const failed = starts.find(({ status }) => status === "rejected");
        if (failed) {
            await tools.close();
            throw failed.reason;
        }
        return tools;
    }

    async startHub() {
        const portFile = join(this.scratch, "port.json");
        const env = {
            ...process.env,
            CIRRATE_CACHE: join(root, "build/release/compiled-core"),
            CIRRATE_CACHE_ONLY: "core/",
            DISPLAY: "",
            WAYLAND_DISPLAY: "",
            XDG_CACHE_HOME: join(root, "build/test-cache"),
            XDG_CONFIG_HOME: join(this.scratch, "home"),
            XDG_DATA_HOME: join(this.scratch, "home"),
            XDG_STATE_HOME: join(this.scratch, "home"),
        };
        const words = ["tools", this.folder, "--port-file", portFile];
        this.hub = spawn(cirrate, words, { env, stdio: ["ignore", "ignore", "inherit"] });
        await once(this.hub, "spawn");

        this.hubEnded = once(this.hub, "exit");
        await until(() => fs.existsSync(portFile) || this.hub.exitCode !== null);
        this.address = JSON.parse(fs.readFileSync(portFile, "utf8"));
    }

    async startBrowser([width, height]) {
        const executablePath = findChromium();
        this.browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
        this.page = await this.browser.newPage({ viewport: { width, height } });
        this.page.setDefaultTimeout(PATIENCE_MS);

        // There is no display for a game's window.
        await this.page.addInitScript(() => (localStorage.run ??= '{"mode": "headless"}'));

        this.page.on("pageerror", (error) => this.errors.push(error.stack));
        this.page.on("console", (message) => {
            // Chromium also logs each refused request and lost socket, which tests bring about.
            const isNetwork = /^(Failed to load resource|WebSocket connection)/.test(
                message.text(),
            );
            if (message.type() === "error" && !isNetwork) {
                this.errors.push(message.text());
            }
        });
    }

    async close() {
        await this.browser?.close();
        this.hub?.kill();
        await this.hubEnded;
        fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
    }

    /** Goes to a route, such as "level?path=start.level". */
    async open(route) {
        await this.page.goto(`${this.address.url}#/${route}`);
    }

    /** The button with exactly this text or tooltip. */
    button(name) {
        return this.page.getByRole("button", { name, exact: true });
    }

    read(path) {
        return fs.readFileSync(join(this.folder, path), "utf8");
    }

    exists(path) {
        return fs.existsSync(join(this.folder, path));
    }

    write(files) {
        for (const [path, content] of Object.entries(files)) {
            fs.mkdirSync(dirname(join(this.folder, path)), { recursive: true });
            fs.writeFileSync(join(this.folder, path), content);
        }
    }

    /** Waits until the file matches a pattern, or is exactly a text, and gives what it holds. */
    async untilFile(path, wanted) {
        let text;
        const isWanted = () => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
        await until(
            () => (text = this.read(path)) !== undefined && isWanted(),
            () => `${path} to have ${wanted}; it has:\n${text}`,
        );
        return text;
    }

    /** The engine's picture: [red, green, blue] at `point`, given as shares of its size. */
    color(point, canvas = this.page.locator("main canvas").first()) {
        return canvas.evaluate(readPixel, point);
    }

    async untilColor(point, isWanted, canvas) {
        let color;
        await until(
            async () => isWanted((color = await this.color(point, canvas))),
            () => `the picture at ${point} to satisfy ${isWanted}; it is ${color}`,
        );
        return color;
    }

    async callHub(method, params = []) {
        const response = await fetch(new URL("/rpc", this.address.url), {
            method: "POST",
            headers: { Authorization: `Bearer ${this.address.token}` },
            body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
        });
        return resultOf(await response.json());
    }

    /** Waits for a running engine of this kind, and gives the newest one's row of `engines.list`. */
    engine(kind) {
        return until(async () => {
            const engines = await this.callHub("engines.list");
            const running = engines.filter((one) => one.kind === kind && one.state === "running");
            return running.sort((a, b) => a.id - b.id).at(-1);
        });
    }

    /** Calls a game. An editor's engine would end as soon as this hung up. */
    async callGame(id, method, params = []) {
        const url = `ws://127.0.0.1:${this.address.port}/engine/${id}?token=${this.address.token}`;
        const request = { jsonrpc: "2.0", id: 1, method, params };
        return resultOf(await this.page.evaluate(callOverRelay, { url, request }));
    }

    /** Writes build/screenshots/NAME.png, to look at. */
    async look(name) {
        await this.page.screenshot({ path: join(root, "build/screenshots", `${name}.png`) });
    }

    /** Writes the manual's picture, docs/images/tools/NAME.webp. */
    async screenshot(name) {
        await this.look(name);
        const session = await this.page.context().newCDPSession(this.page);
        const { data } = await session.send("Page.captureScreenshot", {
            format: "webp",
            quality: 80,
        });

        const folder = join(root, "docs/images/tools");
        fs.mkdirSync(folder, { recursive: true });
        fs.writeFileSync(join(folder, `${name}.webp`), data, "base64");
    }
}

/**
 * A test whose steps share a hub and a page. A step fails if the page has an error, and then leaves
 * build/screenshots/failed.png. Later steps are skipped, since they build on it. A step with
 * `{ long: true }` runs only in `./dev test --long`.
 */
export function withTools(name, options, body) {
    test(name, async (context) => {
        const tools = await Tools.start(options);
        let skip = false;

        tools.step = (title, run, { long = false } = {}) =>
            context.test(title, { skip: skip || (long && !isLong) }, async () => {
                try {
                    await run();
                    assert.deepEqual(tools.errors, []);
                } catch (error) {
                    skip = true;
                    console.error(tools.errors.join("\n"));
                    await tools.look("failed");
                    throw error;
                }
            });

        try {
            await body(tools);
        } finally {
            await tools.close();
        }
    });
}

/** For the scripts in screenshots/: runs `body` in a window of the manual's size. */
export async function forScreenshots(options, body) {
    const tools = await Tools.start({ size: [1440, 900], ...options });
    try {
        await body(tools);
        assert.deepEqual(tools.errors, []);
    } catch (error) {
        console.error(tools.errors.join("\n"));
        await tools.look("failed");
        throw error;
    } finally {
        await tools.close();
    }
}

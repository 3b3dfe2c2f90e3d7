// What a user does in the level and unit editors, for their tests.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { cirrate, until } from "./harness.js";

const STILL_MS = 4000;

export class Workbench {
    constructor(tools, path) {
        this.tools = tools;
        this.page = tools.page;
        this.path = path;
        this.viewport = this.page.getByRole("application", { name: "Viewport" }).first();
    }

    /** The thumbnails of built-in content would cost more than all the rest of a test. */
    async open(route) {
        await this.page.addInitScript(() => (localStorage["content:built-in"] = "false"));
        await this.tools.open(route);
    }

    untilDrawn() {
        return this.viewport.and(this.page.locator("[aria-busy=false]")).waitFor();
    }

    /** For a screenshot: until the picture and the thumbnails have stopped coming. */
    async untilStill() {
        let before;
        await until(async () => {
            const last = before;
            await this.page.waitForTimeout(STILL_MS);
            before = await this.page.screenshot();
            return last?.equals(before);
        });
    }

    row(name) {
        return this.page
            .getByRole("treeitem")
            .filter({ has: this.page.getByText(name, { exact: true }) });
    }

    untilSelected(name) {
        return this.row(name).and(this.page.locator("[aria-selected=true]")).waitFor();
    }

    choose(item) {
        return this.page.getByRole("menuitem", { name: item, exact: true }).click();
    }

    async add(item, name) {
        await this.tools.button("Add").click();
        await this.choose(item);
        await this.untilSelected(name);
    }

    async addComponent(name) {
        await this.tools.button("Add a component").click();
        await this.answer(name);
    }

    /** Types into the dialog that is opening, and closes it with Enter. */
    async answer(text) {
        const input = this.page.getByRole("dialog").locator("input");
        await input.fill(text);
        await input.press("Enter");
        await input.waitFor({ state: "detached" });
    }

    section(title) {
        return this.page.getByRole("region", { name: title, exact: true });
    }

    /** Types into the fields of a form's row, from its first. */
    async type(section, key, ...values) {
        const inputs = this.section(section).locator(`[data-key="${key}"] input`);
        for (const [index, value] of values.entries()) {
            await inputs.nth(index).fill(String(value));
            await inputs.nth(index).press("Enter");
        }
        await this.viewport.focus();
    }

    /** The page's pixel at shares of the viewport's size. */
    async pixel([x, y]) {
        const box = await this.viewport.boundingBox();
        return [box.x + x * box.width, box.y + y * box.height];
    }

    async dropFile(name, [x, y]) {
        const box = await this.viewport.boundingBox();
        await this.page.getByPlaceholder("Search content").fill(name);
        const tile = this.page
            .locator(".content-panel [draggable]")
            .filter({ hasText: name.split(".")[0] });
        await tile.first().dragTo(this.viewport, {
            targetPosition: { x: x * box.width, y: y * box.height },
        });
    }

    /** Drags a handle in steps of `[x, y]` pixels until the readout says this, and holds it there. */
    async dragUntil(handle, [stepX, stepY], readout) {
        const shape = this.tools.button(handle).locator("path:not(.level-far), circle").last();
        let { x, y } = await shape.evaluate(pointToHold);
        await this.page.mouse.move(x, y);
        await this.page.mouse.down();

        const seen = new Set();
        const output = this.page.locator("output.level-readout");
        await until(
            async () => {
                if (seen.add((await output.allTextContents())[0]).has(readout)) {
                    return true;
                }
                await this.page.mouse.move((x += stepX), (y += stepY));
            },
            () => `"${readout}" while dragging; there was ${[...seen]}`,
        );
    }

    async drag(handle, step, readout) {
        await this.dragUntil(handle, step, readout);
        await this.page.mouse.up();
        await this.page.locator("output.level-readout").waitFor({ state: "detached" });
    }

    /** Saves, and gives the file as the engine's own parser reads it. */
    async save() {
        await this.page.keyboard.press("Control+s");
        await this.page
            .getByRole("img", { name: "Saved", exact: true })
            .waitFor({ state: "attached" });
        const words = ["json", join(this.tools.folder, this.path)];
        return JSON.parse(execFileSync(cirrate, words, { maxBuffer: Infinity }));
    }
}

/** Runs in the page. A ring is held on its line, and any other shape by its middle. */
function pointToHold(shape) {
    if (shape.classList.length === 0) {
        const { x, y } = shape.getPointAtLength(shape.getTotalLength() * 0.45);
        const box = shape.ownerSVGElement.getBoundingClientRect();
        return { x: box.x + x, y: box.y + y };
    }

    const box = shape.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export const isRed = ([red, green, blue]) => red > 90 && red > 2 * green && red > 2 * blue;

/** A project whose field.level has `side` by `side` entities: placed units, meshes and lights. */
export function largeProject(side) {
    const kinds = ['unit = "crate.unit"', 'mesh = { model = "core/models/cube" } collider = {}'];
    const lines = Array.from({ length: side * side }, (_, index) => {
        const [x, z] = [index % side, Math.floor(index / side)].map((place) => 2 * place - side);
        const kind =
            index % 500 === 499 ? 'light = { type = "point" range = 3 }' : kinds[index % 2];
        return `    { name = "thing ${index}" position = [${x} 0.5 ${z}] ${kind} }\n`;
    });

    return {
        "crate.unit":
            'mesh = { model = "core/models/cube" tint = [1 0 0 1] }\nchildren = [{ name = "lid" }]\n',
        "field.level": `entities = [\n${lines.join("")}]\n`,
    };
}

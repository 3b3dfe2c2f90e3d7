// The content browser and the dependency checker, which share one graph.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { cirrate, until, withTools } from "./harness.js";

const UNIT = `// A plain block.
mesh = { model = "core/models/cube"   material = "paints/red.material" } // Keep this.
`;
const MARKUP = "<img src=x onerror=alert(1)>.sjson";

const files = {
    "project.sjson": 'level = "start.level"\nscript = "main.lua"\n',
    "start.level": 'entities = [\n    { unit = "block.unit" }\n]\n',
    "main.lua": 'local name = "a"\nprint("notes/" .. name .. ".sjson")\n',
    "block.unit": UNIT,
    "paints/red.material": "base_color = [1 0 0 1]\n",
    "notes/a.sjson": "",
    [`notes/${MARKUP}`]: "",
    "spare/old.sjson": "",
};

/** Runs in the page. */
function middleColor(image) {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(image, image.naturalWidth / 2, image.naturalHeight / 2, 1, 1, 0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data];
}

withTools("The content browser and the dependency checker", { files }, async (tools) => {
    const { page } = tools;
    const { keyboard } = page;
    const grid = page.getByRole("listbox", { name: "Files" });
    const tile = (path) => grid.getByRole("option", { name: path, exact: true });
    const dialog = page.getByRole("dialog");
    const untilPicture = (path, isWanted) =>
        until(async () => isWanted(await tile(path).locator("img").evaluate(middleColor)));

    async function find(search) {
        await page.getByRole("treeitem").first().click();
        await keyboard.press("Control+f");
        await keyboard.type(search);
        await keyboard.press("Enter");
    }

    await tools.step("shows the engine's picture, anew once what it uses changes", async () => {
        await tools.open("content");
        await untilPicture("block.unit", ([red, green]) => red > 2 * green);
        tools.write({ "paints/red.material": "base_color = [0 1 0 1]\n" });
        await untilPicture("block.unit", ([red, green]) => green > 2 * red);
    });

    await tools.step("renames a file, and mends what uses it", async () => {
        await find("red");
        await page.getByRole("listbox", { name: "Used by" }).getByText("block.unit").waitFor();
        await keyboard.press("F2");
        await keyboard.type("green");
        await dialog.getByText("1 reference will be mended").waitFor();
        await keyboard.press("Enter");

        await tools.untilFile("block.unit", UNIT.replace("red", "green"));
        await tile("paints/green.material").waitFor();
        assert(!tools.exists("paints/red.material"));
    });

    await tools.step("moves a file that is dragged to a folder", async () => {
        await tile("paints/green.material").dragTo(page.getByRole("treeitem", { name: "spare" }));
        await tools.button("Rename").click();
        await tools.untilFile("block.unit", UNIT.replace("paints/red", "spare/green"));
        await tile("spare/green.material").waitFor();
    });

    await tools.step("says what a rename cannot mend, and shows names as text", async () => {
        await page.getByRole("treeitem", { name: "notes" }).click();
        assert.match(await tile(`notes/${MARKUP}`).textContent(), /^<img src/);

        await tile("notes/a.sjson").click();
        await keyboard.press("F2");
        await keyboard.type("b");
        await keyboard.press("Enter");
        await dialog.getByText("main.lua:2").waitFor();
        await keyboard.press("Escape");
        assert(tools.exists("notes/a.sjson"));
    });

    await tools.step("makes new files that build, and imports one", async () => {
        await page.getByRole("treeitem", { name: "spare" }).click();
        for (let index = 0, count = 1; index < count; index++) {
            await tools.button("New").click();
            await page.getByRole("menu").waitFor();
            count = await page.getByRole("menuitem").count();
            await page.getByRole("menuitem").nth(index).click();
            const path = await dialog.getByRole("textbox").inputValue();
            await keyboard.press("Enter");
            await until(() => tools.exists(path));
            if (/\.(level|unit|material|effect|menu)$/.test(path)) {
                execFileSync(cirrate, ["inspect", join(tools.folder, path)], {
                    env: { ...process.env, XDG_CACHE_HOME: tools.scratch },
                });
            }
        }

        const file = {
            name: "brought.sjson",
            mimeType: "text/plain",
            buffer: Buffer.from("a = 1"),
        };
        await page.locator("input[type=file]").setInputFiles(file);
        await tools.untilFile("spare/brought.sjson", "a = 1");

        await tile("spare/brought.sjson").waitFor();
        await page
            .locator("input[type=file]")
            .setInputFiles({ ...file, buffer: Buffer.from("a = 2") });
        await dialog.getByRole("button", { name: "Replace" }).click();
        await tools.untilFile("spare/brought.sjson", "a = 2");
        const [removal] = fs.readdirSync(join(tools.folder, ".cirrate/trash"));
        assert.equal(tools.read(`.cirrate/trash/${removal}/spare/brought.sjson`), "a = 1");
    });

    await tools.step("finds what is unused, and deletes it", async () => {
        await tools.open("dependencies");
        await page.getByRole("tab", { name: "Unused" }).click();
        await page.getByRole("cell", { name: "old.sjson" }).click();
        await page.getByText("Neither the game nor its tests").waitFor();
        await keyboard.press("Delete");
        await dialog.getByRole("button", { name: "Delete" }).click();
        await until(() => !tools.exists("spare/old.sjson"));
    });

    await tools.step("tells why a file is used, and leads to a missing one's line", async () => {
        await page.getByRole("tab", { name: "All files" }).click();
        await page.getByRole("cell", { name: "green.material" }).click();
        const chain = page.getByLabel("Why it is used").getByRole("link");
        await chain.getByText("green.material").waitFor();
        assert.deepEqual(await chain.allTextContents(), [
            "project.sjson",
            "start.level",
            "block.unit",
            "green.material",
        ]);

        fs.rmSync(join(tools.folder, "block.unit"));
        await page.getByRole("tab", { name: "Missing (1)" }).click();
        await page.getByRole("link", { name: "start.level:2" }).click();
        await page.waitForURL(/text\?path=start.level&line=2/);
    });

    await tools.step(
        "shows cached pictures with no engine",
        async () => {
            await tools.open("dependencies?path=spare/green.material");
            await page.locator(".content-thumbnail img").waitFor();

            const sockets = [];
            page.on("websocket", (socket) => sockets.push(new URL(socket.url()).pathname));
            await page.reload();
            await page.locator(".content-thumbnail img").waitFor();
            assert.deepEqual(sockets, ["/rpc"]);
        },
        { long: true },
    );

    await tools.step(
        "browses 10,000 files with a screenful of elements",
        async () => {
            const many = Array.from({ length: 10_000 }, (_, index) => [`many/${index}.sjson`, ""]);
            tools.write(Object.fromEntries(many));
            await tools.open("content?path=many/0.sjson");
            await page.getByText("10,000 items").waitFor();
            await tile("many/0.sjson").click();
            await keyboard.press("End");
            await tile("many/9999.sjson").waitFor();
            assert((await grid.getByRole("option").count()) < 100);

            await find("many 4321");
            await tile("many/4321.sjson").waitFor();
        },
        { long: true },
    );
});

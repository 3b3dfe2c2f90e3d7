// The kinds of field that hold others, on a page of their own, with the text that each edit leaves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, field, type } from "./fields.js";
import { isLong, until, withTools } from "./harness.js";
import { bundle, importSources } from "./modules.js";

const { fromHex, toHex, fromHsv, toHsv, checkNumber, sampleKeys, withKey } = await importSources(
    "forms/colors",
    "forms/numbers",
    "forms/keys",
);

test("every 8-bit colour survives the trip to a file and to the picker", () => {
    assert.deepEqual(fromHex("#808080"), [0.2159, 0.2159, 0.2159]);
    assert.equal(toHex([4, 0, 0]), "#ff0000");
    for (let byte = 0; byte < 256; byte++) {
        const hex = `#${Buffer.from([byte, 255 - byte, (byte * 7) % 256]).toString("hex")}`;
        assert.equal(toHex(fromHex(hex)), hex);
        assert.equal(toHex(fromHsv(toHsv(fromHex(hex)))), hex);
    }
});

test("a typed number is taken only if it is plain and in range", () => {
    const limits = { min: -1, max: 2000 };
    for (const text of ["1", " +1.5 ", ".5", "2.", "1e3", "\u22121"]) {
        assert.equal(checkNumber(text, limits), undefined, text);
    }
    for (const text of ["", "1,5", "1,000", "0x10", "NaN", "Infinity", "1 2", "-2", "2001"]) {
        assert.ok(checkNumber(text, limits), text);
    }
    assert.ok(checkNumber("1.5", { whole: true }) && checkNumber("1e39", {}));
});

test("a curve is level beyond its keys, which keep their order", () => {
    const keys = [
        [0.25, 1],
        [0.75, 3],
    ];
    assert.deepEqual(
        [0, 0.5, 1].map((time) => sampleKeys(keys, time)[0]),
        [1, 2, 3],
    );
    assert.deepEqual(withKey(keys, 0, [0.9, 1])[0], [0.749, 1]);
});

const float = { kind: "float", name: "float" };
const struct = (name, fields, more) => ({ kind: "struct", name, fields, ...more });
const keysOf = (hint) => ({ kind: "list", name: "list", hint });

const THING = struct("thing", [
    { name: "position", type: { kind: "floats", name: "vec3", count: 3 }, default: [0, 0, 0] },
    { name: "life", type: { kind: "floats", name: "range", count: 2, hint: "range" } },
    { name: "steps", type: { kind: "list", name: "list", element: float } },
    { name: "costs", type: { kind: "map", name: "map", element: float } },
    {
        name: "look",
        type: {
            kind: "variant",
            name: "look",
            cases: [
                struct("ball", [
                    { name: "size", type: float },
                    { name: "spin", type: float },
                ]),
                struct("spark", [{ name: "size", type: float }]),
            ],
        },
    },
    { name: "growth", type: keysOf("curve") },
    { name: "fade", type: keysOf("gradient") },
]);

const TEXT = `one = {
    position = [1 2 3]
    life = 2
    steps = [
        10 // Ten.
        20
    ]
    costs = {
        mud = 4 // Slow.
    }
    look = { type = "ball" size = 1 spin = 5 }
    growth = [[0 1] [1 1]]
    fade = [[0 1 0 0 1] [1 0 0 1 1]]
}
two = { position = [4 2 6] }
`;

const FIXTURE = `
    import { h, render } from "preact";
    import { openDocument } from "./documents/documents";
    import { Form } from "./forms/Form";

    const things = (window.things = await openDocument("things.sjson"));
    window.show = (type, each) => render(h(Form, { type, document: things, each }), host);
    const host = document.body.appendChild(document.createElement("div"));
    host.style = "position: fixed; inset: 0; width: 400px; z-index: 9; background: var(--panel)";
`;

async function editThings(tools) {
    const { page } = tools;
    const show = (...each) => page.evaluate((given) => window.show(...given), [THING, each]);

    /** Waits for TEXT with one part replaced, and undoes that. */
    async function expect(old, wanted) {
        const text = () => page.evaluate(() => window.things.text.value);
        await until(async () => (await text()) !== TEXT);
        assert.equal(await text(), TEXT.replace(old, wanted));
        await page.evaluate(() => window.things.undo());
        assert.equal(await text(), TEXT);
    }

    // The material editor brings the forms' style sheet.
    const body = await bundle(FIXTURE);
    await page.route("**/fixture.js", (route) =>
        route.fulfill({ body, contentType: "text/javascript" }),
    );
    await tools.open("material");
    await page.evaluate(() => import("/fixture.js").then(() => undefined));
    await show(["one"]);

    await tools.step("lists and maps keep their comments", async () => {
        await tools.button("Move Steps 1 down").click();
        await expect("10 // Ten.\n        20", "20\n        10 // Ten.");
        await tools.button("Remove Steps 1").click();
        await expect("        10 // Ten.\n", "");
        await tools.button("Add to Costs").click();
        await expect("Slow.\n", "Slow.\n        new = 0\n");
        await type(tools, "Name of Costs mud", "deep mud");
        await expect("mud =", '"deep mud" =');
    });

    await tools.step("a range widens, and a variant keeps what its new case shares", async () => {
        await type(tools, "Life To", "3");
        await expect("life = 2", "life = [2 3]");
        await field(tools, "Look").selectOption("spark");
        await expect('"ball" size = 1 spin = 5', '"spark" size = 1');
    });

    await tools.step("keys are added, dragged and removed", async () => {
        await page.getByRole("group", { name: "Fade" }).dblclick();
        await expect("[1 0 0 1 1]", "[0.5 0.5 0 0.5 1] [1 0 0 1 1]");
        await drag(tools, page.locator(".curve-key").last(), 0, 200);
        await expect("[1 1]]", "[1 0]]");
        await page.keyboard.press("Delete");
        await expect(" [1 1]]", "]");
    });

    await tools.step("a selection changes only the number that is typed", async () => {
        await show(["one"], ["two"]);
        assert.equal(await field(tools, "Position X").inputValue(), "");
        assert.equal(await field(tools, "Position Y").inputValue(), "2");
        await type(tools, "Position X", "9");
        await expect(/\[\d (2 \d)\]/g, "[9 $1]");
    });
}

if (isLong) {
    withTools("Forms", { files: { "things.sjson": TEXT }, size: [600, 700] }, editThings);
}

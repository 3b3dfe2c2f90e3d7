// A document's undo, saving and conflicts, over a disk and a compiler that are plain objects.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importSources } from "./modules.js";

const { Document } = await importSources("documents/document");

const TEXT = "a = 1 // One.\n\nb = 2\n";

async function open(draft, path = "x.material") {
    const world = {
        disk: { text: TEXT, version: "0" },
        complaints: [],
        verdict: [],
        change: (text) => (world.disk = { text, version: `${world.disk.version}+` }),
        read: async () => world.disk,
        write: async (_, text, version) =>
            version === world.disk.version ? world.change(text).version : undefined,
        check: async () => world.verdict,
        verdictOnDisk: [],
        checkAside: async (_, text) => (text === world.disk.text ? world.verdictOnDisk : []),
        complain: (message) => world.complaints.push(message),
    };
    const document = new Document(path, world, draft);
    await document.loaded;
    return { document, world };
}

test("a drag and a transaction are each one step, and a failed transaction is none", async () => {
    const { document } = await open();
    const gesture = {};
    [5, 60, 700].forEach((value) => document.set(["a"], value, { gesture }));
    const dragged = document.text.value;

    document.transaction(() => {
        document.insert(["list"], 0, 1);
        document.remove(["b"]);
    });
    const last = document.text.value;
    assert.throws(() =>
        document.transaction(() => {
            document.set(["c"], 3);
            document.set(["a", "inside a number"], 3);
        }),
    );

    const seen = [document.text.value];
    for (const step of ["undo", "undo", "undo", "redo", "redo", "redo"]) {
        document[step]();
        seen.push(document.text.value);
    }
    assert.deepEqual(seen, [last, dragged, TEXT, TEXT, dragged, last, last]);
});

test("text that does not parse, or that the compiler refuses, is not saved", async () => {
    const { document, world } = await open();
    document.replaceText("a = [");
    assert.equal(await document.save(), false);
    assert.deepEqual(document.data.value, { a: 1, b: 2 });

    document.undo();
    document.set(["b"], -1);
    const error = { path: "x.material", line: 3, column: 5, severity: "error", message: "no" };
    world.verdict = [error];
    assert.equal(await document.save(), false);
    assert.deepEqual(document.problems.value, [{ ...error, keyPath: ["b"] }]);
    assert.equal(world.disk.text, TEXT);
    assert.equal(world.complaints.length, 2);

    world.verdict = [
        { ...error, severity: "warning" },
        { ...error, path: "other.shader" },
    ];
    assert.equal(await document.save(), true);
    assert.equal(world.disk.text, "a = 1 // One.\n\nb = -1\n");
    assert.equal(document.dirty.value, false);
});

test("an error that the file had already bars no save, but one more like it does", async () => {
    const { document, world } = await open();
    const old = { path: "x.material", line: 3, column: 5, severity: "error", message: "no" };
    world.verdictOnDisk = [old];
    document.set(["a"], 5);

    for (const added of [{ ...old, message: "other" }, old]) {
        world.verdict = [old, { ...added, line: 1 }];
        assert.equal(await document.save(), false);
    }
    assert.equal(world.disk.text, TEXT);

    world.verdict = [{ ...old, line: 4 }];
    assert.equal(await document.save(), true);
    assert.equal(world.disk.text, "a = 5 // One.\n\nb = 2\n");
    assert.equal(document.problems.value.length, 1);
});

test("an edit made while a save is under way stays unsaved", async () => {
    const { document, world } = await open();
    world.check = async () => (document.set(["b"], 9), []);
    document.set(["a"], 8);
    await document.save();
    await document.refresh();

    assert.equal(world.disk.text, "a = 8 // One.\n\nb = 2\n");
    assert.deepEqual([document.dirty.value, document.conflict.value], [true, undefined]);
});

test("a save never writes over a change that it has not seen", async () => {
    const outcomes = { mine: { a: 5, b: 2 }, theirs: { a: 1, b: 7 }, both: { a: 5, b: 7 } };
    for (const [choice, expected] of Object.entries(outcomes)) {
        const { document, world } = await open();
        document.set(["a"], 5);
        const theirs = world.change(TEXT.replace("2", "7"));
        assert.equal(await document.save(), false);
        assert.deepEqual([document.conflict.value, world.disk], [theirs, theirs]);

        document.resolve(choice);
        assert.equal(await document.save(), true);
        assert.deepEqual(document.data.value, expected);
        assert.equal(world.disk.text, document.text.value);
    }
});

test("edits of one line cannot both be kept, and a file that was only touched is no conflict", async () => {
    const { document, world } = await open();
    document.set(["a"], 5);
    world.change(TEXT);
    assert.equal(await document.save(), true);

    document.set(["a"], 6);
    world.change(TEXT);
    await document.refresh();
    assert.ok(document.conflict.value);
    assert.equal(document.merged(), undefined);
});

test("a draft comes back, and is a conflict if the file has moved on", async () => {
    const same = await open({ text: "a = 3", base: { text: TEXT, version: "0" } });
    assert.deepEqual(
        [same.document.text.value, same.document.conflict.value],
        ["a = 3", undefined],
    );

    const stale = await open({ text: "a = 3", base: { text: "a = 0", version: "old" } });
    assert.deepEqual(
        [stale.document.text.value, stale.document.conflict.value.text],
        ["a = 3", TEXT],
    );
});

test("a tool that throws at the disk's new text does not stop later saves", async () => {
    const { document, world } = await open();
    document.text.subscribe((text) => assert.notEqual(text, "odd = 1"));
    world.change("odd = 1");
    await assert.rejects(document.refresh());

    document.set(["odd"], 2);
    assert.equal(await document.save(), true);
    assert.equal(world.disk.text, "odd = 2");
});

test("a built-in file cannot be edited", async () => {
    const { document, world } = await open(undefined, "core/x.material");
    document.set(["a"], 5);
    assert.deepEqual([document.text.value, document.get(["a"])], [TEXT, 1]);
    assert.equal(world.complaints.length, 1);
});

// The page's SJSON: that it reads what the engine reads, and that edits keep all they can.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Chance, importSources } from "./modules.js";

const sjson = await importSources("sjson/parse", "sjson/edit", "sjson/value", "sjson/text");
const { parse, setAll, removeAll, insert, move, duplicate, renameKey, valueAt } = sjson;

const program = fileURLToPath(new URL("../../build/release/bin/cirrate", import.meta.url));
const effort = process.env.CIRRATE_TEST_LONG ? 20 : 1;

const LEVEL = `// The yard.
entities = [
    // Where the player starts.
    { name = "camera" position = [0 2.0 6] camera = { fov = 60 } } // Wide.

    { name = "floor" scale = [20 1 20]
      mesh = { model = "core/models/cube" } }
    { name = "crate" children = [
        { name = "lid" }
    ] }
]
`;

const SAMPLES = [
    LEVEL,
    `\uFEFF${LEVEL.replaceAll("\n", "\r\n").replaceAll("    ", "\t")}`,
    JSON.stringify(parse(LEVEL).tree.value, null, 2),
    JSON.stringify(parse(LEVEL).tree.value),
    'a: 1, b: [1, 2, [3, 4],], /* c */ "d e": { f: null, }, // end',
    'list = [1 // one\n , 2 /* two */ , {} // three\n] raw = """a\n"b""""\nk = 1 k = 2 e = [ ]',
    'a=[1"x"2""[]{}]b="\\u00e9\\ud83d\\ude00\\ud800\\n"c=-.5e+1 __proto__={d=+1.} 😀=true',
    "// Nothing yet.",
];

function treeOf(text) {
    const parsed = parse(text);
    assert.ok(parsed.ok, `${parsed.error?.message} in:\n${text}`);
    return parsed.tree;
}

function damage(chance, text) {
    const scraps = [
        ...'{}[]",=:/\\\n 1.e-#\u00A0\u201C',
        "//",
        "/*",
        "*/",
        '"""',
        "1e999",
        "\\u12",
    ];
    const characters = [...text];
    const added = chance.below(3) === 0 ? "" : chance.pick([...scraps, "\n<<<<<<< "]);
    characters.splice(chance.below(characters.length + 1), chance.below(3), added);
    return characters.join("");
}

test("it takes the texts that the engine takes, and refuses others at the same place", (t) => {
    const folder = mkdtempSync(join(tmpdir(), "sjson-"));
    t.after(() => rmSync(folder, { recursive: true }));

    const chance = new Chance(1);
    const nested = (depth) => `a = ${"[".repeat(depth)}${"]".repeat(depth)}`;
    const texts = [...SAMPLES, "", nested(200), nested(201)];
    while (texts.length < 150 * effort) {
        texts.push(damage(chance, chance.pick(SAMPLES)));
    }

    let refused = 0;
    for (const text of texts) {
        writeFileSync(join(folder, "a"), text);
        const engine = spawnSync(program, ["json", "a"], { cwd: folder, encoding: "utf8" });
        const parsed = parse(text);
        assert.equal(parsed.ok, engine.status === 0, `${text}\n${engine.stderr}`);

        if (parsed.ok) {
            assert.deepEqual(parsed.tree.value, JSON.parse(engine.stdout), text);
        } else {
            const place = `a:${parsed.error.line}:${parsed.error.column}: error`;
            assert.ok(engine.stderr.includes(place), `${place}\n${engine.stderr}\n${text}`);
            refused++;
        }
    }
    assert.ok(refused > texts.length / 5 && refused < texts.length * 0.8);
});

test("parsing again after any edit gives what parsing afresh does", () => {
    const chance = new Chance(2);
    for (let round = 0; round < 3000 * effort; round++) {
        const before = chance.pick(SAMPLES);
        const after = damage(chance, before);
        assert.deepEqual(parse(after, treeOf(before)), parse(after), after);
    }
});

/** The lines that an edit of LEVEL takes away and adds. */
function diff(tree) {
    const [before, after] = [LEVEL.split("\n"), tree.text.split("\n")];
    return [
        ...before.filter((line) => !after.includes(line)).map((line) => `-${line}`),
        ...after.filter((line) => !before.includes(line)).map((line) => `+${line}`),
    ];
}

test("a change to a value touches that value's text alone", () => {
    const tree = treeOf(LEVEL);
    const moved = setAll(tree, [
        [
            ["entities", 0, "position"],
            [0.1 + 0.2, 2, 6],
        ],
    ]);
    assert.equal(moved.text, LEVEL.replace("[0 2.0 6]", "[0.3 2.0 6]"));

    const tinted = setAll(tree, [
        [
            ["entities", 1, "mesh", "tint"],
            [1, 0, 0],
        ],
    ]);
    assert.equal(tinted.text, LEVEL.replace('cube" }', 'cube" tint = [1 0 0] }'));
    assert.equal(removeAll(tinted, [["entities", 1, "mesh", "tint"]]).text, LEVEL);

    const lit = setAll(tree, [[["entities", 2, "children", 0, "light", "range"], 4]]);
    assert.equal(lit.text, LEVEL.replace('"lid" }', '"lid" light = { range = 4 } }'));
    assert.equal(setAll(tree, [[[], tree.value]]).text, LEVEL);
});

test("items come and go as whole lines, and move with their comments", () => {
    const tree = treeOf(LEVEL);
    const camera = LEVEL.split("\n")[3];
    assert.deepEqual(diff(insert(tree, ["entities"], 1, { name: "a" })), ['+    { name = "a" }']);
    assert.deepEqual(diff(removeAll(tree, [["entities", 0]])), [`-${camera}`]);

    const floor =
        '    { name = "floor" scale = [20 1 20]\n      mesh = { model = "core/models/cube" } }\n';
    assert.equal(duplicate(tree, ["entities", 1]).text, LEVEL.replace(floor, floor + floor));

    const adopted = move(tree, ["entities", 0], ["entities", 2, "children"], 1).text;
    const lines = `    // Where the player starts.\n${camera}\n`;
    const indented = lines.replaceAll(/^ /gm, "     ");
    assert.equal(adopted, LEVEL.replace(lines, "").replace('"lid" }\n', `"lid" }\n${indented}`));
    assert.throws(() => move(tree, ["entities", 2], ["entities", 2, "children"], 0));
});

test("new text follows the manner of its file", () => {
    const added = (text) => setAll(treeOf(text), [[["b"], [1, 2]]]).text;
    assert.equal(added(""), "b = [1 2]\n");
    assert.equal(added("a = 1 // One.\r\n"), "a = 1 // One.\r\nb = [1 2]\r\n");
    assert.equal(added('{\n\t"a": 1\n}\n'), '{\n\t"a": 1,\n\t"b": [1, 2]\n}\n');
    assert.equal(added("a: [0, 0],\nc: 1,\n"), "a: [0, 0],\nc: 1,\nb: [1, 2],\n");
});

function pathsIn(value, path = []) {
    const keys = Array.isArray(value)
        ? [...value.keys()]
        : Object.keys(sjson.isObject(value) ? value : {});
    return keys.flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

/** Makes a random edit to the tree, and the same to a plain copy of its value. */
function editAtRandom(chance, tree) {
    const plain = JSON.parse(JSON.stringify(tree.value));
    const paths = pathsIn(plain);
    const path = chance.pick(paths) ?? ["first"];
    const [parent, key] = [valueAt(plain, path.slice(0, -1)), path.at(-1)];
    const value = chance.pick([7, "", 'a "b"\n', null, [], {}, [1, 2, 3], { "x y": [{ z: 1 }] }]);
    const list = chance.pick(paths.filter((each) => Array.isArray(valueAt(plain, each))));
    const items = list && valueAt(plain, list);
    const index = list && chance.below(items.length + 1);
    const fresh = `key${chance.below(1e9)}`;
    const kind =
        paths.length === 0
            ? "set"
            : chance.pick(["set", "add", "remove", "insert", "move", "copy"]);

    if (kind === "remove") {
        const doomed = [path, chance.pick(paths), chance.pick(paths)];
        const gone = Symbol();
        const holders = doomed.map((each) => valueAt(plain, each.slice(0, -1)));
        holders.forEach((holder, at) => sjson.putMember(holder, doomed[at].at(-1), gone));
        const sweep = (_, item) =>
            Array.isArray(item) ? item.filter((one) => one !== gone) : item;
        return [removeAll(tree, doomed), JSON.parse(JSON.stringify(plain, sweep))];
    }
    if (kind === "insert" && list) {
        items.splice(index, 0, value);
        return [insert(tree, list, index, value), plain];
    }
    if (kind === "move" && list && typeof key === "number" && !sjson.startsWith(list, path)) {
        items.splice(index, 0, parent[key]);
        parent.splice(items === parent && index <= key ? key + 1 : key, 1);
        return [move(tree, path, list, index), plain];
    }
    if (kind === "copy" && typeof key === "number") {
        parent.splice(key, 0, parent[key]);
        return [duplicate(tree, path), plain];
    }
    if (kind === "copy") {
        parent[fresh] = parent[key];
        delete parent[key];
        return [renameKey(tree, path, fresh), plain];
    }

    const target = kind === "add" && typeof key === "string" ? fresh : key;
    sjson.putMember(parent, target, value);
    return [setAll(tree, [[[...path.slice(0, -1), target], value]]), plain];
}

test("any run of edits gives the value that it should, and JSON stays JSON", () => {
    const chance = new Chance(3);
    for (let round = 0; round < 400 * effort; round++) {
        const sample = chance.pick(SAMPLES);
        let tree = treeOf(sample);
        for (let step = 0; step < 5; step++) {
            const [next, expected] = editAtRandom(chance, tree);
            const story = `${tree.text}\n-- became --\n${next.text}`;
            assert.deepEqual(next.value, expected, story);
            assert.deepEqual(next, treeOf(next.text), story);
            if (sample.includes("\r\n") && tree.text.includes("\r\n")) {
                assert.doesNotMatch(next.text, /[^\r]\n/, story);
            }
            tree = next;
            if (Object.keys(tree.value).length === 0) {
                break;
            }
            if (sample.startsWith("{")) {
                assert.deepEqual(JSON.parse(next.text), expected, story);
            }
        }
    }
});

test("an edit of a large level shares every entity that it leaves alone", () => {
    const line = (index) => `    { name = "crate ${index}" position = [${index} 0 0] }\n`;
    const tree = treeOf(
        `entities = [\n${Array.from({ length: 10000 }, (_, at) => line(at)).join("")}]\n`,
    );
    const moved = setAll(tree, [[["entities", 5000, "position", 1], 12.5]]);

    const fresh = moved.value.entities.filter((entity, at) => entity !== tree.value.entities[at]);
    assert.deepEqual(fresh, [{ name: "crate 5000", position: [5000, 12.5, 0] }]);

    const odd = tree.value.entities.flatMap((_, at) => (at % 2 ? [["entities", at]] : []));
    assert.equal(removeAll(tree, odd).text.split("\n").length, 5003);
});

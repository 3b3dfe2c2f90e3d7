// The level editor's edits and geometry, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Chance, importSources } from "./modules.js";

const model = await importSources(
    "documents/buffer",
    "sjson/print",
    "viewport/camera",
    "viewport/projection",
    "viewport/rotations",
    ...["entities/node", "entities/overrides", "entities/poses", "edits/structure"].map(
        (name) => `pages/level/${name}`,
    ),
    ...["edits/components", "manipulator/drags", "manipulator/boxes"].map(
        (name) => `pages/level/${name}`,
    ),
    "pages/level/play/keys",
);

const UNITS = {
    "lamp.unit": {
        mesh: "post.glb",
        scale: 2,
        sockets: { hook: [0, 2, 0] },
        children: [
            { name: "bulb", light: { type: "point", range: 8 }, children: [{ name: "moth" }] },
            { mesh: "shade.glb" },
        ],
    },
};

const library = {
    findUnit: (path) => UNITS[path] && model.resolve(UNITS[path], undefined, library),
    shorthandOf: (component) => ({ mesh: "model" })[component],
};

class Level extends model.TextBuffer {
    constructor(text) {
        super();
        this.adopt(text, false);
    }

    get root() {
        return model.EntityNode.root(this.data.value, false, library);
    }

    /** All from one tree, by their names. */
    nodes(...names) {
        const { root } = this;
        const below = (node) => node.children.flatMap((child) => [child, ...below(child)]);
        return names.map((name) => (name ? below(root).find((node) => node.name === name) : root));
    }
}

function assertNear(got, wanted, tolerance = 1e-6) {
    const isNear = got.every((value, index) => Math.abs(value - wanted[index]) <= tolerance);
    assert(isNear, `${got} is not ${wanted}`);
}

function randomEntities(chance, prefix, depth) {
    const three = (make) => [make(), make(), make()];
    return Array.from({ length: 1 + chance.below(3) }, (_, index) => ({
        name: `${prefix}${index}`,
        position: three(() => chance.below(9) - 4),
        rotation: three(() => 15 * chance.below(24)),
        scale: chance.pick([0.5, 1, 2]),
        ...(depth > 0 ? { children: randomEntities(chance, `${prefix}${index}.`, depth - 1) } : {}),
    }));
}

test("angles turn as the manual says, and come back the same", () => {
    assertNear(model.rotate(model.fromAngles([0, 90, 0]), [0, 0, -1]), [-1, 0, 0]);
    assertNear(model.rotate(model.fromAngles([90, 90, 90]), [1, 0, 0]), [1, 0, 0]);

    const chance = new Chance(1);
    for (let round = 0; round < 300; round++) {
        const rotation = model.fromAngles([0, 0, 0].map(() => 15 * chance.below(24)));
        const again = model.fromAngles(model.toAngles(rotation));
        assertNear(model.rotate(again, [1, 2, 3]), model.rotate(rotation, [1, 2, 3]));
    }
});

test("reparenting any entities leaves all where they were, and is one step to undo", () => {
    const chance = new Chance(2);
    const corner = (node) => model.toWorld(node, [1, 1, 1]);
    let moves = 0;

    for (let round = 0; round < 120; round++) {
        const text = model.printDocument({ entities: randomEntities(chance, "e", 2) });
        const level = new Level(text);
        const { root } = level;
        const all = root.writtenDescendants();
        const nodes = all.filter(() => chance.below(4) === 0);
        const parent = chance.pick([root, ...all]);
        const before = chance.pick([undefined, ...parent.children]);
        if (!model.canReparent(nodes, parent)) {
            continue;
        }

        moves++;
        const names = model.ownEntities(nodes).map((node) => node.name);
        const moved = model
            .reparentEntities(level, nodes, parent, before)
            .map((path) => level.root.at(path));
        assert.deepEqual(
            moved.map((node) => node.name),
            names,
        );
        assert(moved.every((node) => node.parent.name === parent.name));

        const after = level.nodes(...all.map((node) => node.name));
        all.forEach((node, index) => assertNear(corner(after[index]), corner(node), 0.05));
        level.undo();
        assert.equal(level.text.value, text);
    }
    assert(moves > 40);
});

test("an entity cannot go below itself", () => {
    const [a, b] = new Level('entities = [{ name = "a" children = [{ name = "b" }] }]').nodes(
        "a",
        "b",
    );
    assert(!model.canReparent([a], b));
    assert(!model.canReparent([a], a));
});

test("a newcomer is renamed rather than taken for an override", () => {
    const level = new Level('entities = [{ name = "lamp" unit = "lamp.unit" } { name = "bulb" }]');
    const [lamp, bulb] = level.root.children;
    model.reparentEntities(level, [bulb], lamp);
    assert.deepEqual(level.get(["entities", 0, "children"]), [{ name: "bulb 2", scale: 0.5 }]);
});

test("copies keep their text, and get names of their own", () => {
    const lines = [
        "entities = [",
        '    { name = "crate" position = [1.0 0 0] /* Heavy. */ }',
        '    { id = "crate 2" }',
        "    { mesh = {} }",
        "]",
    ];
    const level = new Level(lines.join("\n"));
    const copies = model.duplicateEntities(level, level.root.children);

    assert.deepEqual(
        copies.map((path) => path[1]),
        [1, 3, 5],
    );
    lines.splice(4, 0, lines[3]);
    lines.splice(3, 0, '    { id = "crate 4" }');
    lines.splice(2, 0, lines[1].replace("crate", "crate 3"));
    assert.equal(level.text.value, lines.join("\n"));
});

test("a thousand are duplicated at once, each with its own name", () => {
    const entities = Array.from({ length: 1000 }, () => ({ name: "tree" }));
    const level = new Level(model.printDocument({ entities }));
    const copies = model.duplicateEntities(level, level.root.children);
    assert.equal(new Set(copies.map((path) => level.get(path).name)).size, 1000);
});

test("a placed unit shows its unit's values beneath its own", () => {
    const level = new Level(`entities = [{ name = "lamp" unit = "lamp.unit" mesh = { hidden = true }
        children = [{ name = "bulb" light = { range = 2 } } { name = "extra" }] }]`);
    const [lamp, bulb, moth, hook] = level.nodes("lamp", "bulb", "moth", "hook");

    assert.deepEqual(lamp.fields("mesh"), { model: "post.glb", hidden: true });
    assert.deepEqual(
        lamp.children.map((node) => [node.key, node.isOwn]),
        [
            ["bulb", false],
            ["", false],
            ["extra", true],
            ["hook", false],
        ],
    );
    assert.deepEqual(bulb.fields("light"), { type: "point", range: 2 });
    assert.deepEqual(model.overridesOf(bulb), [{ path: ["light", "range"], value: 2 }]);
    assert.equal(moth.path, undefined);
    assertNear(model.worldPosition(hook), [0, 4, 0]);
});

test("deleting a part of a unit writes the overrides that lead to it", () => {
    const level = new Level('entities = [{ unit = "lamp.unit" }]');
    model.removeEntities(level, level.nodes("moth"));
    assert.deepEqual(level.get(["entities", 0, "children"]), [
        { name: "bulb", children: [{ name: "moth", remove: true }] },
    ]);
});

test("a selection outlasts edits to other entities", () => {
    const level = new Level('entities = [{ name = "a" } {} { name = "b" children = [{} {}] }]');
    const { id } = level.root.at(["entities", 2, "children", 1]);
    model.removeEntities(level, level.root.children.slice(0, 2));
    assert.deepEqual(level.root.find(id).path, ["entities", 0, "children", 1]);
});

test("a pose is written in the file's own form, and only where it differs", () => {
    const level =
        new Level(`entities = [{ name = "a" rotation = [0 0.7071068 0 0.7071068] scale = [2 2 2]
        sockets = { near = [0 0 1] far = [0 0 2] } }]`);
    const [a, near, far] = level.nodes("a", "near", "far");
    const poses = [
        [a, { position: [0.1 + 0.2, 0, -0.00000001], scale: [3, 3, 3] }],
        [near, { position: [1, 0, 1] }],
        [far, { rotation: model.fromAngles([0, 45, 0]) }],
    ];
    model.setPoses(
        level,
        new Map(poses.map(([node, change]) => [node, { ...model.poseOf(node), ...change }])),
    );

    assert.deepEqual(level.get(a.path), {
        name: "a",
        rotation: [0, 0.7071068, 0, 0.7071068],
        scale: [3, 3, 3],
        sockets: { near: [1, 0, 1], far: { position: [0, 0, 2], rotation: [0, 45, 0] } },
        position: [0.3, 0, 0],
    });
});

test("drags follow the pointer in the world, below a parent that is turned and scaled", () => {
    const level = new Level(`entities = [{ rotation = [0 90 0] scale = 2 children = [
        { name = "box" position = [0 0 0.1] mesh = "core/models/cube" }] }]`);
    const [box] = level.nodes("box");
    const projection = new model.Projection(new model.ViewCamera().pose.value, 800, 600);
    const grip = model.gripOf([box], false);
    const free = { metres: 0, degrees: 0 };
    const drag = (begin, from, to, snap = free) =>
        begin(projection.project(from))(projection.project(to), snap).poses.get(box);

    const alongX = (start) => model.moveAlong(grip, projection, start, 0);
    assertNear(drag(alongX, [1, 0, 0], [2.4, 0, 0]).position, [0, 0, 0.8]);
    assertNear(drag(alongX, [1, 0, 0], [2.4, 0, 0], { metres: 1 }).position, [0, 0, 1]);

    const overGround = (start) => model.moveAcross(grip, projection, start, 1);
    assertNear(drag(overGround, [1, 0, 1], [1, 0, 3]).position, [-1, 0, 0.1]);

    const aboutY = (start) => model.turnAbout(grip, projection, start, 1);
    assertNear(model.toAngles(drag(aboutY, [0.2, 0, 1], [1.2, 0, 1]).rotation), [0, 45, 0]);

    const top = (start) =>
        model.dragFace(model.boxOf(box, { components: {} }), projection, start, {
            axis: 1,
            side: 1,
        });
    const taller = drag(top, [0.2, 1, 0], [0.2, 3, 0]);
    assertNear([...taller.scale, ...taller.position], [1, 2, 1, 0, 0.5, 0.1]);
});

test("the browser's keys have the engine's names", () => {
    const codes = "KeyW Digit1 ArrowLeft ShiftLeft BracketRight PageUp Numpad5 NumpadEnter Equal";
    const names = "w 1 left left_shift right_bracket page_up keypad_5 keypad_enter equals";
    assert.equal(codes.split(" ").map(model.keyName).join(" "), names);
});

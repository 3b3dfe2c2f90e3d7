// What the commands do to the selection, where that takes more than one edit or a question.

import { createDocument } from "../../../documents/documents";
import { askText, toast } from "../../../look";
import { printDocument } from "../../../sjson/print";
import type { ValueObject } from "../../../sjson/value";
import { type Bounds, middle, subtract, mapEach } from "../../../viewport/vectors";
import { askForNewPath } from "../../content/actions";
import type { EntityEditor } from "../editor";
import { labelOf } from "../entities/kinds";
import { type EntityNode, type WrittenNode, isWritten } from "../entities/node";
import { fromWorld, tidy, worldPosition } from "../entities/poses";
import { fieldChanges } from "./components";
import { addEntities, ownEntities, reparentEntities } from "./structure";

/** The keys that stay in the level when the rest of an entity becomes a unit. */
const PLACEMENT_KEYS = ["name", "id", "position", "rotation", "static"];

const THINNEST_COLLIDER = 0.01;

export async function frameSelection(editor: EntityEditor): Promise<void> {
    const paths = editor.selectedPaths();
    await editor.view?.frame(paths.length > 0 ? paths : undefined);
}

export function selectAll(editor: EntityEditor): void {
    editor.select(editor.root.peek().children.filter((child) => child.isOwn));
}

export function rename(editor: EntityEditor, node: WrittenNode, name: string): void {
    if (node.role === "socket") {
        editor.document.renameKey(node.path, name);
        editor.selectPaths([[...node.path.slice(0, -1), name]]);
    } else {
        editor.document.set([...node.path, "name"], name === "" ? undefined : name);
        editor.selectPaths([node.path]);
    }
}

/** Entities may share a name, but sockets are known only by theirs. */
export function nameProblem(node: EntityNode, name: string): string | undefined {
    const isRival = (other: EntityNode) =>
        other !== node && other.role === "socket" && other.key === name;
    const isBad = node.role === "socket" && (name === "" || node.parent?.children.some(isRival));
    return isBad ? "A socket needs a name of its own." : undefined;
}

export async function askForName(editor: EntityEditor, node: WrittenNode): Promise<void> {
    const name = await askText({
        title: `Rename ${labelOf(node)}`,
        action: "Rename",
        label: "Name",
        value: node.name,
        check: (text) => nameProblem(node, text),
    });

    const present = editor.root.peek().find(node.id);
    if (name !== undefined && present && isWritten(present)) {
        rename(editor, present, name);
    }
}

export function reparent(
    editor: EntityEditor,
    nodes: readonly EntityNode[],
    parent: WrittenNode,
    before?: EntityNode,
): void {
    editor.selectPaths(reparentEntities(editor.document, nodes, parent, before));
}

/** Puts the selection below a new entity, which stands in the middle of it. */
export function groupSelection(editor: EntityEditor): void {
    const members = ownEntities(editor.selection.peek());
    const parent = members[0]?.parent;
    if (!parent || !isWritten(parent)) {
        return;
    }

    const position = tidy(fromWorld(parent, middle(members.map(worldPosition))), 2);
    const isStatic = members.some((member) => member.value.static === true);
    const entity = { name: "group", position, ...(isStatic ? { static: true } : {}) };

    editor.document.transaction(() => {
        const [group] = editor.nodesAt(addEntities(editor.document, parent, [entity]));
        if (group && isWritten(group)) {
            const present = editor.nodesAt(members.map((member) => member.path));
            reparentEntities(editor.document, present, group);
            editor.select([group]);
        }
    });
}

/** Writes an entity to a file of its own, and leaves a copy of that unit in its place. */
export async function makeUnit(editor: EntityEditor, node: WrittenNode): Promise<void> {
    const { document } = editor;
    const textAtStart = document.text.peek();
    const stem = labelOf(node).replace(/ \d+$/, "").replaceAll(" ", "_");
    const path = await askForNewPath(`Make a unit of ${labelOf(node)}`, `units/${stem}.unit`);
    if (path === undefined) {
        return;
    }

    const moved = Object.entries(node.written).filter(([key]) => !PLACEMENT_KEYS.includes(key));
    await createDocument(path, printDocument(Object.fromEntries(moved)));
    if (document.text.peek() !== textAtStart) {
        toast(`${path} was made, but ${document.path} has changed meanwhile.`, "warning");
        return;
    }

    document.transaction(() => {
        document.removeAll(moved.map(([key]) => [...node.path, key]));
        document.set([...node.path, "unit"], path);
    });
}

/** The box around its meshes and those below it, in its own space. */
async function meshBounds(editor: EntityEditor, node: WrittenNode): Promise<Bounds | null> {
    return editor.engine.call<Bounds | null>("editor.bounds", {
        paths: [node.path],
        own_space: true,
    });
}

export async function fitShape(editor: EntityEditor, node: WrittenNode, component: string) {
    const textAtStart = editor.document.text.peek();
    const bounds = await meshBounds(editor, node);
    if (bounds && editor.document.text.peek() === textAtStart) {
        const size = mapEach(subtract(bounds.max, bounds.min), (side) =>
            Math.max(side, THINNEST_COLLIDER),
        );
        const fields: ValueObject = {
            size: tidy(size, 3),
            offset: tidy(middle([bounds.min, bounds.max]), 3),
        };
        editor.document.setAll(fieldChanges(node, component, fields));
    }
}

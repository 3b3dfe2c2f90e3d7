// The edits that change which entities a file has, and what is below what. Each is one step to
// undo, and gives the paths of what should then be selected.

import type { TextBuffer } from "../../../documents/buffer";
import { type Change, type KeyPath, type ValueObject, isList } from "../../../sjson/value";
import { type EntityNode, type WrittenNode, isWritten, topmost } from "../entities/node";
import { keyOf, listOf } from "../entities/overrides";
import { type Pose, poseBelow, poseChanges } from "../entities/poses";
import { Namer } from "./names";
import { afterInsertion, afterRemoval, comparePaths } from "./paths";

/** Copying text costs a pass over the file each time, so more copies than this are printed anew. */
const MOST_COPIED_AS_TEXT = 32;

function inFileOrder(nodes: readonly WrittenNode[]): WrittenNode[] {
    return [...nodes].sort((left, right) => comparePaths(left.path, right.path));
}

function listPath(parent: WrittenNode): KeyPath {
    return [...parent.path, parent.listKey];
}

function endOfList(parent: WrittenNode): number {
    return listOf(parent.written[parent.listKey]).length;
}

/** Those that can be copied or moved: not the root, a socket or a part of a unit. */
export function ownEntities(nodes: readonly EntityNode[]): WrittenNode[] {
    const own = nodes.filter((node) => node.isOwn && node.role === "entity" && node.parent);
    return inFileOrder(topmost(own.filter(isWritten)));
}

function freshKeys(entity: ValueObject, namer: Namer): Record<string, string> {
    const key = keyOf(entity);
    return key === "" ? {} : { [entity.id === undefined ? "name" : "id"]: namer.take(key) };
}

export function setPoses(text: TextBuffer, poses: ReadonlyMap<WrittenNode, Pose>): void {
    const changes = [...poses].flatMap(([node, pose]) => {
        return poseChanges(node, pose, isList(text.get(node.path)));
    });
    text.setAll(changes);
}

export function addEntities(
    text: TextBuffer,
    parent: WrittenNode,
    entities: readonly ValueObject[],
): KeyPath[] {
    const namer = new Namer(parent);
    const changes = entities.map((entity, index): Change => {
        const path = [...listPath(parent), endOfList(parent) + index];
        return [path, { ...entity, ...freshKeys(entity, namer) }];
    });

    text.setAll(changes);
    return changes.map(([path]) => path);
}

export function addSocket(text: TextBuffer, owner: WrittenNode): KeyPath {
    const path = [...owner.path, "sockets", new Namer(owner).take("socket").replace(" ", "_")];
    text.set(path, { position: [0, 0, 0] });
    return path;
}

/** Overrides find a unit's child by its key, so one with none, or below one, is out of reach. */
export function canOverride(node: EntityNode): boolean {
    return isWritten(node) || (node.key !== "" && !!node.parent && canOverride(node.parent));
}

/** Gives a part of a unit text of its own in this file, as it does those above it that have none. */
export function override(text: TextBuffer, node: EntityNode): KeyPath {
    if (node.path || !node.parent) {
        return node.path ?? [];
    }

    const above = override(text, node.parent);
    if (node.role === "socket") {
        text.set([...above, "sockets", node.key], node.inherited);
        return [...above, "sockets", node.key];
    }

    const siblings = listOf(text.get([...above, "children"]));
    const known = siblings.findIndex((sibling) => keyOf(sibling as ValueObject) === node.key);
    if (known < 0) {
        const key = node.inherited.id === undefined ? "name" : "id";
        text.insert([...above, "children"], siblings.length, { [key]: node.key });
    }
    return [...above, "children", known < 0 ? siblings.length : known];
}

export function removeEntities(text: TextBuffer, nodes: readonly EntityNode[]): void {
    const doomed = topmost(nodes.filter((node) => node.parent));
    const parts = doomed.filter((node) => node.fromAbove && node.role === "entity");
    const written = doomed.filter((node) => !parts.includes(node)).filter(isWritten);

    text.transaction(() => {
        for (const part of parts.filter(canOverride)) {
            text.set([...override(text, part), "remove"], true);
        }
        text.removeAll(written.map((node) => node.path));
    });
}

export function duplicateEntities(text: TextBuffer, nodes: readonly EntityNode[]): KeyPath[] {
    const originals = ownEntities(nodes);
    const parents = new Set(originals.flatMap((node) => node.parent ?? []));
    let copies: KeyPath[] = [];

    text.transaction(() => {
        if (originals.length > MOST_COPIED_AS_TEXT) {
            copies = [...parents].filter(isWritten).flatMap((parent) => {
                const siblings = originals.filter((node) => node.parent === parent);
                const values = siblings.map((node) => node.written);
                return addEntities(text, parent, values);
            });
            return;
        }

        // From the end of the file, so that no copy shifts an original that is still to come.
        const namers = new Map([...parents].map((parent) => [parent, new Namer(parent)]));
        const renamings = originals.map((node) => {
            const namer = node.parent && namers.get(node.parent);
            return { node, keys: namer ? freshKeys(node.written, namer) : {} };
        });
        for (const { node, keys } of renamings.reverse()) {
            const copy = afterInsertion(node.path, node.path);
            text.duplicate(node.path);
            text.setAll(Object.entries(keys).map(([key, name]) => [[...copy, key], name]));
            copies = [copy, ...copies.map((other) => afterInsertion(other, copy))];
        }
    });
    return copies;
}

export function canReparent(nodes: readonly EntityNode[], parent: EntityNode): boolean {
    const moved = new Set<EntityNode>(ownEntities(nodes));
    const isIntoItself = [parent, ...parent.ancestors()].some((above) => moved.has(above));
    const takesChildren = isWritten(parent) && parent.role !== "socket" && !parent.isRemoved;
    return moved.size > 0 && takesChildren && !isIntoItself;
}

/** Moves the items to stand in a row before `place`, which is a list's path and an index in it. */
function moveItems(text: TextBuffer, items: readonly KeyPath[], place: KeyPath): KeyPath[] {
    let waiting = items;
    let moved: KeyPath[] = [];
    let next = place;

    for (let from = waiting[0]; from; from = waiting[0]) {
        const source = from;
        text.move(source, next.slice(0, -1), Number(next.at(-1)));

        const arrived = afterRemoval(next, source);
        const follow = (path: KeyPath) => afterInsertion(afterRemoval(path, source), arrived);
        waiting = waiting.slice(1).map(follow);
        moved = [...moved.map(follow), arrived];
        next = afterInsertion(arrived, arrived);
    }
    return moved;
}

/** Each stays where it is in the world. They go before `before`, or else last. */
export function reparentEntities(
    text: TextBuffer,
    nodes: readonly EntityNode[],
    parent: WrittenNode,
    before?: EntityNode,
): KeyPath[] {
    const moved = ownEntities(nodes);
    const newcomers = moved.filter((node) => node.parent !== parent);
    const place = before?.role === "entity" ? before.path : undefined;

    // A newcomer with a sibling's key would be taken for it, or for an override of it.
    const namer = new Namer(parent);
    const renamings = newcomers.flatMap((node) => {
        const keys = Object.entries(freshKeys(node.written, namer));
        return keys.map(([key, name]): Change => [[...node.path, key], name]);
    });

    let paths: KeyPath[] = [];
    text.transaction(() => {
        text.setAll(renamings);
        setPoses(text, new Map(newcomers.map((node) => [node, poseBelow(node, parent)])));
        const items = moved.map((node) => node.path);
        paths = moveItems(text, items, place ?? [...listPath(parent), endOfList(parent)]);
    });
    return paths;
}

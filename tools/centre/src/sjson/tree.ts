// A parsed text: its value, and where each part of that was typed.
//
// A node knows only its length, and an entry's offsets count from the start of its container. So an
// edit moves nothing, and the next tree shares every node, and every value, that the edit missed.

import { type Key, type KeyPath, type Value, isList } from "./value";

export interface Node {
    readonly value: Value;
    readonly length: number;
    /** Of a list or an object, in the order typed. A repeated key has an entry each time. */
    readonly entries: readonly Entry[];
}

/** An item of a list or a member of an object. An item's three offsets are equal. */
export interface Entry {
    readonly key: Key;
    readonly start: number;
    readonly keyEnd: number;
    readonly valueStart: number;
    readonly node: Node;
}

export interface Tree {
    readonly text: string;
    readonly value: Value;
    readonly root: Place;
}

/** A node as it lies in one text. */
export interface Place {
    readonly node: Node;
    /** Where its key starts, if it has one, and otherwise its value. */
    readonly start: number;
    readonly keyEnd: number;
    readonly valueStart: number;
    readonly end: number;
    /** False for a scalar, and for a root that has no braces. */
    readonly hasBrackets: boolean;
}

export function isContainer(node: Node): boolean {
    return typeof node.value === "object" && node.value !== null;
}

export function placeOf(parent: Place, entry: Entry): Place {
    const base = parent.valueStart;
    return {
        node: entry.node,
        start: base + entry.start,
        keyEnd: base + entry.keyEnd,
        valueStart: base + entry.valueStart,
        end: base + entry.valueStart + entry.node.length,
        hasBrackets: isContainer(entry.node),
    };
}

export function childAt(parent: Place, index: number): Place | undefined {
    const entry = parent.node.entries[index];
    return entry && placeOf(parent, entry);
}

/** The entry that gives a key its value, which is the last of that name; -1 if there is none. */
export function indexOfKey(node: Node, key: Key): number {
    if (isList(node.value)) {
        return typeof key === "number" && key < node.entries.length ? key : -1;
    }
    return node.entries.map((entry) => entry.key).lastIndexOf(key);
}

export function locate(tree: Tree, path: KeyPath): Place | undefined {
    let place: Place | undefined = tree.root;
    for (const key of path) {
        place = place && childAt(place, indexOfKey(place.node, key));
    }
    return place;
}

/** The path of the innermost value whose key or text holds the offset. */
export function pathAt(tree: Tree, offset: number): KeyPath {
    const path: Key[] = [];
    let place = tree.root;
    for (;;) {
        const within = offset - place.valueStart;
        const entry = place.node.entries.find(
            ({ start, valueStart, node }) => start <= within && within < valueStart + node.length,
        );
        if (!entry) {
            return path;
        }
        path.push(entry.key);
        place = placeOf(place, entry);
    }
}

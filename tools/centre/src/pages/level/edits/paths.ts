// Keeps key paths true while items go into and out of the lists that they lead through.

import { type KeyPath, startsWith } from "../../../sjson/value";

function shifted(path: KeyPath, item: KeyPath, by: number): KeyPath {
    const depth = item.length - 1;
    const [index, itemIndex] = [path[depth], item[depth]];
    const isAfter =
        typeof index === "number" && typeof itemIndex === "number" && index >= itemIndex;
    return isAfter && startsWith(path, item.slice(0, -1))
        ? path.map((key, at) => (at === depth ? index + by : key))
        : path;
}

export function afterInsertion(path: KeyPath, inserted: KeyPath): KeyPath {
    return shifted(path, inserted, 1);
}

/** A path that names the removed item itself then names what came after it. */
export function afterRemoval(path: KeyPath, removed: KeyPath): KeyPath {
    return startsWith(path, removed) ? path : shifted(path, removed, -1);
}

/** The order in which they stand in the file. */
export function comparePaths(left: KeyPath, right: KeyPath): number {
    const depth = left.findIndex((key, at) => key !== right[at]);
    const [first, second] = [left[depth], right[depth]];
    if (first === undefined || second === undefined) {
        return left.length - right.length;
    }
    return first < second ? -1 : 1;
}

// Changes to a file's values that touch as little of its text as they can. Each gives a new tree.
//
//     const brighter = setAll(tree, [[["entities", 1, "light", "intensity"], 4]]);
//     write(brighter.text);

import { type Piece, insertionEdits } from "./insert";
import { commentsStart, indentAt, keptApart, lineTail, startsLine } from "./layout";
import { parse } from "./parse";
import { type Style, print, printKey, printMember, styleOf } from "./print";
import { removalEdits } from "./remove";
import { type TextEdit, applyEdits, lineStart } from "./text";
import { type Place, type Tree, childAt, indexOfKey, locate, placeOf } from "./tree";
import {
    type Change,
    type KeyPath,
    type Value,
    type ValueList,
    type ValueObject,
    childOf,
    isList,
    isObject,
    pathText,
    sameValue,
    startsWith,
    valueAt,
    withChanges,
} from "./value";

function edited(tree: Tree, edits: readonly TextEdit[]): Tree {
    if (edits.length === 0) {
        return tree;
    }

    const parsed = parse(applyEdits(tree.text, edits), tree);
    if (!parsed.ok) {
        throw new Error(`The change would break the file: ${parsed.error.message}`);
    }
    return parsed.tree;
}

function find(tree: Tree, path: KeyPath): Place {
    const place = locate(tree, path);
    if (!place) {
        throw new Error(`The file has no ${pathText(path)}.`);
    }
    return place;
}

function isLarge(value: Value): boolean {
    return isObject(value) || (isList(value) && value.some(isObject));
}

function newPiece(style: Style, value: Value, key?: string): Piece {
    return {
        isLarge: isLarge(value),
        write: (indent) =>
            key === undefined
                ? print(value, style, indent)
                : printMember(key, value, style, indent),
    };
}

/** The edits that make a tree hold another value. All that is equal keeps its text. */
class Difference {
    readonly edits: TextEdit[] = [];
    /** These wait for a second pass, because they may border on an insertion. */
    readonly removals: KeyPath[] = [];
    private readonly text: string;
    private readonly style: Style;

    constructor(tree: Tree, wanted: Value) {
        this.text = tree.text;
        this.style = styleOf(tree);
        this.compare(tree.root, [], wanted);
    }

    private compare(place: Place, path: KeyPath, wanted: Value): void {
        const present = place.node.value;
        if (present === wanted) {
            return;
        }

        if (isObject(present) && isObject(wanted)) {
            this.compareMembers(place, path, wanted);
        } else if (isList(present) && isList(wanted)) {
            this.compareItems(place, path, present, wanted);
        } else {
            const insert = print(wanted, this.style, indentAt(this.text, place.start));
            this.edits.push(
                keptApart(this.text, { from: place.valueStart, to: place.end, insert }),
            );
        }
    }

    private add(parent: Place, index: number, pieces: readonly Piece[]): void {
        if (pieces.length > 0) {
            this.edits.push(...insertionEdits(this.text, this.style, parent, index, pieces));
        }
    }

    private compareMembers(place: Place, path: KeyPath, wanted: ValueObject): void {
        const present = new Map(place.node.entries.map((entry) => [entry.key, entry]));
        for (const [key, entry] of present) {
            const value = childOf(wanted, key);
            if (value === undefined) {
                this.removals.push([...path, key]);
            } else {
                this.compare(placeOf(place, entry), [...path, key], value);
            }
        }

        const added = Object.entries(wanted).filter(([key]) => !present.has(key));
        const pieces = added.map(([key, value]) => newPiece(this.style, value, key));
        this.add(place, Infinity, pieces);
    }

    /** Items come or go just before the equal ones that end both lists. */
    private compareItems(place: Place, path: KeyPath, present: ValueList, wanted: ValueList): void {
        const growth = wanted.length - present.length;
        let paired = Math.min(present.length, wanted.length);
        const isShifted = (index: number) =>
            sameValue(present[index - Math.min(growth, 0)], wanted[index + Math.max(growth, 0)]);
        while (growth !== 0 && paired > 0 && isShifted(paired - 1)) {
            paired--;
        }

        wanted.slice(0, paired).forEach((value, index) => {
            const item = value === present[index] ? undefined : childAt(place, index);
            if (item) {
                this.compare(item, [...path, index], value);
            }
        });

        for (let index = paired; index < paired - growth; index++) {
            this.removals.push([...path, index]);
        }
        const added = wanted.slice(paired, paired + Math.max(growth, 0));
        const pieces = added.map((value) => newPiece(this.style, value));
        this.add(place, paired, pieces);
    }
}

/** Every path counts in the tree as it is given. Those that name nothing are passed over. */
export function removeAll(tree: Tree, paths: readonly KeyPath[]): Tree {
    const names = new Set(paths.map((path) => JSON.stringify(path)));
    const goesWithParent = (path: KeyPath) =>
        path.some((_, depth) => depth > 0 && names.has(JSON.stringify(path.slice(0, depth))));

    const parents = new Map<string, { place: Place; doomed: Set<number> }>();
    for (const path of paths) {
        const key = path.at(-1);
        const place = locate(tree, path.slice(0, -1));
        if (
            key === undefined ||
            !place ||
            indexOfKey(place.node, key) < 0 ||
            goesWithParent(path)
        ) {
            continue;
        }

        const name = JSON.stringify(path.slice(0, -1));
        const doomed = parents.get(name)?.doomed ?? new Set();
        parents.set(name, { place, doomed });
        if (typeof key === "number") {
            doomed.add(key);
        } else {
            // An earlier entry with the same key would come to light.
            place.node.entries.forEach((entry, index) => entry.key === key && doomed.add(index));
        }
    }

    const groups = [...parents.values()];
    return edited(
        tree,
        groups.flatMap(({ place, doomed }) => removalEdits(tree.text, place, doomed)),
    );
}

/** Makes all the changes in one pass, however many they are. Missing parents are made. */
export function setAll(tree: Tree, changes: readonly Change[]): Tree {
    const wanted = withChanges(
        tree.value,
        changes.filter(([, value]) => value !== undefined),
    );
    if (!isObject(wanted)) {
        throw new Error("A file holds keys and values.");
    }

    const { edits, removals } = new Difference(tree, wanted);
    const unset = changes.filter(([, value]) => value === undefined).map(([path]) => path);
    return removeAll(removeAll(edited(tree, edits), removals), unset);
}

function insertPiece(tree: Tree, list: KeyPath, index: number, piece: Piece): Tree {
    const withList = locate(tree, list) ? tree : setAll(tree, [[list, []]]);
    const parent = find(withList, list);
    if (!isList(parent.node.value)) {
        throw new Error(`${pathText(list)} is not a list.`);
    }
    return edited(
        withList,
        insertionEdits(withList.text, styleOf(withList), parent, index, [piece]),
    );
}

/** Adds an item to a list, which is made if it is missing. An index past its end appends. */
export function insert(tree: Tree, list: KeyPath, index: number, value: Value): Tree {
    return insertPiece(tree, list, index, newPiece(styleOf(tree), value));
}

/** A value as it was typed, with the comments inside it. */
function copiedPiece(text: string, place: Place, prefix = ""): Piece {
    const body = text.slice(place.valueStart, place.end);
    const oldIndent = indentAt(text, place.start);
    return {
        isLarge: isLarge(place.node.value),
        // Indenting raw text would change what it says.
        write: (indent) =>
            prefix +
            (body.includes('"""') ? body : body.replaceAll(`\n${oldIndent}`, `\n${indent}`)),
    };
}

/** Puts a copy after the original. The copy of a member needs a key. */
export function duplicate(tree: Tree, path: KeyPath, newKey?: string): Tree {
    const key = path.at(-1);
    const parent = find(tree, path.slice(0, -1));
    const isMember = typeof key === "string";
    if (key === undefined || (isMember && (!newKey || indexOfKey(parent.node, newKey) >= 0))) {
        throw new Error(`A copy of ${pathText(path)} needs a key of its own.`);
    }

    const style = styleOf(tree);
    const prefix = isMember && newKey ? printKey(newKey, style) + style.assign : "";
    const piece = copiedPiece(tree.text, find(tree, path), prefix);
    const index = indexOfKey(parent.node, key) + 1;
    return edited(tree, insertionEdits(tree.text, style, parent, index, [piece]));
}

/**
 * Moves an item of a list, with its comments, to stand before the item `index` of that list or of
 * another. Both places count in the tree as it is given.
 */
export function move(tree: Tree, from: KeyPath, list: KeyPath, index: number): Tree {
    const { text } = tree;
    const source = from.slice(0, -1);
    const oldIndex = from.at(-1);
    if (typeof oldIndex !== "number" || startsWith(list, from)) {
        throw new Error(`${pathText(from)} cannot move into ${pathText(list)}.`);
    }

    // Taking the item out moves its later siblings up, and the target may be one or lie within one.
    const target = [...list, index];
    const step = target[source.length];
    if (startsWith(target, source) && typeof step === "number" && step > oldIndex) {
        target[source.length] = step - 1;
    }
    if (pathText(target) === pathText(from)) {
        return tree;
    }

    const place = find(tree, from);
    const parent = find(tree, source);
    const tail = startsLine(text, place.start) ? lineTail(text, place.end) : undefined;
    const limit = childAt(parent, oldIndex - 1)?.end ?? parent.valueStart;
    const commentsEnd = lineStart(text, place.start);
    const commentsFrom = tail ? commentsStart(text, place.start, limit) : commentsEnd;
    const comments = text.slice(commentsFrom, commentsEnd).split("\n").slice(0, -1);

    const bare = edited(tree, [{ from: commentsFrom, to: commentsEnd, insert: "" }]);
    return insertPiece(removeAll(bare, [from]), target.slice(0, -1), Number(target.at(-1)), {
        ...copiedPiece(text, place),
        commentsAbove: comments.map((line) => line.trim()),
        commentAfter: tail?.comment ?? "",
    });
}

export function renameKey(tree: Tree, path: KeyPath, newKey: string): Tree {
    const key = path.at(-1);
    if (key === newKey) {
        return tree;
    }

    const parentPath = path.slice(0, -1);
    if (typeof key !== "string" || valueAt(tree.value, [...parentPath, newKey]) !== undefined) {
        throw new Error(`${pathText(path)} cannot be renamed to "${newKey}".`);
    }

    const parent = find(tree, parentPath);
    const insert = printKey(newKey, styleOf(tree));
    const edits = parent.node.entries
        .filter((entry) => entry.key === key)
        .map((entry) => placeOf(parent, entry))
        .map(({ start, keyEnd }) => keptApart(tree.text, { from: start, to: keyEnd, insert }));
    return edited(tree, edits);
}

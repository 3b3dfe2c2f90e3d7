// The plain values that SJSON holds, and paths to what lies within them. Values never change.

export type Value = null | boolean | number | string | ValueList | ValueObject;
export type ValueList = readonly Value[];
export interface ValueObject {
    readonly [key: string]: Value;
}

export type Key = string | number;
export type KeyPath = readonly Key[];

/** A new value for a path. `undefined` takes the key out. */
export type Change = readonly [path: KeyPath, value: Value | undefined];

export function isList(value: Value | undefined): value is ValueList {
    return Array.isArray(value);
}

export function isObject(value: Value | undefined): value is ValueObject {
    return typeof value === "object" && value !== null && !isList(value);
}

export function isNumbers(value: Value | undefined): value is readonly number[] {
    return isList(value) && value.every((item) => typeof item === "number");
}

export function childOf(value: Value | undefined, key: Key): Value | undefined {
    if (typeof key === "number") {
        return isList(value) ? value[key] : undefined;
    }
    return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function valueAt(root: Value | undefined, path: KeyPath): Value | undefined {
    return path.reduce(childOf, root);
}

export function sameValue(left: Value | undefined, right: Value | undefined): boolean {
    if (left === right) {
        return true;
    }
    if (isList(left) && isList(right)) {
        return left.length === right.length && left.every((item, at) => sameValue(item, right[at]));
    }
    if (isObject(left) && isObject(right)) {
        const keys = Object.keys(left);
        return (
            keys.length === Object.keys(right).length &&
            keys.every((key) => sameValue(left[key], childOf(right, key)))
        );
    }
    return false;
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
    return prefix.every((key, at) => key === path[at]);
}

export function samePath(left: KeyPath, right: KeyPath): boolean {
    return left.length === right.length && startsWith(left, right);
}

/** As in `entities[3].light.color`. */
export function pathText(path: KeyPath): string {
    const steps = path.map((key) => (typeof key === "number" ? `[${String(key)}]` : `.${key}`));
    return steps.join("").replace(/^\./, "");
}

/** Assigning to the key `__proto__` would change the object's prototype, and add no member. */
export function putMember(object: object, key: Key, value: Value): void {
    if (key === "__proto__") {
        const member = { value, enumerable: true, writable: true, configurable: true };
        Object.defineProperty(object, key, member);
    } else {
        (object as Record<Key, Value>)[key] = value;
    }
}

/**
 * Gives `root` with the changes made, sharing all that they leave alone. Missing parents are made.
 * Throws if a path goes through a value of another kind, or past the end of a list.
 */
export function withChanges(root: Value, changes: readonly Change[]): Value {
    // Each container is copied once, so many changes to one long list cost little more than one.
    const copies = new Set<Value>();

    function copyOf(parent: Value | undefined, key: Key, path: KeyPath): ValueList | ValueObject {
        const old = parent ?? (typeof key === "number" ? [] : {});
        if (typeof key === "number" ? !isList(old) || key > old.length : !isObject(old)) {
            throw new Error(`There is no place for ${pathText(path)}.`);
        }

        const container = old as ValueList | ValueObject;
        if (copies.has(container)) {
            return container;
        }
        const copy = isList(container) ? [...container] : { ...container };
        copies.add(copy);
        return copy;
    }

    function changed(parent: Value | undefined, change: Change, depth: number): Value | undefined {
        const [path, value] = change;
        const key = path[depth];
        if (key === undefined) {
            return value;
        }

        const copy = copyOf(parent, key, path);
        const child = changed(childOf(copy, key), change, depth + 1);
        if (child !== undefined) {
            putMember(copy, key, child);
        } else if (typeof key === "number") {
            (copy as Value[]).splice(key, 1);
        } else {
            Reflect.deleteProperty(copy, key);
        }
        return copy;
    }

    let result = root;
    for (const change of changes) {
        if (change[1] !== undefined || valueAt(result, change[0]) !== undefined) {
            result = changed(result, change, 0) ?? null;
        }
    }
    return result;
}

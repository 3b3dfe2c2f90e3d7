// What an entity comes to once its keys are laid over its unit's, by the compiler's rules. This is
// only for showing what is inherited: the engine's picture always comes from the compiler itself.

import { type Value, type ValueObject, isList, isObject } from "../../../sjson/value";

/** What is known beyond one file's text. */
export interface Library {
    /** Gives a unit with all its own units applied, or undefined while it is not known. */
    findUnit(path: string): ValueObject | undefined;
    /** The field that a bare value stands for, as in `mesh = "fox.glb"`. */
    shorthandOf(component: string): string | undefined;
}

const OWN_KEYS = new Set([
    ...["name", "id", "unit", "remove", "tags", "static"],
    ...["position", "rotation", "scale", "children", "sockets"],
]);

export function isComponent(key: string): boolean {
    return !OWN_KEYS.has(key);
}

export function textOf(value: Value | undefined): string {
    return typeof value === "string" ? value : "";
}

export function objectOf(value: Value | undefined): ValueObject {
    return isObject(value) ? value : {};
}

export function listOf(value: Value | undefined): readonly Value[] {
    return isList(value) ? value : [];
}

/** What tells an entity from its siblings. It may be empty. */
export function keyOf(entity: ValueObject): string {
    return textOf(entity.id) || textOf(entity.name);
}

function componentFields(entity: ValueObject, component: string, library: Library): ValueObject {
    const value = entity[component];
    const shorthand = library.shorthandOf(component);
    const isBare = value !== undefined && value !== false && !isObject(value);
    return isBare && shorthand ? { [shorthand]: value } : objectOf(value);
}

export function socketFields(value: Value | undefined): ValueObject {
    return isList(value) ? { position: value } : objectOf(value);
}

/** The index of the unit's child that `child` overrides, or -1. */
export function overriddenIndex(inherited: readonly Value[], child: ValueObject): number {
    const key = keyOf(child);
    return key === ""
        ? -1
        : inherited.findIndex((other) => isObject(other) && [other.id, other.name].includes(key));
}

/** Leaves `children` and `sockets` as the last of the two to have them wrote them. */
export function mergeKeys(base: ValueObject, written: ValueObject, library: Library): ValueObject {
    const entries = Object.entries({ ...base, ...written }).flatMap(([key, value]) => {
        if (!isComponent(key)) {
            return [[key, value] as const];
        }

        const fields = {
            ...componentFields(base, key, library),
            ...componentFields(written, key, library),
        };
        return value === false ? [] : [[key, fields] as const];
    });
    return Object.fromEntries(entries);
}

/** What lies beneath an entity's own keys: its unit, or else the child of a unit that it overrides. */
export function baseOf(
    written: ValueObject,
    overridden: ValueObject | undefined,
    library: Library,
): ValueObject | undefined {
    return typeof written.unit === "string" ? library.findUnit(written.unit) : overridden;
}

export function resolve(
    written: ValueObject,
    overridden: ValueObject | undefined,
    library: Library,
): ValueObject {
    const base = baseOf(written, overridden, library) ?? {};
    const inherited = listOf(base.children);
    const children = inherited.map(objectOf);
    for (const child of listOf(written.children).map(objectOf)) {
        const index = overriddenIndex(inherited, child);
        if (index < 0) {
            children.push(resolve(child, undefined, library));
        } else {
            children[index] = resolve(child, children[index], library);
        }
    }

    return {
        ...mergeKeys(base, written, library),
        children: children.filter((child) => child.remove !== true),
        sockets: { ...objectOf(base.sockets), ...objectOf(written.sockets) },
    };
}

// One place that a form edits, in each of the things that are selected.
//
// A widget says how a value changes, and the slots above it work that into the whole. The document
// then finds the smallest edit of its text, so no widget needs to know how its value was typed.

import type { Problem } from "../documents/problems";
import { type Key, type KeyPath, type Value, type ValueObject } from "../sjson/value";
import { childOf, isList, isObject, sameValue, startsWith, withChanges } from "../sjson/value";
import type { Field, Type } from "./types";

/** Gives the new value for an old one. Undefined is a key that is left out. */
export type Update = (old: Value | undefined) => Value | undefined;

/** Changes of order and of keys, which a document can make without losing comments. */
export interface Arranger {
    move(list: KeyPath, from: number, to: number): void;
    renameKey(path: KeyPath, key: string): void;
}

export interface Slot {
    /** From the top of the form. */
    readonly path: KeyPath;
    /** What each selected thing has typed here. */
    readonly values: readonly (Value | undefined)[];
    /** What holds where nothing is typed: an inherited value, or the default. */
    readonly fallback: Value | undefined;
    /** Those at this place or within it. Their paths start from the top of the form too. */
    readonly problems: readonly Problem[];
    readonly arranger: Arranger | undefined;
    update(update: Update, gesture?: object): void;
}

/** The value in force in each selected thing. */
export function shownValues(slot: Slot): (Value | undefined)[] {
    return slot.values.map((value) => (value === undefined ? slot.fallback : value));
}

export function isMixed(values: readonly (Value | undefined)[]): boolean {
    return values.some((value) => !sameValue(value, values[0]));
}

export function isTyped(slot: Slot): boolean {
    return slot.values.some((value) => value !== undefined);
}

function problemsWithin(slot: Slot, path: KeyPath): Problem[] {
    return slot.problems.filter(({ keyPath }) => keyPath && startsWith(keyPath, path));
}

/** An item of a list, or a value in a map. */
export function entrySlot(parent: Slot, key: Key): Slot {
    const path = [...parent.path, key];
    return {
        path,
        values: shownValues(parent).map((value) => childOf(value, key)),
        fallback: undefined,
        problems: problemsWithin(parent, path),
        arranger: parent.values.includes(undefined) ? undefined : parent.arranger,
        update(update, gesture) {
            parent.update((old) => {
                const whole = old ?? parent.fallback;
                const present = childOf(whole, key);
                return whole === undefined || present === undefined
                    ? old
                    : withChanges(whole, [[[key], update(present)]]);
            }, gesture);
        },
    };
}

/** A struct's value as an object, even if it was typed as its shorthand. */
export function expanded(type: Type, value: Value | undefined): ValueObject {
    if (isObject(value)) {
        return value;
    }
    return type.shorthand && value !== undefined ? { [type.shorthand]: value } : {};
}

/** `whole` has been changed from `old`. This keeps it as short as it was. */
function compacted(type: Type, whole: ValueObject, old: Value | undefined): Value {
    const bare = type.shorthand ? childOf(whole, type.shorthand) : undefined;
    const isAlone = Object.keys(whole).length === 1 && !isObject(old);
    return isAlone && bare !== undefined && !isObject(bare) ? bare : whole;
}

function requiredMembers(type: Type, value: Value | undefined): ValueObject {
    const isRequired = (key: string) => type.fields?.find(({ name }) => name === key)?.required;
    const members = Object.entries(expanded(type, value));
    return Object.fromEntries(members.filter(([key]) => isRequired(key)));
}

/**
 * A member of a struct. A struct that `isOptional` goes when its last key does. When it first comes
 * it replaces its fallback whole, so it brings along what it cannot do without.
 */
export function fieldSlot(parent: Slot, type: Type, field: Field, isOptional: boolean): Slot {
    const path = [...parent.path, field.name];
    const isBare = parent.values.some((value) => value !== undefined && !isObject(value));
    const standsForAll = isBare && field.name === type.shorthand;

    return {
        path,
        values: parent.values.map((value) => childOf(expanded(type, value), field.name)),
        fallback: childOf(expanded(type, parent.fallback), field.name) ?? field.default,
        problems: standsForAll ? parent.problems : problemsWithin(parent, path),
        arranger: isBare ? undefined : parent.arranger,
        update(update, gesture) {
            parent.update((old) => {
                const isNew = old === undefined && isOptional;
                const members = isNew
                    ? requiredMembers(type, parent.fallback)
                    : expanded(type, old);
                const value = update(childOf(members, field.name));
                if (value === undefined && old === undefined) {
                    return undefined;
                }

                const whole = withChanges(members, [[[field.name], value]]) as ValueObject;
                const isEmpty = Object.keys(whole).length === 0;
                return isEmpty && isOptional ? undefined : compacted(type, whole, old);
            }, gesture);
        },
    };
}

/** Moves an item of a list so that it ends up at the index `to`. */
export function moveItem(list: Slot, from: number, to: number): void {
    if (list.arranger && !list.values.includes(undefined)) {
        list.arranger.move(list.path, from, to > from ? to + 1 : to);
        return;
    }

    list.update((old) => {
        const whole = old ?? list.fallback;
        const items = isList(whole) ? [...whole] : [];
        items.splice(to, 0, ...items.splice(from, 1));
        return items;
    });
}

export function renameEntry(map: Slot, key: string, newKey: string): void {
    if (map.arranger && !map.values.includes(undefined)) {
        map.arranger.renameKey([...map.path, key], newKey);
        return;
    }

    map.update((old) => {
        const whole = old ?? map.fallback;
        const entries = Object.entries(isObject(whole) ? whole : {});
        return Object.fromEntries(entries.map(([at, value]) => [at === key ? newKey : at, value]));
    });
}

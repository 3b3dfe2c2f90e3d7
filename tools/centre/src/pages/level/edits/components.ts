// The edits of an entity's components, and of what it overrides in its unit.

import type { Change, KeyPath, Value, ValueObject } from "../../../sjson/value";
import { isObject } from "../../../sjson/value";
import type { WrittenNode } from "../entities/node";
import { isComponent } from "../entities/overrides";
import { POSE_KEYS } from "../entities/poses";

/** One value that an entity has in place of its unit's. */
export interface Override {
    /** From the entity. */
    readonly path: KeyPath;
    readonly value: Value;
}

/** What says which entity it is, and what is below it, overrides nothing. */
const NOT_OVERRIDES = ["name", "id", "unit", "remove", "children", "sockets"];

/** Sets some fields of a component. One written short, as `mesh = "fox.glb"`, is spelled out. */
export function fieldChanges(node: WrittenNode, component: string, fields: ValueObject): Change[] {
    const written = node.written[component];
    if (written !== undefined && !isObject(written)) {
        return [[[...node.path, component], { ...node.ownFields(component), ...fields }]];
    }
    return Object.entries(fields).map(([key, value]) => [[...node.path, component, key], value]);
}

/** One that its unit has, and that was taken away, comes back as the unit has it. */
export function componentAddition(node: WrittenNode, component: string, value: Value): Change {
    return [[...node.path, component], node.inherited[component] === undefined ? value : undefined];
}

export function componentRemoval(node: WrittenNode, component: string): Change {
    return [[...node.path, component], node.inherited[component] === undefined ? undefined : false];
}

export function overridesOf(node: WrittenNode): Override[] {
    const isPlacing = (key: string) => POSE_KEYS.includes(key) && !(key in node.inherited);
    const entries = Object.entries(node.written).filter(
        ([key]) => !NOT_OVERRIDES.includes(key) && !isPlacing(key),
    );
    return entries.flatMap(([key, value]): Override[] => {
        if (!isComponent(key) || !isObject(value) || node.inherited[key] === undefined) {
            return [{ path: [key], value }];
        }
        return Object.entries(value).map(([field, each]) => ({ path: [key, field], value: each }));
    });
}

/** Takes away the component's braces too, once they would hold nothing. */
export function overrideRemoval(node: WrittenNode, { path }: Override): Change {
    const [key = ""] = path;
    const holder = node.written[key];
    const isLast = path.length > 1 && isObject(holder) && Object.keys(holder).length === 1;
    return [[...node.path, ...(isLast ? [key] : path)], undefined];
}

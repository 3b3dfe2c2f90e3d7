// A running entity, between what the engine holds and what a form shows.

import { blankValue, type Field, hintOf, type Schema, type Type } from "../../forms/types";
import type { Engine } from "../../link/engine";
import { isList, sameValue, type Value, type ValueObject } from "../../sjson/value";

/** As `inspect.entity` gives it. */
export interface Entity {
    name: string;
    slot: number;
    position: number[];
    rotation: number[];
    scale: number[];
    static: boolean;
    tags: string[];
    components: Record<string, Record<string, Value>>;
    defaults: Record<string, Record<string, Value>>;
}

const POSE_KEYS = ["position", "rotation", "scale", "static", "tags"];

export function poseType(schema: Schema): Type {
    const fields = POSE_KEYS.flatMap(
        (key) => schema.entity.fields?.filter(({ name }) => name === key) ?? [],
    );
    return { kind: "struct", name: "entity", fields };
}

/** A level may type more keys, and more forms of a value, than a running component holds. */
export function componentType(schema: Schema, entity: Entity, name: string): Type {
    const { doc, fields = [] } = schema.components[name] ?? {};
    const held = fields.flatMap((field): Field[] => {
        const initial = entity.defaults[name]?.[field.name];
        const isBits = field.type.kind === "tree" && typeof initial === "number";
        const type: Type = isBits ? { kind: "uint", name: field.type.name } : field.type;
        return initial === undefined ? [] : [{ ...field, type, default: initial ?? "" }];
    });
    return { kind: "struct", name, doc, fields: held };
}

export const defaultOf = (field: Field): Value => field.default ?? blankValue(field);

/** A value in the long form that the engine holds, from any that may be typed. */
export function inFull(field: Field, value: Value): Value {
    const { count } = field.type;
    if (typeof value === "number" && count !== undefined) {
        return Array<number>(count).fill(value);
    }
    const lacksAlpha =
        hintOf(field) === "color" && count === 4 && isList(value) && value.length === 3;
    return lacksAlpha ? [...value, 1] : value;
}

/** Leaves out defaults, so that the form marks the rest. */
export function withoutDefaults(type: Type, values: object): ValueObject {
    const entries = (Object.entries(values) as [string, Value][]).filter(([key, value]) => {
        const field = type.fields?.find(({ name }) => name === key);
        return field && (field.required || !sameValue(value, inFull(field, defaultOf(field))));
    });
    return Object.fromEntries(entries);
}

// A field that points to an entity shows as that one's name, or as #HANDLE if that would not do.

async function referenceText(engine: Engine, handle: Value | undefined): Promise<string> {
    if (typeof handle !== "number") {
        return "";
    }
    const name = (await engine.call<Entity | null>("inspect.entity", [handle]))?.name;
    return name && (await engine.call("entity.find", [name])) === handle ? name : `#${handle}`;
}

async function referenceHandle(engine: Engine, text: string): Promise<number | null> {
    if (text === "" || /^#\d+$/.test(text)) {
        return text === "" ? null : Number(text.slice(1));
    }
    const handle = await engine.call<number | null>("entity.find", [text]);
    if (handle === null) {
        throw new Error(`no entity is named "${text}"`);
    }
    return handle;
}

/** Null once it has been destroyed. */
export async function readEntity(
    engine: Engine,
    schema: Schema,
    handle: number,
): Promise<Entity | null> {
    const entity = await engine.call<Entity | null>("inspect.entity", [handle]);
    if (!entity) {
        return null;
    }

    for (const [component, values] of Object.entries(entity.components)) {
        for (const { name, type } of componentType(schema, entity, component).fields ?? []) {
            if (type.kind === "entity") {
                values[name] = await referenceText(engine, values[name]);
            }
        }
    }
    return entity;
}

async function writeTags(
    engine: Engine,
    handle: number,
    old: string[],
    next: string[],
): Promise<void> {
    const removed = old.filter((tag) => tag !== "" && !next.includes(tag));
    const added = next.filter((tag) => tag !== "" && !old.includes(tag));
    await Promise.all([
        ...removed.map((tag) => engine.call("entity.remove_tag", [handle, tag])),
        ...added.map((tag) => engine.call("entity.add_tag", [handle, tag])),
    ]);
}

export interface Edit {
    /** Empty for the entity's own values. */
    component: string;
    field: Field;
    value: Value;
}

export async function writeEdit(
    engine: Engine,
    handle: number,
    entity: Entity,
    edit: Edit,
): Promise<void> {
    const { component, field, value } = edit;
    const path = component ? `${component}.${field.name}` : field.name;
    if (path === "static") {
        await engine.call("entity.set_static", [handle, value]);
    } else if (path === "tags") {
        await writeTags(engine, handle, entity.tags, tagsOf(value));
    } else {
        const isReference = field.type.kind === "entity" && typeof value === "string";
        const held = isReference ? await referenceHandle(engine, value) : value;
        await engine.call("inspect.set", [handle, path, held]);
    }
}

function tagsOf(value: Value): string[] {
    const words = typeof value === "string" ? value.split(/\s+/) : value;
    return isList(words) ? words.filter((word) => typeof word === "string") : [];
}

export function withEdit(entity: Entity, { component, field, value }: Edit): Entity {
    if (!component) {
        return { ...entity, [field.name]: field.name === "tags" ? tagsOf(value) : value };
    }
    const values = { ...entity.components[component], [field.name]: value };
    return { ...entity, components: { ...entity.components, [component]: values } };
}

// The engine's description of its types, as `schema.describe` gives it.

import type { Value, ValueObject } from "../sjson/value";

export type Kind =
    | "bool"
    | "int"
    | "uint"
    | "float"
    | "floats"
    | "rotation"
    | "enum"
    | "name"
    | "text"
    | "entity"
    | "path"
    | "list"
    | "map"
    | "struct"
    | "variant"
    | "tree";

export type Hint = "color" | "scale" | "range" | "curve" | "gradient" | "angle";

export interface Type {
    readonly kind: Kind;
    readonly name: string;
    readonly doc?: string;
    readonly hint?: Hint;
    /** Of "floats". */
    readonly count?: number;
    /** Of an "enum". */
    readonly choices?: readonly string[];
    /** Of a "path": the type of resource that it names, and the endings of such files. */
    readonly resource?: string;
    readonly extensions?: readonly string[];
    /** Of a "list" or a "map". A list of `words` may be one string with spaces between them. */
    readonly element?: Type;
    readonly words?: boolean;
    /** Of a "struct". A bare value in place of the object stands for the `shorthand` field. */
    readonly fields?: readonly Field[];
    readonly shorthand?: string;
    /** Of a "variant": structs, of which the key `type` names one. */
    readonly cases?: readonly Type[];
}

export interface Field {
    readonly name: string;
    readonly type: Type;
    readonly doc?: string;
    /** What a form calls it, if not its name in words. */
    readonly label?: string;
    readonly default?: Value;
    readonly min?: number;
    readonly max?: number;
    readonly required?: boolean;
    readonly hint?: Hint;
}

export interface Resource {
    readonly doc?: string;
    readonly extensions: readonly string[];
    /** What is typed in such a file, and in the import settings beside it. */
    readonly source?: Type;
    readonly settings?: Type;
    /** Of textures: what is typed in a .distance_field file. */
    readonly distance_field?: Type;
}

export interface Schema {
    readonly components: Readonly<Record<string, Type>>;
    readonly resources: Readonly<Record<string, Resource>>;
    readonly entity: Type;
}

const CAPITALS = /\b(uv|id|ik|lod|fov|ssao|ssr|taa|fxaa|lut|hdr|bsp|hrtf|xy|xz|yz|xyz)(?=s?\b)/g;

/** "base_color" gives "Base color". */
export function labelOf(name: string): string {
    if (name === "cplus") {
        return "C+";
    }

    const words = name.replaceAll("_", " ").replace(CAPITALS, (word) => word.toUpperCase());
    return words.charAt(0).toUpperCase() + words.slice(1);
}

export function hintOf(field: Field): Hint | undefined {
    return field.hint ?? field.type.hint;
}

export function countOf(type: Type): number {
    return type.kind === "rotation" ? 3 : (type.count ?? 1);
}

/** The least that a struct can be: its required keys. */
export function blankStruct(type: Type): ValueObject {
    const required = (type.fields ?? []).filter((field) => field.required);
    return Object.fromEntries(required.map((field) => [field.name, blankValue(field)]));
}

export function blankCase(variantCase: Type): ValueObject {
    return { type: variantCase.name, ...blankStruct(variantCase) };
}

/** What a new value of a field starts as. */
export function blankValue(field: Field): Value {
    const { type } = field;
    const hint = hintOf(field);
    if (hint === "curve") {
        return [0, 1].map((time) => [time, 1]);
    }
    if (hint === "gradient") {
        return [0, 1].map((time) => [time, 1, 1, 1, 1]);
    }
    if (field.default !== undefined) {
        return field.default;
    }

    const neutral = hint === "color" || hint === "scale" ? 1 : 0;
    const number = Math.min(Math.max(neutral, field.min ?? -Infinity), field.max ?? Infinity);
    switch (type.kind) {
        case "bool":
            return false;
        case "int":
        case "uint":
        case "float":
            return number;
        case "floats":
        case "rotation":
            return Array<number>(countOf(type)).fill(number);
        case "enum":
            return type.choices?.[0] ?? "";
        case "list":
            return [];
        case "map":
        case "struct":
            return blankStruct(type);
        case "variant":
            return type.cases?.[0] ? blankCase(type.cases[0]) : {};
        default:
            return "";
    }
}

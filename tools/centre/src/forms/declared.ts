// Fields for the values that content declares: a shader's parameters, a render_config's settings.
//
// `cirrate inspect` gives their types, defaults and ranges. Their comments give the tooltips.

import { openDocument } from "../documents/documents";
import { lineTail } from "../sjson/layout";
import { locate, placeOf } from "../sjson/tree";
import type { Field, Type } from "./types";

export interface Literal {
    readonly kind: "bool" | "numbers" | "word";
    readonly count: number;
    readonly numbers: readonly number[];
    readonly word: string;
}

export interface Declaration {
    readonly min: number;
    readonly max: number;
    readonly choices: readonly string[];
}

/** A limit that was not declared is the greatest float. */
const UNLIMITED = 1e38;

/** Declarations do not say which vectors are colours, but their names do. */
const COLOR_NAME = /(^|_)(colou?r|tint|emissive|albedo|paint)$/;

function typeOf(name: string, { kind, count }: Literal): Type {
    if (kind === "bool") {
        return { kind, name: kind };
    }
    if (count === 1) {
        return { kind: "float", name: "float" };
    }
    const hint = count >= 3 && COLOR_NAME.test(name) ? "color" : undefined;
    return { kind: "floats", name: "vector", count, hint };
}

export function declaredField(name: string, initial: Literal, declared: Declaration): Field {
    const { choices } = declared;
    if (choices.length > 0) {
        return { name, type: { kind: "enum", name, choices }, default: initial.word || choices[0] };
    }

    const [first = 0] = initial.numbers;
    const numbers = initial.count === 1 ? first : initial.numbers.slice(0, initial.count);
    return {
        name,
        type: typeOf(name, initial),
        default: initial.kind === "bool" ? first !== 0 : numbers,
        min: declared.min > -UNLIMITED ? declared.min : undefined,
        max: declared.max < UNLIMITED ? declared.max : undefined,
    };
}

/** The comment that ends the line of each member of these tables. The first file to have one wins. */
export async function readComments(paths: readonly string[], tables: readonly string[]) {
    const comments = new Map<string, string>();
    for (const document of await Promise.all(paths.map(openDocument))) {
        const tree = document.tree.peek();
        for (const table of tables.flatMap((key) => (tree && locate(tree, [key])) ?? [])) {
            for (const entry of table.node.entries) {
                const tail = lineTail(document.text.peek(), placeOf(table, entry).end);
                if (tail?.comment.startsWith("//") && !comments.has(String(entry.key))) {
                    comments.set(String(entry.key), tail.comment.slice(2).trim());
                }
            }
        }
    }
    return comments;
}

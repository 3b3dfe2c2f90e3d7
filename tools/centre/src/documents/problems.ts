// What is wrong with a document, and at which of its values.

import { offsetAt } from "../sjson/text";
import { type Tree, pathAt } from "../sjson/tree";
import type { KeyPath } from "../sjson/value";

/** As the compiler reports it. Lines and columns count from 1, and are 0 where there is none. */
export interface Diagnostic {
    readonly path: string;
    readonly line: number;
    readonly column: number;
    readonly message: string;
    readonly severity: "error" | "warning";
}

export interface Problem extends Diagnostic {
    /** The value that it is about. Undefined if it lies in another file, or in no value. */
    readonly keyPath: KeyPath | undefined;
}

/** `tree` is that of the text which was compiled, whose file is `path`. */
export function placeProblem(path: string, tree: Tree | undefined, found: Diagnostic): Problem {
    const hasPlace = tree !== undefined && found.path === path && found.line > 0;
    return { ...found, keyPath: hasPlace ? pathAt(tree, offsetAt(tree.text, found)) : undefined };
}

/** Those of `errors` that are not among `known`. An edit moves lines, so only the words count. */
export function newErrors(
    errors: readonly Diagnostic[],
    known: readonly Diagnostic[],
): Diagnostic[] {
    const unmatched = known.map(({ message }) => message);
    return errors.filter(({ message }) => {
        const index = unmatched.indexOf(message);
        if (index >= 0) {
            unmatched.splice(index, 1);
        }
        return index < 0;
    });
}

export function isError(problem: Diagnostic): boolean {
    return problem.severity === "error";
}

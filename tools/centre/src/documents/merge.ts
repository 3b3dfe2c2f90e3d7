// Compares and joins two edits of one text, by whole lines.

import { diff3Merge, diffIndices } from "node-diff3";

/** Lines that differ. `line` counts from 1 in the first text. */
export interface Hunk {
    readonly line: number;
    readonly first: readonly string[];
    readonly second: readonly string[];
}

function linesOf(text: string): string[] {
    return text.split("\n");
}

export function hunksBetween(first: string, second: string): Hunk[] {
    return diffIndices(linesOf(first), linesOf(second)).map((hunk) => ({
        line: hunk.buffer1[0] + 1,
        first: hunk.buffer1Content,
        second: hunk.buffer2Content,
    }));
}

/** Gives `base` with the changes of both, or undefined if they touch the same lines. */
export function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
    const regions = diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs));
    if (regions.some((region) => region.conflict)) {
        return undefined;
    }
    return regions.flatMap((region) => region.ok ?? []).join("\n");
}

// What lies around an entry: its indent, its comma, and the comments that belong to it.

import { Scanner } from "./scan";
import { type TextEdit, firstOffset, lineStart } from "./text";

const INDENT = /[ \t]*/y;
const LINE_TAIL = /[ \t]*,?[ \t]*(\/\/[^\r\n]*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?(\r?\n|$)/y;

export interface LineTail {
    readonly comment: string;
    /** Where the line's break starts, and where the next line does. */
    readonly end: number;
    readonly next: number;
}

/** The white space that starts the line which holds `offset`. */
export function indentAt(text: string, offset: number): string {
    INDENT.lastIndex = lineStart(text, offset);
    return INDENT.exec(text)?.[0] ?? "";
}

export function startsLine(text: string, offset: number): boolean {
    let at = offset;
    while (text[at - 1] === " " || text[at - 1] === "\t") {
        at--;
    }
    return at === firstOffset(text) || text[at - 1] === "\n";
}

/** The rest of the line, if that holds no more than a comma and a comment. */
export function lineTail(text: string, offset: number): LineTail | undefined {
    LINE_TAIL.lastIndex = offset;
    const match = LINE_TAIL.exec(text);
    if (!match) {
        return undefined;
    }

    const next = LINE_TAIL.lastIndex;
    return { comment: match[1]?.trim() ?? "", end: next - (match[2]?.length ?? 0), next };
}

export function commaAfter(text: string, offset: number): number | undefined {
    const scanner = new Scanner(text, offset);
    scanner.skipBlanks();
    return scanner.peek() === "," ? scanner.at : undefined;
}

/**
 * The start of the `//` lines that stand directly above an entry's line, looking no further back
 * than `limit`. Those that open the file speak of all of it, so they belong to no entry.
 */
export function commentsStart(text: string, offset: number, limit: number): number {
    const own = lineStart(text, offset);
    let start = own;
    while (start > firstOffset(text)) {
        const above = lineStart(text, start - 1);
        const line = text.slice(above, start);
        if (above < limit || !line.trimStart().startsWith("//") || line.includes("*/")) {
            return start;
        }
        start = above;
    }
    return own;
}

/** Adds a space wherever an edit would run two words or two strings into one. */
export function keptApart(text: string, edit: TextEdit): TextEdit {
    const touch = (left: string, right: string) => /^[^\s,[\]{}=:]{2}$/.test(left + right);
    const before = text.charAt(edit.from - 1);
    const after = text.charAt(edit.to);

    const head = touch(before, edit.insert.charAt(0) || after) ? " " : "";
    const tail = touch(edit.insert.slice(-1), after) ? " " : "";
    return { ...edit, insert: head + edit.insert + tail };
}

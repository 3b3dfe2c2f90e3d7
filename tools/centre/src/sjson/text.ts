// Edits to text, and the lines and columns that the engine counts in it.

/** Puts `insert` in the place of the characters from `from` up to `to`. */
export interface TextEdit {
    readonly from: number;
    readonly to: number;
    readonly insert: string;
}

/** Both count from 1. Columns count characters, not UTF-16 units. */
export interface Position {
    readonly line: number;
    readonly column: number;
}

export const BYTE_ORDER_MARK = "\uFEFF";

/** JavaScript engines copy a slice this short by themselves. */
const ALWAYS_COPIED = 12;

export function firstOffset(text: string): number {
    return text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
}

/** The edits all count in `text`. Where they overlap, all that any of them covers goes. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
    const parts: string[] = [];
    let done = 0;
    for (const edit of [...edits].sort((left, right) => left.from - right.from)) {
        parts.push(text.slice(done, edit.from), edit.insert);
        done = Math.max(done, edit.to);
    }
    parts.push(text.slice(done));
    return parts.join("");
}

/** A slice keeps all of its string alive. This copy does not, so old versions of a file can go. */
export function detach(slice: string): string {
    return slice.length <= ALWAYS_COPIED ? slice : ` ${slice}`.slice(1);
}

/** The length of a match, found in long strides first, since strings compare at native speed. */
function matchLength(limit: number, matches: (from: number, to: number) => boolean): number {
    let length = 0;
    for (const stride of [4096, 64, 1]) {
        while (length + stride <= limit && matches(length, length + stride)) {
            length += stride;
        }
    }
    return length;
}

/** The shortest single edit that turns one text into the other. */
export function editBetween(before: string, after: string): TextEdit {
    const shorter = Math.min(before.length, after.length);
    const head = matchLength(
        shorter,
        (from, to) => before.slice(from, to) === after.slice(from, to),
    );

    const fromEnd = (text: string, near: number, far: number) =>
        text.slice(text.length - far, text.length - near);
    const tail = matchLength(
        shorter - head,
        (near, far) => fromEnd(before, near, far) === fromEnd(after, near, far),
    );
    return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export function lineStart(text: string, offset: number): number {
    const lineBreak = offset === 0 ? -1 : text.lastIndexOf("\n", offset - 1);
    return lineBreak < 0 ? Math.min(offset, firstOffset(text)) : lineBreak + 1;
}

export function newlineOf(text: string): string {
    return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

export function positionAt(text: string, offset: number): Position {
    let line = 1;
    for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) {
        line++;
    }
    return { line, column: Array.from(text.slice(lineStart(text, offset), offset)).length + 1 };
}

/** A position beyond its line or the text gives the end of that. */
export function offsetAt(text: string, { line, column }: Position): number {
    let offset = firstOffset(text);
    for (let passed = 1; passed < line; passed++) {
        offset = text.indexOf("\n", offset) + 1;
        if (offset === 0) {
            return text.length;
        }
    }

    for (let passed = 1; passed < column && offset < text.length; passed++) {
        if (text[offset] === "\n") {
            break;
        }
        offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    }
    return offset;
}

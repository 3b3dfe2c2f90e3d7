// The text edits that add entries to a list or an object, laid out as their neighbours are.

import { commaAfter, commentsStart, indentAt, keptApart, lineTail, startsLine } from "./layout";
import { LINE_WIDTH, type Style } from "./print";
import { type TextEdit, firstOffset, lineStart } from "./text";
import { type Place, childAt } from "./tree";
import { isList } from "./value";

/** An entry that is to be added. */
export interface Piece {
    /** Its text, for a line that starts with `indent`. */
    readonly write: (indent: string) => string;
    /** Whether it is an object, or holds one. */
    readonly isLarge: boolean;
    readonly commentsAbove?: readonly string[];
    readonly commentAfter?: string;
}

class Insertion {
    private readonly comma: string;

    constructor(
        private readonly text: string,
        private readonly style: Style,
        private readonly parent: Place,
        private readonly pieces: readonly Piece[],
    ) {
        const first = childAt(parent, 0);
        if (first && parent.node.entries.length > 1) {
            this.comma = commaAfter(text, first.end) === undefined ? "" : ",";
        } else {
            this.comma = isList(parent.node.value) ? style.itemComma : style.memberComma;
        }
    }

    intoEmpty(): TextEdit {
        const { text, parent, style } = this;
        if (!parent.hasBrackets) {
            const isOnNewLine = text.length === firstOffset(text) || text.endsWith("\n");
            const insert = (isOnNewLine ? "" : style.newline) + this.lines("", "") + style.newline;
            return { from: text.length, to: text.length, insert };
        }

        const to = parent.end - 1;
        const inside = text.slice(parent.valueStart + 1, to);
        const from = parent.valueStart + 1 + inside.trimEnd().length;
        const outer = indentAt(text, parent.valueStart);
        if (inside.trim() !== "" || inside.includes("\n") || this.isLarge() || parent.start === 0) {
            const lines = this.lines(outer + style.indent, "");
            return { from, to, insert: style.newline + lines + style.newline + outer };
        }

        const padding = isList(parent.node.value) ? "" : " ";
        return { from, to, insert: padding + this.inline(outer) + padding };
    }

    before(first: Place): TextEdit {
        const { text, parent } = this;
        const indent = indentAt(text, first.start);
        if (startsLine(text, first.start)) {
            const at = commentsStart(text, first.start, parent.valueStart);
            return {
                from: at,
                to: at,
                insert: this.lines(indent, this.comma) + this.style.newline,
            };
        }
        return {
            from: first.start,
            to: first.start,
            insert: `${this.inline(indent)}${this.comma} `,
        };
    }

    after(previous: Place): TextEdit[] {
        const { text, style } = this;
        const indent = indentAt(text, previous.start);
        const tail = lineTail(text, previous.end);
        const comma = commaAfter(text, previous.end);
        const at = (offset: number, insert: string) => ({ from: offset, to: offset, insert });

        if (tail && startsLine(text, previous.start) && (comma ?? 0) < tail.end) {
            const hasComma = comma !== undefined;
            return [
                at(previous.end, hasComma ? "" : this.comma),
                at(tail.end, style.newline + this.lines(indent, hasComma ? "," : "")),
            ];
        }

        const column = previous.end - lineStart(text, previous.end);
        const inline = this.inline(indent);
        const hanging = this.hangingIndent();
        const wraps = this.isLarge() && column + inline.length > LINE_WIDTH;
        const gap = wraps ? style.newline + hanging : " ";
        const insert = this.comma + gap + (wraps ? this.inline(hanging) : inline);
        return [keptApart(text, at(previous.end, insert))];
    }

    private isLarge(): boolean {
        return this.pieces.some((piece) => piece.isLarge);
    }

    /** Lines up with the first entry if that is near the start of its line, as in `{ name = ..`. */
    private hangingIndent(): string {
        const { text, parent } = this;
        const start = childAt(parent, 0)?.start ?? parent.valueStart;
        const indent = indentAt(text, start);
        const distance = start - lineStart(text, start) - indent.length;
        return indent + (distance < 24 ? " ".repeat(distance) : this.style.indent);
    }

    private lines(indent: string, lastComma: string): string {
        const lines = this.pieces.flatMap((piece, index) => {
            const comma = index === this.pieces.length - 1 ? lastComma : this.comma;
            const comment = piece.commentAfter ? ` ${piece.commentAfter}` : "";
            return [...(piece.commentsAbove ?? []), piece.write(indent) + comma + comment];
        });
        return lines.map((line) => indent + line).join(this.style.newline);
    }

    private inline(indent: string): string {
        const lineBreak = this.style.newline + indent;
        const texts = this.pieces.map((piece) => {
            const above = (piece.commentsAbove ?? [])
                .map((comment) => comment + lineBreak)
                .join("");
            const after = piece.commentAfter ? ` ${piece.commentAfter}${lineBreak}` : "";
            return above + piece.write(indent) + after;
        });
        return texts.join(`${this.comma} `);
    }
}

/** Adds the pieces before the entry `index` of `parent`, or at its end. */
export function insertionEdits(
    text: string,
    style: Style,
    parent: Place,
    index: number,
    pieces: readonly Piece[],
): TextEdit[] {
    const insertion = new Insertion(text, style, parent, pieces);
    const previous = childAt(parent, Math.min(index, parent.node.entries.length) - 1);
    if (previous) {
        return insertion.after(previous);
    }

    const first = childAt(parent, 0);
    return [first ? insertion.before(first) : insertion.intoEmpty()];
}

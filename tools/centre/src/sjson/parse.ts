// Parses SJSON as the engine does: it takes the same texts, and refuses the rest at the same place.

import { Scanner, SyntaxFault } from "./scan";
import { type Position, editBetween, firstOffset, positionAt } from "./text";
import { type Entry, type Node, type Place, type Tree, isContainer } from "./tree";
import { type Value, type ValueObject, putMember } from "./value";

export interface ParseError extends Position {
    readonly message: string;
    readonly offset: number;
}

export type Parsed = { ok: true; tree: Tree } | { ok: false; error: ParseError };

const MAX_DEPTH = 200;
const NO_ENTRIES: readonly Entry[] = [];

/** A node of the text before an edit, and where it started there. */
interface Old {
    readonly node: Node;
    readonly start: number;
}

/** An edit replaced the old text from `from` up to `to`, and moved what follows by `shift`. */
interface Damage {
    readonly from: number;
    readonly to: number;
    readonly shift: number;
}

/** Walks through an old container in step with the parser, to offer what can be used again. */
class OldEntries {
    private next = 0;

    constructor(
        private readonly parent: Old,
        private readonly damage: Damage,
    ) {}

    /** The old node whose first character now stands at `offset`. */
    startingAt(offset: number): Old | undefined {
        const { from, to, shift } = this.damage;
        if (offset >= from && offset < to + shift) {
            return undefined;
        }

        const start = offset < from ? offset : offset - shift;
        const wanted = start - this.parent.start;
        const { entries } = this.parent.node;
        while ((entries[this.next]?.valueStart ?? Infinity) < wanted) {
            this.next++;
        }

        const entry = entries[this.next];
        return entry?.valueStart === wanted ? { node: entry.node, start } : undefined;
    }
}

class Parser extends Scanner {
    private depth = 0;
    damage: Damage = { from: 0, to: Infinity, shift: 0 };

    root(isDocument: boolean, old?: Place): Place {
        this.skipBlanks();
        const isBare = isDocument && this.peek() !== "{";
        const start = isBare ? 0 : this.at;

        // Braces that come or go change every depth, so then nothing is used again.
        const isAlike = old?.hasBrackets === !isBare && (isBare || start < this.damage.from);
        const earlier = isAlike ? old : undefined;
        const node = isBare ? this.members(0, "", earlier) : this.value(earlier);

        this.skipBlanks();
        if (this.peek() !== "") {
            throw new SyntaxFault(
                `more follows the end of the value from ${this.line(start)}`,
                this.at,
            );
        }
        const hasBrackets = !isBare && isContainer(node);
        return {
            node,
            start,
            keyEnd: start,
            valueStart: start,
            end: start + node.length,
            hasBrackets,
        };
    }

    private line(offset: number): string {
        return `line ${String(positionAt(this.text, offset).line)}`;
    }

    private value(old: Old | undefined): Node {
        const start = this.at;
        const first = this.peek();
        if (first !== "[" && first !== "{") {
            return { value: this.scalar(), length: this.at - start, entries: NO_ENTRIES };
        }

        if (
            old &&
            (old.start + old.node.length <= this.damage.from || old.start >= this.damage.to)
        ) {
            this.at += old.node.length;
            return old.node;
        }
        if (this.depth === MAX_DEPTH) {
            throw new SyntaxFault(
                `lists and objects nest more than ${String(MAX_DEPTH)} deep`,
                start,
            );
        }

        this.depth++;
        this.at++;
        this.skipBlanks();
        const node = first === "[" ? this.items(start, old) : this.members(start, "}", old);
        this.depth--;
        return node;
    }

    private skipSeparators(): void {
        this.skipBlanks();
        if (this.peek() === ",") {
            this.at++;
            this.skipBlanks();
        }
    }

    private unclosed(what: string, base: number, closer: string): SyntaxFault {
        const message = `the ${what} from ${this.line(base)} does not end; close it with ${closer}`;
        return new SyntaxFault(message, this.at);
    }

    private items(base: number, old: Old | undefined): Node {
        const olds = old && new OldEntries(old, this.damage);
        const entries: Entry[] = [];
        const value: Value[] = [];

        for (let next = this.peek(); next !== "]"; next = this.peek()) {
            if (next === "" || next === "}") {
                throw this.unclosed("list", base, "]");
            }

            const start = this.at - base;
            const node = this.value(olds?.startingAt(this.at));
            entries.push({ key: value.length, start, keyEnd: start, valueStart: start, node });
            value.push(node.value);
            this.skipSeparators();
        }

        this.at++;
        return { value, length: this.at - base, entries };
    }

    private member(base: number, olds: OldEntries | undefined): Entry {
        const start = this.at;
        const key = this.key();
        const keyEnd = this.at - base;

        this.skipBlanks();
        if (this.peek() !== "=" && this.peek() !== ":") {
            throw new SyntaxFault(describeLoneKey(key), start);
        }
        this.at++;
        this.skipBlanks();

        const valueStart = this.at - base;
        const node = this.value(olds?.startingAt(this.at));
        return { key, start: start - base, keyEnd, valueStart, node };
    }

    /** `closer` is the brace that ends the members, or "" for a root that has no braces. */
    private members(base: number, closer: string, old: Old | undefined): Node {
        const olds = old && new OldEntries(old, this.damage);
        const entries: Entry[] = [];
        const value: ValueObject = {};

        for (let next = this.peek(); next !== closer; next = this.peek()) {
            if (closer === "}" && (next === "" || next === "]")) {
                throw this.unclosed("object", base, "}");
            }

            const entry = this.member(base, olds);
            entries.push(entry);
            putMember(value, entry.key, entry.node.value);
            this.skipSeparators();
        }

        this.at += closer.length;
        return { value, length: this.at - base, entries };
    }
}

/** A key with no `=` after it is nearly always a sign of some other slip. */
function describeLoneKey(key: string): string {
    const causes: readonly [RegExp, string][] = [
        [/^\d/, "write 1.5 with a point, not a decimal comma, and several numbers in [ ]"],
        [/^[#;-]/, "a comment starts with //, and nothing ends a line"],
        [/^[[\]{}]/, "check that the brackets above it pair up"],
    ];
    const advice = causes.find(([pattern]) => pattern.test(key))?.[1];
    const shown = key.slice(0, 60);
    return `expected = after the key \`${shown}\`; ${advice ?? "a key that holds spaces needs quotes"}`;
}

function checkCharacters(text: string): void {
    const marker = "<<<<<<< ";
    const first = firstOffset(text);
    const laterMarker = text.indexOf(`\n${marker}`);
    if (text.startsWith(marker, first) || laterMarker >= 0) {
        const offset = text.startsWith(marker, first) ? first : laterMarker + 1;
        throw new SyntaxFault("the file holds the markers of a merge conflict; resolve it", offset);
    }
    if (text.includes("\0")) {
        throw new SyntaxFault(
            "the text holds NUL bytes; save the file as UTF-8",
            text.indexOf("\0"),
        );
    }
}

function run(text: string, isDocument: boolean, previous?: Tree): Parsed {
    const parser = new Parser(text, firstOffset(text));
    if (previous) {
        const { from, to } = editBetween(previous.text, text);
        parser.damage = { from, to, shift: text.length - previous.text.length };
    }

    try {
        checkCharacters(text);
        const root = parser.root(isDocument, previous?.root);
        return { ok: true, tree: { text, value: root.node.value, root } };
    } catch (fault) {
        if (!(fault instanceof SyntaxFault)) {
            throw fault;
        }
        const { message, offset } = fault;
        return { ok: false, error: { message, offset, ...positionAt(text, offset) } };
    }
}

/** Reads a file. Given the tree of a similar text, it reads again only where the two differ. */
export function parse(text: string, previous?: Tree): Parsed {
    return run(text, true, previous);
}

/** Reads one value of any kind. */
export function parseValue(text: string): Parsed {
    return run(text, false);
}

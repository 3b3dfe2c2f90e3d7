// Reads SJSON's blanks, keys and scalars, by the rules of the engine's `base/sjson_scan.c`.

import { detach } from "./text";
import type { Value } from "./value";

export class SyntaxFault extends Error {
    constructor(
        message: string,
        readonly offset: number,
    ) {
        super(message);
    }
}

const RAW_QUOTES = '"""';
const BARE_KEY = /[^ \t-\r=:]*/y;
const BARE_VALUE = /[^ \t-\r,[\]{}"/=:]*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const QUOTED = /[^"\\\n]*(?:\\["\\]?[^"\\\n]*)*/y;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|.?)/gs;
const HALF_OF_PAIR = /\p{Surrogate}/gu;
const LOOK_ALIKE = /^[\u201C-\u201E\u2018\u2019\uFEFF\u2212\u2013]|[\u00A0\u200B]/;

const ESCAPES = new Map([
    ['\\"', '"'],
    ["\\\\", "\\"],
    ["\\/", "/"],
    ["\\b", "\b"],
    ["\\f", "\f"],
    ["\\n", "\n"],
    ["\\r", "\r"],
    ["\\t", "\t"],
]);

const WORDS = new Map<string, Value>([
    ["true", true],
    ["false", false],
    ["null", null],
]);

export class Scanner {
    constructor(
        readonly text: string,
        public at: number,
    ) {}

    /** The next character, or "" at the end. */
    peek(): string {
        return this.text.charAt(this.at);
    }

    skipBlanks(): void {
        const { text } = this;
        for (;;) {
            const code = text.charCodeAt(this.at);
            if (code === 0x20 || (code >= 0x09 && code <= 0x0d)) {
                this.at++;
            } else if (code !== 0x2f) {
                return;
            } else if (text[this.at + 1] === "/") {
                this.take(REST_OF_LINE);
            } else if (text[this.at + 1] === "*") {
                this.at =
                    this.find("*/", this.at + 2, "this comment never ends; close it with */") + 2;
            } else {
                return;
            }
        }
    }

    key(): string {
        if (this.peek() === '"') {
            return this.string();
        }

        const key = this.word(BARE_KEY);
        if (key === "") {
            throw new SyntaxFault(`expected a key before \`${this.peek()}\``, this.at);
        }
        return detach(key);
    }

    scalar(): Value {
        const start = this.at;
        if (this.peek() === '"') {
            return this.string();
        }

        const word = this.word(BARE_VALUE);
        if (NUMBER.test(word)) {
            const number = Number(word);
            if (!Number.isFinite(number)) {
                throw new SyntaxFault(`the number \`${word}\` is too large`, start);
            }
            return number;
        }

        const meaning = WORDS.get(word);
        if (meaning === undefined) {
            throw new SyntaxFault(this.describeStray(word), start);
        }
        return meaning;
    }

    private describeStray(word: string): string {
        const shown = `\`${(word || this.peek()).slice(0, 60)}\``;
        if (word === "") {
            const hasEnded = this.peek() === "";
            return hasEnded
                ? "the text ends where a value should be"
                : `expected a value, not ${shown}`;
        }
        return /^[\d+.-]/.test(word)
            ? `${shown} is not a number; write one as 1.5, and text in quotes`
            : `expected a value, not ${shown}; text needs double quotes, and true and false are lower case`;
    }

    private take(pattern: RegExp): string {
        const start = this.at;
        pattern.lastIndex = start;
        pattern.test(this.text);
        this.at = pattern.lastIndex;
        return this.text.slice(start, this.at);
    }

    private find(closer: string, from: number, complaint: string): number {
        const found = this.text.indexOf(closer, from);
        if (found < 0) {
            throw new SyntaxFault(complaint, this.at);
        }
        return found;
    }

    private word(pattern: RegExp): string {
        const start = this.at;
        const word = this.take(pattern);
        if (LOOK_ALIKE.test(word)) {
            throw new SyntaxFault(
                `\`${word.slice(0, 60)}\` holds a typographic quote, dash or space; type a plain one`,
                start,
            );
        }
        return word;
    }

    private rawString(): string {
        let end = this.find(RAW_QUOTES, this.at + 3, 'this text never ends; close it with """');
        // The last three of a longer run of quotes are the closing ones.
        while (this.text[end + 3] === '"') {
            end++;
        }

        const content = this.text.slice(this.at + 3, end);
        this.at = end + 3;
        return detach(content.replaceAll("\r\n", "\n"));
    }

    private string(): string {
        const start = this.at;
        if (this.text.startsWith(RAW_QUOTES, start)) {
            return this.rawString();
        }

        this.at++;
        const content = this.take(QUOTED);
        if (this.peek() !== '"') {
            throw new SyntaxFault(
                'this text does not end on its line; close it with a straight ", or use """ for several lines',
                start,
            );
        }
        this.at++;
        return detach(content.includes("\\") ? decodeEscapes(content, start) : content);
    }
}

function decodeEscapes(content: string, start: number): string {
    const decoded = content.replace(ESCAPE, (escape) => {
        const meaning =
            escape.length === 6
                ? String.fromCharCode(parseInt(escape.slice(2), 16))
                : ESCAPES.get(escape);
        if (meaning === undefined) {
            throw new SyntaxFault(
                `"${escape}" is not an escape; write paths with /, and a backslash as \\\\`,
                start,
            );
        }
        return meaning;
    });
    return decoded.replace(HALF_OF_PAIR, "\uFFFD");
}

// Writes values as SJSON, in the manner of the file that they go into.

import { newlineOf } from "./text";
import { type Place, type Tree, childAt } from "./tree";
import { type Value, type ValueObject, isList, isObject } from "./value";

export interface Style {
    readonly newline: string;
    readonly indent: string;
    /** What stands between a key and its value. */
    readonly assign: string;
    readonly quotesKeys: boolean;
    /** What follows each member but the last, and each such item: a comma or nothing. */
    readonly memberComma: string;
    readonly itemComma: string;
}

export const LINE_WIDTH = 100;

const USUAL_STYLE: Style = {
    newline: "\n",
    indent: "    ",
    assign: " = ",
    quotesKeys: false,
    memberComma: "",
    itemComma: "",
};

/** The comma after the first entry of the first list or object that has two, if there is one. */
function firstComma(text: string, place: Place, ofList: boolean): string | undefined {
    const first = childAt(place, 0);
    if (first && place.node.entries.length > 1 && isList(place.node.value) === ofList) {
        return text[first.end] === "," ? "," : "";
    }

    // The start of a file shows its manner well enough, and a large one is not worth searching.
    for (let index = 0; index < 8; index++) {
        const child = childAt(place, index);
        const found = child && firstComma(text, child, ofList);
        if (found !== undefined) {
            return found;
        }
    }
    return undefined;
}

export function styleOf({ text, root }: Tree): Style {
    const first = childAt(root, 0);
    const assign = first ? text.slice(first.keyEnd, first.valueStart) : "";
    const usesColons = assign.includes(":");
    const quotesKeys = usesColons && text[first?.start ?? 0] === '"';
    const memberComma = firstComma(text, root, false) ?? (quotesKeys ? "," : "");

    return {
        newline: newlineOf(text),
        indent: /\n(\t| {2,})[^\s*]/.exec(text)?.[1]?.slice(0, 4) ?? USUAL_STYLE.indent,
        assign: /^ ?[=:] ?$/.test(assign) ? assign : usesColons ? ": " : USUAL_STYLE.assign,
        quotesKeys,
        memberComma,
        itemComma: firstComma(text, root, true) ?? memberComma,
    };
}

export function printNumber(number: number): string {
    if (!Number.isFinite(number)) {
        throw new Error(`${String(number)} cannot be written in a file.`);
    }
    // Twelve digits are more than the engine keeps, and hide the noise of sums such as 0.1 + 0.2.
    return String(Number.isInteger(number) ? number : Number(number.toPrecision(12)));
}

export function printKey(key: string, style: Style): string {
    return !style.quotesKeys && /^\w[\w./-]*$/.test(key) ? key : JSON.stringify(key);
}

/** The value on one line. */
export function printInline(value: Value, style = USUAL_STYLE): string {
    if (isList(value)) {
        return `[${value.map((item) => printInline(item, style)).join(`${style.itemComma} `)}]`;
    }
    if (isObject(value)) {
        const members = Object.entries(value).map(
            ([key, member]) => printKey(key, style) + style.assign + printInline(member, style),
        );
        return members.length === 0 ? "{}" : `{ ${members.join(`${style.memberComma} `)} }`;
    }
    return typeof value === "number" ? printNumber(value) : JSON.stringify(value);
}

/** Objects in a list have a line each, which keeps later diffs to one line. */
function needsLines(value: Value): boolean {
    if (isList(value)) {
        return value.some(isObject);
    }
    return isObject(value) && Object.values(value).some(needsLines);
}

/** The value as it would stand on a line that starts with `indent`. */
export function print(value: Value, style = USUAL_STYLE, indent = ""): string {
    const inline = printInline(value, style);
    const fits = indent.length + inline.length <= LINE_WIDTH && !needsLines(value);
    const inner = indent + style.indent;

    const block = (open: string, lines: string[], comma: string, close: string) => {
        const body = lines.map((line) => inner + line).join(comma + style.newline);
        return [open, body, indent + close].join(style.newline);
    };

    if (!fits && isObject(value) && inline !== "{}") {
        const lines = Object.entries(value).map(([key, item]) =>
            printMember(key, item, style, inner),
        );
        return block("{", lines, style.memberComma, "}");
    }
    if (!fits && isList(value) && value.some((item) => typeof item !== "number")) {
        const lines = value.map((item) => print(item, style, inner));
        return block("[", lines, style.itemComma, "]");
    }
    return inline;
}

export function printMember(key: string, value: Value, style: Style, indent: string): string {
    return printKey(key, style) + style.assign + print(value, style, indent);
}

/** The text of a new file. */
export function printDocument(root: ValueObject): string {
    const lines = Object.entries(root).map(([key, item]) =>
        printMember(key, item, USUAL_STYLE, ""),
    );
    return lines.map((line) => `${line}\n`).join("");
}

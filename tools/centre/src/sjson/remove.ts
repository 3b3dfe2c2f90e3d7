// The text edits that take entries out of a list or an object.
//
// An entry with lines of its own takes them along, and the comment that ends the last. Comments
// above it stay, since they are often the heading of a group.

import { commaAfter, keptApart, lineTail, startsLine } from "./layout";
import { type TextEdit, lineStart } from "./text";
import { type Place, childAt, placeOf } from "./tree";

/** Neighbours that go together. */
interface Run {
    readonly first: number;
    readonly start: number;
    last: number;
    end: number;
}

function cut(from: number, to: number): TextEdit {
    return { from, to, insert: "" };
}

function ownLines(text: string, { start, end }: { start: number; end: number }) {
    const tail = startsLine(text, start) ? lineTail(text, end) : undefined;
    return tail && cut(lineStart(text, start), tail.next);
}

function runsOf(text: string, parent: Place, doomed: ReadonlySet<number>): Run[] {
    const runs: Run[] = [];
    parent.node.entries.forEach((entry, index) => {
        if (!doomed.has(index)) {
            return;
        }

        const { start, end } = placeOf(parent, entry);
        const run = runs.at(-1);
        if (run?.last === index - 1 && !text.slice(run.end, start).includes("/")) {
            run.last = index;
            run.end = end;
        } else {
            runs.push({ first: index, last: index, start, end });
        }
    });
    return runs;
}

function cutRun(text: string, parent: Place, run: Run): TextEdit {
    const lines = ownLines(text, run);
    if (lines) {
        return lines;
    }

    const next = childAt(parent, run.last + 1);
    const gapAfter = text.slice(run.end, next?.start ?? run.end);
    if (next && !gapAfter.includes("/") && (run.first === 0 || !gapAfter.includes("\n"))) {
        return keptApart(text, cut(run.start, next.start));
    }

    // The break after a line comment must stay, or the comment would swallow what follows.
    const gapStart = childAt(parent, run.first - 1)?.end ?? parent.valueStart;
    const gapBefore = text.slice(gapStart, run.start);
    const blanks = gapBefore.includes("//") ? 0 : gapBefore.length - gapBefore.trimEnd().length;
    return keptApart(text, cut(run.start - blanks, run.end));
}

/** Each entry takes its comma along. If the last has none, the entry that becomes last loses its. */
function commaCuts(text: string, parent: Place, doomed: ReadonlySet<number>): TextEdit[] {
    const commaOf = (index: number) => {
        const place = childAt(parent, index);
        return place && commaAfter(text, place.end);
    };

    const losers = [...doomed];
    let last = parent.node.entries.length - 1;
    if (doomed.has(last) && commaOf(last) === undefined) {
        while (doomed.has(last)) {
            last--;
        }
        losers.push(last);
    }

    return losers.flatMap((index) => {
        const comma = commaOf(index);
        return comma === undefined ? [] : [cut(comma, comma + 1)];
    });
}

export function removalEdits(text: string, parent: Place, doomed: ReadonlySet<number>): TextEdit[] {
    const runs = runsOf(text, parent, doomed);
    const [run] = runs;

    if (run && runs.length === 1 && doomed.size === parent.node.entries.length) {
        const rest = text.slice(parent.valueStart, run.start) + text.slice(run.end, parent.end);
        if (parent.hasBrackets && !rest.includes("/")) {
            return [cut(parent.valueStart + 1, parent.end - 1)];
        }
    }
    return [...runs.map((each) => cutRun(text, parent, each)), ...commaCuts(text, parent, doomed)];
}

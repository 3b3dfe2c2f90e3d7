// Undo and redo for one text. A step is the edit that brings back the text before it.

import { type TextEdit, applyEdits, detach, editBetween } from "../sjson/text";

/** The oldest steps go once all of them together hold more characters than this. */
const BUDGET = 32_000_000;

function stepBetween(from: string, to: string): TextEdit {
    const edit = editBetween(from, to);
    return { ...edit, insert: detach(edit.insert) };
}

export class History {
    private readonly past: TextEdit[] = [];
    private readonly future: TextEdit[] = [];
    private latestGesture: object | undefined;

    get canUndo(): boolean {
        return this.past.length > 0;
    }

    get canRedo(): boolean {
        return this.future.length > 0;
    }

    /** Changes in a row that give the same `gesture`, such as those of a drag, are one step. */
    record(before: string, after: string, gesture?: object): void {
        const open = gesture && gesture === this.latestGesture ? this.past.pop() : undefined;
        const start = open ? applyEdits(before, [open]) : before;

        this.future.length = 0;
        this.latestGesture = start === after ? undefined : gesture;
        if (start !== after) {
            this.past.push(stepBetween(after, start));
        }

        let size = this.past.reduce((sum, step) => sum + step.insert.length, 0);
        while (size > BUDGET && this.past.length > 1) {
            size -= this.past.shift()?.insert.length ?? 0;
        }
    }

    /** The next change starts a step of its own, whatever its gesture. */
    seal(): void {
        this.latestGesture = undefined;
    }

    undo(text: string): string {
        return this.travel(text, this.past, this.future);
    }

    redo(text: string): string {
        return this.travel(text, this.future, this.past);
    }

    private travel(text: string, source: TextEdit[], target: TextEdit[]): string {
        this.seal();
        const step = source.pop();
        if (!step) {
            return text;
        }

        const result = applyEdits(text, [step]);
        target.push(stepBetween(result, text));
        return result;
    }
}

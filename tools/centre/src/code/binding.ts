// Keeps a CodeMirror view and a document in step. The document's history is the only one, so text
// that is typed and values that a form changes undo in the order that they were made.

import type { Diagnostic as Mark } from "@codemirror/lint";
import { Annotation, type Extension, type Text } from "@codemirror/state";
import { EditorView, type ViewUpdate, keymap } from "@codemirror/view";
import type { Document } from "../documents/document";
import type { Diagnostic } from "../documents/problems";
import { type Position, type TextEdit, applyEdits, editBetween, offsetAt } from "../sjson/text";

/** A longer pause in typing starts a new step to undo. */
const PAUSE_MS = 700;

const fromDocument = Annotation.define<boolean>();

/** CodeMirror counts every line break as one character. */
export function normalized(text: string): string {
    return text.replace(/\r\n?/g, "\n");
}

/** Where an offset in the normalized text lies in the real one. */
function realOffset(text: string, offset: number): number {
    let real = offset;
    for (let at = text.indexOf("\r\n"); at >= 0 && at < real; at = text.indexOf("\r\n", at + 2)) {
        real++;
    }
    return real;
}

export function offsetIn(text: Text, { line, column }: Position): number {
    const row = text.line(Math.min(Math.max(line, 1), text.lines));
    return row.from + offsetAt(row.text, { line: 1, column });
}

/** Underlines the word that a diagnostic points at, or its whole line if it has no column. */
export function markOf(text: Text, diagnostic: Diagnostic): Mark {
    const from = offsetIn(text, diagnostic);
    const rest = text.sliceString(from, text.lineAt(from).to);
    const word = diagnostic.column > 0 ? (/^(?:"[^"]*"|[\w.+-]+|.)/u.exec(rest)?.[0] ?? "") : rest;
    return {
        from,
        to: from + word.length,
        severity: diagnostic.severity,
        message: diagnostic.message,
    };
}

export function showText(view: EditorView, text: string): void {
    const change = editBetween(view.state.doc.toString(), normalized(text));
    if (change.from !== change.to || change.insert !== "") {
        view.dispatch({ changes: change, annotations: fromDocument.of(true) });
    }
}

function sendTyping(document: Document): Extension {
    let gesture = {};
    let lastTyped = 0;

    return EditorView.updateListener.of((update: ViewUpdate) => {
        if (!update.docChanged || update.transactions.some((one) => one.annotation(fromDocument))) {
            return;
        }

        const text = document.text.peek();
        const newline = text.includes("\r\n") ? "\r\n" : "\n";
        const edits: TextEdit[] = [];
        update.changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
            const insert = inserted.sliceString(0, inserted.length, newline);
            edits.push({ from: realOffset(text, from), to: realOffset(text, to), insert });
        });

        gesture = performance.now() - lastTyped > PAUSE_MS ? {} : gesture;
        lastTyped = performance.now();
        document.replaceText(applyEdits(text, edits), { gesture });
    });
}

export function bindTo(document: Document): Extension {
    const travel = (direction: "undo" | "redo") => (view: EditorView) => {
        const before = normalized(document.text.peek());
        document[direction]();
        showText(view, document.text.peek());

        const { from, to, insert } = editBetween(before, view.state.doc.toString());
        if (from !== to || insert !== "") {
            view.dispatch({ selection: { anchor: from + insert.length }, scrollIntoView: true });
        }
        return true;
    };

    // The page has the same shortcuts, and must not act on them a second time.
    const alone = { preventDefault: true, stopPropagation: true };
    return [
        sendTyping(document),
        keymap.of([
            { key: "Mod-z", run: travel("undo"), shift: travel("redo"), ...alone },
            { key: "Mod-y", run: travel("redo"), ...alone },
        ]),
    ];
}
